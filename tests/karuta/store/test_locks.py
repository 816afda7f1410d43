import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.folder import decide, log_at, open_match
from karuta.store.locks import claim
from tests.karuta.stories import story

CLAIMING = """
import sys
from pathlib import Path
from karuta.store.locks import claim, introduce
with claim(Path(sys.argv[1])):
    introduce(command="karuta tap", page="http://127.0.0.1:8100")
    print("claimed", flush=True)
    sys.stdin.read()
"""
DECIDING = """
import sys
from pathlib import Path
from karuta.store.folder import decide
for n in range(15):
    decide(Path(sys.argv[1]), 10, "answer", {"doubt": f"{sys.argv[2]} {n}", "is": True})
"""


def test_a_second_claim_is_told_what_has_the_folder_until_that_is_killed(tmp_path):
    folder, pipes = tmp_path / "試合", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CLAIMING, folder], **pipes) as other:
        assert other.stdout.readline()
        with pytest.raises(KarutaError, match=r"in use by `karuta tap`.* http://127.0.0.1:8100 "), claim(folder):
            pass
        other.kill()
    with claim(folder):
        story(folder)
    assert sorted(path.name for path in folder.iterdir()) == ["match.json", "observations.jsonl"]


def test_a_claim_that_comes_to_nothing_leaves_no_folder(tmp_path):
    with claim(tmp_path / "club/2026/final"):
        assert (tmp_path / "club/2026/final").is_dir()
    assert not list(tmp_path.iterdir())


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(KarutaError, match="is a file"), claim(tmp_path / "file" / "match"):
        pass


def test_programs_and_threads_that_decide_at_once_take_turns(tmp_path):
    folder = story(tmp_path)
    others = [subprocess.Popen([sys.executable, "-c", DECIDING, folder, name]) for name in "ab"]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda n: decide(folder, 10, "answer", {"doubt": str(n), "is": True}), range(60)))
    assert [other.wait() for other in others] == [0, 0]
    assert [entry["id"] for entry in log_at(folder / "decisions.jsonl")] == list(range(1, 91))
    assert len(files.first_record((folder / "match.json").read_bytes())["rounds"][2]["decisions"]) == 90


@pytest.fixture
def scanned(monkeypatch):
    """As on Windows while a virus scanner has the file open: so many tries at replacing each name are refused."""
    refusals, replace = {}, Path.replace

    def refusing(scratch, target):
        if refusals.get(target.name):
            refusals[target.name] -= 1
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return refusals


def test_saving_waits_for_a_scanner_to_let_go(tmp_path, scanned):
    story(tmp_path)
    scanned.update({"match.json": 3, "observations.jsonl": 3})
    story(tmp_path, ("Mio", "Sora"), overwrite=True)
    assert "Mio" in (tmp_path / "match.json").read_text("utf-8") and not any(scanned.values())


def test_a_decision_stands_though_match_json_is_held_for_good(tmp_path, scanned, monkeypatch):
    story(tmp_path)
    monkeypatch.setattr(files, "HELD_S", 0.05)
    scanned["match.json"] = 10**6
    assert decide(tmp_path, 10, "taker", "A") == open_match(tmp_path)
    assert open_match(tmp_path)["rounds"][2]["taker"] == "A"


def test_saving_waits_for_a_reader_that_really_has_the_file_open(tmp_path):
    (path := tmp_path / "match.json").write_bytes(b"old")
    with ThreadPoolExecutor() as thread:
        with path.open("rb") as reader:
            saving = thread.submit(files.replace, path, b"new")
            assert reader.read() == b"old"
            while not (saving.done() or len(list(tmp_path.iterdir())) > 1):
                pass
        saving.result()
    assert path.read_bytes() == b"new"
