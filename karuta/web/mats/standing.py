"""How a bout stands, as far as that is settled. A round that is provisional or in doubt moves nothing on a board."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from karuta.club.results import Result, Stored
from karuta.errors import KarutaError
from karuta.store.folder import DECISIONS, OBSERVATIONS, open_match
from karuta.store.formats.record import DealRecord, RoundRecord
from referee.kimariji import kimariji


@dataclass(frozen=True)
class Settled:
    """By seats."""

    counts: tuple[int, int] | None = None  # none before the first round
    decided: bool = False  # it has a winner, and the round that made one is settled
    won: bool = False  # the same, though that round may be provisional
    in_doubt: bool = False  # its latest round waits for a person
    layout: tuple[dict[str, Any], ...] = ()


def standing(result: Result, *, layout: bool = False) -> dict[str, Any]:
    """By the result's names. Taps outrank the camera, as a person's word does everywhere."""
    seen = [(each, settled(each.folder, each.deal)) for each in result.stored]
    ranked = sorted(seen, key=lambda pair: (not pair[1].decided, not pair[1].counts, pair[0].summary.filmed))
    stored, state = ranked[0] if ranked else (None, Settled())
    counts = state.counts[::-1] if state.counts and stored and stored.swapped else state.counts
    typed = result.bout is not None and result.bout.typed
    if typed:
        winner, margin, counts = result.winner, result.margin, None
    else:
        winner, margin = (stored.winner, stored.contest.margin) if stored and state.decided else (None, None)
    shown = {
        "names": result.names,
        "counts": counts,
        "winner": winner,
        "margin": margin,
        "over": typed or winner is not None,
        "in_doubt": state.in_doubt and not typed,
    }
    laid = (_facing(each, state.layout) for each, state in seen if state.layout)
    return shown | {"layout": next(laid, [])} if layout else shown


def _facing(stored: Stored, layout: tuple[dict[str, Any], ...]) -> list[dict[str, Any]]:
    if not stored.swapped:
        return list(layout)
    return [card | {"side": "B" if card["side"] == "A" else "A", "x_mm": -card["x_mm"]} for card in layout]


def settled(folder: Path, deal: int) -> Settled:
    marks = []
    for name in (OBSERVATIONS, DECISIONS):
        with suppress(OSError):
            status = (folder / name).stat()
            marks.append((status.st_mtime_ns, status.st_size))
    with suppress(KarutaError):  # one damaged match leaves the others on the board
        return _settled(folder, deal, tuple(marks))
    return Settled()


@lru_cache(256)
def _settled(folder: Path, number: int, version: object) -> Settled:
    match = open_match(folder)
    deal = match["deals"][min(number, len(match["deals"])) - 1]
    rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
    if not rounds:
        return Settled(layout=_layout(deal, []))
    sure = max((count for count, played in enumerate(rounds, 1) if _is_settled(played)), default=0)
    cards = rounds[sure - 1]["cards_after"] if sure else deal["cards"]
    won = bool(deal["winner"]) and not rounds[-1]["needs_review"]
    return Settled(
        (cards.get("A", 0), cards.get("B", 0)),
        won and sure == len(rounds),
        won,
        rounds[-1]["needs_review"] and not rounds[-1]["provisional"],
        _layout(deal, rounds[:sure]),
    )


def _is_settled(played: RoundRecord) -> bool:
    return not played["needs_review"] and (not played["provisional"] or bool(played["decisions"]))


def _layout(deal: DealRecord, rounds: list[RoundRecord]) -> tuple[dict[str, Any], ...]:
    """As it was last seen, without the cards that were read since, and by the kimariji as they now are."""
    at = max((count for count, played in enumerate(rounds, 1) if played.get("layout_after") is not None), default=0)
    named = (rounds[at - 1].get("layout_after") or []) if at else deal["layout"]
    unnamed = rounds[at - 1].get("unnamed_after", []) if at else deal.get("unnamed", [])
    read = {played["poem"] for played in rounds if played["poem"] and not played["void"]}
    gone = {played["poem"] for played in rounds[at:] if not played["void"]}
    cards: list[Any] = [*(card for card in named if card["poem"] not in gone), *unnamed]
    return tuple(
        {
            "kimariji": kimariji(card.get("poem", 0), read),
            "side": card["side"],
            "row": card["row"],
            "x_mm": card["x_mm"],
        }
        for card in cards
        if "row" in card
    )
