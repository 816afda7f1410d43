"""The figures, for one match or many. Rounds in doubt are listed, and counted in none of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from statistics import mean, median
from typing import Any, TypeVar

from karuta.errors import KarutaError
from karuta.stats.plays import COLUMNS, Play, shared_sounds
from karuta.stats.sheets import Deal, Entrant, Sheet
from karuta.stats.terms import position
from karuta.store.formats.header import name_key
from referee.competitive.rules import Rules
from referee.deck import poems
from referee.games import USUAL
from referee.messages import Message

K = TypeVar("K", bound=Hashable)
Figures = dict[str, Any]
FORMAT = 1


@dataclass(frozen=True)
class Report:
    sheets: list[Sheet]  # oldest first
    plays: list[Play]
    players: list[Figures]

    def as_json(self) -> Figures:
        return {
            "format": FORMAT,
            "matches": [_match(sheet) for sheet in self.sheets],
            "players": self.players,
            "in_doubt": [
                {"match": sheet.name, "round": played["number"], "onset_s": played["onset_s"], "poem": played["poem"]}
                for sheet in self.sheets
                for played in sheet.in_doubt
            ],
            "plays": [{name: getattr(play, name) for name in COLUMNS} for play in self.plays],
        }


def in_order(sheets: Iterable[Sheet]) -> list[Sheet]:
    """Oldest first. A result that was typed has no time of day, but it has its round."""
    return sorted(sheets, key=lambda sheet: (sheet.date.date(), sheet.round or inf, sheet.date, sheet.name))


def make_report(sheets: Iterable[Sheet], player: str | None = None, others: Iterable[str] = ()) -> Report:
    """The sheets were opened for that player. `others` are named too, if she is in none of them."""
    ordered = in_order(sheets)
    careers: dict[Hashable, list[tuple[Sheet, Entrant, list[Play]]]] = defaultdict(list)
    for number, sheet in enumerate(ordered):
        by_seat = _grouped(sheet.plays, lambda play: play.seat)
        for entrant in sheet.reported:
            seat, key = entrant.seated["side"], _key(entrant)
            # Someone with no name, or with an opponent's, cannot be told again in another match.
            namesakes = sum(_key(other) == key and bool({*other.deals} & {*entrant.deals}) for other in sheet.entrants)
            own = [play for play in by_seat.get(seat, []) if play.deal in entrant.deals]
            careers[key if key and namesakes == 1 else (number, seat, key), sheet.game].append((sheet, entrant, own))
    if player is not None and not careers:
        known = sorted({*others, *(name for s in ordered for each in s.entrants if (name := each.seated["name"]))})
        advice = (
            Message("The players are: {name}.", name=", ".join(known))
            if known
            else Message("Name the players with `karuta open`.")
        )
        raise KarutaError("Nobody in these matches is called {name}. {advice}", name=player, advice=advice)
    used = [sheet for sheet in ordered if sheet.reported or player is None]
    rows = sorted((play for sheet in used for play in sheet.plays), key=lambda p: (p.date, p.match, p.round, p.seat))
    return Report(used, rows, [_player(career) for career in careers.values()])


def _key(entrant: Entrant) -> str:
    return name_key(entrant.seated["name"] or "")


def _match(sheet: Sheet) -> Figures:
    *_, last = sheet.deals.values()
    return {
        "match": sheet.name,
        "date": sheet.date.isoformat(" ", "minutes"),
        "game": sheet.game,
        "players": {player["side"]: player["name"] for player in last.players},
        "winners": last.winners,
        "counts": sheet.counts,
    }


def _player(career: Sequence[tuple[Sheet, Entrant, list[Play]]]) -> Figures:
    sheet, seated = career[-1][0], career[-1][1].seated
    sure = [play for *_, own in career for play in own if not play.in_doubt]
    live = [play for play in sure if play.territory != "dead"]
    progress = [_outing(*entry) for entry in career]
    results = [each for outing in progress for each in outing["results"] if each["counts"]]
    margins = [each["margin"] * (1 if each["won"] else -1) for each in results if each["margin"]]
    places = _grouped((play for play in live if play.wing), lambda play: (play.territory, play.row, play.wing))
    lengths = _grouped((play for play in live if play.kimariji), lambda play: len(play.kimariji or ""))
    cards = _grouped((play for play in live if play.poem), lambda play: play.poem or 0)
    return {
        "name": seated["name"] or None,
        "seat": seated["side"],
        "game": sheet.game,
        "matches": len(results if sheet.game == USUAL else career),
        "wins": sum(outing["wins"] for outing in progress),
        "losses": sum(each["won"] is False for each in results),
        "unfinished": sum(each["won"] is None for each in results),
        "mean_margin": round(mean(margins), 1) if margins else None,
        **_totals([play for *_, own in career for play in own]),
        "home": _takes([play for play in sure if play.territory == "home"]),
        "away": _takes([play for play in sure if play.territory == "away"]),
        "by_kimariji_length": [{"length": length, **_takes(own)} for length, own in sorted(lengths.items())],
        "by_position": [
            {"territory": t, "row": r, "wing": w, "position": position(t, r, w), **_takes(own)}
            for (t, r, w), own in places.items()
        ],
        "by_card": [
            {"poem": poem, "kimariji": poems()[poem].kimariji, **_takes(own)} for poem, own in sorted(cards.items())
        ],
        "fault_causes": _fault_causes(sure),
        "fault_kinds": dict(Counter(play.fault_kind for play in sure if play.fault_kind)),
        "sends": [each for sheet, entrant, _ in career for each in _sends(sheet, entrant)],
        "pictures": dict(Counter(play.picture_class for play in sure if play.took and play.picture_class)),
        "progress": progress,
    }


def _outing(sheet: Sheet, entrant: Entrant, own: list[Play]) -> Figures:
    results = [
        _result(sheet.deals[deal], entrant, [play for play in own if play.deal == deal]) for deal in entrant.deals
    ]
    return {
        "match": sheet.name,
        "date": sheet.date.isoformat(" ", "minutes"),
        "typed": sheet.folder is None,
        "wins": sum(bool(each["won"]) for each in results if each["counts"]),
        "results": results,
        **_totals(own),
    }


def _result(deal: Deal, entrant: Entrant, own: list[Play]) -> Figures:
    seat = entrant.seated["side"]
    others = [each for each in deal.players if each["side"] != seat]
    faults = deal.typed_faults.get(seat)
    return {
        "deal": deal.number,
        "opponent": others[0]["name"] or None if len(others) == 1 else None,
        "won": deal.won(seat),
        "counts": deal.counts,
        "margin": deal.margin,
        "one_card_each": deal.last_cards,
        "faults": sum(play.faults for play in own if not play.in_doubt) if own and faults is None else faults,
    }


def _sends(sheet: Sheet, entrant: Entrant) -> list[Figures]:
    seat = entrant.seated["side"]
    return [
        {
            "match": sheet.name,
            "deal": each.deal,
            "round": each.round,
            "poem": each.poem,
            "taken_in": each.read_in,
            "taken_by": each.taker and ("sender" if each.taker == seat else "opponent"),
            "in_doubt": each.in_doubt,
            "came_back": each.came_back,
        }
        for each in sheet.sends
        if each.seat == seat and each.deal in entrant.deals
    ]


def _totals(own: Sequence[Play]) -> Figures:
    sure = [play for play in own if not play.in_doubt]
    faults = sum(play.faults for play in sure)
    return {
        "rounds": len(sure),
        "rounds_in_doubt": len(own) - len(sure),
        "takes_in_doubt": sum(play.took for play in own if play.in_doubt),
        **_takes([play for play in sure if play.territory != "dead"]),
        "faults": faults,
        "fault_rate": round(faults / len(sure), 4) if sure else None,
    }


def _takes(own: Sequence[Play]) -> Figures:
    return {
        "chances": len(own),
        "takes": sum(play.took for play in own),
        "lost": sum(play.lost for play in own),
        "timed": sum(play.reaction_s is not None for play in own),
        "reaction_s": _median(play.reaction_s for play in own),
        "from_kimariji_s": _median(play.from_kimariji_s for play in own),
    }


def _fault_causes(own: Sequence[Play]) -> list[Figures]:
    pairs = Counter((play.poem, play.fault_card) for play in own for _ in range(play.faults))
    return [
        {"read": read, "touched": touched, "shared": shared_sounds(read, touched), "faults": count}
        for (read, touched), count in pairs.most_common()
    ]


def weak_cards(player: Figures) -> tuple[list[Figures], list[Figures]]:
    """The cards never taken, most often lost first, and those slower than the player's median, slowest first."""
    never = [each for each in player["by_card"] if each["lost"] and not each["takes"]]
    timed = [each for each in player["by_card"] if each["timed"]]
    usual_s = median(map(slowness_s, timed)) if timed else 0
    slow = [each for each in timed if slowness_s(each) > usual_s]
    return sorted(never, key=lambda each: -each["lost"]), sorted(slow, key=slowness_s, reverse=True)


def slowness_s(card: Figures) -> float:
    """From the deciding syllable, or every long kimariji would be a slow card."""
    return since_decided_s(card["reaction_s"], card["from_kimariji_s"], card["kimariji"])


def since_decided_s(reaction_s: float, from_kimariji_s: float | None, kimariji: str | None) -> float:
    waited_s = Rules.syllable_s * max(len(kimariji or "") - 1, 0)
    return round(reaction_s - waited_s, 3) if from_kimariji_s is None else from_kimariji_s


def _median(times: Iterable[float | None]) -> float | None:
    known = [time_s for time_s in times if time_s is not None]
    return round(median(known), 3) if known else None


def _grouped(own: Iterable[Play], key: Callable[[Play], K]) -> dict[K, list[Play]]:
    groups = defaultdict(list)
    for play in own:
        groups[key(play)].append(play)
    return groups
