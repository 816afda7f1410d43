"""One recording to judge, and the process that keeps its troubles from the batch or the page that asked for it."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from karuta.settings.options import Options
from karuta.store.locks import introduction
from referee.messages import Message

STALLED_S = 3600.0  # with no round judged; generous, since a long wait before the match must be listened through
LOOK_EVERY_S = 0.2
NEWS = b"karuta: "  # begins the lines that are ours, since a library may print too
# Every core has a recording already, and these libraries' idle workers would spin on them.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "OMP_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Job:
    """Its paths are absolute, since a cluster's workers start elsewhere."""

    videos: tuple[Path, ...]
    folder: Path
    options: Options
    alone: bool = True  # it has the cores and the terminal to itself
    stalled_s: float = STALLED_S
    asked_by: dict[str, str] = field(default_factory=introduction)


@dataclass(frozen=True)
class Outcome:
    ending: Literal["done", "stopped", "refused", "in_use", "failed", "crashed"]
    problem: str | None = None
    rounds: int = 0
    to_review: int = 0
    warnings: list[str] = field(default_factory=list)


def run_job(
    job: Job,
    stopped: Callable[[], bool],
    progress: Callable[[float, float], None] = lambda done_s, total_s: None,
    warn: Callable[[str], None] = lambda warning: None,
) -> Outcome:
    """A decoder that crashes on a bad file would take a server, a thread pool or a Dask worker down with it."""
    command = [sys.executable, "-P", "-m", "karuta.run.child"]
    log, env = (None, None) if job.alone else (subprocess.DEVNULL, ONE_THREAD | os.environ)
    try:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, env=env)
    except OSError as error:
        return _crash(str(error.strerror))
    outcome = None
    # The pipe to a child that died at once is broken.
    with suppress(OSError), child, ThreadPoolExecutor(1, "job") as thread:
        assert child.stdin and child.stdout
        child.stdin.write(pickle.dumps(job))
        child.stdin.flush()
        listening = thread.submit(_listen, child.stdout, progress, warn)
        while not wait([listening], LOOK_EVERY_S).done:
            if stopped():
                child.kill()  # the match folder is whole at every instant
        outcome = listening.result()
    return outcome or (Outcome("stopped") if stopped() else _crash(str(child.returncode)))


def _listen(
    lines: Iterable[bytes], progress: Callable[[float, float], None], warn: Callable[[str], None]
) -> Outcome | None:
    outcome = None
    for line in lines:
        if line.startswith(b"Timeout ("):  # from faulthandler
            outcome = Outcome(
                "failed", Message("Judging it stalled, and was stopped. Copy it again, or export it as H.264.")
            )
        elif line.startswith(NEWS) and line.endswith(b"\n"):
            match json.loads(line.removeprefix(NEWS)):
                case {"progress": [done_s, total_s]}:
                    progress(done_s, total_s)
                case {"warning": warning}:
                    warn(Message.from_dict(warning))
                case {"outcome": fields}:
                    fields["problem"] = fields["problem"] and Message.from_dict(fields["problem"])
                    fields["warnings"] = [Message.from_dict(each) for each in fields["warnings"]]
                    outcome = Outcome(**fields)
    return outcome


def _crash(status: str) -> Outcome:
    advice = Message("Check that the file plays, and that there is memory to spare.")
    return Outcome(
        "crashed", Message("The process that judged it crashed ({status}). {advice}", status=status, advice=advice)
    )
