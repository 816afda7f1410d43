"""Cards to lay at each position for sweep practice (払い練)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from random import Random

from referee.deck import poems

MOST_AT_A_PLACE = 3


@dataclass(frozen=True)
class Place:
    territory: str
    row: int  # 0 is 上段, nearest the centre line
    side: str  # as the territory's owner sees it
    poems: list[int]
    usual: int  # how many of them, from the first, she usually lays there


def places(layout: Mapping[tuple[int, str], Sequence[int]], weak: Sequence[int], rng: Random) -> list[Place]:
    """As she sees the mat, row by row from the far left. No card is at two of them.

    Her own side has her usual cards, the weak ones first. The rest are drawn, and her other weak cards lie away.
    """
    far = product(["away"], (2, 1, 0), ("right", "middle", "left"))
    near = product(["home"], (0, 1, 2), ("left", "middle", "right"))
    usual = {at: sorted(cards, key=lambda poem: poem not in weak)[:MOST_AT_A_PLACE] for at, cards in layout.items()}
    free = set(poems()).difference(*usual.values())
    firsts = iter([poem for poem in weak if poem in free])
    drawn = iter(rng.sample(sorted(free - set(weak)), len(free - set(weak))))
    found = []
    for territory, row, side in (*far, *near):
        own = usual.get((row, side), []) if territory == "home" else []
        cards = own or list(islice(firsts, territory == "away" and side != "middle"))
        found.append(Place(territory, row, side, [*cards, *islice(drawn, MOST_AT_A_PLACE - len(cards))], len(own)))
    return found
