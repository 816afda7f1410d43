# /// script
# requires-python = ">=3.11"
# ///
"""What both starters do once they have a Python: install this download if it is new, and open karuta.

Nothing is installed when this runs, so it has only the standard library. Each download gets an environment of its own,
and an update that fails leaves the last one working.
"""

import hashlib
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

DOWNLOAD = Path(__file__).resolve().parents[1]
LONGEST_WAIT_S = 6 * 3600


@dataclass(frozen=True)
class Version:
    fingerprint: str
    dated_s: float  # a ZIP file gives its files the date of the release
    has_models: bool = False


class Program:
    """The folder that the starters install into."""

    def __init__(self, folder: Path, uv: str) -> None:
        self._folder, self._uv, self._record = folder, uv, folder / "installed.json"

    def prepare(self, offered: Version) -> Path | None:
        """The Python that runs karuta, or None if there is none."""
        with self._alone():
            version = self._installed()
            if version and version.fingerprint != offered.fingerprint and offered.dated_s < version.dated_s:
                tell("older")
            elif not version or version.fingerprint != offered.fingerprint:
                if self._install(offered):
                    self._forget_all_but(offered, version)
                    version = self._note(offered)
                else:
                    tell("not-updated" if version else "unfinished")
            if version and not version.has_models:
                tell("models")
                if run(*karuta(self._python(version), "models")):
                    self._note(replace(version, has_models=True))
                else:
                    tell("no-models")
        return self._python(version) if version else None

    def _python(self, version: Version) -> Path:
        return self._environment(version) / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def _environment(self, version: Version) -> Path:
        return self._folder / "versions" / version.fingerprint

    def _installed(self) -> Version | None:
        with suppress(OSError, ValueError, TypeError):
            version = Version(**json.loads(self._record.read_bytes()))
            return version if self._python(version).exists() else None
        return None

    def _note(self, version: Version) -> Version:
        (new := self._record.with_suffix(".new")).write_text(json.dumps(asdict(version)), encoding="utf-8")
        new.replace(self._record)
        return version

    def _install(self, version: Version) -> bool:
        tell("installing")
        python, environment = self._python(version), self._environment(version)
        shutil.rmtree(environment, ignore_errors=True)
        wanted = f"karuta-referee[chant] @ {DOWNLOAD.as_uri()}"
        # uv would otherwise take a wheel that it once built from this folder for today's.
        options = ["--python", str(python), "--refresh-package", "karuta-referee"]
        done = (
            run(self._uv, "venv", "--quiet", "--no-project", "--python", "{}.{}".format(*sys.version_info), environment)
            and run(self._uv, "pip", "install", *options, wanted)
            and run(*karuta(python, "--help"), quietly=True)
        )
        if done:
            run(*karuta(python, "launcher"))  # it says why if it fails, and karuta works without an icon
        return done

    def _forget_all_but(self, *versions: Version | None) -> None:
        """The one before is kept, since it may be running."""
        kept = {self._environment(version) for version in versions if version}
        for environment in set((self._folder / "versions").iterdir()) - kept:
            shutil.rmtree(environment, ignore_errors=True)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """SQLite has the standard library's only lock that works everywhere, and ends with its process."""
        with closing(sqlite3.connect(self._folder / "lock", timeout=1)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                tell("waiting")
                lock.execute(f"PRAGMA busy_timeout = {1000 * LONGEST_WAIT_S}")
                lock.execute("BEGIN EXCLUSIVE")
            yield


def version_of(download: Path) -> Version:
    """By what goes into the wheel."""
    project = download / "pyproject.toml"
    packages = tomllib.loads(project.read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    inside = (path for package in packages for path in (download / package).rglob("[!.]*") if path.is_file())
    paths = [project, *sorted(path for path in inside if path.suffix != ".pyc")]
    digest = hashlib.sha256()
    for path in paths:
        digest.update(os.fsencode(path.relative_to(download)) + path.read_bytes())
    return Version(digest.hexdigest()[:10], max(path.stat().st_mtime for path in paths))


def tell(what: str) -> None:
    sys.stdout.buffer.write((DOWNLOAD / "starter/words" / f"{what}.txt").read_bytes())
    sys.stdout.buffer.flush()


def karuta(python: Path, *arguments: str) -> list[str | Path]:
    """-P keeps the download's own folder called karuta from being run in place of what is installed."""
    return [python, "-P", "-m", "karuta", *arguments]


def run(*command: str | Path, quietly: bool = False) -> bool:
    return subprocess.run(command, stdout=subprocess.DEVNULL if quietly else None, check=False).returncode == 0


def main() -> int:
    try:
        python = Program(Path(os.environ["KARUTA_PROGRAM"]), os.environ["UV"]).prepare(version_of(DOWNLOAD))
    except (OSError, sqlite3.Error) as error:
        print(error, file=sys.stderr)
        tell("unfinished")
        return 1
    if not python:
        return 1
    tell("opening")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches karuta too, which must be left to end by itself
    if run(*karuta(python, "open", *sys.argv[1:])):
        return 0
    tell("stopped")
    return 1


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        sys.exit(main())
