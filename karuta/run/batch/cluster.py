"""A batch's work on a Dask cluster whose workers share the folder."""

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from karuta.errors import KarutaError
from karuta.run.batch.plan import Planned
from karuta.run.batch.workers import fetch_models
from karuta.run.job import Job, Outcome, run_job
from karuta.settings.options import Options
from karuta.store.library import is_match
from referee.messages import Message

CONNECT_S = 10


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise KarutaError('--scheduler needs Dask. Install it with: pip install ".[dask]"') from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks of what we report ourselves
        self._dask: Any = distributed
        self._warn, self._stop = warn, f"karuta-stop-{secrets.token_hex(8)}"
        self._begun: dict[Any, Planned] = {}
        try:
            self._client = self._dask.Client(address.strip(), timeout=CONNECT_S, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            raise KarutaError(
                "No Dask scheduler answers at {address}. Give the address that `dask scheduler` printed, such as "
                "tcp://192.168.0.5:8786.",
                address=address[:200],
            ) from None

    def prepare(self, options: Options, hearing: bool) -> None:
        workers = self._client.nthreads()
        if not workers:
            self._warn(Message("The cluster has no worker yet, so the batch is waiting. Start one with `dask worker`."))
        on_each_host = {address.rpartition(":")[0]: address for address in workers}.values()
        fetching = [
            self._client.submit(fetch_models, options, hearing, workers=[worker], allow_other_workers=True, pure=False)
            for worker in on_each_host
        ]
        for _ in self._dask.as_completed(fetching, loop=self._client.loop):
            pass

    def judge(self, jobs: Sequence[Planned]) -> Iterator[tuple[Planned, Outcome]]:
        for order, each in enumerate(jobs):
            self._begun[self._client.submit(_on_worker, each.job, self._stop, priority=-order, pure=False)] = each
        for future in self._dask.as_completed(list(self._begun), loop=self._client.loop):
            folder = (planned := self._begun.pop(future)).job.folder
            try:
                outcome = future.result()
            except (Exception, CancelledError) as error:
                advice = Message("Check that it is running, with this version of karuta on every computer.")
                outcome = Outcome(
                    "failed",
                    Message(
                        "The cluster could not judge it ({error}). {advice}", error=type(error).__name__, advice=advice
                    ),
                )
            future.release()  # or Dask would judge it again if its worker left
            if outcome.ending == "done" and not is_match(folder):
                outcome = Outcome(
                    "failed",
                    Message(
                        "A worker judged it, but {folder} is not on this computer. Give --out a shared folder.",
                        folder=folder,
                    ),
                )
            yield planned, outcome

    def close(self) -> None:
        # Dask cancels only what has not begun.
        if self._begun and self._client.status == "running":
            with suppress(OSError):
                self._dask.Event(self._stop, self._client).set()
        self._client.close()


def _on_worker(job: Job, stop: str) -> Outcome:
    from distributed import Event

    event: Any = Event
    return run_job(job, event(stop).is_set)
