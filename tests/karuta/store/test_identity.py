"""A match is known by its id, and a video by its content."""

import os
import shutil

import numpy as np
import pytest

import karuta
from karuta.errors import KarutaError
from karuta.settings.options import Options
from karuta.store.carrying_on import Run
from karuta.store.folder import decide, match_id, open_match, relocate, rename
from karuta.store.formats.header import Header, players
from karuta.store.identity import find_video, fingerprint, video_at
from karuta.store.library import folder_for
from karuta.store.writer import MatchWriter
from referee.events import Counts, Reading
from tests.released.test_released import SAMPLES, copied, stored


def video(path, seed, size=3_000_000):
    """All have one size and one date, as a camera's chapters nearly do."""
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(np.random.default_rng(seed).bytes(size))
    os.utime(path, (1.7e9, 1.7e9))
    return path


def judged(folder, *videos, field=1, names=None, inputs=None, overwrite=False, resume=False):
    header = Header(tuple(map(video_at, videos)), players(names=names), field_number=field)
    run = Run("review", Options(overwrite=overwrite, resume=resume), header, inputs)
    writer = MatchWriter(folder, header, overwrite=overwrite, run=run)
    if not writer.observed.finished:
        writer.commit([Counts(0, 5, 5), Reading(10, 1)], {"inputs": writer.inputs})
    return writer.finish()


def events(*poems):
    readings = [{"type": "reading", "time_s": 10 * n, "poem": poem} for n, poem in enumerate(poems, 1)]
    return [{"type": "counts", "time_s": 0, "A": 5, "B": 5}, *readings]


@pytest.mark.parametrize("changed", [slice(0, 1), slice(-1, None), slice(1_400_000, 1_600_000)])
def test_a_fingerprint_follows_the_content_from_end_to_end(tmp_path, changed):
    data = bytearray((path := video(tmp_path / "a.mp4", 1)).read_bytes())
    data[changed] = bytes(255 - byte for byte in data[changed])
    (tmp_path / "b.mp4").write_bytes(data)
    assert fingerprint(tmp_path / "b.mp4") != fingerprint(path) == fingerprint(video(tmp_path / "c.mov", 1))


def test_a_video_may_be_renamed_or_joined_by_its_next_part(tmp_path):
    first = judged(tmp_path / "m", video(tmp_path / "a.mp4", 1))
    again = judged(tmp_path / "m", video(tmp_path / "final.mp4", 1), video(tmp_path / "b.mp4", 2), overwrite=True)
    assert again["id"] == first["id"] and len(again["sources"]) == 2


@pytest.mark.parametrize("how", [{}, {"overwrite": True}, {"resume": True}])
def test_another_video_of_the_same_name_size_and_date_is_another_match(tmp_path, how):
    before = judged(tmp_path / "m", video(tmp_path / "IMG_0001.MOV", 1))
    with pytest.raises(KarutaError, match=r"holds another match.*--out"):
        judged(tmp_path / "m", video(tmp_path / "IMG_0001.MOV", 2), **how)
    assert open_match(tmp_path / "m") == before
    assert find_video(tmp_path / "m", before["sources"][0]) is None


def test_decisions_stay_with_their_field_and_their_clock(tmp_path):
    one, two = video(tmp_path / "1.mp4", 1), video(tmp_path / "2.mp4", 2)
    judged(folder := tmp_path / "m", two)
    judged(folder, two, field=2, overwrite=True)
    rename(folder, "p1", "Aoi")
    for videos, field in (([two], 1), ([one, two], 2)):
        with pytest.raises(KarutaError, match="holds another match"):
            judged(folder, *videos, field=field, overwrite=True)


def test_typed_events_replace_no_filmed_or_tapped_match_and_get_no_others_decisions(tmp_path):
    judged(tmp_path / "filmed", video(tmp_path / "a.mp4", 1))
    karuta.judge(events(1, 2, 3), typed := tmp_path / "typed")
    karuta.judge(events(4, 5, 6), typed, overwrite=True)
    decide(typed, 10, "confirm")
    assert karuta.judge(events(4, 5, 7, 8), typed, overwrite=True).rounds[0].record["decisions"]
    for folder in (tmp_path / "filmed", copied("tapped", tmp_path), typed):
        with pytest.raises(KarutaError, match="holds another match"):
            karuta.judge(events(1, 2, 3), folder, overwrite=True)


@pytest.mark.parametrize("other", [{"inputs": "corrected"}, {"names": {"A": "Mio"}}])
def test_a_finished_match_is_not_shown_for_other_inputs(tmp_path, other):
    same = {"inputs": "typed", "names": {"A": "Aoi"}}
    before = judged(tmp_path / "m", path := video(tmp_path / "a.mp4", 1), **same)
    assert judged(tmp_path / "m", path, resume=True, **same) == before
    with pytest.raises(KarutaError, match=r"differ.*--overwrite"):
        judged(tmp_path / "m", path, resume=True, **same | other)
    assert judged(tmp_path / "m", path, resume=True, overwrite=True, **same | other) != before


def test_the_library_finds_a_video_again_and_makes_room_for_its_namesake(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    mine, theirs = video(tmp_path / "a/IMG_0001.MOV", 1), video(tmp_path / "b/IMG_0001.MOV", 2)
    judged(folder := folder_for([mine]), mine)
    assert folder_for([theirs]).name == folder_for([mine], 2).name == f"{folder.name} (2)"
    (tmp_path / "Karuta/2026").mkdir()
    filed = folder.rename(tmp_path / "Karuta/2026/final")
    assert folder_for([shutil.copy(mine, tmp_path / "renamed.mp4")]) == filed


def test_a_released_folder_has_an_id_that_outlasts_copying_and_deciding(tmp_path):
    def id_of(folder):
        return match_id(folder, open_match(folder))

    folders = [copied(name, tmp_path) for name in ("competitive", "tapped", "live", "genpei", "relay", "last-send")]
    ids = list(map(id_of, folders))
    copies = [shutil.copytree(folder, tmp_path / f"{n}", copy_function=shutil.copy) for n, folder in enumerate(folders)]
    assert [decide(copy, 1, "poem", 100)["id"] for copy in copies] == list(map(id_of, copies)) == ids
    assert len(set(ids)) == len(ids)


def test_a_released_folder_knows_its_video_from_another(tmp_path):
    with pytest.raises(KarutaError, match="holds another match"):
        karuta.review(SAMPLES / "demo.mp4", folder := copied("competitive", tmp_path), overwrite=True)
    with pytest.raises(KarutaError, match="already holds a match"):
        karuta.review(shutil.copy(SAMPLES / "endgame.mp4", tmp_path / "renamed.mp4"), folder)


def test_a_stored_winner_stands_until_a_round_is_decided(tmp_path):
    folder = copied("last-send", tmp_path)
    rename(folder, "p1", "葵")
    assert relocate(folder, "elsewhere.mp4", tmp_path)["rounds"] == stored("last-send")["rounds"]
    assert (open_match(folder)["winner"], open_match(folder)["players"][0]["name"]) == ("B", "葵")
    assert decide(folder, 10, "confirm")["winner"] == "A"
