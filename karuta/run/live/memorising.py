"""The clock for memorising the cards."""

import time

from karuta.run.live.folder import LiveWriter

LENGTH_S = 15 * 60.0
CALL_S = 2 * 60.0  # from here on the players may swing


class Memorising:
    """It goes by the time of day, so it runs on while karuta is stopped, as the memorising does."""

    def __init__(self, writer: LiveWriter) -> None:
        self._writer = writer

    @property
    def left_s(self) -> float | None:
        """None until it has been started or skipped."""
        ends_at = self._writer.choices.memorised_at
        return None if ends_at is None else min(max(0.0, ends_at - time.time()), LENGTH_S)

    def set(self, left_s: float) -> None:
        self._writer.choose(memorised_at=time.time() + left_s if left_s else 0.0)
