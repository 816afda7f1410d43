"""Each card that was sent, and what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from karuta.stats.layouts import Layouts
from karuta.stats.plays import doubtful, sent_in
from karuta.store.formats.record import MatchRecord, RoundRecord
from referee.deck import poems
from referee.games import USUAL


@dataclass(frozen=True, slots=True)
class Send:
    deal: int
    round: int
    seat: str  # the sender's
    poem: int | None  # None if the card was not seen, or has no name
    read_in: int | None = None  # the round in which it was taken
    taker: str | None = None
    in_doubt: bool = False  # who took it
    came_back: bool = False  # it was sent back before that


def sends(match: MatchRecord, laid: Sequence[Layouts]) -> list[Send]:
    """In a game of two. `laid` has the layouts of each round."""
    rounds = match["rounds"] if match["game"] == USUAL else []
    sent = [(played, *each) for played, own in zip(rounds, laid, strict=False) for each in _sent(played, own)]
    found = []
    for at, (played, seat, poem) in enumerate(sent):
        deal, number = played["deal"], played["number"]
        takes = (each for each in rounds[number:] if each["deal"] == deal and each["taker"] and not each["void"])
        take = next((each for each in takes if poem and each["poem"] == poem), None)
        came_back = bool(poem) and any(later["deal"] == deal and card == poem for later, _, card in sent[at + 1 :])
        send = Send(deal, number, seat, poem, came_back=came_back)
        found.append(
            replace(send, read_in=take["number"], taker=take["taker"], in_doubt=doubtful(take)) if take else send
        )
    return found


def _sent(played: RoundRecord, laid: Layouts) -> Iterator[tuple[str, int | None]]:
    """As many as were counted. A card that was only put back on the wrong side is none of them."""
    did = played.get("players_did")
    named = [card for card in (did and did.get("cards_sent")) or () if card in poems()]
    for seat, count in sent_in(played).items():
        strays = {card for card in named if laid.after.get(card, {}).get("side") == seat} if named[count:] else ()
        own = [card for card in named if card not in strays]
        yield from ((seat, card) for card in [*own, *[None] * count][:count])
