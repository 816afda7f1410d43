"""Video files of every kind, made with PyAV."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

cv2.setNumThreads(1)  # the tests already keep every core busy

TICK = Fraction(1, 90000)
PQ, HLG = 16, 18
RGB_709_TO_2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
OPTIONS = {
    "libx264": {"preset": "superfast", "crf": "18", "bf": "2", "sc_threshold": "0"},
    "libx265": {"preset": "ultrafast", "crf": "16", "x265-params": "log-level=none:pools=none:frame-threads=1"},
    "libvpx": {"deadline": "realtime", "crf": "6", "b": "2M", "cpu-used": "8"},
    "libvpx-vp9": {"deadline": "realtime", "crf": "15", "cpu-used": "8"},
    "mjpeg": {"qmax": "2"},
}


@dataclass(frozen=True)
class Kind:
    """How a camera stored its pictures. Whatever it did to them, they should come back as they went in."""

    name: str = "plain.mp4"
    codec: str = "libx264"
    pixels: str = "yuv420p"
    gop: int = 15
    fps: int = 30  # as stated in the file
    turn: int = 0  # degrees anticlockwise that a player must turn it
    flipped: bool = False  # and then flip it
    squeeze: Fraction = Fraction(1)
    matrix: str = "itu601"
    full_range: bool = False
    transfer: int | None = None
    interlaced: str | None = None  # tff or bff
    start_s: float = 0.0
    slowed: int = 1
    sound: str | None = None
    extra_tracks: bool = False
    tags: dict = field(default_factory=dict)
    muxing: dict = field(default_factory=dict)
    joins_s: tuple = ()  # a new file starts at each
    runs_on: bool = False  # its timestamps do not start again
    kept: float = 1.0  # the share of the last file that was written before the battery died

    def __str__(self):
        return self.name.encode("ascii", "replace").decode()


def hdr(bgr, transfer):
    """16-bit RGB, placed as ITU-R BT.2408 places ordinary pictures: white at 203 nits."""
    nits = cv2.transform(cv2.LUT(bgr, (203 * np.linspace(0, 1, 256) ** 2.4).astype("f4")), RGB_709_TO_2020[:, ::-1])
    levels = np.arange(65536) / 256
    if transfer == PQ:
        power = (levels / 10000) ** (2610 / 16384)
        signal = ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)
    else:
        scene = (levels / 1000) ** (1 / 1.2)
        high = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
        signal = np.where(scene <= 1 / 12, np.sqrt(3 * scene), high)
    return (signal * 65535).astype(np.uint16)[(nits * 256).astype(np.uint16)]


def _stored(image, kind):
    image = np.rot90(image[:, ::-1] if kind.flipped else image, -kind.turn // 90)
    image = np.ascontiguousarray(image)
    if kind.squeeze != 1:
        image = cv2.resize(image, None, fx=float(1 / kind.squeeze), fy=1, interpolation=cv2.INTER_AREA)
    return image


def _woven(shots, order):
    for (time_s, first), (_, second) in zip(shots, shots, strict=False):
        later = slice(order == "tff", None, 2)
        first = first.copy()
        first[later] = second[later]
        yield time_s, first


def _video_stream(container, kind, image):
    options = OPTIONS[kind.codec] | {"g": str(kind.gop)}
    if kind.interlaced:
        options |= {"flags": "+ildct+ilme", "x264-params": f"{kind.interlaced}=1"}
    video = container.add_stream(kind.codec, kind.fps, options)
    codec = video.codec_context
    codec.height, codec.width = image.shape[:2]
    codec.pix_fmt, codec.thread_count, codec.time_base = kind.pixels, 1, TICK
    if kind.name.endswith(".avi"):  # which counts in frames
        codec.time_base = Fraction(1, kind.fps)
    codec.sample_aspect_ratio, codec.color_range = kind.squeeze, 2 if kind.full_range else 1
    codec.colorspace = {"itu601": 6, "itu709": 1, "bt2020": 9}[kind.matrix]
    if kind.transfer:
        codec.color_trc, codec.color_primaries = kind.transfer, 9
    if kind.turn or kind.flipped:
        video.set_display_rotation(kind.turn, hflip=kind.flipped)
    return video


def _frame(image, kind, graph):
    if kind.transfer:
        frame = av.VideoFrame.from_ndarray(hdr(image, kind.transfer), "rgb48le")
    else:
        frame = av.VideoFrame.from_ndarray(image, "bgr24")
    if not graph:
        graph.append(av.filter.Graph())
        matrix = {"itu601": "bt601", "itu709": "bt709", "bt2020": "bt2020"}[kind.matrix]
        scale = f"out_color_matrix={matrix}:out_range={'pc' if kind.full_range else 'tv'}:threads=1"
        graph[0].link_nodes(
            graph[0].add_buffer(None, frame.width, frame.height, frame.format, time_base=TICK),
            graph[0].add("setfield", kind.interlaced or "prog"),
            graph[0].add("scale", scale + ":interl=1" * bool(kind.interlaced)),
            graph[0].add("format", kind.pixels),
            graph[0].add("buffersink"),
        ).configure()
    graph[0].push(frame)
    return graph[0].pull()


def _write(path, shots, kind, zero_s, beep_s):
    with av.open(str(path.absolute()), "w", options=kind.muxing) as container:
        container.metadata.update(kind.tags)
        if kind.extra_tracks:
            thumbnail = container.add_stream("mjpeg", 1, width=32, height=32, pix_fmt="yuvj420p")
        video = _video_stream(container, kind, shots[0][1])
        audio = container.add_stream(kind.sound, 48000, layout="mono") if kind.sound else None
        if kind.extra_tracks:
            video.metadata["timecode"] = "01:00:00:00"  # which makes a data track
            small = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8), "bgr24")
            container.mux([*thumbnail.encode(small), *thumbnail.encode()])
        graph, heard = [], round((shots[0][0] - zero_s) * kind.slowed * 48000)
        for time_s, image in shots:
            frame, stamp_s = _frame(image, kind, graph), (time_s - zero_s) * kind.slowed
            frame.pts, frame.time_base = round(stamp_s / TICK), TICK
            container.mux(video.encode(frame))
            while audio and heard < (stamp_s + 1 / kind.fps) * 48000:
                real_s = (heard + np.arange(800)) / 48000 / kind.slowed + zero_s
                wave = 0.5 * np.sin(real_s * 6283) * (real_s >= beep_s) * (real_s < beep_s + 0.2)
                piece = av.AudioFrame.from_ndarray(wave[None].astype(np.float32), "fltp", "mono")
                piece.sample_rate, piece.pts, piece.time_base = 48000, heard, Fraction(1, 48000)
                container.mux(audio.encode(piece))
                heard += 800
        container.mux([*video.encode(), *(audio.encode() if audio else ())])


def write(folder, kind, shots, beep_s=1e9):
    """`shots` are real times with BGR pictures. Returns the files, in order."""
    shots = ((time_s, _stored(image, kind)) for time_s, image in shots)
    shots = list(_woven(shots, kind.interlaced) if kind.interlaced else shots)
    paths = []
    for number, (start_s, end_s) in enumerate(zip((0, *kind.joins_s), (*kind.joins_s, 1e9), strict=True)):
        part = [shot for shot in shots if start_s - 1e-6 <= shot[0] < end_s - 1e-6]
        paths.append(Path(folder, f"{number or ''}{kind.name}"))
        _write(paths[-1], part, kind, (0 if kind.runs_on else part[0][0]) - kind.start_s, beep_s)
    if kind.kept < 1:
        data = paths[-1].read_bytes()
        paths[-1].write_bytes(data[: int(len(data) * kind.kept)])
    return paths


def blank(folder, name="blank.mp4", times=None, size=(64, 48), **kind):
    """A video of nothing."""
    grey = np.full((*size[::-1], 3), 120, np.uint8)
    times = np.arange(30) / 30 if times is None else times
    return write(folder, Kind(name, **kind), [(time_s, grey) for time_s in times])[0]


def dubbed(path, video, until_s, tracks, rate=16_000):
    """The opening of `video`, with other sound. Each track is an array with a row for each channel."""
    with av.open(str(video)) as source, av.open(str(path), "w") as container:
        film = container.add_stream_from_template(source.streams.video[0])
        layouts = [{1: "mono", 2: "stereo", 4: "quad", 6: "5.1", 8: "7.1"}[len(track)] for track in tracks]
        streams = [container.add_stream("pcm_f32le", rate, layout=layout) for layout in layouts]
        heard = 0
        for packet in source.demux(video=0):
            if packet.dts is None or (time_s := packet.dts * packet.time_base) > until_s:
                break
            packet.stream = film
            container.mux(packet)
            while heard < time_s * rate:
                for stream, layout, track in zip(streams, layouts, tracks, strict=True):
                    if (samples := np.asarray(track, np.float32)[:, heard : heard + 1600]).size:
                        piece = av.AudioFrame.from_ndarray(samples.T.reshape(1, -1).copy(), "flt", layout)
                        piece.sample_rate, piece.pts, piece.time_base = rate, heard, Fraction(1, rate)
                        container.mux(stream.encode(piece))
                heard += 1600
    return path
