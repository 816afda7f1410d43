"""What an install gets, and how it behaves where a part of it is missing."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from karuta.cli import COMMANDS
from karuta.run import process
from karuta.run.review import review_recording
from karuta.settings.options import Options
from tests.karuta.command import karuta
from vision.hands import landmarks

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]


def test_every_dependency_is_capped():
    extras = [Requirement(line) for extra in PROJECT["optional-dependencies"].values() for line in extra]
    assert [each.name for each in NEEDED + extras if not {s.operator for s in each.specifier} & {"<", "==", "~="}] == []


@pytest.mark.parametrize(
    ("system", "machine", "gets"),
    [
        *[("linux", "x86_64", True), ("win32", "AMD64", True), ("darwin", "arm64", True)],
        *[("linux", "aarch64", False), ("win32", "ARM64", False), ("darwin", "x86_64", False)],
    ],
)
def test_no_computer_gets_a_mediapipe_that_sends_metrics(system, machine, gets):
    computer = {"sys_platform": system, "platform_machine": machine}
    asked = [each for each in NEEDED if each.name == "mediapipe" and each.marker.evaluate(computer)]
    assert [str(each.specifier) for each in asked] == ["==0.10.32"] * gets


def test_a_later_mediapipe_that_an_earlier_install_left_is_not_used(monkeypatch):
    monkeypatch.setattr(landmarks, "version", lambda name: "1.0.1")
    assert not landmarks.has_mediapipe()


def test_with_no_mediapipe_a_take_is_ruled_and_only_a_declared_hand_is_known(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", None)
    (reads := tmp_path / "reads.csv").write_text("21.835,48")
    match = review_recording(
        [ROOT / "sample_videos/demo.mp4"], tmp_path / "match", Options(reads=reads, hands={"B": "left"})
    )
    assert [(played["taker"], played["needs_review"]) for played in match["rounds"]] == [("A", False)]
    assert match["hands"] == {"A": None, "B": "left"} and "MediaPipe" in match["warnings"][0]


@pytest.mark.parametrize(
    "error", [FileNotFoundError("Could not find module 'ctranslate2.dll'"), ImportError("DLL load failed")]
)
def test_a_missing_visual_cpp_runtime_is_named(tmp_path, monkeypatch, error):
    class FreshWindows:
        @staticmethod
        def find_spec(name, *_):
            if name == "ctranslate2":
                raise error

    monkeypatch.delitem(sys.modules, "ctranslate2", raising=False)
    monkeypatch.setattr(sys, "meta_path", [FreshWindows, *sys.meta_path])
    status, said = karuta("review", ROOT / "sample_videos/demo.mp4", "--out", tmp_path / "match")
    assert status == 1 and "Visual C++ Redistributable" in said


def test_nothing_is_written_to_a_console_that_is_not_there(monkeypatch):
    class Nul:
        """Windows calls it a terminal, and then refuses what is written to it as one."""

        def isatty(self):
            return True

        def fileno(self):
            return nowhere.fileno()

    with Path(os.devnull).open("w") as nowhere:
        monkeypatch.setattr(sys, "stdout", None)
        monkeypatch.setattr(sys, "stderr", Nul())
        process.tune_process()
        assert [stream.write("進み") for stream in (sys.stdout, sys.stderr)] == [2, 2]


def test_a_command_runs_with_no_streams_at_all(tmp_path):
    (events := tmp_path / "events.yaml").write_text(
        "[{type: counts, time_s: 0, A: 2, B: 2}, {type: reading, time_s: 9, poem: 1}]"
    )
    code = "import sys; from karuta.cli import main; sys.stdout = sys.stderr = None; main()"
    subprocess.run([sys.executable, "-c", code, "judge", events, "--out", tmp_path / "match"], check=True)
    assert (tmp_path / "match/match.json").exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_names_no_types(command):
    status, said = karuta(command, "--help")
    assert status == 0 and not re.search(r"<\w+( \w+)?>|\b(INTEGER|FLOAT|BOOLEAN|TEXT)\b", said)
