"""What a person chose for a match, whether with a command, on a page or through the Python API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from karuta.settings import Settings
from referee.events import Hand, Side


@dataclass(frozen=True, kw_only=True)
class Options:
    game: str | None = None
    players: int | str | Sequence[str] | None = None
    hands: Mapping[Side, Hand] = field(default_factory=dict)
    deck: str | None = None
    settings: Settings = field(default_factory=Settings)
    reads: Path | None = None
    calibration: Path | None = None
    layout: Path | None = None  # a photo of the laid cards
    field_number: int = 1
    capture_fps: float | None = None
    overwrite: bool = False
    resume: bool = False  # also into a match that was finished
