"""A flash and a beep at the same instant must come out at the same time, whatever holds them."""

from fractions import Fraction

import av
import numpy as np
import pytest

from karuta.media.audio.sound import sound
from karuta.media.video import Recording

RATE, FPS, SECONDS, FLASH_S = 16_000, 50, 2, 1.2


def flash_and_beep(path, codec, rate=48_000, start_s=0.0, sound_late_s=0.0):
    with av.open(str(path), "w", format="mpegts" if path.suffix == ".mts" else None) as container:
        video = container.add_stream("libx264", FPS, width=64, height=48)
        audio = container.add_stream(codec, rate, layout="stereo")
        for index in range(SECONDS * FPS):
            picture = np.full((48, 64, 3), 255 * (index == round(FLASH_S * FPS)), np.uint8)
            frame = av.VideoFrame.from_ndarray(picture)
            frame.pts, frame.time_base = index + round(start_s * FPS), Fraction(1, FPS)
            container.mux(video.encode(frame))
        time_s = np.arange(round(sound_late_s * rate), SECONDS * rate) / rate - FLASH_S
        beep = (0.5 * np.sin(2 * np.pi * 1000 * time_s) * (time_s >= 0) * (time_s < 0.1)).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(np.stack([beep, beep]), "fltp", "stereo")
        frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), round((start_s + sound_late_s) * rate)
        container.mux([*audio.encode(frame), *audio.encode(), *video.encode()])
    return path


def flashes(recording):
    return [frame.time_s for frame in recording.frames() if frame.image.mean() > 128]


def beeps(recording, offset_s=0.0):
    pieces = sound(recording.sources, RATE, offset_s)
    loud = np.concatenate([time_s + np.flatnonzero(abs(samples) > 0.2) / RATE for samples, time_s in pieces])
    return loud[np.diff(loud, prepend=-9) > 0.5].tolist()


@pytest.mark.parametrize(("start_s", "sound_late_s"), [(0, 0), (0, 0.3), (10, 0), (10, 0.3)])
@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("a.mp4", "aac", 48_000),
        ("a.mov", "aac", 44_100),
        ("a.mkv", "aac", 48_000),
        ("a.mkv", "libopus", 48_000),
        ("試合.mts", "ac3", 48_000),
        ("a.mts", "aac", 48_000),
    ],
)
def test_sound_and_picture_share_one_clock(tmp_path, name, codec, rate, start_s, sound_late_s):
    recording = Recording([flash_and_beep(tmp_path / name, codec, rate, start_s, sound_late_s)])
    assert flashes(recording) == pytest.approx([FLASH_S], abs=0.03)
    assert beeps(recording) == pytest.approx(flashes(recording), abs=0.002)


@pytest.mark.parametrize(("suffix", "codec"), [(".mp4", "aac"), (".mts", "ac3")])
def test_the_clock_runs_on_through_split_files(tmp_path, suffix, codec):
    recording = Recording([flash_and_beep(tmp_path / f"{n}{suffix}", codec, start_s=2 * n) for n in range(3)])
    assert len(flashes(recording)) == 3
    assert beeps(recording) == pytest.approx(flashes(recording), abs=0.002)


def test_the_offset_moves_the_sound(tmp_path):
    recording = Recording([flash_and_beep(tmp_path / "a.mp4", "aac")])
    assert beeps(recording, -0.04) == pytest.approx([FLASH_S - 0.04], abs=0.002)
