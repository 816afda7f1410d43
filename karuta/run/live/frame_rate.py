"""Notices a camera that has slowed down, as most do to let in more light."""

from collections import deque

from referee.messages import Message

STEADY = 5  # measurements, a second apart
SLOWED = 0.75


class FrameRate:
    def __init__(self) -> None:
        self.advice: str | None = None
        self._best = 0.0
        self._latest: deque[float] = deque(maxlen=STEADY)

    def note(self, fps: float, asked_fps: float) -> None:
        """A stream is asked for no rate, so it is held to the best that it has kept up."""
        self._latest.append(fps)
        if len(self._latest) < STEADY:
            return
        self._best = max(self._best, min(self._latest))
        wanted = asked_fps or self._best
        if max(self._latest) >= SLOWED * wanted:
            self.advice = None
        elif not self.advice:
            self.advice = Message(
                "The camera sends {fps} frames a second in place of {wanted}, so close takes are harder to judge. Dim "
                "light does this: add light, or turn off the camera's low-light mode.",
                fps=f"{fps:.0f}",
                wanted=f"{wanted:.0f}",
            )
