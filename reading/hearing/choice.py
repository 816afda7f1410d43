"""Which poem was read: the one choice among the candidates that the sound offers."""

from collections.abc import Collection
from dataclasses import dataclass
from math import exp

from referee.deck import poems
from referee.events import Layout, Reading

# Scores overstate their case, since a model that mishears one syllable tends to mishear the next.
TRUST = 0.6
NONE_OF_THESE = 5.0  # the score that some wrong verse reaches by chance
READ_AGAIN = -5.0  # log odds: readers very seldom repeat a poem
CARD_GONE = 2.0  # log odds, and no more: players also carry off a look-alike that they took by mistake
DISPUTED = 0.7  # the most that a choice is worth when one witness speaks against it
RUNNERS_UP = 3


@dataclass(frozen=True)
class Candidate:
    poem: int
    upper: float  # how well its upper verse fits what was heard, in log odds
    lower: float = 0.0  # the same for the lower verse that followed, if one did


@dataclass(frozen=True)
class Heard:
    """One reading, from the sound alone."""

    time_s: float
    plus_minus_s: float
    candidates: tuple[Candidate, ...]  # the likeliest first
    syllable_s: float | None = None
    broke_off_after: int | None = None
    doubtful: bool = False  # it may be no reading, or not have begun here
    withdrawn: frozenset[int] = frozenset()  # poems that broke off earlier, and so may come again

    @property
    def poem(self) -> int:
        return self.candidates[0].poem

    def reading(self, read: Collection[int], before: Layout | None = None, after: Layout | None = None) -> Reading:
        return choose(self, read, before, after)


def choose(heard: Heard, read: Collection[int], before: Layout | None = None, after: Layout | None = None) -> Reading:
    """`read` holds the poems of this deal so far; the layouts are those at this reading and at the next.

    The mat can confirm the sound, or question it. It never settles a doubt in favour of the card that was taken:
    that would turn a fault on a look-alike into a take.
    """
    repeats = set(read) - heard.withdrawn
    odds = {c.poem: TRUST * (c.upper + c.lower) + READ_AGAIN * (c.poem in repeats) for c in heard.candidates}
    lay = {card.poem for card in before.cards} if before and after else set()
    gone = lay - {card.poem for card in after.cards} if after else set()
    ranked = sorted(odds, key=lambda poem: -odds[poem] - CARD_GONE * (poem in gone))
    poem, rivals = ranked[0], ranked[1:]

    # A card that has gone vouches for a poem against the unnamed rest, but not against a named rival.
    against = [odds[rival] + CARD_GONE * (rival in gone) for rival in rivals]
    against.append(TRUST * NONE_OF_THESE - CARD_GONE * (poem in gone))
    sure = 1 / (1 + sum(exp(min(rival - odds[poem], 50)) for rival in against))

    taken_instead = [] if poem in gone else [other for other in sorted(gone) if poem in lay or _alike(poem, other)]
    if heard.doubtful or poem in repeats or taken_instead or _verses_disagree(heard):
        sure = min(sure, DISPUTED)
    runners_up = tuple(dict.fromkeys([*taken_instead[:1], *rivals]))[:RUNNERS_UP] if sure < 0.99 else ()
    return Reading(
        heard.time_s, poem, heard.plus_minus_s, round(sure, 3), runners_up, heard.syllable_s, heard.broke_off_after
    )


def _alike(poem: int, other: int) -> bool:
    return poems()[poem].spoken[:2] == poems()[other].spoken[:2]


def _verses_disagree(heard: Heard) -> bool:
    """Each verse plainly names a poem, and not the same one."""
    by_upper = max(heard.candidates, key=lambda candidate: candidate.upper)
    by_lower = max(heard.candidates, key=lambda candidate: candidate.lower)
    return (
        min(by_upper.upper, by_lower.lower) > 2 * NONE_OF_THESE
        and min(by_upper.upper - by_lower.upper, by_lower.lower - by_upper.lower) > NONE_OF_THESE
    )
