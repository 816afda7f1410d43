"""Shuffled piles: the cards to flip in 札流し, and the poems for the reader."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from random import Random

from referee.deck import poems
from referee.kimariji import sounds

WEAK_TIMES = 3


def shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def shared_sounds(poem: int, other: int) -> int:
    return shared_start(sounds(poem), sounds(other))


def shuffled(cards: Sequence[int], rng: Random) -> list[int]:
    """With no card twice running, unless it is over half of the pile."""
    left, pile = Counter(cards), list[int]()
    while left:
        others = [card for card in left.elements() if [card] != pile[-1:]] or list(left)
        commonest = max(others, key=left.__getitem__)
        pile.append(commonest if 2 * left[commonest] > left.total() else rng.choice(others))
        left -= Counter(pile[-1:])
    return pile


def to_flip(count: int, weak: Sequence[int], rng: Random) -> list[int]:
    """`count` different cards, among which the weak ones come round again. With 0, only those."""
    others = [poem for poem in poems() if poem not in weak]
    return shuffled([*weak] * WEAK_TIMES + rng.sample(others, max(count - len(weak), 0)), rng)


def to_read(chosen: Collection[int], times: int, dead: int, rng: Random) -> list[int]:
    """The chosen cards among some dead ones. Those that sound most like them come first, to keep players listening."""
    others = [poem for poem in poems() if poem not in chosen]
    rng.shuffle(others)
    others.sort(key=lambda other: -max(shared_sounds(other, poem) for poem in chosen))
    return shuffled([*chosen] * times + others[:dead], rng)
