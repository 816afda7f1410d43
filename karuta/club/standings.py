"""Wins, losses, margins and ratings, for any period."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean

from karuta.club.results import Result
from karuta.club.roster import Roster

# Elo's, with the usual step for a club: an even match moves each player by 16.
FIRST_RATING, STEP, TENFOLD = 1500.0, 32, 400


@dataclass(frozen=True)
class Outcome:
    opponent: str
    won: bool
    margin: int | None
    faults: int | None


@dataclass
class Standing:
    name: str
    grade: str
    rating: int = round(FIRST_RATING)  # at the period's end, from every match until then
    rating_change: int = 0  # within the period
    rank: int = 0  # by rating
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.outcomes)

    @property
    def losses(self) -> int:
        return len(self.outcomes) - self.wins

    @property
    def mean_margin(self) -> float | None:
        """A loss counts as minus its cards. A match whose margin is not known is left out."""
        return _mean(each.margin if each.won else -each.margin for each in self.outcomes if each.margin)

    def margin_when(self, won: bool) -> float | None:
        return _mean(each.margin for each in self.outcomes if each.margin and each.won == won)

    @property
    def mean_faults(self) -> float | None:
        return _mean(each.faults for each in self.outcomes if each.faults is not None)

    @property
    def against(self) -> dict[str, list[int]]:
        """Wins and losses, by opponent."""
        found: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for each in self.outcomes:
            if each.opponent:
                found[each.opponent][not each.won] += 1
        return dict(found)


def _mean(values: Iterable[int]) -> float | None:
    return round(fmean(listed), 2) if (listed := list(values)) else None


def within(results: Iterable[Result], since: date | None, until: date | None) -> list[Result]:
    return [each for each in results if (since or date.min) <= each.day <= (until or date.max)]


def standings(
    results: Sequence[Result], roster: Roster, since: date | None = None, until: date | None = None
) -> list[Standing]:
    """Of those who finished a match in the period, the highest rating first. The results are the oldest first."""
    ratings, before = defaultdict[str, float](lambda: FIRST_RATING), dict[str, float]()
    spelled = {roster.key(name): name for result in results for name in result.names}
    rows: dict[str, Standing] = {}
    for result in within(results, None, until):
        if not result.counts:
            continue
        names = [spelled[roster.key(name)] for name in result.names]
        first_won, margin = result.winner == "A", result.margin
        if not since or result.day >= since:
            for name, other, won, faults in zip(
                names, names[::-1], (first_won, not first_won), result.faults, strict=True
            ):
                if name and name not in rows:
                    member, before[name] = roster.member(name), ratings[name]
                    rows[name] = Standing(name, member.grade if member else "")
                if name:
                    rows[name].outcomes.append(Outcome(other, won, margin, faults))
        if all(names):
            gain = STEP * (first_won - 1 / (1 + 10 ** ((ratings[names[1]] - ratings[names[0]]) / TENFOLD)))
            ratings[names[0]] += gain
            ratings[names[1]] -= gain
    for name, row in rows.items():
        row.rating = round(ratings[name])
        row.rating_change = row.rating - round(before[name])
    ranked = sorted(rows.values(), key=lambda row: (-row.rating, -row.wins, row.name))
    for at, row in enumerate(ranked):
        row.rank = ranked[at - 1].rank if at and ranked[at - 1].rating == row.rating else at + 1
    return ranked
