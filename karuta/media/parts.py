"""Which files are parts of one recording: by their names, like "final part 2" or a GoPro's chapters, or by times."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import av

from karuta.media.source import ANY_TAGS, JOIN_S, coded_size

_PART = re.compile(r"(?P<whole>.+?)[-_. ]+part[-_. ]?(?P<part>\d{1,3})", re.IGNORECASE)
# GX010042 and GX020042, or from an older camera GOPR0042 and GP010042.
_CHAPTER = re.compile(r"(?:(?P<kind>G[HXP])(?P<part>\d\d)|GOPR)(?P<whole>\d{4})", re.IGNORECASE)
# Enough to put to a person, but not for a batch, which asks nobody: part1, 決勝その2, 決勝 後半, DJI_0042_002.
_LIKELY = re.compile(
    r"(?P<whole>.*?)(?:(?:(?<![a-z])(?:part|pt)|パート|その|(?<=DJI_\d{4})_)[-_. ]?(?P<part>\d{1,3})"
    r"|(?P<first>前半|上半场)|後半|下半场)[)\]]?",
    re.IGNORECASE,
)
STAMP_S = 2.5  # a memory card's clock counts in twos of seconds
SHORTEST_DATED_S = 5.0  # copies get dates a moment apart, which would fit anything shorter
_CAMERAS = "mov,matroska,mpegts,mpeg,avi,asf"  # and no playlist, which would be followed to other files

Why = Literal["names", "times"]


@dataclass(frozen=True)
class Timing:
    """What a file says of itself."""

    duration_s: float
    size_px: tuple[int, int]
    created_s: float | None = None  # some cameras note the start, and some the end
    first_s: float = 0.0  # its first timestamp


@dataclass(frozen=True)
class Offered:
    name: str
    modified_s: float
    timing: Timing | None = None


def joined(videos: Iterable[Path]) -> Iterator[tuple[str, dict[Path, int]]]:
    """Each recording's name, and its files in order with their numbers."""
    recordings: dict[object, list[tuple[int, str, Path]]] = {}
    for video in videos:
        key, name, number = _named(video) or (video.name, video.stem, 0)
        recordings.setdefault(key, []).append((number, name, video))
    for parts in map(sorted, recordings.values()):
        yield parts[0][1], {video: number for number, _, video in parts}


def _named(video: Path, *, likely: bool = False) -> tuple[object, str, int] | None:
    """What it has in common with the other parts, the name of the whole, and its own number."""
    stem, suffix = unicodedata.normalize("NFKC", video.stem), video.suffix.lower()
    if named := _PART.fullmatch(stem):
        return (0, named["whole"].casefold(), suffix), named["whole"], int(named["part"])
    if named := _CHAPTER.fullmatch(stem):
        return (1, (named["kind"] or "GP").upper() + named["whole"], suffix), video.stem, int(named["part"] or 0)
    if likely and (named := _LIKELY.fullmatch(stem)):
        return (2, named["whole"].casefold(), suffix), named["whole"], int(named["part"] or (not named["first"]))
    return None


def in_order(files: Sequence[Offered]) -> list[tuple[int, Why | None]]:
    """The files' indexes in the order of filming, each with the reason, if it carries on from the one before."""
    recordings: dict[object, list[tuple[int, int]]] = {}
    for index in sorted(range(len(files)), key=lambda index: _naturally(files[index].name)):
        key, _, number = _named(Path(files[index].name), likely=True) or (index, "", 0)
        recordings.setdefault(key, []).append((number, index))
    ordered: list[tuple[int, Why | None]] = []
    for parts in map(sorted, recordings.values()):
        for at, (number, index) in enumerate(parts):
            why: Why | None = None
            if at and number > parts[at - 1][0]:
                why = "names"
            elif ordered and _runs_on(files[ordered[-1][0]], files[index]):
                why = "times"
            ordered.append((index, why))
    return ordered


def _naturally(name: str) -> list[tuple[str, int]]:
    folded = unicodedata.normalize("NFKC", Path(name).stem).casefold()
    return [(text, int(number or -1)) for text, number in re.findall(r"(\D*)(\d{0,18})", folded)]


def _runs_on(earlier: Offered, later: Offered) -> bool:
    one, other = earlier.timing, later.timing
    if not (one and other and one.size_px == other.size_px):
        return False
    if Path(earlier.name).suffix.lower() != Path(later.name).suffix.lower():
        return False
    if one.first_s + JOIN_S < other.first_s and abs(other.first_s - one.first_s - one.duration_s) < JOIN_S:
        return True  # a camcorder's clock runs on through its files
    lengths_s = [one.duration_s, other.duration_s]
    if one.created_s and other.created_s and one.created_s != other.created_s:  # some give every part the first's
        apart_s = other.created_s - one.created_s
    else:
        apart_s = later.modified_s - earlier.modified_s
        lengths_s = [length_s for length_s in lengths_s if length_s >= SHORTEST_DATED_S]
    return any(abs(apart_s - length_s) < min(STAMP_S, length_s / 3) for length_s in lengths_s)


def timing_of(ends: bytes, size_bytes: int) -> Timing | None:
    """From as many bytes of a file's start as of its end, so that it need not be copied first."""
    options = {"format_whitelist": _CAMERAS}
    with suppress(av.FFmpegError, OSError), av.open(_Ends(ends, size_bytes), "r", options=options, **ANY_TAGS) as film:
        for stream in film.streams.video[:1]:
            tick_s = float(stream.time_base or 0)
            duration_s = (stream.duration or 0) * tick_s or (film.duration or 0) / av.time_base
            if duration_s > 0 and stream.codec_context:
                created_s = _moment_s(film.metadata.get("creation_time", ""))
                return Timing(duration_s, coded_size(stream), created_s, (stream.start_time or 0) * tick_s)
    return None


def _moment_s(stamp: str) -> float | None:
    with suppress(ValueError):
        return datetime.fromisoformat(stamp).replace(tzinfo=UTC).timestamp()
    return None


class _Ends(io.BytesIO):
    """A file of which the middle is missing, and reads as the end."""

    def __init__(self, ends: bytes, size_bytes: int) -> None:
        super().__init__()
        self._head, self._tail, self._size, self._at = ends[: len(ends) // 2], ends[len(ends) // 2 :], size_bytes, 0

    def read(self, size: int | None = -1) -> bytes:
        start = self._at - (self._size - len(self._tail))
        data, start = (self._tail, start) if start >= 0 else (self._head, self._at)
        piece = data[start : start + size if size and size > 0 else None]
        self._at += len(piece)
        return piece

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._size)[whence])
        return self._at

    def tell(self) -> int:
        return self._at
