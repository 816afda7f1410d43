"""The routes that enter, change and delete a result, and join a stored match to it."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from karuta.club import bouts
from karuta.club.bouts import MOST_CARDS, MOST_FAULTS, MOST_MATS, MOST_ROUNDS, Bout, add_bouts, find_bout
from karuta.club.importing.past import import_results
from karuta.club.results import Stored, join_stored, joinable, results, results_of, same_pair
from karuta.club.roster import open_roster
from karuta.club.tables import changing
from karuta.errors import KarutaError
from karuta.web.app import Speaks
from karuta.web.club.shown import Sent, answer, shown, shown_import, shown_stored
from karuta.web.library import Library
from karuta.web.links import Closed, Holder, open_to
from referee.events import Side
from referee.messages import Message

MOST_OFFERED = 30
Faults = Annotated[int, Field(ge=0, le=MOST_FAULTS)] | None


class Typed(BaseModel):
    """With no winner, and not unfinished, it takes a result back."""

    names: tuple[str, str]  # as the page showed them, so that a result does not land on a pair that has been changed
    winner: Side | None = None
    margin: Annotated[int, Field(ge=1, le=MOST_CARDS)] | None = None
    faults: tuple[Faults, Faults] = (None, None)
    unfinished: bool = False

    def on(self, bout: Bout) -> Bout:
        margin, unfinished = self.margin if self.winner else None, self.unfinished and not self.winner
        return replace(bout, winner=self.winner, margin=margin, faults=self.faults, unfinished=unfinished, upheld=False)


class Entered(Typed):
    day: date
    key: Annotated[str, Field(pattern="^[0-9a-z]{1,32}$")] | None = None  # the caller's own: sent twice, it is one


class Placed(BaseModel):
    names: tuple[str, str]
    day: date
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    mat: Annotated[int, Field(ge=1, le=MOST_MATS)] | None = None


class Named(BaseModel):
    """One match of a recording."""

    address: str
    deal: int = 1
    swapped: bool = False


def bout_routes(library: Library) -> APIRouter:
    router, root = APIRouter(), library.root

    def saved(bout: Bout) -> Response:
        return answer(shown(results_of(root, add_bouts(root, [bout]))[0]))

    def stored(named: Named) -> Stored:
        for summary in library.summaries():
            for contest in summary.contests if summary.address == named.address else ():
                if contest.deal == named.deal:
                    return Stored(summary, contest, named.swapped)
        raise KarutaError("There is no such match. It may have been moved: look for it in the library.")

    @router.post("/api/bouts")
    def enter(typed: Entered) -> Response:
        id_ = bouts.bout_id(typed.day, typed.key) if typed.key else ""
        return saved(typed.on(Bout(typed.day, *typed.names, id=id_)))

    @router.post("/api/bouts/{bout_id}/result", dependencies=[open_to("mat")])
    def result(bout_id: str, typed: Typed, link: Holder) -> Response:
        with changing(root):
            bout, key = find_bout(root, bout_id), open_roster(root).key
            if link and not (link.is_for("mat", str(bout.mat)) and bout.day == date.today()):
                raise Closed
            if list(map(key, typed.names)) != list(map(key, bout.names)):
                raise KarutaError("That pair has been changed, so the result was not recorded. Reload the page.")
            return saved(typed.on(bout))

    @router.post("/api/bouts/{bout_id}/change")
    def change(bout_id: str, placed: Placed) -> Response:
        with changing(root):
            a, b = placed.names
            return saved(
                replace(find_bout(root, bout_id), a=a, b=b, day=placed.day, round=placed.round, mat=placed.mat)
            )

    @router.post("/api/bouts/{bout_id}/uphold")
    def uphold(bout_id: str) -> Response:
        with changing(root):
            return saved(replace(find_bout(root, bout_id), upheld=True))

    @router.post("/api/bouts/{bout_id}/delete")
    def delete(bout_id: str) -> None:
        bouts.remove_bouts(root, [bout_id])

    @router.get("/api/bouts/{bout_id}/joinable")
    def joinable_(bout_id: str) -> Response:
        bout, roster = find_bout(root, bout_id), open_roster(root)
        found = joinable(bout, results(root, library.summaries()), roster)[:MOST_OFFERED]
        return answer([shown_stored(each) | {"same_pair": same_pair(each, bout, roster)} for each in found])

    @router.post("/api/bouts/{bout_id}/join")
    def join(bout_id: str, named: Named) -> None:
        join_stored(root, bout_id, stored(named))

    @router.post("/api/bouts/{bout_id}/part")
    def part(bout_id: str, named: Named) -> None:
        bouts.keep_apart(root, bout_id, stored(named).ref)

    @router.post("/api/import/results")
    def import_(
        language: Speaks, data: Sent, name: Annotated[str, Query(max_length=300)] = "", apply: bool = True
    ) -> Response:
        return shown_import(import_results(root, data, name or Message("The pasted text"), apply=apply), language)

    return router
