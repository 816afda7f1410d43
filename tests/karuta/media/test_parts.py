"""Which of the files that are dropped together are parts of one recording."""

import numpy as np
import pytest

from karuta.media.parts import Offered, Timing, in_order, timing_of
from tests.karuta.films import Kind, blank, write

HD = (1920, 1080)


def recordings(files):
    found = []
    for index, why in in_order(files):
        found = [*found[:-1], f"{found[-1]} {files[index].name}"] if why else [*found, files[index].name]
    return found


@pytest.mark.parametrize(
    "wanted",
    [
        ["IMG_0001.MOV", "IMG_0002.MOV", "IMG_0010.MOV"],
        ["第1試合.mp4", "第２試合.mp4", "第10試合.mp4"],
        ["GX010042.MP4 GX020042.MP4", "GX010043.MP4"],
        ["GOPR0042.MP4 GP010042.MP4"],
        ["DJI_0042_001.MP4 DJI_0042_002.MP4", "DJI_0043.MP4"],
        ["final_part1.mts final_part2.mts final_part10.mts", "semi_part1.mts"],
        ["part1.mp4 part2.mp4"],
        ["決勝前半.mp4 決勝後半.mp4", "準決勝その１.mp4 準決勝その２.mp4"],
        ["sept1.mp4", "sept2.mp4"],
        ["same-part1.mp4", "same-part1.mp4"],
    ],
)
def test_names_join_only_what_is_called_a_part(wanted):
    names = " ".join(wanted).split()
    assert recordings([Offered(name, 1.7e9) for name in reversed(names)]) == wanted


@pytest.mark.parametrize(
    ("created_s", "modified_s", "size_px", "joins"),
    [
        ((1000, 1601), (0, 0), HD, True),  # the camera notes each file's start
        ((1000, 1200), (0, 0), HD, True),  # or its end
        ((None, None), (1000, 1202), HD, True),
        ((1000, 1000), (1000, 1200), HD, True),
        ((1000, 1630), (0, 0), HD, False),  # it was stopped, and started again
        ((1000, 9000), (1000, 1200), HD, False),  # the dates are those of a copy
        ((1000, 1600), (0, 0), (1280, 720), False),  # another camera
        ((1000, 1001), (0, 1), HD, False),  # the next mat
    ],
)
def test_times_join_what_runs_on(created_s, modified_s, size_px, joins):
    first = Offered("C0001.MP4", modified_s[0], Timing(600, HD, created_s[0]))
    second = Offered("C0002.MP4", modified_s[1], Timing(200, size_px, created_s[1]))
    assert in_order([second, first]) == [(1, None), (0, "times" if joins else None)]


def test_short_clips_that_were_copied_together_stay_apart():
    assert len(recordings([Offered(f"{n}.mp4", 2 * n, Timing(2, HD)) for n in range(3)])) == 3


@pytest.mark.parametrize(("name", "muxing"), [("a.mp4", {}), ("a.mov", {"movflags": "faststart"}), ("a.mkv", {})])
def test_a_files_two_ends_give_its_length_and_time(tmp_path, name, muxing):
    rng, kind = np.random.default_rng(1), Kind(name, muxing=muxing, tags={"creation_time": "2026-05-01T09:00:00Z"})
    noise = [(n / 30, rng.integers(0, 255, (96, 128, 3), np.uint8)) for n in range(90)]
    data = write(tmp_path, kind, noise)[0].read_bytes()
    end = len(data) // 8
    timing = timing_of(data[:end] + data[-end:], len(data))
    assert (timing.duration_s, timing.size_px, timing.created_s) == (pytest.approx(3, abs=0.1), (128, 96), 1777626000)


@pytest.mark.parametrize("runs_on", [True, False])
def test_a_camcorders_files_are_joined_by_its_clock(tmp_path, runs_on):
    grey = np.full((48, 64, 3), 120, np.uint8)
    paths = write(tmp_path, Kind("0.mts", joins_s=(3,), runs_on=runs_on), [(n / 30, grey) for n in range(180)])
    files = [Offered(path.name, 0, timing_of(path.read_bytes(), path.stat().st_size)) for path in paths]
    assert len(recordings(files)) == (1 if runs_on else 2)


def test_what_is_no_video_has_no_timing(tmp_path):
    playlist = f"ffconcat version 1.0\nfile {blank(tmp_path)}\n".encode()
    assert [timing_of(data, len(data)) for data in (b"", b"x", b"not a video" * 99, playlist)] == [None] * 4
