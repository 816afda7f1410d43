"""The threads of a live match."""

from collections.abc import Callable
from threading import Event, Thread


class Threads:
    """One that fails stops the rest, and its error is kept for the main thread to raise."""

    def __init__(self) -> None:
        self.stop = Event()
        self.failure: BaseException | None = None

    def start(self, work: Callable[[], None]) -> Thread:
        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self.failure = self.failure or error
                self.stop.set()

        thread = Thread(target=guarded, daemon=True)
        thread.start()
        return thread
