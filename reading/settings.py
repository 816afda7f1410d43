"""The `hearing` section of the settings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee.messages import BadValue

LONGEST_OFFSET_S = 10.0


@dataclass(frozen=True)
class Hearing:
    speech_model: Literal["base", "small"] = "base"
    speech_folder: Path | None = None  # a Whisper of the user's own, in place of either
    sound_offset_s: float = 0.0  # added to the time of every sound

    def __post_init__(self) -> None:
        if not abs(self.sound_offset_s) <= LONGEST_OFFSET_S:
            raise BadValue(
                "sound_offset_s must lie within {most} of zero. It is in seconds: 40 ms is 0.04",
                most=f"{LONGEST_OFFSET_S:g}",
            )
