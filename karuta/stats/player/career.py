"""One player's matches of competitive karuta, and what she should practise."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from karuta.club.roster import roster_or_none
from karuta.errors import KarutaError
from karuta.stats.library import contests
from karuta.stats.player.usual import Place, Usual, edited, learned
from karuta.stats.plays import Play, look_alikes
from karuta.stats.report import Figures, Report, make_report, weak_cards
from karuta.stats.sheets import Deal, Sheet
from karuta.stats.tables import Tables
from karuta.store.index import Summary, summaries


@dataclass(frozen=True)
class Outing:
    """One match of hers."""

    sheet: Sheet  # of the whole recording
    deal: Deal
    seat: str
    address: str  # of its folder, as the pages call that. Empty if it was only typed

    @property
    def key(self) -> str:
        return f"{self.address}-{self.deal.number}" if self.address else self.sheet.id

    @property
    def plays(self) -> list[Play]:
        return [play for play in self.sheet.plays if (play.seat, play.deal) == (self.seat, self.deal.number)]

    @cached_property
    def figures(self) -> Figures:
        report = make_report([self.sheet.told(self.sheet.asked, deals=[self.deal])])
        return next(each for each in report.players if each["seat"] == self.seat)

    @property
    def leads(self) -> list[int]:
        """How many cards she was ahead by, after each round."""
        counts = (self.sheet.counts[play.round - 1] for play in self.plays)
        return [sum(each.values()) - 2 * each[self.seat] for each in counts]

    def title(self, tables: Tables) -> str:
        opponent = next(each["name"] for each in self.deal.players if each["side"] != self.seat)
        day = f"{self.sheet.date:%Y-%m-%d}"
        return tables.t("{date}, against {name}", date=day, name=opponent) if opponent else f"{day} {self.sheet.name}"

    def result(self, tables: Tables) -> str:
        return tables.t(self.deal.result(self.seat))


@dataclass(frozen=True)
class Career:
    name: str
    report: Report
    outings: list[Outing]  # the latest first

    @property
    def figures(self) -> Figures:
        """There are none until she has played. A match against a namesake is apart from the rest."""
        return max(self.report.players, key=lambda each: each["matches"])

    def outing(self, key: str | None) -> Outing | None:
        """With no key, her latest that has rounds, or else her latest."""
        if not key:
            return next((each for each in self.outings if each.plays), self.outings[0] if self.outings else None)
        if found := next((each for each in self.outings if each.key == key), None):
            return found
        raise KarutaError("That match is not among this player's. Reload the page.")

    def learned(self) -> Usual:
        return learned([[c for c in each.deal.layout if c.seat == each.seat] for each in self.outings[::-1]])


def career_of(root: Path, name: str, found: Sequence[Summary] | None = None) -> Career:
    """`found` is the library, if the caller has it."""
    found = summaries(root) if found is None else found
    name_of = roster_or_none(root).name_of
    addresses: dict[Path | None, str] = {each.folder: each.address for each in found}
    report = make_report(sheet.told(name, name_of) for sheet in contests(root, found, name))
    outings = []
    for sheet in report.sheets:
        seats = {number: each.seated["side"] for each in sheet.reported for number in each.deals}
        outings += [Outing(sheet, sheet.deals[n], seats[n], addresses.get(sheet.folder, "")) for n in sorted(seats)]
    return Career(name_of(name), report, outings[::-1])


@dataclass(frozen=True)
class Fault:
    read: int
    touched: int | None
    times: int
    look_alikes: list[int]  # of the poem that was read


@dataclass(frozen=True)
class Practice:
    slow: list[int] = field(default_factory=list)  # slowest first
    never_taken: list[int] = field(default_factory=list)  # most often lost first
    faults: list[Fault] = field(default_factory=list)  # commonest first
    layout: dict[Place, list[int]] = field(default_factory=dict)


def practice(root: Path, name: str, found: Sequence[Summary] | None = None) -> Practice:
    career = career_of(root, name, found)
    usual = career.learned()
    with suppress(KarutaError):  # her page says what is wrong with the file
        usual = edited(root, name, usual)
    if not career.outings:
        return Practice(layout=usual.places)
    never, slow = ([each["poem"] for each in cards] for cards in weak_cards(career.figures))
    causes = (each for each in career.figures["fault_causes"] if each["read"])
    faults = [Fault(each["read"], each["touched"], each["faults"], look_alikes(each["read"])) for each in causes]
    return Practice(slow, never, faults, usual.places)
