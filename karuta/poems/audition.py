"""One of a recording's sounds, as far as it has been heard."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from karuta.poems.silences import Silences
from reading.hearing.choice import Heard
from reading.hearing.listener import Listener
from reading.hearing.whisper import Samples


@dataclass
class Audition:
    pieces: Iterator[tuple[Samples, float]]
    listener: Listener
    silences: Silences = field(default_factory=Silences)
    heard: list[Heard] = field(default_factory=list)
    reached_s: float = 0.0

    def listen_on(self) -> None:
        if piece := next(self.pieces, None):
            self.silences.note(*piece)
        self.heard += self.listener.feed(*piece) if piece else self.listener.finish()
        self.reached_s = piece[1] if piece else inf

    @property
    def merit(self) -> tuple[int, float]:
        """A microphone farther off hears the reader too, but less clearly."""
        return sum(not one.doubtful for one in self.heard), sum(one.candidates[0].upper for one in self.heard)
