"""The process that judges one recording. It reads its job from standard input, and prints the outcome as JSON."""

import faulthandler
import json
import os
import pickle
import signal
import socket
import sys
import traceback
from dataclasses import asdict, replace
from threading import Thread

from karuta.errors import KarutaError
from karuta.run.batch.job import Job, Outcome
from karuta.run.process import tune_process
from karuta.settings.options import Options
from karuta.store.locks import introduce


def judge(job: Job, options: Options) -> Outcome:
    def alive(*_: float) -> None:
        faulthandler.dump_traceback_later(job.stalled_s, exit=True)  # it fires even inside a stuck library

    alive()
    if not job.videos[0].parent.is_dir():
        raise KarutaError(
            f"The computer {socket.gethostname()} cannot see {job.videos[0].parent}. Every worker needs that folder, "
            "under the same path."
        )
    from karuta.run.review import review_recording

    match = review_recording(job.videos, job.folder, replace(options, reads=job.reads), progress=alive)
    rounds = match["rounds"]
    return Outcome(len(rounds), sum(played["needs_review"] for played in rounds), tuple(match["warnings"]))


def _end_with_the_batch() -> None:
    """However the batch ends, its end of the pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    tune_process()
    introduce(command="karuta batch")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the batch hears Ctrl-C too, and stops us
    job, options = pickle.load(sys.stdin.buffer)
    # On Windows, a read that waits on a pipe blocks the loading of libraries.
    if sys.platform != "win32":
        Thread(target=_end_with_the_batch, daemon=True).start()
    try:
        outcome = judge(job, options)
    except KarutaError as error:
        outcome = Outcome(problem=str(error))
    except MemoryError:
        raise  # as a crash, which is tried again with the memory to itself
    except Exception as error:
        fault = traceback.format_exception_only(error)[0].splitlines()[0]
        outcome = Outcome(problem=f"A fault in karuta stopped it ({fault}). `karuta review` on it shows the details.")
    print(f"\n{json.dumps(asdict(outcome))}", flush=True)


if __name__ == "__main__":
    main()
