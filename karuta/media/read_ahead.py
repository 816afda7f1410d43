"""Runs a slow generator on another thread, a little ahead of whoever reads it."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Generic, Self, TypeVar

T = TypeVar("T")
POLL_S = 0.1  # Windows cannot interrupt a wait that has no timeout


class ReadAhead(Generic[T]):
    """Starts at once, and stays `depth` items ahead of its reader until it is closed. Errors rise in the reader."""

    def __init__(self, items: Generator[T], depth: int) -> None:
        self._items, self._thread = items, ThreadPoolExecutor(1, "ahead")
        self._coming = deque(self._thread.submit(self._take) for _ in range(depth))

    def _take(self) -> T | None:
        return next(self._items, None)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        while self._coming and not self._coming[0].done():
            wait([self._coming[0]], POLL_S)
        if not self._coming or (item := self._coming.popleft().result()) is None:
            raise StopIteration
        self._coming.append(self._thread.submit(self._take))
        return item

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._coming.clear()
        self._items.close()


class Ahead(ReadAhead[T]):
    """For slow items. Closing it sets the event, at which `produce` returns."""

    def __init__(self, produce: Callable[[Event], Generator[T]], depth: int) -> None:
        self._stop = Event()
        super().__init__(produce(self._stop), depth)

    def close(self) -> None:
        self._stop.set()
        super().close()
