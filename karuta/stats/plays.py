"""What each player did in each round: the rows from which every figure is counted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import takewhile
from sys import intern

from karuta.stats.layouts import Card, Layouts, placed, wing_of
from karuta.stats.terms import fault_kind, one_each, position
from karuta.store.formats.record import EventRecord, MatchRecord, PlayerRecord, RoundRecord
from karuta.store.localised import departures_of, in_words, players_of
from referee.competitive.situation import LIKELY
from referee.deck import poems
from referee.events import is_nameless
from referee.kimariji import kimariji, sounds

CONTACTS = ("touch", "push", "hand_on")
CHARGES = ("wrong_card", "faulted")
ROUGH_ONSET_S = 0.25  # one that is less sure, as when typed to the second, would swamp a reaction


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
    lost: bool  # someone else took the card
    fault_kind: str | None  # one of terms.FAULTS
    one_card_each: bool  # before the round


COLUMNS = tuple(field.name for field in fields(Play))


def doubtful(played: RoundRecord) -> bool:
    return played["needs_review"] or played["provisional"]


def plays(match: MatchRecord, layouts: Sequence[Layouts], name: str, date: str) -> Iterator[Play]:
    """Void rounds are left out."""
    seated = [players_of(match, deal["number"]) for deal in match["deals"]]
    for played, laid in zip(match["rounds"], layouts, strict=True):
        if not played["void"]:
            yield from (_play(match, name, date, played, laid, player) for player in seated[played["deal"] - 1])


def cards_before(match: MatchRecord, played: RoundRecord) -> dict[str, int]:
    earlier = match["rounds"][played["number"] - 2]
    same_deal = played["number"] > 1 and earlier["deal"] == played["deal"]
    return earlier["cards_after"] if same_deal else match["deals"][played["deal"] - 1]["cards"]


def sent_in(played: RoundRecord) -> dict[str, int]:
    """What each side was seen to send, or else owed."""
    did = played.get("players_did")
    return (did and did.get("sent")) or played.get("sends", {})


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
    row, wing = _place(laid.before.get(poem) if poem else None, played, side)
    territory = {side: "home", None: "dead"}.get(played["card_side"], "away") if "card_side" in played else None
    before = cards_before(match, played)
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
        count_before=before.get(seat, before.get(side)),
        sent=sent_in(played).get(side),
        as_played=intern(in_words(played, "en")) if departures_of(played) else None,
        lost=bool(played["taker"]) and not took,
        fault_kind=fault_kind(match["game"], played, seat),
        one_card_each=one_each(match["game"], before),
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


def look_alikes(poem: int) -> list[int]:
    """Its 友札: the poems that it takes longest to tell it from."""
    shared = kimariji(poem)[:-1]
    return [other for other in poems() if shared and other != poem and sounds(other).startswith(shared)]


def shared_sounds(poem: int | None, other: int | None) -> str:
    pairs = zip(sounds(poem), sounds(other), strict=False) if poem and other else ()
    return "".join(kana for kana, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _place(card: Card | None, played: RoundRecord, side: str) -> tuple[int | None, str | None]:
    # A card that was sent, and not seen again, is no longer where it last lay.
    if not card or not placed(card) or played.get("card_side") not in (None, card.get("side")):
        return None, None
    return card["row"], wing_of(card, side)
