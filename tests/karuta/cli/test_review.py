"""`karuta review`, as it is typed."""

import json
import os
import signal
import subprocess
import sys
import wave

import cv2
import numpy as np
import pytest

from calibration.field import Calibration
from karuta.cli import main
from karuta.poems import cues as readings
from karuta.store.calibration import write_calibration
from karuta.watch.competitive.mat import MatKeeper
from karuta.watch.games import competitive
from simulator import play, random_scene
from tests.footage import film
from tests.karuta.films import blank

# The command, which sends itself a signal as it is about to make its nth commit.
STOPPED = """
import os, sys
from karuta.cli import main
from karuta.store.writer import MatchWriter
signal, commits, commit = int(sys.argv.pop(1)), [None] * int(sys.argv.pop(1)), MatchWriter.commit
def stopping(*arguments):
    commits.pop()
    if not commits:
        os.kill(os.getpid(), signal)
    return commit(*arguments)
MatchWriter.commit = stopping
main()
"""


@pytest.fixture
def karuta(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["karuta", "review", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:  # anything else would be a traceback
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    match = play(random_scene(11, size=(960, 540), fps=15, hard=()), 3, kinds=["sweep", "dead-fault", "sweep"])
    video = film(match, tmp_path_factory.mktemp("試合") / "第1局 [予選]", preset="ultrafast")
    return match.truth, [video, "--reads", video.with_suffix(".reads.csv"), "--hands", "B=右"]


def stored(folder):
    return json.loads((folder / "match.json").read_text(encoding="utf-8"))


def outcome(match):
    fields = ("poem", "card_side", "taker", "how", "faults", "violations", "sends", "cards_after", "needs_review")
    whole = [match[name] for name in ("layout", "corners_px", "hands", "warnings", "winner", "finished")]
    return whole, [[played[name] for name in fields] for played in match["rounds"]]


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself these signals")
@pytest.mark.slow
def test_a_review_that_is_stopped_and_then_killed_carries_on_to_the_same_match(karuta, filmed, tmp_path):
    truth, arguments = filmed
    code, said = karuta(*arguments, "--out", tmp_path / "whole")
    whole = stored(tmp_path / "whole")
    assert code == 0 and "Saved in" in said and whole["hands"]["B"] == "right"
    assert [played["cards_after"] for played in whole["rounds"]] == [r["cards_after"] for r in truth["rounds"]]
    assert "Warning: The frame rate is low" in said and whole["warnings"][-1].startswith("The frame rate is low")

    out = tmp_path / "stopped"

    def stopped(by, at_commit):
        command = [sys.executable, "-c", STOPPED, int(by), at_commit, "review", *arguments, "--out", out]
        done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr and not stored(out)["finished"]
        return done.returncode, done.stderr, len(stored(out)["rounds"])

    code, said, kept = stopped(signal.SIGINT, 3)
    assert (code, kept) == (130, 1) and "To carry on, run the same command again" in said
    code, said, kept = stopped(signal.SIGKILL, 2)
    assert (code, kept) == (-signal.SIGKILL, 2) and "Rounds kept: 1" in said

    before = (out / "observations.jsonl").read_bytes()
    (settings := tmp_path / "other.yaml").write_text("touch: {watch_s: 2}")
    for other in (["--field", 2], ["--config", settings], ["--hands", "A=left"], ["--capture-fps", 16]):
        code, said = karuta(*arguments, "--out", out, *other)
        assert code == 1 and "cannot be resumed" in said and (out / "observations.jsonl").read_bytes() == before

    code, said = karuta(*arguments, "--out", out)
    assert code == 0 and "Rounds kept: 2" in said and outcome(stored(out)) == outcome(whole)
    times = [[played["contact_s"] or 0 for played in match["rounds"]] for match in (whole, stored(out))]
    assert times[0] == pytest.approx(times[1], abs=0.005)

    before = (out / "observations.jsonl").read_bytes()
    code, said = karuta(*arguments, "--out", out)
    assert code == 1 and "already holds a match" in said and (out / "observations.jsonl").read_bytes() == before


def test_a_given_calibration_and_settings_are_used(karuta, filmed, tmp_path):
    truth, (video, *_) = filmed
    field = Calibration.from_corners(truth["corners_px"], (960, 540))
    write_calibration(tmp_path / "calibration.yaml", field)
    (reads := tmp_path / "reads.csv").write_text("{onset_s},{poem}\n900,1\n".format(**truth["rounds"][-1]))
    (settings := tmp_path / "club.yaml").write_text("rules: {doubtful_below: 0.66}")
    options = ["--reads", reads, "--calibration", tmp_path, "--config", settings]
    code, said = karuta(video, *options, "--out", tmp_path / "out")
    match = stored(tmp_path / "out")
    assert code == 0 and np.array(match["corners_px"]) == pytest.approx(np.array(field.corners_px), abs=0.1)
    assert match["rules"]["doubtful_below"] == 0.66 and "before the poem read at 900 s" in said
    assert [played["cards_after"] for played in match["rounds"]] == [truth["rounds"][-1]["cards_after"]]

    code, said = karuta(blank(tmp_path, size=(320, 180)), *options, "--out", tmp_path / "bare")
    assert code == 1 and "No cards lie where the calibration" in said and not (tmp_path / "bare").exists()


def written(path, data):
    path.write_bytes(data)
    return path


def photo(folder, suffix):
    return written(folder / f"field{suffix}", cv2.imencode(suffix, np.zeros((48, 64, 3), np.uint8))[1].tobytes())


def recorded_voice(folder):
    with wave.open(str(folder / "reader.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    return folder / "reader.wav"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda f: [f / "[red]試合.mp4"], "There is no file"),
        (lambda f: [written(f / "a.mp4", b"")], "is empty"),
        (lambda f: [written(f / "a.mp4", np.random.default_rng(0).bytes(5000))], "cannot be read as a video"),
        (lambda f: [written(f / "reads.txt", b"10.5 17\n" * 200)], "not a video|cannot be read as a video"),
        (lambda f: [photo(f, ".jpg")], "is a single picture"),
        (lambda f: [photo(f, ".png")], "is a single picture"),
        (lambda f: [recorded_voice(f)], "sound but no picture"),
        (lambda f: [blank(f)], "No field was found"),
        (lambda f: [blank(f), "--reads", written(f / "r.csv", b"0.5,101\n")], "101"),
        (lambda f: [blank(f), "--reads", f / "lost.csv"], "lost.csv"),
        (lambda f: [blank(f), "--calibration", f / "lost.yaml"], "lost.yaml"),
        (lambda f: [blank(f), "--config", written(f / "c.yaml", b"touch: {wach_s: 2}")], "wach_s"),
        (lambda f: [blank(f), "--hands", "A=both"], "--hands"),
        (lambda f: [blank(f), "--capture-fps", "8"], "--capture-fps"),
    ],
)
def test_bad_input_is_refused_before_any_model_is_needed(karuta, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setattr(readings, "speech_model", lambda *_: pytest.fail("it went on to hear"))
    monkeypatch.setattr(competitive, "hand_model", lambda *_: pytest.fail("it went on to fetch a model"))
    code, said = karuta(*arguments(tmp_path), "--out", tmp_path / "out")
    assert code == 1 and said.startswith("karuta: ") and any(part in said for part in message.split("|"))
    assert not (tmp_path / "out").exists()


def test_a_long_video_with_no_field_is_refused_after_a_few_frames(karuta, tmp_path, monkeypatch):
    from karuta.media import video

    path, frame, decoded = blank(tmp_path, "hall.mkv", np.arange(6000) / 5, fps=5, gop=10), video.Frame, []
    monkeypatch.setattr(video, "Frame", lambda *given: decoded.append(1) or frame(*given))
    code, said = karuta(path, "--out", tmp_path / "out")
    assert code == 1 and "No field was found" in said and 5 < len(decoded) < 20


def test_a_bad_hand_model_of_ones_own_is_named(karuta, filmed, tmp_path, monkeypatch):
    monkeypatch.setattr(MatKeeper, "find", lambda _: None)
    written(tmp_path / "own.task", b"not a model")
    settings = written(tmp_path / "c.yaml", b"models: {hand_model: own.task}")
    code, said = karuta(*filmed[1], "--config", settings, "--out", tmp_path / "out")
    assert code == 1 and "models.hand_model" in said and not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself this signal")
def test_a_plain_kill_before_the_first_round_leaves_nothing(karuta, tmp_path, monkeypatch):
    monkeypatch.setattr(MatKeeper, "find", lambda _: os.kill(os.getpid(), signal.SIGTERM))
    code, said = karuta(blank(tmp_path), "--out", tmp_path / "out")
    assert code == 130 and "No round had been judged" in said and not (tmp_path / "out").exists()
