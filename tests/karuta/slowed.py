"""A video as an editor or a phone would slow it. Its pictures are only given new times, which is quick."""

from contextlib import suppress
from fractions import Fraction

import av
import numpy as np
from scipy import signal

from karuta.media.audio.sound import sound_between
from karuta.media.video import Recording

RATE = 48_000
TICK = Fraction(1, 90_000)


def clock(length_s, factor, stretch=None, ramp_s=0.15):
    """Real seconds, and the seconds played by then. The ramps lie outside the stretch, and are in real seconds."""
    real_s = np.arange(0, length_s + 1, 0.001)
    slowed = np.full(len(real_s), float(factor))
    if stretch is not None:
        corners = (stretch[0] - ramp_s - 1e-6, *stretch, stretch[1] + ramp_s + 1e-6)
        slowed = 1 / np.interp(real_s, corners, (1, 1 / factor, 1 / factor, 1))
    return real_s, np.append(0, np.cumsum(slowed[:-1]) * 0.001)


def slow_sound(samples, real_s, played_s):
    times_s = np.arange(round(np.interp(len(samples) / RATE, real_s, played_s) * RATE)) / RATE
    fine = signal.resample_poly(samples, 2, 1)
    return np.interp(np.interp(times_s, played_s, real_s) * 2 * RATE, np.arange(len(fine)), fine).astype(np.float32)


def drawn_out(samples, factor):
    """Slowed by a power of two, at its own pitch."""
    graph = av.filter.Graph()
    halvings = [graph.add("atempo", "0.5") for _ in range(factor.bit_length() - 1)]
    graph.link_nodes(
        graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono"), *halvings, graph.add("abuffersink")
    ).configure()
    frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    pieces = []
    with suppress(av.EOFError):
        while True:
            pieces.append(graph.pull().to_ndarray()[0])
    return np.concatenate(pieces)


def recut(path, video, start_s, end_s, factor=1, stretch=None, ramp_s=0.15, alter=lambda samples: samples, kept=False):
    """From the last key frame before `start_s`, whose time it returns. `stretch` is on the clock of `video`.

    `alter` is given the sound, and returns another or None. With `kept`, it keeps its pitch.
    """
    with av.open(str(video)) as source, av.open(str(path), "w") as target:
        stream = source.streams.video[0]
        source.seek(round(start_s / stream.time_base), stream=stream)
        packets = []
        for packet in source.demux(stream):
            if packet.dts is None or packet.dts * stream.time_base > end_s:
                break
            packets.append(packet)
        start_s = float(packets[0].pts * stream.time_base)
        real_s, played_s = clock(end_s - start_s, factor, stretch and [each - start_s for each in stretch], ramp_s)
        film = target.add_stream_from_template(stream)
        film.time_base = TICK
        samples = alter(sound_between(Recording([video]).sources, RATE, start_s, end_s))
        if samples is not None:
            audio = target.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
            samples = drawn_out(samples, factor) if kept else slow_sound(samples, real_s, played_s)
            frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            target.mux([*audio.encode(frame), *audio.encode()])
        for packet in packets:
            times_s = np.array([packet.pts, packet.dts]) * float(stream.time_base) - start_s
            pts, dts = (np.interp(times_s, real_s, played_s) + np.minimum(times_s, 0)) / float(TICK)
            packet.stream, packet.time_base, packet.pts, packet.dts = film, TICK, round(pts), round(dts)
            target.mux(packet)
    return start_s
