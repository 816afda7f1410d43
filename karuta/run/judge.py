"""From an event file to a match folder, with no video."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from karuta.settings import Settings
from karuta.store.formats.event_file import read_event_file
from karuta.store.formats.header import Source, make_header
from karuta.store.formats.observations import Observations
from karuta.store.formats.record import MatchRecord
from karuta.store.locks import claim
from karuta.store.writer import MatchWriter
from referee.events import Hand, Side


def judge_event_file(
    path: Path,
    out: Path,
    *,
    game: str | None = None,
    players: int | str | Sequence[str] | None = None,
    hands: Mapping[Side, Hand] | None = None,
    settings: Settings | None = None,
    overwrite: bool = False,
) -> MatchRecord:
    """`players`, `hands` and the rules in `settings` take the place of the file's own."""
    observed = read_event_file(path, game)
    header = observed.header
    given = make_header(header.game, settings, hands, players)
    declared = {p.side: p.hand for p in (*header.players, *given.players) if p.hand}
    header = replace(
        header,
        sources=header.sources or (Source(str(path.resolve()), size_bytes=path.stat().st_size, kind="events"),),
        players=tuple(replace(p, hand=declared.get(p.side)) for p in (given if players else header).players),
        rules=given.rules if settings else header.rules,
    )
    return judge_events(replace(observed, header=header), out, overwrite=overwrite)


def judge_events(observed: Observations, out: Path, *, overwrite: bool = False) -> MatchRecord:
    with claim(out):
        writer = MatchWriter(out, observed.header, overwrite=overwrite, typed=observed.events)
        for entry in observed.calibrations:
            writer.add_calibration(entry["calibration"], entry["corners_px"], entry["start_s"])
        writer.commit(observed.events)
        return writer.finish()
