"""Who does a batch's work, and in what order."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from threading import Event
from typing import Protocol

from karuta.errors import KarutaError
from karuta.run.batch.plan import Planned
from karuta.run.job import Outcome, run_job
from karuta.settings.options import Options
from karuta.store.formats.header import find_game


class Workers(Protocol):
    def prepare(self, options: Options, hearing: bool) -> None:
        """Calls `fetch_models` once on each computer."""

    def judge(self, jobs: Sequence[Planned]) -> Iterator[tuple[Planned, Outcome]]:
        """As each ends."""

    def close(self) -> None:
        """Stops whatever is still being judged."""


class Cores:
    def __init__(self, count: int | None = None) -> None:
        usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self._threads, self._stop = ThreadPoolExecutor(count or usable or 1, "batch"), Event()

    def prepare(self, options: Options, hearing: bool) -> None:
        fetch_models(options, hearing)

    def judge(self, jobs: Sequence[Planned]) -> Iterator[tuple[Planned, Outcome]]:
        begun = {self._threads.submit(run_job, each.job, self._stop.is_set): each for each in jobs}
        while begun:
            with suppress(TimeoutError):  # on Windows, Ctrl-C does not interrupt an endless wait
                for future in as_completed(list(begun), timeout=1):
                    yield begun.pop(future), future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._stop.set()
        self._threads.shutdown()


def judge_all(workers: Workers, jobs: Sequence[Planned], options: Options) -> Iterator[tuple[Planned, Outcome]]:
    """The largest go first, so that the last core is not left with a long one."""
    game = find_game(options.game)
    listed = (each.job.options.reads not in (None, options.reads) for each in jobs)  # not by another match
    workers.prepare(options, bool(game.verse(options.settings.rules_of(game))) and not all(listed))
    crashed = []
    for job, outcome in workers.judge(sorted(jobs, key=lambda job: -job.size_bytes)):
        if outcome.ending == "crashed":
            crashed.append(job)
        else:
            yield job, outcome
    # A good file crashes too, if the others have taken all the memory.
    for job in crashed:
        yield from workers.judge([job])


def fetch_models(options: Options, hearing: bool) -> None:
    """Or every core would download them at once. A recording that needs one that is missing says so itself."""
    from karuta.models.hands import HANDS
    from karuta.models.speech import LARGER_SPEECH, SPEECH
    from vision.hands.landmarks import has_mediapipe

    settings = options.settings
    with suppress(KarutaError):
        if find_game(options.game).playing_hands and has_mediapipe() and not settings.models.hand_model:
            HANDS.fetch()
        if hearing and not settings.hearing.speech_folder:
            (SPEECH if settings.hearing.speech_model == "base" else LARGER_SPEECH).fetch()
