"""The practice day's page and routes."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Path, Response

from karuta.club.bouts import MOST_MATS, MOST_ROUNDS, open_book
from karuta.club.days import MOST_PRESENT, attend, drop_round, open_day, pair_round, set_mats, swap, waiting
from karuta.club.results import results
from karuta.club.roster import open_roster
from karuta.club.values import date_in
from karuta.web.app import Speaks, page
from karuta.web.club.roster import Name
from karuta.web.club.shown import answer, shown, shown_member, told
from karuta.web.library import Library


def _day(day: str) -> date:
    return date.today() if day == "today" else date_in(day, {"ymd"}, date.today())


Day = Annotated[date, Depends(_day)]
Number = Annotated[int, Path(ge=1, le=MOST_ROUNDS)]


def day_routes(library: Library) -> APIRouter:
    router, root = APIRouter(), library.root

    @router.get("/day")
    def day_page() -> Response:
        return page("club/day")

    @router.get("/api/days/{day}")
    def read(language: Speaks, on: Day) -> Response:
        record, roster, every = open_day(root, on), open_roster(root), results(root, library.summaries())
        listed = [each for each in every if each.day == on or any(bout.day == on for bout in each.may_be)]
        bouts = [each.bout for each in listed if each.bout and not each.bout.team]
        rounds = []
        for number in sorted({*record.rounds, *(bout.round for bout in bouts if bout.round)}):
            free = waiting(record, (bout for bout in bouts if bout.round == number), roster)
            reader = roster.name_of(record.rounds[number].reader or "") if number in record.rounds else None
            playing = {name for bout in bouts if bout.round == number for name in map(roster.name_of, bout.names)}
            reader = reader if reader and reader not in playing else None
            rounds.append({"number": number, "reader": reader, "waiting": [name for name in free if name != reader]})
        return answer(
            {
                "day": str(on),
                "today": str(date.today()),
                "members": [shown_member(member) for member in roster.members if not member.retired],
                "present": waiting(record, (), roster),
                "mats": record.mats,
                "rounds": rounds,
                "results": list(map(shown, listed)),
                "problems": told([*roster.problems, *open_book(root).problems][:MOST_PRESENT], language),
            }
        )

    @router.post("/api/days/{day}/attend")
    def attend_(on: Day, names: Annotated[list[str], Body()], present: Annotated[bool, Body()] = True) -> None:
        attend(root, on, names, present)

    @router.post("/api/days/{day}/mats")
    def mats_(on: Day, mats: Annotated[int | None, Body(ge=1, le=MOST_MATS, embed=True)] = None) -> None:
        set_mats(root, on, mats)

    @router.post("/api/days/{day}/rounds/{number}/pair")
    def pair(on: Day, number: Number, again: Annotated[bool, Body(embed=True)] = False) -> None:
        pair_round(root, on, number, again=again)

    @router.post("/api/days/{day}/rounds/{number}/swap")
    def swap_(on: Day, number: Number, one: Name, other: Name) -> None:
        swap(root, on, number, one, other)

    @router.post("/api/days/{day}/rounds/{number}/drop")
    def drop(on: Day, number: Number) -> None:
        drop_round(root, on, number)

    return router
