"""Who plays whom in a round: the matching of least cost, where a repeat that day costs more than all else."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from karuta.club.values import GRADES

Pair = frozenset[str]

# In the same units: meeting again this month is as bad as being a class and a half apart, and the second time worse.
CLASS_APART, MET_LATELY = 400, 900
OUT_LATELY = 2000  # so reading goes round, even if the classes then fit less well
SHUFFLE = 20  # less than anything that matters, to break ties
MET_TODAY, OUT_TODAY = 10**10, 10**8
SMALL = 12  # in a larger group, no round leaves a later one without fresh opponents
ROUNDS_AHEAD = 5


@dataclass(frozen=True)
class History:
    today: Counter[Pair] = field(default_factory=Counter)
    lately: Counter[Pair] = field(default_factory=Counter)
    out_today: Counter[str] = field(default_factory=Counter)  # rounds spent reading or waiting
    out_lately: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Pairing:
    pairs: list[tuple[str, str]]  # the strongest first
    out: list[str]


def pair_up(grades: Mapping[str, str], mats: int, history: History, seed: str) -> Pairing:
    """`grades` has everyone who is to be paired, with their class. One with none is taken for a beginner."""
    level = {name: GRADES.index(grade or GRADES[-1]) for name, grade in grades.items()}
    best = _cheapest(level, mats, history, seed)
    if len(level) > SMALL:
        return best
    # Six players can be left, after three rounds, as two threes who have each met all the others.
    ways = [best, *(_cheapest(level, mats, _after(history, Pairing([pair], [])), seed) for pair in best.pairs)]
    return max(ways, key=lambda way: (-_repeats(way, history), _lasts(way, level, mats, history, seed)))


def _repeats(way: Pairing, history: History) -> int:
    return sum(history.today[frozenset(pair)] for pair in way.pairs)


def _after(history: History, way: Pairing) -> History:
    met = Counter(map(frozenset, way.pairs))
    return replace(history, today=history.today + met, out_today=history.out_today + Counter(way.out))


def _lasts(way: Pairing, level: Mapping[str, int], mats: int, history: History, seed: str) -> int:
    """How many more rounds can follow it without a repeat."""
    for ahead in range(ROUNDS_AHEAD):
        history = _after(history, way)
        if _repeats(way := _cheapest(level, mats, history, seed), history):
            return ahead
    return ROUNDS_AHEAD


def _cheapest(level: Mapping[str, int], mats: int, history: History, seed: str) -> Pairing:
    import networkx

    names, shuffle = sorted(level), random.Random(seed)
    costs: dict[tuple[str, str | int], int] = {}
    for a, b in combinations(names, 2):
        pair = frozenset((a, b))
        costs[a, b] = CLASS_APART * (level[a] - level[b]) ** 2 + MET_LATELY * history.lately[pair] ** 2
        costs[a, b] += MET_TODAY * history.today[pair] + shuffle.randrange(SHUFFLE)
    # Each who must sit out is matched with a place on the bench.
    for name in names:
        cost = OUT_TODAY * history.out_today[name] + OUT_LATELY * history.out_lately[name] + shuffle.randrange(SHUFFLE)
        costs |= {(name, place): cost for place in range(len(names) - 2 * min(mats, len(names) // 2))}
    graph: networkx.Graph[str | int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    pairs = [
        _ranked((a, b), level)
        for a, b in networkx.min_weight_matching(graph)
        if isinstance(a, str) and isinstance(b, str)
    ]
    pairs.sort(key=lambda pair: (level[pair[0]] + level[pair[1]], pair))
    return Pairing(pairs, sorted(set(names).difference(*pairs)))


def _ranked(pair: Sequence[str], level: Mapping[str, int]) -> tuple[str, str]:
    a, b = sorted(pair, key=lambda name: (level[name], name))
    return a, b
