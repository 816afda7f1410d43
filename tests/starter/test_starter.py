"""The Unix starter, with stand-ins for uv's release and for what uv installs."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STARTER = "Start-Mac-Linux.command"
BUILD = f"uv-{platform.machine()}-unknown-linux-gnu"
# Whatever needs the network fails while there is a file called `offline`.
UV = f"""#!/bin/sh
online() {{ echo "$1" >>"$HOME/fetched"; [ ! -e "$HOME/offline" ]; }}
case "$1 $2" in
  'python find') [ -d "$UV_PYTHON_INSTALL_DIR" ] ;;
  'python install') online python && mkdir "$UV_PYTHON_INSTALL_DIR" ;;
  'run --quiet') shift 5; UV="$0" exec '{sys.executable}' "$@" ;;
  'venv --quiet') mkdir -p "$6/bin" ;;
  'pip install') online karuta && cp "$HOME/python" "$4" ;;
esac
"""
PYTHON = """#!/bin/sh
shift 3
[ "$1" != models ] || { echo models >>"$HOME/fetched"; [ ! -e "$HOME/no-models" ] || exit 1; }
echo "ran $* from $0"
"""


class Computer:
    def __init__(self, folder):
        self.folder, self.home, self.release = folder, folder / "山田 & 子's home", folder / "release"
        self.home.mkdir()
        (self.release / BUILD).mkdir(parents=True)
        for path, text in ((self.release / BUILD / "uv", UV), (self.home / "python", PYTHON)):
            path.write_text(text)
            path.chmod(0o755)
        with tarfile.open(archive := self.release / f"{BUILD}.tar.gz", "w:gz") as packed:
            packed.add(self.release / BUILD, BUILD)
        self.published = Path(f"{archive}.sha256")
        self.published.write_text(f"{hashlib.sha256(archive.read_bytes()).hexdigest()} *{archive.name}\n")

    def download(self, release):
        folder = self.folder / f"かるた ({release})"
        shutil.copytree(ROOT / "starter", folder / "starter")
        shutil.copy(ROOT / STARTER, folder)
        (folder / "karuta").mkdir()
        (folder / "karuta/__init__.py").write_text(f"# {release}")
        (folder / "pyproject.toml").write_text('[tool.hatch.build.targets.wheel]\npackages = ["karuta"]')
        for path in folder.rglob("*"):
            os.utime(path, (release * 1e6, release * 1e6))
        return folder

    def start(self, download):
        env = {"PATH": os.environ["PATH"], "HOME": str(self.home), "UV_DOWNLOAD_URL": self.release.as_uri()}
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([download / STARTER], env=env, encoding="utf-8", **streams)

    def click(self, download):
        """Its status, what it said, and the installed copy that it opened."""
        started = self.start(download)
        said = started.communicate(timeout=60)[0]
        assert "Traceback" not in said
        return started.returncode, said, next(iter(re.findall("ran open from (.*)", said)), None)

    @property
    def fetched(self):
        return (self.home / "fetched").read_text().split()


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_the_first_click_installs_and_the_second_needs_no_network(computer):
    status, said, opened = computer.click(download := computer.download(1))
    assert (status, computer.fetched) == (0, ["python", "karuta", "models"])
    assert "ran launcher" in said and "[4/4]" in said and Path(opened).is_relative_to(computer.home)
    shutil.rmtree(computer.release)
    assert computer.click(download)[::2] == (0, opened)
    assert len(computer.fetched) == 3


@pytest.mark.parametrize("published", ["0" * 64, "", "<html>Log in</html>"])
def test_a_uv_that_is_not_the_published_one_is_never_run(computer, published):
    computer.published.write_text(published)
    status, said, _ = computer.click(computer.download(1))
    assert status == 1 and "SHA-256" in said
    assert list((computer.home / ".local/share/karuta/program").iterdir()) == []


def test_a_failure_is_told_and_the_next_click_carries_on(computer):
    (computer.home / "offline").touch()
    status, said, _ = computer.click(download := computer.download(1))
    assert status == 1 and "もう一度ダブルクリック" in said
    (computer.home / "offline").rename(computer.home / "no-models")
    status, said, opened = computer.click(download)
    assert status == 0 and opened and "models could not be fetched" in said
    (computer.home / "no-models").unlink()
    assert "could not" not in computer.click(download)[1]
    assert computer.fetched == ["python", "python", "karuta", "models", "models"]


def test_a_newer_download_updates_and_nothing_else_replaces_what_works(computer):
    (kept := computer.home / "Documents/Karuta/match.json").parent.mkdir(parents=True)
    kept.write_text("{}")
    old, new, newest = map(computer.download, (1, 2, 3))
    first = computer.click(old)[2]
    (computer.home / "offline").touch()
    _, said, opened = computer.click(new)
    assert opened == first and "update failed" in said
    (computer.home / "offline").unlink()
    _, said, second = computer.click(new)
    assert second != first and f"ran launcher from {second}" in said
    assert computer.click(old)[2] == second
    computer.click(newest)
    assert [Path(each).exists() for each in (first, second)] == [False, True] and kept.read_text() == "{}"


def test_two_clicks_at_once_install_once(computer):
    (computer.home / ".local/share/karuta/program/python").mkdir(parents=True)
    download = computer.download(1)
    both = [computer.start(download) for _ in range(2)]
    assert all("ran open" in each.communicate(timeout=60)[0] for each in both)
    assert computer.fetched == ["karuta", "models"]


def test_a_starter_that_was_taken_out_of_its_folder_says_so(computer):
    shutil.copy(ROOT / STARTER, computer.folder)
    status, said, _ = computer.click(computer.folder)
    assert status == 1 and "Unpack the whole ZIP" in said


def test_both_starters_pin_the_same_versions_and_windows_gets_its_line_ends():
    unix, windows = ((ROOT / name).read_bytes() for name in (STARTER, "Start-Windows.cmd"))
    pins = [re.findall(rb"(\w+_VERSION)=([\d.]+)", text) for text in (unix, windows)]
    assert pins[0] == pins[1] and len(pins[0]) == 2
    assert windows.count(b"\n") == windows.count(b"\r\n") and b"\r" not in unix
