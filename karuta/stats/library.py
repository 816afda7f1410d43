"""A library's sheets, as its club knows them: each match once, with typed results and merged names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path

from karuta.club.results import Result, results
from karuta.club.roster import roster_or_none
from karuta.stats.sheets import KEPT_AS, Deal, Sheet, packed, remarks_on, unpacked
from karuta.store.formats.record import PlayerRecord
from karuta.store.index import Summary, kept, originals
from referee.events import SIDES
from referee.games import USUAL


def kept_sheet(folder: Path) -> Sheet:
    return unpacked(folder, kept(folder, KEPT_AS, packed))


def contests(root: Path, found: Sequence[Summary], player: str | None = None) -> Iterator[Sheet]:
    """Of the competitive game, with both players' rows. With `player`, only the matches that she played."""
    key, stored = roster_or_none(root).key, dict[Path, list[Result]]()
    for result in results(root, found):
        if player is None or key(player) in (key(name or seat) for name, seat in zip(result.names, SIDES, strict=True)):
            if result.folder:
                stored.setdefault(result.folder, []).append(result)
            elif result.over:
                yield _typed(result)
    for folder, own in stored.items():
        sheet = kept_sheet(folder)
        if deals := [_joined(sheet.deals[each.deal], each) for each in own if each.deal in sheet.deals]:
            date = datetime.combine(own[0].day, sheet.date.time())
            numbered = {deal.number: deal for deal in sorted(deals, key=lambda deal: deal.number)}
            yield replace(sheet, date=date, deals=numbered, round=own[0].bout.round if own[0].bout else None)


def library_sheets(root: Path, found: Sequence[Summary], player: str | None = None) -> tuple[list[Sheet], list[str]]:
    """Of every game, and what must be said of the matches that are left out or in conflict."""
    roster = roster_or_none(root)
    others = [kept_sheet(each.folder) for each in originals(found) if each.game != USUAL]
    sheets = [sheet.told(player, roster.name_of) for sheet in (*contests(root, found, player), *others)]
    problems = [each.problem for each in found if each.problem]
    return sheets, remarks_on(problems, [each.edition for each in found if not each.problem])


def _typed(result: Result) -> Sheet:
    players = [
        PlayerRecord(id=f"p{number}", side=seat, name=name, team=None)
        for number, (seat, name) in enumerate(zip(SIDES, result.names, strict=True), 1)
    ]
    deal, bout = _joined(Deal(1, players, []), result), result.bout
    date = datetime.combine(result.day, time())
    return Sheet(None, bout.id if bout else "", "", date, USUAL, {1: deal}, round=bout.round if bout else None)


def _joined(deal: Deal, result: Result) -> Deal:
    """What a person typed outranks what was judged, as it does in the standings."""
    seats = SIDES[::-1] if result.stored and result.stored[0].swapped else SIDES
    names: dict[str, str] = dict(zip(seats, result.names, strict=True))
    winners: list[str] = [seats[SIDES.index(result.winner)]] if result.winner else []
    return replace(
        deal,
        players=[each | {"name": names[each["side"]] or None} for each in deal.players],
        winners=winners,
        margin=result.margin if winners else None,
        last_cards=deal.last_cards and (winners, result.margin) == (deal.winners, deal.margin),
        typed_faults=dict(zip(seats, result.bout.faults, strict=True)) if result.bout else {},
        counts=not any(bout.winner for bout in result.may_be),
    )
