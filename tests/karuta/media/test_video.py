"""One contract for every kind of source. Each frame shows its own number, and a few known colours."""

import sys
import threading
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction

import cv2
import numpy as np
import pytest

from karuta.errors import KarutaError
from karuta.media import source
from karuta.media.audio.sound import sound, sound_between
from karuta.media.video import Prefetch, Recording
from tests.karuta.films import HLG, PQ, Kind, blank, write

# Ink, tatami, skin, mid grey and paper; then vivid ones, which show a wrong matrix.
COLOURS = np.array(
    [(30,) * 3, (110, 170, 180), (140, 165, 215), (128,) * 3, (215,) * 3, (56, 112, 44), (60, 60, 190), (70, 190, 70)]
)
BITS, BEEP_S = 8, 1.5
EVEN = np.arange(90) / 30
UNEVEN = np.cumsum([0] + [1, 1, 2, 1, 1, 1, 5, 1] * 11) / 60
TEN_BIT = {"codec": "libx265", "pixels": "yuv420p10le", "matrix": "bt2020"}
ANDROID = {"muxing": {"movflags": "use_metadata_tags"}}


@dataclass(frozen=True)
class Case:
    kind: Kind
    times: np.ndarray = None
    fps: float = 30
    size: tuple = (128, 64)
    capture_fps: float | None = None

    def __post_init__(self):
        if self.times is None:
            object.__setattr__(self, "times", EVEN if self.fps == 30 else np.arange(180) / self.fps)


CASES = [
    Case(Kind(sound="aac")),
    Case(Kind("variable.mp4"), UNEVEN, fps=60),
    Case(Kind("variable.mkv"), UNEVEN, fps=60),
    Case(Kind("ntsc.mp4"), EVEN * 1.001, fps=30 / 1.001),
    *(Case(Kind(f"turned-{turn}.mp4", turn=turn)) for turn in (90, 180, 270)),
    *(Case(Kind(f"selfie-{turn}.mov", turn=turn, flipped=True)) for turn in (0, 90, 270)),
    Case(Kind("hlg.mov", transfer=HLG, turn=90, sound="aac", **TEN_BIT)),
    Case(Kind("pq.mp4", transfer=PQ, **TEN_BIT)),
    Case(Kind("pq-full.mkv", transfer=PQ, full_range=True, **TEN_BIT)),
    Case(Kind("709.mp4", matrix="itu709")),
    Case(Kind("709-full.mp4", matrix="itu709", full_range=True)),
    Case(Kind("4k.mp4", matrix="itu709", gop=3), EVEN[:5], size=(3840, 2160)),
    Case(Kind("tracks.mov", extra_tracks=True, sound="pcm_s16le")),
    Case(Kind("obs.mkv", sound="aac")),
    Case(Kind("webcam.mov", "mjpeg", "yuvj420p", full_range=True, gop=1)),
    Case(Kind("webcam.avi", "mjpeg", "yuvj420p", full_range=True, gop=1)),
    Case(Kind("late.mts", start_s=3700, sound="ac3")),
    Case(Kind("1080i.mts", interlaced="tff", start_s=1, squeeze=Fraction(4, 3), sound="ac3"), fps=60),
    Case(Kind("bottom-first.mts", interlaced="bff"), fps=60),
    Case(Kind("anamorphic.mp4", squeeze=Fraction(4, 3), turn=90), size=(128, 128)),
    Case(Kind("vp9.webm", "libvpx-vp9", sound="libopus")),
    Case(Kind("browser.webm", "libvpx", sound="libopus", muxing={"live": "1"})),
    Case(Kind("split.mp4", joins_s=(0.7, 1.4), sound="aac")),
    Case(Kind("split.mkv", joins_s=(1.4,), sound="aac")),
    Case(Kind("split.mts", joins_s=(1.4,), runs_on=True, start_s=10, sound="ac3")),
    Case(Kind("iphone-240.mov", fps=240), fps=240),
    Case(Kind("android-slow.mp4", slowed=8, tags={"com.android.capture.fps": "240.000000"}, **ANDROID), fps=240),
    Case(Kind("android-true.mp4", fps=240, tags={"com.android.capture.fps": "240"}, **ANDROID), fps=240),
    Case(Kind("android-dim.mp4", tags={"com.android.capture.fps": "60"}, **ANDROID)),
    Case(Kind("exported-slow.mp4", slowed=4, joins_s=(0.5,)), fps=120, capture_fps=120),
    Case(Kind("cut.mkv", kept=0.6)),
    Case(Kind("cut.mts", kept=0.6)),
    Case(Kind("cut.webm", "libvpx", kept=0.6, muxing={"live": "1"})),
    Case(Kind("cut-fragmented.mp4", kept=0.6, muxing={"movflags": "frag_keyframe+delay_moov"})),
    Case(Kind("cut-faststart.mp4", kept=0.75, muxing={"movflags": "faststart"})),
    Case(Kind("名人戦　第１局 [予選] (1) 100%d.MP4")),
    *([] if sys.platform == "win32" else [Case(Kind("concat:12:30.mp4"))]),
]


