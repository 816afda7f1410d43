"""What players call a place, a take, a fault and a result."""

from collections.abc import Mapping
from functools import cache

from karuta.languages import translate
from karuta.store.formats.record import RoundRecord
from referee.games import USUAL
from referee.messages import Message

TERRITORIES = {"home": Message("At home"), "away": Message("Away")}
SIDES = {"left": Message("Left"), "middle": Message("Middle"), "right": Message("Right")}
TIERS = (Message("front row"), Message("middle row"), Message("back row"))
TAKES = {"home": Message("Home take"), "away": Message("Away take")}
LOSSES = {"home": Message("Lost at home"), "away": Message("Lost away")}
FAULTS = {
    "dabu": Message("Double (dabu)"),
    "semi_dabu": Message("Semi-double (semi-dabu)"),
    "kara_dabu": Message("Dead-card double (kara-dabu)"),
    "torizon": Message("Take with a fault (torizon)"),
    "tomo_ote": Message("Both fault (tomo-ote)"),
}
LAST_CARDS = Message("One card each (unmei-sen)")
# For the exports, which are the same in every language.
JAPANESE = {"home": "自陣", "away": "敵陣", "left": "左", "middle": "中央", "right": "右"}


def owners_side(territory: str | None, wing: str) -> str:
    """The wing that a player sees, as the territory's owner does. It also turns that back."""
    return {"left": "right", "right": "left"}.get(wing, wing) if territory == "away" else wing


def place_name(territory: str, row: int, side: str) -> Message:
    """The side is the one that the territory's owner sees: 敵陣右下段 is the far left corner."""
    return Message("{territory} · {side} · {row}", territory=TERRITORIES[territory], side=SIDES[side], row=TIERS[row])


def own_place_name(row: int, side: str) -> Message:
    return Message("{side} · {row}", side=SIDES[side], row=TIERS[row])


def place_seen(territory: str | None, row: int | None, wing: str | None) -> Message | None:
    """The name of the place in the wing that a player sees."""
    if territory in TERRITORIES and row is not None and 0 <= row < len(TIERS) and wing:
        return place_name(territory, row, owners_side(territory, wing))
    return None


@cache
def position(territory: str | None, row: int | None, wing: str | None) -> str | None:
    if territory in TERRITORIES and row is not None and 0 <= row < len(TIERS) and wing:
        return f"{JAPANESE[territory]}{JAPANESE[owners_side(territory, wing)]}{'上中下'[row]}段"
    return None


def fault_kind(game: str, played: RoundRecord, seat: str) -> str | None:
    """Of that player's faults in a round. A single one on a dead card has no name."""
    faults, taker = played.get("faults", {}), played["taker"]
    if game != USUAL or not faults.get(seat):
        return None
    if faults[seat] > 1 and not played.get("card_side"):
        return "kara_dabu"
    if all(faults.values()):
        return "tomo_ote"
    if taker == seat:
        return "torizon"
    return taker and ("dabu" if played.get("card_side") == seat else "semi_dabu")


def one_each(game: str, cards: Mapping[str, int]) -> bool:
    return game == USUAL and set(cards.values()) == {1}


def result(won: bool | None, margin: int | None, last_cards: bool = False) -> Message:
    if won is None:
        return Message("No result")
    if not margin:
        return Message("Won") if won else Message("Lost")
    said = Message("Won by {margin}", margin=margin) if won else Message("Lost by {margin}", margin=margin)
    return Message("{result}, from one card each", result=said) if last_cards else said


def listed(language: str, *terms: str | None) -> str:
    return (", " if language == "en" else " ").join(translate(term, language) for term in terms if term)
