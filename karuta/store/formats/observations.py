"""observations.jsonl: a header, then one line for each commit, so that a round is there whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, build
from karuta.store import files
from karuta.store.formats.codec import decode, plain
from karuta.store.formats.header import FORMAT, Header, Source
from karuta.store.formats.record import check_calibrated
from karuta.store.identity import derived_id
from referee.events import Event
from referee.games import games
from referee.messages import Message

MARK = "karuta-referee"


@dataclass(frozen=True)
class NamedCard:
    poem: int
    at_px: tuple[float, float]
    read_as: int | None = None  # None for a card that was not found at all


@dataclass(frozen=True)
class Choices:
    """What was set for a live match, and has no place in the header."""

    command: dict[str, Any] = field(default_factory=dict)  # what it asked for, whatever the page has changed since
    official: bool = False
    held: bool = False  # the built-in reader
    memorised_at: float | None = None  # seconds since 1970
    calibration: dict[str, Any] | None = None  # unless the field is to be found from the cards
    cards: tuple[NamedCard, ...] = ()
    left: str | None = None  # the folder, beside this one, of the match that was left for this


@dataclass(frozen=True)
class _Line:
    set_up: Choices | None = None
    checkpoint: dict[str, Any] | None = None
    finished: bool = False
    deck: str | None = None


_LINE_FIELDS = _Line.__dataclass_fields__.keys()


@dataclass
class Observations:
    header: Header
    events: list[Event] = field(default_factory=list)
    provisional: list[Event] = field(default_factory=list)  # of a round that is not over; the next commit replaces them
    calibrations: list[dict[str, Any]] = field(default_factory=list)  # each has start_s, corners_px and calibration
    checkpoint: dict[str, Any] = field(default_factory=dict)  # whatever the observer needs in order to carry on
    warnings: list[str] = field(default_factory=list)  # about the set-up or the files
    finished: bool = False
    deck: str | None = None  # chosen on the live page, where no command would give it again
    choices: Choices = field(default_factory=Choices)

    def add(self, record: dict[str, Any]) -> None:
        """Lines of a kind that a later version added are passed over."""
        self.events += [decode(event) for event in record.get("events", ())]
        if "events" in record or "provisional" in record:
            self.provisional = [decode(event) for event in record.get("provisional", ())]
        line = build(_Line, {name: record[name] for name in record.keys() & _LINE_FIELDS}, Message("the line"))
        self.checkpoint = self.checkpoint if line.checkpoint is None else line.checkpoint
        self.choices = line.set_up or self.choices
        self.finished, self.deck = line.finished, line.deck if "deck" in record else self.deck
        if "calibration" in record:
            self.calibrations.append(check_calibrated(record))
        if "warning" in record:
            self.warnings.append(Message.from_dict(record) if "code" in record else str(record["warning"]))
        if "source" in record:
            source = build(Source, record["source"], Message("the source"))
            self.header = replace(self.header, sources=(*self.header.sources, source))


def header_record(header: Header) -> dict[str, Any]:
    return {"format": FORMAT, "made_by": MARK, **plain(header)}


def is_ours(record: dict[str, Any]) -> bool:
    return record.get("made_by") == MARK


def check_format(path: Path, record: dict[str, Any]) -> None:
    if (found := record.get("format")) != FORMAT:
        raise KarutaError(
            "{path} is in format {found}, and this version reads format {format}. Update karuta-referee.",
            path=path,
            found=found,
            format=FORMAT,
        )
    if (game := record.get("game")) not in tuple(games()):
        raise KarutaError(
            "{path} is of the game '{name}', which this version does not know. Update karuta-referee.",
            path=path,
            name=game,
        )


def read_header(path: Path, first: dict[str, Any]) -> Header:
    """From the first line of the observations, or from match.json, which repeats it."""
    if not is_ours(first):
        raise KarutaError(
            "{path} was not written by karuta, or its first line is damaged. Judge the match again.", path=path
        )
    check_format(path, first)
    with _understanding(path, 1):
        fields = {name: first[name] for name in first.keys() & Header.__dataclass_fields__.keys()}
        fields["rules"] = build(games()[first["game"]].Rules, first["rules"], Message("the rules"))
        return build(Header, fields, Message("the header"))


def read_observations(path: Path, data: bytes) -> Observations:
    first = files.first_record(data)
    observations = Observations(read_header(path, first))
    for number, record in files.records(path, data):
        if number > 1:
            with _understanding(path, number):
                observations.add(record)
    observations.header = replace(observations.header, id=id_in(path, data))
    return observations


def id_in(path: Path, data: bytes) -> str:
    """The match's id, which is derived if these observations are from before there were any."""
    lines = (record for _, record in files.records(path, data))
    header = next(lines, {})
    play = (line for line in lines if line.keys() & {"events", "checkpoint"})
    return str(header.get("id") or derived_id(header, next(play, {})))


@contextmanager
def _understanding(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except (DocumentError, KeyError, TypeError, ValueError) as error:
        advice = Message("If a later version wrote it, update karuta-referee. Otherwise judge the match again.")
        raise KarutaError(
            "{path}: line {line} cannot be understood ({error}) {advice}",
            path=path,
            line=number,
            error=error,
            advice=advice,
        ) from None
