"""The clock for memorising the cards."""

import time

LENGTH_S = 15 * 60.0
CALL_S = 2 * 60.0  # from here on the players may swing


class Memorising:
    def __init__(self) -> None:
        self._ends_s: float | None = None

    @property
    def left_s(self) -> float | None:
        """None until it has been started or skipped."""
        return None if self._ends_s is None else max(0.0, self._ends_s - time.monotonic())

    def set(self, left_s: float) -> None:
        self._ends_s = time.monotonic() + left_s
