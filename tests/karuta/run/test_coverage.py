"""The whole recording is judged, or a warning gives the stretch that was not."""

import re
from pathlib import Path

import cv2
import numpy as np
import pytest

from karuta.media.audio.sound import sound, sound_between
from karuta.media.video import Recording
from karuta.poems.out_of_step import check_step
from karuta.poems.silences import Silences
from karuta.run.coverage import StallCheck, about_files, about_the_end, check_colour
from karuta.run.review import review_recording
from karuta.store.formats.header import make_header
from karuta.store.writer import MatchWriter
from karuta.watch.journal import Journal
from referee.events import Layout, LyingCard, PlacedCard, Reading, Spread, Take, Touch, Turned
from tests.karuta.films import Kind, blank, dubbed, write

DEMO, RATE = Path(__file__).parents[3] / "sample_videos/demo.mp4", 16_000
HISS = np.random.default_rng(0).normal(0, 0.1, 40 * RATE)
ONSETS_S = (10, 30, 50)


def journal_of(folder, game="competitive"):
    """Three rounds that nobody doubts, and the warnings that are given."""
    said = []
    journal = Journal(MatchWriter(folder / "match", make_header(game)), said.append)
    cards = range(1, 9)
    if game == "competitive":
        events = [Layout(0, tuple(PlacedCard(n, "AB"[n > 4], 0, 60.0 * n, 50) for n in cards), deal=True)]
        events += [e for n, at in enumerate(ONSETS_S, 1) for e in (Reading(at, n), Touch(at + 1, "A", n))]
    elif game == "bozu":
        events = [Turned(at, n) for n, at in enumerate(ONSETS_S, 3)]
    else:
        events = [Spread(0, tuple(LyingCard(n, None, 60.0 * n, 50) for n in cards), deal=True)]
        events += [Take(at, "A", n) for n, at in enumerate(ONSETS_S, 1)]
    journal.commit(events, None, ONSETS_S[-1])
    return journal, said


def flagged(journal):
    return [played["needs_review"] for played in journal.finish()["rounds"]]


def stretches(warnings):
    return [tuple(map(int, re.search(r"from (\d+) s to (\d+) s", warning).groups())) for warning in warnings]


def restless(seconds, frozen=(0, 0), fps=10):
    """A block that wanders over a mat."""
    for time_s in np.arange(seconds * fps) / fps:
        image, shown_s = np.full((90, 160, 3), 120, np.uint8), frozen[0] if frozen[0] <= time_s < frozen[1] else time_s
        image[20:60, (left := int(7 * shown_s) % 120) : left + 40] = 250
        yield time_s, image


@pytest.mark.parametrize(
    ("track", "lost"),
    [
        (HISS, []),
        (HISS[: 25 * RATE], [(25, 40)]),
        (HISS[: 37 * RATE], [(37, 40)]),
        (HISS * (np.arange(len(HISS)) > 12 * RATE), [(0, 12)]),
        (HISS * np.where(abs(np.arange(len(HISS)) / RATE - 20) < 6, 1e-4, 1), [(14, 26)]),
        (HISS * (abs(np.arange(len(HISS)) / RATE - 20) > 2), []),
    ],
    ids=["whole", "ends early", "ends just short", "starts late", "dies to a hiss", "a pause"],
)
def test_a_stretch_with_no_sound_is_named(tmp_path, track, lost):
    recording, silences = Recording([dubbed(tmp_path / "a.mov", DEMO, 40, [[track]])]), Silences()
    for piece in sound(recording.sources, RATE):
        silences.note(*piece)
    assert stretches(silences.warnings(recording, 0)) == lost


def test_a_review_warns_of_sound_that_ends_early(tmp_path):
    voice = sound_between(Recording([DEMO]).sources, RATE, 0, 30)
    match = review_recording([dubbed(tmp_path / "a.mov", DEMO, 45, [[voice]])], tmp_path / "match")
    assert [played["poem"] for played in match["rounds"]] == [48]
    assert stretches(match["warnings"]) == [(30, 45)]


