"""One recording to judge, and the process that keeps its troubles from the rest."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from karuta.settings.options import Options

STALLED_S = 3600.0  # with no round judged; generous, since a long wait before the match must be listened through
LOOK_EVERY_S = 0.5
# Every core has a recording already, and these libraries' idle workers would spin on them.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "OMP_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Job:
    """Its paths are absolute, since a cluster's workers start elsewhere."""

    name: str
    videos: tuple[Path, ...]
    reads: Path | None
    folder: Path
    size_bytes: int
    done: bool
    stalled_s: float = STALLED_S


@dataclass(frozen=True)
class Outcome:
    rounds: int = 0
    to_review: int = 0
    warnings: tuple[str, ...] = ()
    problem: str | None = None
    crashed: bool = False


def judge_apart(job: Job, options: Options, stopped: Callable[[], bool]) -> Outcome:
    """A decoder that crashes on a bad file would take a thread pool, or a Dask worker, down with it."""
    command = [sys.executable, "-P", "-m", "karuta.run.batch.child"]
    with TemporaryFile() as answer, TemporaryFile() as log:
        try:
            child = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=answer, stderr=log, env=ONE_THREAD | os.environ
            )
        except OSError as error:
            return _crash(str(error.strerror))
        with child:
            assert child.stdin
            with suppress(OSError):
                child.stdin.write(pickle.dumps((job, options)))
            while child.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(LOOK_EVERY_S)
                if child.returncode is None and stopped():
                    child.kill()  # the match folder is whole at every instant
        answer.seek(0)
        with suppress(ValueError, IndexError, TypeError):
            told = json.loads(answer.read().splitlines()[-1])
            return Outcome(**told | {"warnings": tuple(told["warnings"])})
        log.seek(0)
        if b"Timeout (" in log.read():
            return Outcome(problem="Judging it stalled, and was stopped. Copy it again, or export it as H.264.")
        return _crash(str(child.returncode))


def _crash(status: str) -> Outcome:
    advice = "Check that the file plays, and that there is memory to spare."
    return Outcome(problem=f"The process that judged it crashed ({status}). {advice}", crashed=True)