def picture(number, size):
    gray = number ^ number >> 1  # a bit that flipped in every field would pass for fine stripes
    bits = np.repeat([[40 + 170 * (gray >> bit & 1)] for bit in range(BITS)], 3, axis=1)
    return cv2.resize(np.array([bits, COLOURS], np.uint8), size, interpolation=cv2.INTER_NEAREST)


def cells(frame):
    height, width = frame.image.shape[:2]
    return frame.image[height // 4 :: height // 2, width // 16 :: width // 8].astype(int)


def number_on(frame):
    bits = np.cumsum(cells(frame)[0, ::-1, 1] > 125)[::-1] % 2
    return int((bits << np.arange(BITS)).sum())


def shown(frames):
    return [number_on(frame) for frame in frames]


@pytest.fixture(scope="module", params=CASES, ids=lambda case: str(case.kind))
def filmed(request, tmp_path_factory):
    case = request.param
    shots = [(time_s, picture(number, case.size)) for number, time_s in enumerate(case.times)]
    paths = write(tmp_path_factory.mktemp("かるた 会"), case.kind, shots, BEEP_S)
    with closing(Recording(paths, case.capture_fps)) as recording:
        yield case, recording, [(frame.time_s, number_on(frame)) for frame in recording.frames()]


def test_every_frame_comes_once_in_order_at_its_real_time(filmed):
    case, _, seen = filmed
    times, numbers = np.array(seen).T
    if case.kind.kept < 1:
        assert 30 < len(seen) < 70
        times, numbers = times[:-4], numbers[:-4]  # frames that depend on lost ones are lost or spoilt
    else:
        assert len(seen) == len(case.times)
    assert numbers.tolist() == list(range(len(numbers)))
    # A file starts with its sound, which may begin a little before its picture.
    assert 0 <= times[0] < (0.03 if case.kind.sound else 1e-6)
    assert times - times[0] == pytest.approx(case.times[: len(times)], abs=0.0011)


def test_the_size_rate_and_length_are_the_true_ones(filmed):
    case, recording, seen = filmed
    assert recording.size == case.size == recording.still(0).image.shape[1::-1]
    assert recording.fps == pytest.approx(case.fps, rel=0.01 if case.kind.name.endswith("mkv") else 0.0005)
    assert recording.duration_s == pytest.approx(seen[-1][0] + 1 / case.fps, abs=0.15 if case.kind.kept < 1 else 0.002)
    assert recording.sources[-1].cut_off == (case.kind.name in ("cut.mkv", "cut-faststart.mp4"))


def test_colours_come_out_as_they_went_in(filmed):
    case, recording, _ = filmed
    errors = np.abs(cells(recording.still(0.1))[1] - COLOURS).max(axis=1)
    assert errors[:5].max() <= 6 and errors[5:].max() <= (32 if case.kind.transfer else 6)


def test_a_window_holds_just_its_frames_wherever_the_last_one_was(filmed):
    case, recording, seen = filmed
    seen = seen[: -4 if case.kind.kept < 1 else None]
    for share in (0.8, 0, 0.45, 0.17, 0.2)[: 2 if len(seen) < 9 else None]:
        part = seen[int(share * len(seen)) :][:7]
        with closing(recording.window(part[0][0], part[-1][0])) as frames:
            assert [(frame.time_s, number_on(frame)) for frame in frames] == part


def test_a_still_is_the_next_frame_or_else_the_last(filmed):
    _, recording, seen = filmed
    time_s, number = seen[len(seen) // 2]
    assert shown([recording.still(time_s - 0.002), recording.still(-5)]) == [number, 0]
    assert recording.still(1e6).time_s >= seen[-2][0]


def test_key_stills_are_the_key_frames(filmed):
    case, recording, seen = filmed
    keys = [frame.time_s for frame in recording.key_stills(0, 1e6)]
    per_gop = case.kind.gop * (2 if case.kind.interlaced else 1)
    assert keys[0] == seen[0][0] and set(keys) <= {time_s for time_s, _ in seen}
    assert abs(len(keys) - len(seen) / per_gop) <= 1 + len(case.kind.joins_s)
    assert [frame.time_s for frame in recording.key_stills(keys[1] - 0.001, keys[1] + 0.001)] == [keys[1]]
    assert recording.roughly(0.02).still(keys[1] + 0.01).time_s == keys[1]


def test_the_sound_is_on_the_pictures_clock(filmed):
    case, recording, seen = filmed
    assert recording.sources[0].has_sound == bool(case.kind.sound)
    pieces = sound(recording.sources, 16000)
    loud = [time_s + np.argmax(abs(piece) > 0.2) / 16000 for piece, time_s in pieces if abs(piece).max() > 0.2]
    assert loud[:1] == ([pytest.approx(seen[0][0] + BEEP_S, abs=0.008)] if case.kind.sound else [])


def test_slowed_sound_is_brought_back_to_its_time_and_pitch(tmp_path):
    shots = [(number / 120, picture(number, (128, 64))) for number in range(120)]
    recording = Recording(write(tmp_path, Kind(slowed=4, sound="aac"), shots, beep_s=0.6), 120)
    samples = sound_between(recording.sources, 16000, 0, 1)
    assert np.argmax(abs(samples) > 0.2) / 16000 == pytest.approx(0.6, abs=0.008)
    assert np.abs(np.fft.rfft(samples)).argmax() == pytest.approx(1000, abs=5)


def test_damage_in_the_middle_costs_only_that_stretch(tmp_path):
    (path,) = write(tmp_path, Kind("a.mts"), [(t, picture(n, (128, 64))) for n, t in enumerate(EVEN)])
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 1500] = bytes(1500)
    path.write_bytes(data)
    numbers = shown(Recording([path]).frames())
    assert numbers[:30] == list(range(30)) and numbers[-15:] == list(range(75, 90)) and len(numbers) < 90


def test_a_prefetch_stays_near_its_reader_and_stops_when_abandoned():
    made, closed = [], threading.Event()

    def endless():
        try:
            while True:
                made.append(len(made))
                yield made[-1]
        finally:
            closed.set()

    threads = set(threading.enumerate())
    with closing(Prefetch(endless(), 4)) as ahead:
        assert [next(ahead), next(ahead)] == [0, 1]
        assert not closed.wait(0.1)
    assert len(made) <= 6 and closed.is_set() and set(threading.enumerate()) <= threads
    assert list(ahead) == []


def test_a_file_is_not_opened_again_for_every_still(tmp_path, monkeypatch):
    recording, opened = Recording([blank(tmp_path)]), []
    monkeypatch.setattr(source.VideoSource, "open", lambda self: opened.append(self) or source.open_file(self.path))
    assert [recording.still(time_s).time_s for time_s in (0.5, 0.1, 0.9)] == pytest.approx([0.5, 0.1, 0.9])
    assert len(opened) == 1


def test_a_file_that_is_taken_away_is_named(tmp_path):
    recording = Recording([blank(tmp_path)])
    recording.sources[0].path.unlink()
    with pytest.raises(KarutaError, match=r"blank\.mp4 can no longer be read"), closing(recording.window(0, 1)) as w:
        next(w)


def without_index(folder):
    path = blank(folder)
    path.write_bytes(path.read_bytes().partition(b"moov")[0][:-50])
    return [path]


def playlist(folder):
    (folder / "list.mp4").write_text(f"ffconcat version 1.0\nfile {blank(folder).name}\n")
    return [folder / "list.mp4"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (without_index, "no index.*untrunc"),
        (lambda folder: [blank(folder, kept=0.6)], "no index.*untrunc"),
        (lambda folder: [blank(folder, "a.avi")], "AVI with reordered frames"),
        (playlist, "is text, not a video"),
        (lambda folder: [folder], "not a file"),
        (lambda folder: [folder / ("x" * 300)], "cannot be read|no file"),
        (lambda folder: [], "from 1 to 200 files"),
        (lambda folder: [blank(folder)] * 201, "from 1 to 200 files"),
        (lambda folder: [blank(folder)] * 2, "given twice"),
        (lambda folder: [blank(folder), blank(folder, "b.mp4", size=(48, 64))], "differ in picture size"),
        (lambda folder: [blank(folder, times=[0, 0.1], size=(8208, 16))], "over 8192 pixels"),
        (lambda folder: [blank(folder, "a.mkv", [*EVEN, 13 * 3600])], "past 12 hours"),
        (lambda folder: [blank(folder, f"{n}.mkv", [*EVEN, 7 * 3600]) for n in "ab"], r"b\.mkv.*past 12 hours"),
        (lambda folder: [blank(folder, times=np.arange(30) / 2000, fps=2000)], "over 1000 frames"),
        (lambda folder: [blank(folder, tags={"com.android.capture.fps": "1.0"}, **ANDROID)], "time lapse"),
        (lambda folder: [blank(folder, "bare.h264")], "bare stream"),
    ],
)
def test_what_cannot_be_judged_is_refused_with_the_reason(tmp_path, make, message):
    paths = make(tmp_path)
    with pytest.raises(KarutaError, match=message):
        Recording(paths)


@pytest.mark.parametrize("fps", [0, -1, 8, 5000, float("nan")])
def test_an_impossible_capture_rate_is_refused(tmp_path, fps):
    with pytest.raises(KarutaError, match="--capture-fps must be from 30"):
        Recording([blank(tmp_path)], fps)
