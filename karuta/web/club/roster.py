"""The roster's page and routes."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response

from karuta.club.importing.members import import_roster
from karuta.club.results import results
from karuta.club.roster import LONGEST_DETAIL, Member, open_roster, put_member, remove_member, unmerge
from karuta.club.spellings import merge_spelling, strangers
from karuta.club.tables import tidy
from karuta.club.values import name_in
from karuta.web.app import Speaks, page
from karuta.web.club.shown import Sent, answer, shown_import, shown_member, told
from karuta.web.library import Library
from referee.events import Hand
from referee.messages import Message

Name = Annotated[str, Body(max_length=1000, embed=True)]
Detail = Annotated[str, Body(max_length=LONGEST_DETAIL)]


def roster_routes(library: Library) -> APIRouter:
    router, root = APIRouter(), library.root

    @router.get("/roster")
    def roster_page() -> Response:
        return page("club/roster")

    @router.get("/api/roster")
    def read(language: Speaks) -> Response:
        roster = open_roster(root)
        members = [shown_member(each) | {"spellings": roster.spellings_of(each.name)[1:]} for each in roster.members]
        return answer({"members": members, "problems": told(roster.problems, language)})

    @router.get("/api/roster/others")
    def others() -> Response:
        found = library.summaries()
        return answer([vars(each) for each in strangers(open_roster(root), results(root, found), found)])

    @router.post("/api/roster/put")
    def put(
        name: Name,
        reading: Detail = "",
        grade: Annotated[Literal["", "A", "B", "C", "D", "E"], Body()] = "",
        year: Detail = "",
        hand: Annotated[Hand | None, Body()] = None,
        retired: Annotated[bool, Body()] = False,
        was: Annotated[str | None, Body()] = None,
    ) -> None:
        put_member(root, Member(name_in(name), tidy(reading), grade, tidy(year), hand, retired), was)

    @router.post("/api/roster/remove")
    def remove(name: Name) -> None:
        remove_member(root, name)

    @router.post("/api/roster/merge")
    def merge_(name: Name, into: Name) -> None:
        merge_spelling(root, name_in(name), name_in(into))

    @router.post("/api/roster/unmerge")
    def unmerge_(name: Name) -> None:
        unmerge(root, name)

    @router.post("/api/import/roster")
    def import_(
        language: Speaks, data: Sent, name: Annotated[str, Query(max_length=300)] = "", apply: bool = True
    ) -> Response:
        return shown_import(import_roster(root, data, name or Message("The pasted text"), apply=apply), language)

    return router
