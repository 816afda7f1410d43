"""The Python API. It loads nothing heavy until it is called, since every import of `karuta` comes through here."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import StringIO
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from karuta.errors import KarutaError

if TYPE_CHECKING:
    from karuta.store.formats.record import MatchRecord, ReasonRecord, RoundRecord

_Path = str | PathLike[str]
_Hands = Mapping[Literal["A", "B"], Literal["left", "right"]]
_Players = int | str | Sequence[str]
_AS_STORED = ("number", "deal", "onset_s", "poem", "void", "taker", "contact_s", "cards_after", "needs_review")


@dataclass(frozen=True, kw_only=True)
class Reason:
    """A ground for a ruling, or for doubting it."""

    code: str
    text: str
    article: str | None


@dataclass(frozen=True, kw_only=True)
class Player:
    id: str
    seat: str
    name: str | None
    team: str | None


@dataclass(frozen=True, kw_only=True)
class Round:
    """One poem read, or one picture card turned or played. `record` has the rest of it, as match.json does."""

    number: int
    deal: int
    onset_s: float
    poem: int | None
    void: bool
    taker: str | None
    contact_s: float | None
    faults: Mapping[str, int]
    sends: Mapping[str, int]
    cards_after: Mapping[str, int]
    headline: str
    reasons: tuple[Reason, ...]
    doubts: tuple[Reason, ...]
    needs_review: bool
    record: Mapping[str, Any] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Match:
    """The rulings as they stood when it was returned. `record` is the whole of match.json."""

    folder: Path | None
    game: str
    players: tuple[Player, ...]
    rounds: tuple[Round, ...] = field(repr=False)
    winners: tuple[str, ...]
    finished: bool
    warnings: tuple[str, ...]
    record: Mapping[str, Any] = field(repr=False)


def review(
    videos: _Path | Iterable[_Path],
    out: _Path | None = None,
    *,
    game: str | None = None,
    players: _Players | None = None,
    hands: _Hands | None = None,
    reads: _Path | None = None,
    config: _Path | None = None,
    deck: str | None = None,
    calibration: _Path | None = None,
    layout: _Path | None = None,
    field: int = 1,
    capture_fps: float | None = None,
    overwrite: bool = False,
    resume: bool = False,
    progress: Callable[[float, float], object] | None = None,
) -> Match:
    """Judges a recording into a match folder, as `karuta review` does. Several files are one recording, in order.

    With no `out`, the match goes to the library. `progress` is given the seconds judged and the seconds in all.
    """
    from karuta.media.source import MAX_FILES
    from karuta.run.review import review_recording
    from karuta.settings import load_settings
    from karuta.settings.options import Options
    from karuta.store.library import folder_for

    def report(done_s: float, total_s: float) -> None:
        if progress:
            progress(done_s, total_s)

    paths = [_path(videos)] if isinstance(videos, str | PathLike) else list(map(_path, islice(videos, MAX_FILES + 1)))
    if not isinstance(field, int) or field < 1:
        raise KarutaError("The fields are numbered from 1, the most central. Give such a number.")
    if not paths:
        raise KarutaError("No video was given. Give the files of one match.")
    folder = folder_for(paths, field) if out is None else _path(out)
    options = Options(
        game=game,
        players=players,
        deck=deck,
        reads=_path(reads) if reads else None,
        hands=_checked(hands),
        settings=load_settings(_path(config) if config else None),
        calibration=_path(calibration) if calibration else None,
        layout=_path(layout) if layout else None,
        field_number=field,
        capture_fps=capture_fps,
        overwrite=overwrite,
        resume=resume,
    )
    return _match(review_recording(paths, folder, options, progress=report), folder)


def open_match(folder: _Path) -> Match:
    """Reads a match folder, with people's decisions applied. It writes nothing, and needs no video."""
    from karuta.store import folder as store

    return _match(store.open_match(_path(folder)), _path(folder))


