"""The process that judges one recording. It reads its job from standard input, and prints its news as lines of JSON."""

import faulthandler
import json
import os
import pickle
import signal
import socket
import sys
import traceback
from threading import Thread
from typing import Any

from karuta.errors import KarutaError
from karuta.run.job import NEWS, Job, Outcome
from karuta.run.process import tune_process
from karuta.store.localised import warnings_of
from karuta.store.locks import InUse, introduce
from referee.messages import Message


def judge(job: Job) -> Outcome:
    def alive() -> None:
        # It fires even inside a stuck library.
        faulthandler.dump_traceback_later(job.stalled_s, exit=True, file=sys.stdout)

    def progress(done_s: float, total_s: float) -> None:
        alive()
        tell(progress=[done_s, total_s])

    alive()
    if not job.videos[0].parent.is_dir():
        raise KarutaError(
            "The computer {name} cannot see {folder}. Every worker needs that folder, under the same path.",
            name=socket.gethostname(),
            folder=job.videos[0].parent,
        )
    from karuta.run.review import review_recording

    match = review_recording(
        job.videos, job.folder, job.options, progress=progress, warn=lambda text: tell(warning=_coded(text))
    )
    rounds = match["rounds"]
    return Outcome("done", None, len(rounds), sum(played["needs_review"] for played in rounds), warnings_of(match))


def _coded(text: str) -> dict[str, Any]:
    return Message(text).to_dict()


def tell(**news: object) -> None:
    """In one write, since hearing warns from a thread of its own."""
    sys.stdout.buffer.write(b"\n" + NEWS + json.dumps(news).encode() + b"\n")
    sys.stdout.buffer.flush()


def _end_with_the_parent() -> None:
    """However it ends, its end of the pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us
    job: Job = pickle.load(sys.stdin.buffer)
    introduce(**job.asked_by)
    # On Windows, a read that waits on a pipe blocks the loading of libraries.
    if sys.platform != "win32":
        Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        outcome = judge(job)
    except KarutaError as error:
        outcome = Outcome("in_use" if isinstance(error, InUse) else "refused", str(error))
    except MemoryError:
        raise  # as a crash, which a batch tries again with the memory to itself
    except Exception as error:
        traceback.print_exc()
        fault = traceback.format_exception_only(error)[0].splitlines()[0]
        outcome = Outcome(
            "failed",
            Message("A fault in karuta stopped it ({fault}). `karuta review` on it shows the details.", fault=fault),
        )
    texts = {"problem": outcome.problem and _coded(outcome.problem), "warnings": list(map(_coded, outcome.warnings))}
    tell(outcome=vars(outcome) | texts)


if __name__ == "__main__":
    main()
