"""A user's own folder of recorded verses, as a voice."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from karuta.errors import KarutaError, cause
from karuta.media.audio.sound import whole_sound
from reading.aloud import trimmed
from reading.chant import SAMPLE_RATE, Samples
from reading.likeness import OPENING, Verse
from referee.deck import poems as deck
from referee.messages import Message, join

SUFFIXES = {".aac", ".aif", ".aiff", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".wma"}
LONGEST_S = 60.0
_NAME = re.compile(
    r"(?:[^0-9]*?(?P<poem>[0-9]{1,3})(?![0-9])|序歌|joka|opening)[-_ .]*"
    r"(?:(?P<upper>a|1|upper|kami|上|上の句)|b|2|lower|shimo|下|下の句)"
)
NAMING = Message(
    "Name each file by its poem and verse: 001A.mp3 and 001B.mp3, or 1_上.wav and 1_下.wav. The opening poem is 000."
)


class Recordings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[Verse, Path] = {}
        try:
            paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        except OSError as error:
            raise KarutaError(
                "{folder} cannot be opened as a folder ({error}). Check its name.", folder=folder, error=cause(error)
            ) from None
        for path in paths:
            named = _NAME.fullmatch(unicodedata.normalize("NFKC", path.stem).casefold().strip())
            if not named or path.suffix.casefold() not in SUFFIXES:
                continue
            verse = Verse(int(named["poem"] or OPENING), "upper" if named["upper"] else "lower")
            other = self._files.setdefault(verse, path)
            if other.stem != path.stem:  # the same recording in two formats is no clash
                raise KarutaError(
                    "{other} and {name} are the same verse. Move one out of the folder.", other=other, name=path.name
                )

    @property
    def has_opening(self) -> bool:
        return {Verse(OPENING, "upper"), Verse(OPENING, "lower")} <= self._files.keys()

    @property
    def poems(self) -> list[int]:
        """Of which it has a verse, but for the opening one."""
        return sorted({verse.poem for verse in self._files if verse.poem in deck()})

    def check(self, poems: Iterable[int]) -> None:
        """Plays each verse before the match, so that none fails in the middle of it."""
        for verse in self.require(poems):
            self(verse)

    def require(self, poems: Iterable[int]) -> list[Verse]:
        wanted = [Verse(poem, half) for poem in sorted(set(poems)) for half in ("upper", "lower")]
        if missing := [verse for verse in wanted if verse not in self._files]:
            others = Message(", or of {count} more", count=len(missing) - 1) if len(missing) > 1 else ""
            lacking = Message(
                "{folder} has no recording of the {half} verse of poem {poem}{others}.",
                folder=self._folder,
                half=Message("upper" if missing[0].half == "upper" else "lower"),
                poem=missing[0].poem,
                others=others,
            )
            raise KarutaError(join([lacking, NAMING]))
        return wanted

    def __call__(self, verse: Verse) -> Samples:
        return trimmed(whole_sound(self._files[verse], SAMPLE_RATE, LONGEST_S))
