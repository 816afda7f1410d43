"""Each player's playing hand: declared, or fixed by their first take or fault (Article 13.2)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from referee.competitive.faults import faults
from referee.competitive.situation import Situation
from referee.competitive.takes import take
from referee.events import CardHitHand, Fact, Hand, HandDeclared, OverLine, Push, Side, Touch

# The share of strokes that a player might really make with the other hand. It caps what any later stroke can prove.
OTHER_HAND_SHARE = 0.05
# What a player says after the hand is fixed cannot change it, but outweighs anything short of a certain sighting.
LATE_DECLARATION_SURE = 0.9999
# A camera may have missed an earlier take or fault, so the first that it measured can be outweighed.
REALLY_THE_FIRST = 0.99
OUTWEIGHED = 0.6
# A hand that was given beforehand may be from an old roster, or be that of the player in the other seat.
GIVEN_SURE = 0.95
EVEN = 0.03  # between sightings that balance this nearly, the earliest decides


@dataclass(frozen=True)
class PlayingHand:
    hand: Hand | None = None
    sure: float = 1.0
    from_round: int = 0  # an index into the deal's rounds
    fixed_by: Touch | Push | None = None

    def in_round(self, index: int) -> Hand | None:
        return self.hand if index >= self.from_round else None

    def corrected(self, index: int, fact: Fact) -> Fact:
        """The stroke that fixed the hand was made with the playing hand by definition, whichever it looked like."""
        first = self.fixed_by
        if index != self.from_round or not first or not isinstance(fact, Touch | Push | OverLine | CardHitHand):
            return fact
        same_stroke = fact.player == first.player and (fact.hand == first.hand or first.hand is None)
        # One that was plainly the other hand may not have been the first after all.
        sure = OUTWEIGHED if first.hand not in (None, self.hand) and first.hand_sure > REALLY_THE_FIRST else 1.0
        return replace(fact, hand=fact.hand and self.hand, hand_sure=sure) if same_stroke else fact


def playing_hand(
    player: Side, rounds: Sequence[Situation | None], declarations: Sequence[tuple[int, HandDeclared]]
) -> PlayingHand:
    """`rounds` were played with either hand allowed, and are None where void. A declaration has its round's index."""
    firsts = ((index, _take_or_fault(player, situation)) for index, situation in enumerate(rounds) if situation)
    fixed_at, first = next((found for found in firsts if found[1]), (len(rounds), None))
    said_at, said = next((found for found in declarations if found[1].player == player), (0, None))
    if said and said_at <= fixed_at:
        return PlayingHand(said.hand, from_round=said_at)
    if first is None:
        return PlayingHand()
    most_sure = REALLY_THE_FIRST if first.plus_minus_s and fixed_at else 1.0
    sightings = [(first.hand, min(first.hand_sure, most_sure))] if first.hand else []
    if said:
        sightings.append((said.hand, LATE_DECLARATION_SURE))
    sightings += _votes(player, (each.touches for at, each in enumerate(rounds) if each and at != fixed_at))
    if not sightings:
        return PlayingHand()
    right = _chance_of("right", sightings)
    likeliest: Hand = sightings[0][0] if abs(right - 0.5) < EVEN else "right" if right > 0.5 else "left"
    return PlayingHand(likeliest, max(right, 1 - right), fixed_at, first)


def given_hand(player: Side, hand: Hand | None, rounds: Iterable[Sequence[Touch]]) -> PlayingHand:
    """It always holds, but is no surer than what a camera saw of the player's strokes leaves it."""
    votes = list(_votes(player, ([touch for touch in touches if touch.plus_minus_s] for touches in rounds)))
    return PlayingHand(hand, _chance_of(hand, [(hand, GIVEN_SURE), *votes]) if hand and votes else 1.0)


def _votes(player: Side, rounds: Iterable[Sequence[Touch]]) -> Iterator[tuple[Hand, float]]:
    for touches in rounds:
        stroke = next((touch for touch in touches if touch.player == player and touch.hand), None)
        if stroke and stroke.hand:
            yield stroke.hand, OTHER_HAND_SHARE + (1 - 2 * OTHER_HAND_SHARE) * stroke.hand_sure


def _chance_of(hand: Hand, sightings: Iterable[tuple[Hand, float]]) -> float:
    belief = 0.5
    for seen, sure in sightings:
        chance = sure if seen == hand else 1 - sure
        belief = belief * chance / (belief * chance + (1 - belief) * (1 - chance))
    return belief


def _take_or_fault(player: Side, situation: Situation) -> Touch | Push | None:
    contacts = [take(situation).contact, *(fault.touch for fault in faults(situation))]
    own = [contact for contact in contacts if contact and contact.player == player]
    return min(own, key=lambda contact: contact.time_s, default=None)
