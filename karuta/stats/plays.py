"""What each player did in each round: the rows from which every figure is counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from sys import intern

from karuta.stats.layouts import Card, Layouts, layouts
from karuta.store.formats.record import EventRecord, MatchRecord, PlayerRecord, RoundRecord
from karuta.store.localised import departures_of, in_words, players_of
from referee.competitive.situation import LIKELY
from referee.events import is_nameless
from referee.kimariji import kimariji, sounds

CONTACTS = ("touch", "push", "hand_on")
CHARGES = ("wrong_card", "faulted")
WING_MM = 145  # a third of the field's 870 lies within this of its middle
ROUGH_ONSET_S = 0.25  # one that is less sure, as when typed to the second, would swamp a reaction
# Players name a place by its territory, its side as its owner sees it, and its row: 敵陣右下段 is the far left corner.
TERRITORIES, SIDES, TIERS = {"home": "自陣", "away": "敵陣"}, {"left": "左", "middle": "中央", "right": "右"}, "上中下"


@dataclass(frozen=True, slots=True)
class Play:
    """The fields are the columns of the CSV file."""

    match: str
    date: str
    game: str
    deal: int
    round: int
    onset_s: float
    poem: int | None
    kimariji: str | None
    player: str | None
    seat: str
    in_doubt: bool
    territory: str | None  # home, away or dead
    row: int | None  # 0 is next to the gap
    wing: str | None  # left, middle or right, as this player sees the field
    took: bool
    reaction_s: float | None
    from_kimariji_s: float | None
    faults: int
    fault_card: int | None
    picture_class: str | None
    count_after: int | None
    position: str | None  # as players name it
    count_before: int | None
    sent: int | None  # by this player or their team
    as_played: str | None  # the ruling and what was done, in words, where the count follows from more than the ruling


def owners_side(territory: str | None, wing: str) -> str:
    """The wing that a player sees, as the territory's owner does. It also turns that back."""
    return {"left": "right", "right": "left"}.get(wing, wing) if territory == "away" else wing


def position(territory: str | None, row: int | None, wing: str | None) -> str | None:
    if territory not in TERRITORIES or row is None or not 0 <= row < len(TIERS) or not wing:
        return None
    return intern(f"{TERRITORIES[territory]}{SIDES[owners_side(territory, wing)]}{TIERS[row]}段")


def doubtful(played: RoundRecord) -> bool:
    return played["needs_review"] or played["provisional"]


def plays(folder: Path, match: MatchRecord, name: str, date: datetime) -> Iterator[Play]:
    """Void rounds are left out."""
    dated = date.isoformat(" ", "minutes")
    seated = [players_of(match, deal["number"]) for deal in match["deals"]]
    for played, laid in zip(match["rounds"], layouts(folder, match), strict=True):
        if not played["void"]:
            yield from (_play(match, name, dated, played, laid, player) for player in seated[played["deal"] - 1])


def cards_before(match: MatchRecord, played: RoundRecord) -> dict[str, int]:
    earlier = match["rounds"][played["number"] - 2]
    same_deal = played["number"] > 1 and earlier["deal"] == played["deal"]
    return earlier["cards_after"] if same_deal else match["deals"][played["deal"] - 1]["cards"]


def _play(match: MatchRecord, name: str, date: str, played: RoundRecord, laid: Layouts, player: PlayerRecord) -> Play:
    seat, poem = player["side"], played["poem"]
    side = player["team"] or seat
    took = seat == (played["player"] or played["taker"]) or seat == played["taker"]
    contacts = [
        event
        for event in played["evidence"]
        if event["type"] in CONTACTS and event["player"] == seat and event.get("movement") != "tidying"
        if event.get("sure", 1) >= LIKELY
    ]
    reaction_s, from_kimariji_s = _reaction(played, seat, contacts) if took else (None, None)
    faults = _faults(played, seat)
    row, wing = _place(laid.before.get(poem) if poem else None, side)
    territory = {side: "home", None: "dead"}.get(played["card_side"], "away") if "card_side" in played else None
    did = played.get("players_did")
    return Play(
        match=name,
        date=date,
        game=match["game"],
        deal=played["deal"],
        round=played["number"],
        onset_s=played["onset_s"],
        poem=poem or None,
        kimariji=played.get("kimariji") or (kimariji(poem, laid.read) if poem and match["verse"] == "upper" else None),
        player=player["name"] or None,
        seat=seat,
        in_doubt=doubtful(played),
        territory=territory,
        row=row,
        wing=wing,
        took=took,
        reaction_s=reaction_s,
        from_kimariji_s=from_kimariji_s,
        faults=faults,
        fault_card=_fault_card(played, contacts, laid) if faults else None,
        picture_class=played.get("picture_class"),
        count_after=played["cards_after"].get(seat, played["cards_after"].get(side)),
        position=position(territory, row, wing),
        count_before=(before := cards_before(match, played)).get(seat, before.get(side)),
        sent=((did and did.get("sent")) or played.get("sends", {})).get(side),
        as_played=intern(in_words(played, "en")) if departures_of(played) else None,
    )


def _reaction(played: RoundRecord, seat: str, contacts: list[EventRecord]) -> tuple[float | None, float | None]:
    """Of a take that the hand made. A card that was awarded, or tapped in, has no time."""
    reached_s = min((each["time_s"] for each in contacts if each.get("poem") == played["poem"]), default=None)
    if reached_s is None or reached_s <= played["onset_s"] or played.get("how") == "awarded":
        return None, None
    if (played.get("onset_plus_minus_s") or 0) > ROUGH_ONSET_S:
        return None, None
    reaction_s = reached_s - played["onset_s"]
    first = played.get("reactions", {}).get(seat)
    if first is None:
        return round(reaction_s, 3), None
    waited_s = first["from_onset_s"] - first["from_kimariji_s"]
    return round(reaction_s, 3), round(reaction_s - waited_s, 3)


def _faults(played: RoundRecord, seat: str) -> int:
    faults = played.get("faults") or {}
    if seat in faults:
        return faults[seat]
    # Where faults are a team's, the reasons say whose hand it was.
    charged = [each for each in played["reasons"] if each["code"] in CHARGES and each["params"].get("player") == seat]
    return min(len(charged), faults.get(seat[0], 0))


def _fault_card(played: RoundRecord, contacts: list[EventRecord], laid: Layouts) -> int | None:
    """One sweep moves several cards. The one that sounds most like the poem read is the one that it was meant for."""
    poem, side = played["poem"], played.get("card_side")
    met = [card for each in contacts if (card := each.get("poem")) and card != poem and not is_nameless(card)]
    wrong = [card for card in met if not side or laid.before.get(card, {}).get("side") != side]
    return max(wrong, key=lambda card: len(shared_sounds(poem, card)), default=None)


def shared_sounds(poem: int | None, other: int | None) -> str:
    pairs = zip(sounds(poem), sounds(other), strict=False) if poem and other else ()
    return "".join(kana for kana, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _place(card: Card | None, side: str) -> tuple[int | None, str | None]:
    if not card or "row" not in card or not (card.get("x_mm") or card.get("y_mm")):
        return None, None
    rightward_mm = card["x_mm"] * (1 if side == "A" else -1)
    return card["row"], "middle" if abs(rightward_mm) < WING_MM else "right" if rightward_mm > 0 else "left"
