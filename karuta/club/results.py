"""Every match of competitive karuta once, whether it was typed, tapped or filmed, or all three."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from pathlib import Path

from karuta.club.bouts import Bout, Ref, find_bout, join, open_bouts
from karuta.club.roster import Roster, open_roster
from karuta.store.folder import rename
from karuta.store.formats.header import seated
from karuta.store.index import Contest, Summary, originals, summaries, summaries_of
from referee.events import SIDES, Side

LATE_DAYS = 14  # a video that came through a chat app bears the day on which it was saved

Pair = frozenset[str]


@dataclass(frozen=True)
class Stored:
    """A match in a folder of the library."""

    summary: Summary
    contest: Contest
    swapped: bool = False  # the result's first name sat at B

    @property
    def ref(self) -> Ref:
        return Ref(self.summary.edition.id, self.contest.deal)

    @property
    def folder(self) -> Path:
        return self.summary.folder

    @property
    def deal(self) -> int:
        return self.contest.deal

    @property
    def day(self) -> date:
        return self.summary.date.date()

    @property
    def winner(self) -> Side | None:
        """By the result's names."""
        return None if not self.contest.winner else SIDES[(self.contest.winner == "B") != self.swapped]


@dataclass
class Result:
    """What a person typed outranks what was judged."""

    day: date
    names: tuple[str, str]  # as the roster has them. One that a stored match lacks is empty
    bout: Bout | None = None
    stored: list[Stored] = field(default_factory=list)  # the first is the one that counts
    may_be: list[Bout] = field(default_factory=list)  # those among which a person must say which this one is

    @property
    def winner(self) -> Side | None:
        if self.bout and self.bout.typed:
            return self.bout.winner
        return self.stored[0].winner if self.stored else None

    @property
    def margin(self) -> int | None:
        agreeing = (each.contest.margin for each in self.stored if each.winner == self.winner)
        return (self.bout and self.bout.margin) or next(agreeing, None)

    @property
    def faults(self) -> tuple[int | None, int | None]:
        typed = self.bout.faults if self.bout else (None, None)
        if typed != (None, None) or not self.stored:
            return typed
        a, b = self.stored[0].contest.faults
        return (b, a) if self.stored[0].swapped else (a, b)

    @property
    def over(self) -> bool:
        return bool(self.winner or (self.bout and self.bout.unfinished))

    @property
    def counts(self) -> bool:
        """As a win and a loss. One that may be a result that was typed waits, so as not to count twice."""
        return bool(self.winner) and not any(bout.winner for bout in self.may_be) and self.names[0] != self.names[1]

    @property
    def disagrees(self) -> bool:
        return any(map(self.disputed_by, self.stored))

    def disputed_by(self, stored: Stored) -> bool:
        return bool(stored.winner) and not _agrees(stored, self) and not (self.bout and self.bout.upheld)

    @property
    def folder(self) -> Path | None:
        return self.stored[0].folder if self.stored else None

    @property
    def deal(self) -> int | None:
        return self.stored[0].deal if self.stored else None

    @property
    def address(self) -> str | None:
        return self.stored[0].summary.address if self.stored else None


def results(root: Path, found: Sequence[Summary] | None = None) -> list[Result]:
    """The oldest first. Pairs that have yet to play are among them. `found` is the library, if the caller has it."""
    roster = open_roster(root)
    loose = _stored(summaries(root) if found is None else found)
    listed = [_of_bout(bout, loose, roster) for bout in open_bouts(root)]
    paired: dict[Pair, list[Result]] = defaultdict(list)
    for result in listed:
        paired[_pair(result.names, roster)].append(result)
    groups: dict[tuple[date, Pair, bool], list[Stored]] = defaultdict(list)
    for each in sorted(loose.values(), key=lambda each: (each.summary.date, each.deal)):
        groups[each.day, _pair(each.contest.names, roster), each.summary.filmed].append(each)
    # Taps first: a video may then join them where no bout was entered.
    for day, pair, filmed in sorted(groups, key=lambda group: group[2]):
        free = [each for each in paired[pair] if each.day == day and _lacks(each, filmed)]
        left = list(_join(groups[day, pair, filmed], free, roster))
        paired[pair] += left if "" not in pair else []
        listed += left
    for result in listed:
        if not result.bout and not result.may_be and len(result.stored) == 1:
            pair = _pair(result.names, roster)
            known = pair - {""}
            near = paired[pair] if known == pair else [each for both in paired if known & both for each in paired[both]]
            result.may_be = list(_lookalikes(result.stored[0], near, roster))
    return sorted(listed, key=_when)


def results_of(root: Path, bouts: Sequence[Bout]) -> list[Result]:
    """One for each, with the stored matches that it names itself. It is cheap enough to be asked every second."""
    roster, loose = open_roster(root), _stored(summaries_of(root, (r.match_id for b in bouts for r in b.matches)))
    return [_of_bout(bout, loose, roster) for bout in bouts]


def bouts_on(root: Path, number: int) -> list[Bout]:
    """Today's on that mat, in the order of play."""
    today = date.today()
    return sorted((b for b in open_bouts(root) if b.day == today and b.mat == number), key=lambda b: b.round or 0)


