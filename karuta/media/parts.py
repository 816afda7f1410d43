"""How the files of one recording are named: "final part 2", or a GoPro's chapters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

_PART = re.compile(r"(?P<whole>.+?)[-_. ]+part[-_. ]?(?P<part>\d{1,3})", re.IGNORECASE)
# GX010042 and GX020042, or from an older camera GOPR0042 and GP010042.
_CHAPTER = re.compile(r"(?:(?P<kind>G[HXP])(?P<part>\d\d)|GOPR)(?P<whole>\d{4})", re.IGNORECASE)


def joined(videos: Iterable[Path]) -> Iterator[tuple[str, dict[Path, int]]]:
    """Each recording's name, and its files in order with their numbers."""
    recordings: dict[object, list[tuple[int, str, Path]]] = {}
    for video in videos:
        stem = unicodedata.normalize("NFKC", video.stem)
        if named := _PART.fullmatch(stem):
            key, name = (0, named["whole"].casefold(), video.suffix.lower()), named["whole"]
        elif named := _CHAPTER.fullmatch(stem):
            key, name = (1, (named["kind"] or "GP").upper() + named["whole"], video.suffix.lower()), video.stem
        else:
            key, name = (2, video.name, ""), video.stem
        recordings.setdefault(key, []).append((int(named["part"] or 0) if named else 0, name, video))
    for parts in map(sorted, recordings.values()):
        yield parts[0][1], {video: number for number, _, video in parts}
