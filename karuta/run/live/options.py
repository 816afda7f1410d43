"""What the user chose for a live match."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.media.live.feeds import Feed
from karuta.settings.options import Options
from karuta.store.calibration import read_calibration

Way = Literal["sound", "microphone", "reader", "tap", "reads"]


@dataclass(frozen=True, kw_only=True)
class LiveOptions(Options):
    out: Path | None = None
    poems: Way | None = None
    voice: Path | None = None
    new: bool = False
    memorise: bool = False  # the built-in reader leaves time for it
    official: bool = False
    left: Path | None = None  # the match that was left on the page for this one

    def calibrated(self, size: tuple[int, int]) -> Calibration | None:
        return read_calibration(self.calibration, size) if self.calibration else None

    def way(self, feed: Feed, has_sound: bool) -> Way:
        """How the poems are to be known."""
        if self.reads and (self.poems or not feed.file):
            raise KarutaError("--reads is for a video file, in place of --poems. Leave one of them out.")
        if self.voice and self.poems not in (None, "reader"):
            raise KarutaError("--voice is for the built-in reader. Give it with --poems reader, or leave it out.")
        if self.poems == "sound" and not has_sound:
            raise KarutaError("{name} has no sound. Choose microphone, reader or tap with --poems.", name=feed.name)
        if self.reads or self.voice:
            return "reads" if self.reads else "reader"
        return self.poems or ("sound" if has_sound else "tap" if feed.file else "microphone")