def on_mat(root: Path, number: int) -> Bout | None:
    """The first that is not over, a team match's before any other, or else the last.

    One whose result nobody entered is passed over once a later round has begun there.
    """
    listed = results_of(root, bouts_on(root, number))
    begun = max((each.bout.round or 0 for each in listed if each.bout and (each.over or each.stored)), default=0)
    waiting = [b for each in listed if (b := each.bout) and not each.over and (b.team or (b.round or begun) >= begun)]
    return min(waiting, key=lambda bout: not bout.team, default=listed[-1].bout if listed else None)


def joinable(bout: Bout, listed: Iterable[Result], roster: Roster) -> list[Stored]:
    """The stored matches of no bout that a person may say are this one: the pair's own first, and then the nearest."""

    def distance(stored: Stored) -> tuple[int, int]:
        strangers = _pair(stored.contest.names, roster) - _pair(bout.names, roster)
        return len(strangers) + len(strangers - {""}), abs((stored.day - bout.day).days)

    loose = (stored for each in listed if not each.bout for stored in each.stored)
    return sorted(
        (each for each in loose if each.day >= bout.day - timedelta(1) or not distance(each)[0]), key=distance
    )


def same_pair(stored: Stored, bout: Bout, roster: Roster) -> bool:
    return _pair(stored.contest.names, roster) == _pair(bout.names, roster)


def join_stored(root: Path, bout_id: str, stored: Stored) -> None:
    """A match that has other names, or none, gets the bout's. `stored.swapped` says who sat where."""
    bout, roster = find_bout(root, bout_id), open_roster(root)
    if not same_pair(stored, bout, roster):
        onset_s = stored.contest.onset_s if len(stored.summary.contests) > 1 else None
        for seat, name in zip(SIDES, bout.names[:: -1 if stored.swapped else 1], strict=True):
            rename(stored.folder, seated(seat).id, roster.name_of(name), onset_s)
    join(root, bout_id, *stored.ref)


def _stored(found: Iterable[Summary]) -> dict[Ref, Stored]:
    every = (Stored(summary, contest) for summary in originals(found) for contest in summary.contests)
    return {each.ref: each for each in every}


def _pair(names: Iterable[str], roster: Roster) -> Pair:
    return frozenset(map(roster.key, names))


def _named(names: tuple[str, str], roster: Roster) -> tuple[str, str]:
    return roster.name_of(names[0]), roster.name_of(names[1])


def _of_bout(bout: Bout, loose: dict[Ref, Stored], roster: Roster) -> Result:
    result = Result(bout.day, _named(bout.names, roster), bout)
    for ref in bout.matches:
        if ref in loose:
            _add(result, loose.pop(ref), roster)
    return result


def _facing(stored: Stored, result: Result, roster: Roster) -> Stored:
    (a, b), (first, second) = map(roster.key, stored.contest.names), map(roster.key, result.names)
    return replace(stored, swapped=True) if a == second or b == first else stored


def _add(result: Result, stored: Stored, roster: Roster) -> None:
    result.stored.append(_facing(stored, result, roster))
    result.stored.sort(key=lambda each: (not each.winner, not each.summary.filmed))


def _agrees(stored: Stored, result: Result) -> bool:
    margins = stored.contest.margin, result.margin
    return stored.winner == result.winner and (None in margins or margins[0] == margins[1])


def _lacks(result: Result, filmed: bool) -> bool:
    """A match may be both tapped and filmed, but a second of either is another match."""
    return not any(each.summary.filmed == filmed and each.winner for each in result.stored)


def _join(group: list[Stored], free: list[Result], roster: Roster) -> Iterator[Result]:
    """Joins one pair's stored matches of a day to its bouts where that is plain, and gives the rest."""

    def may_be(stored: Stored, result: Result) -> bool:
        return stored.ref not in result.bout.not_matches if result.bout else same(stored, result)

    def same(stored: Stored, result: Result) -> bool:
        return bool(stored.winner) and _agrees(_facing(stored, result, roster), result)

    ways: list[Callable[[Stored, Result], bool]] = [same, lambda stored, _: bool(stored.winner), lambda *_: True]
    for fits in ways:
        fitting = [
            (stored, result) for stored in group for result in free if may_be(stored, result) and fits(stored, result)
        ]
        for stored, result in fitting:
            if sum(one is stored or other is result for one, other in fitting) == 1:
                _add(result, stored, roster)
                group, free = [s for s in group if s is not stored], [r for r in free if r is not result]
    for stored in group:
        choices = [result.bout for result in free if result.bout and may_be(stored, result)]
        yield Result(stored.day, _named(stored.contest.names, roster), None, [stored], choices)


def _lookalikes(stored: Stored, paired: Iterable[Result], roster: Roster) -> Iterator[Bout]:
    """Bouts that ended just so, where the day or a missing name leaves it in doubt."""
    for result in paired if stored.winner else ():
        near = 0 <= (stored.day - result.day).days <= LATE_DAYS and _lacks(result, stored.summary.filmed)
        if near and result.bout and stored.ref not in result.bout.not_matches:  # noqa: SIM102
            if _agrees(_facing(stored, result, roster), result):
                yield result.bout


def _when(result: Result) -> tuple[date, int]:
    return result.day, (result.bout and result.bout.round) or 1000