@pytest.mark.parametrize("starts_s", [(0, 0), (600, 10), (50_000, 1, 1)])
def test_clips_joined_in_a_transport_stream_are_all_there(tmp_path, starts_s):
    noise, joined = np.random.default_rng(0), tmp_path / "試合, 1.mts"
    shots = [(time_s, noise.integers(0, 255, (90, 160, 3), np.uint8)) for time_s in np.arange(90) / 30]
    clips = (write(tmp_path, Kind("a.mts", sound="ac3", start_s=at), shots, 1)[0].read_bytes() for at in starts_s)
    joined.write_bytes(b"".join(clips))
    recording = Recording([joined])
    assert [frame.time_s for frame in recording.frames()] == pytest.approx(np.arange(90 * len(starts_s)) / 30, abs=0.02)
    assert [file.duration_s for file in recording.files] == pytest.approx([3 * len(starts_s)], abs=0.02)
    beeps = [np.abs(sound_between(recording.sources, RATE, at, at + 0.1)).max() > 0.2 for at in (1.05, 2, 4.05, 5)]
    assert beeps == [True, False, True, False]
    assert "starts again at 3 s" in next(about_files(recording))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_other_files_that_were_joined_say_what_is_left_out(tmp_path, name):
    (path,) = write(tmp_path, Kind(name), restless(20))
    assert list(about_files(Recording([path]))) == []
    path.write_bytes(2 * path.read_bytes())
    assert [warning[:23] for warning in about_files(Recording([path]))] == ["Only the first 20 s of "]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("GOPR GP01 GP02", ""),
        ("GOPR", "GP010042.mp4 seems"),
        ("GOPR GP02", "GP010042.mp4 seems"),
        ("GP01 GOPR GP02", "By"),
    ],
)
def test_a_chapter_that_is_left_out_is_named(tmp_path, given, said):
    for name in ("GOPR0042", "GP010042", "GP020042", "GP010043"):
        blank(tmp_path, f"{name}.mp4")
    warnings = list(about_files(Recording([tmp_path / f"{name}0042.mp4" for name in given.split()])))
    assert len(warnings) == bool(said) and all(warning.startswith(said) for warning in warnings)


@pytest.mark.parametrize("game", ["competitive", "chirashi", "bozu"])
def test_a_frozen_picture_is_named_and_its_rounds_are_flagged(tmp_path, game):
    recording = Recording(write(tmp_path, Kind(fps=10), restless(60, frozen=(24, 36))))
    journal, said = journal_of(tmp_path, game)
    for onset_s in ONSETS_S:
        list(recording.frames(onset_s, onset_s + 3))
    StallCheck(recording, journal, read_aloud=game != "bozu")()
    assert "frozen" in said[0] and stretches(said) == [(24, 36)]
    assert flagged(journal) == [False, True, False]


def test_a_gap_in_the_picture_is_named(tmp_path):
    recording = Recording(write(tmp_path, Kind(fps=10), [shot for shot in restless(40) if not 20 < shot[0] < 35]))
    journal, said = journal_of(tmp_path)
    assert list(recording.frames(29, 33)) == []
    StallCheck(recording, journal, read_aloud=True)()
    assert stretches(said) == [(20, 35)]


@pytest.mark.parametrize("tint", [None, (1, 1, 1), (0.6, 0.85, 1), (1, 0.8, 0.95)])
def test_a_picture_with_no_colour_is_named_and_every_round_is_flagged(tmp_path, tint):
    image, (journal, said) = Recording([DEMO]).still(20).image, journal_of(tmp_path)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)[..., None]
    check_colour([image if tint is None else (grey * tint).astype(np.uint8)], journal)
    assert flagged(journal) == [bool(tint)] * 3 and len(said) == bool(tint)


@pytest.mark.parametrize(("lag_s", "waits_s"), [(3, None), (-4, (4.9, 5, 4.8)), (0, None), (0, (3, 7, 5))])
def test_sound_that_is_out_of_step_is_named_with_the_remedy(tmp_path, lag_s, waits_s):
    strokes_s = [at + (waits_s[n] - 0.3 if waits_s else 0.6 - lag_s) for n, at in enumerate(ONSETS_S)]
    shots = [(t, image if any(0 < t - at < 1 for at in strokes_s) else 0 * image + 120) for t, image in restless(62)]
    recording, (journal, said) = Recording(write(tmp_path, Kind(fps=10, sound="aac"), shots)), journal_of(tmp_path)
    rounds = [
        {"onset_s": at, "contact_s": waits_s and at + waits_s[n], "needs_review": not waits_s, "card_side": "A"}
        for n, at in enumerate(ONSETS_S)
    ]
    check_step(recording, rounds, 0, journal)
    remedies = [float(re.search(r"sound_offset_s to (\S+),", warning)[1]) for warning in said]
    assert remedies == pytest.approx([-lag_s] if lag_s else [], abs=0.2)
    assert flagged(journal) == [bool(lag_s)] * 3


def test_a_long_stretch_after_the_last_poem_is_named():
    assert list(about_the_end([10, 30, 50], 80)) == []
    assert "between 50 s and the end at 200 s" in next(about_the_end([10, 30, 50], 200))
