"""observations.jsonl: a header, then one line for each commit, so that a round is there whole or not at all."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, build
from karuta.store import files
from karuta.store.codec import decode, plain
from karuta.store.header import FORMAT, GAME, Header, Source
from referee.events import Event
from referee.games import games

MARK = "karuta-referee"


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

    def add(self, record: dict[str, Any]) -> None:
        """Lines of a kind that a later version added are passed over."""
        self.events += [decode(event) for event in record.get("events", ())]
        if "events" in record or "provisional" in record:
            self.provisional = [decode(event) for event in record.get("provisional", ())]
        self.checkpoint = record.get("checkpoint", self.checkpoint)
        self.finished = record.get("finished", False)
        self.deck = record.get("deck", self.deck)
        if "calibration" in record:
            self.calibrations.append({key: record[key] for key in ("start_s", "corners_px", "calibration")})
        if "warning" in record:
            self.warnings.append(str(record["warning"]))
        if "source" in record:
            source = build(Source, record["source"], "the source")
            self.header = Header(**{**vars(self.header), "sources": (*self.header.sources, source)})


def header_record(header: Header) -> dict[str, Any]:
    return {"format": FORMAT, "made_by": MARK, **plain(header)}


def is_ours(record: dict[str, Any]) -> bool:
    return record.get("made_by") == MARK


def check_format(path: Path, record: dict[str, Any]) -> None:
    if (found := record.get("format")) != FORMAT:
        raise KarutaError(
            f"{path} is in format {found}, and this version reads format {FORMAT}. Update karuta-referee."
        )
    if (game := record.get("game", GAME)) not in tuple(games()):
        raise KarutaError(f"{path} is of the game '{game}', which this version does not know. Update karuta-referee.")


def read_observations(path: Path, data: bytes) -> Observations:
    first = files.first_record(data)
    if not is_ours(first):
        raise KarutaError(f"{path} was not written by karuta, or its first line is damaged. Judge the match again.")
    check_format(path, first)
    number = 1
    try:
        fields = {name: value for name, value in first.items() if name not in ("format", "made_by")}
        fields["rules"] = build(games()[first.get("game", GAME)].Rules, first.get("rules", {}), "the rules")
        observations = Observations(build(Header, fields, "the header"))
        for number, record in files.records(path, data):
            if number > 1:
                observations.add(record)
    except (DocumentError, KeyError, TypeError) as error:
        advice = "If a later version wrote it, update karuta-referee. Otherwise judge the match again."
        raise KarutaError(f"{path}: line {number} cannot be understood ({error}) {advice}") from None
    return observations