def judge(
    events: _Path | Iterable[Mapping[str, Any]],
    out: _Path | None = None,
    *,
    game: str | None = None,
    players: _Players | None = None,
    hands: _Hands | None = None,
    config: _Path | None = None,
    overwrite: bool = False,
) -> Match:
    """Rules on an event file, or on events given as dicts, as `karuta judge` does. With no `out`, nothing is kept."""
    from tempfile import TemporaryDirectory

    from karuta.run.judge import judge_event_file, judge_events
    from karuta.settings import load_settings
    from karuta.store.formats.header import make_header
    from karuta.store.formats.observations import Observations

    settings, hands = load_settings(_path(config)) if config else None, _checked(hands)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "match") if out is None else _path(out)
        if isinstance(events, str | PathLike):
            record = judge_event_file(
                _path(events), folder, game=game, players=players, hands=hands, settings=settings, overwrite=overwrite
            )
        else:
            header, typed = make_header(game, settings, hands, players), _read(events, Path(scratch, "events"), game)
            record = judge_events(Observations(header, typed), folder, overwrite=overwrite)
    return replace(_match(record, folder), folder=None) if out is None else _match(record, folder)


def _read(events: Iterable[Mapping[str, Any]], scratch: Path, game: str | None) -> list[Any]:
    """Through a file with one to a line, so that they are spelled and checked exactly as typed ones are."""
    from karuta.store.formats.event_file import MAX_BYTES, MAX_EVENTS, read_event_file

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        return value.tolist() if hasattr(value, "tolist") else str(value)  # NumPy's numbers and arrays

    listed = list(islice(events, MAX_EVENTS + 1))
    if not all(isinstance(event, Mapping) for event in listed):
        raise KarutaError("Give the events as a list of dicts, or give the path of an event file.")
    encoder, text = json.JSONEncoder(default=plain, ensure_ascii=False), StringIO()
    for number, event in enumerate(listed, 1):
        try:
            for piece in encoder.iterencode(event):
                if text.write(piece) and text.tell() > MAX_BYTES:
                    raise KarutaError(
                        "The events come to over {size} MB. Give one match's at a time.", size=MAX_BYTES // 2**20
                    )
        except (RecursionError, TypeError, ValueError):
            raise KarutaError(
                "event {number}: it must be made of names, numbers, text and short lists.", number=number
            ) from None
        text.write(",\n" * (number < len(listed)))
    scratch.write_text(f"[{text.getvalue()}]", encoding="utf-8", errors="replace")
    try:
        return read_event_file(scratch, game).events
    except KarutaError as error:
        message = str(error).replace(f"{scratch}: line", "event").replace(str(scratch), "events")
        raise KarutaError(message) from None


def _path(path: _Path) -> Path:
    return Path(path).expanduser()


def _checked(hands: _Hands | None) -> _Hands:
    if any(seat not in ("A", "B") or hand not in ("left", "right") for seat, hand in (hands or {}).items()):
        raise KarutaError("The hands cannot be understood. Give each seat's, A or B, as 'left' or 'right'.")
    return hands or {}


def _match(record: "MatchRecord", folder: Path) -> Match:
    from karuta.store.conflicts import conflicts

    return Match(
        folder=folder,
        game=record["game"],
        players=tuple(
            Player(id=each["id"], seat=each["side"], name=each["name"], team=each["team"]) for each in record["players"]
        ),
        rounds=tuple(map(_round, record["rounds"])),
        winners=tuple(record["winners"]),
        finished=record["finished"],
        warnings=(*record["warnings"], *(conflict.message for conflict in conflicts(folder))),
        record=record,
    )


def _round(played: "RoundRecord") -> Round:
    def reasons(listed: "list[ReasonRecord]") -> tuple[Reason, ...]:
        return tuple(Reason(code=each["code"], text=each["text"], article=each["article"]) for each in listed)

    same = {name: value for name, value in played.items() if name in _AS_STORED}
    return Round(
        **cast(dict[str, Any], same),
        faults=played.get("faults", {}),
        sends=played.get("sends", {}),
        headline=played["headline"]["text"],
        reasons=reasons(played["reasons"]),
        doubts=reasons(played["doubts"]),
        record=played,
    )
