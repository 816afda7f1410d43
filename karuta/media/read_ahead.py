"""Runs a slow generator on another thread, a little ahead of whoever reads it."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")
POLL_S = 0.1  # Windows cannot interrupt a wait that has no timeout


def ahead(produce: Callable[[Event], Iterator[T]], limit: int) -> Generator[T]:
    """`produce` must return soon after its event is set, which closing this generator does. Its errors rise here."""
    results: Queue[tuple[T] | BaseException | None] = Queue(limit)
    stop = Event()

    def put(result: tuple[T] | BaseException | None) -> None:
        while not stop.is_set():
            with suppress(Full):
                return results.put(result, timeout=POLL_S)

    def work() -> None:
        try:
            for item in produce(stop):
                put((item,))
                if stop.is_set():
                    return
            put(None)
        except BaseException as error:
            put(error)

    thread = Thread(target=work, name="hearing", daemon=True)
    thread.start()
    try:
        while True:
            try:
                result = results.get(timeout=POLL_S)
            except Empty:
                continue
            if result is None:
                return
            if isinstance(result, BaseException):
                raise result
            yield result[0]
    finally:
        stop.set()
        thread.join()
