"""The routes of a player's page. Her own link opens them for her name alone."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Response

from karuta.club.roster import roster_or_none
from karuta.errors import KarutaError
from karuta.stats.markup import as_html
from karuta.stats.player.career import Career, career_of
from karuta.stats.player.comments import comment
from karuta.stats.player.page import OwnPage, usual_section
from karuta.stats.player.picture import picture
from karuta.stats.player.usual import PlaceName, Usual, move
from karuta.stats.tables import Tables
from karuta.store.formats.header import LONGEST_NAME, name_key
from karuta.web.app import Speaks, page
from karuta.web.downloads import download
from karuta.web.library import Library
from karuta.web.links import Closed, Holder, Link, open_to
from karuta.web.statistics import RECORD_POLICY

Name = Annotated[str, Query(max_length=LONGEST_NAME)]


def check_whose(library: Library, name: str, link: Link | None) -> None:
    key = roster_or_none(library.root).key
    if link and key(link.subject) != key(name):
        raise Closed
    if not name_key(name):
        raise KarutaError("Choose a player first.")


def own_routes(library: Library) -> APIRouter:
    router, hers = APIRouter(), [open_to("player")]

    def career(name: str, link: Link | None) -> Career:
        check_whose(library, name, link)
        return career_of(library.root, name, library.summaries())

    def layout(usual: Usual, tables: Tables) -> dict[str, Any]:
        return {
            "html": as_html(usual_section(usual, tables)).decode(),
            "places": {f"{side}-{row}": cards for (row, side), cards in usual.places.items()},
            "edited": sorted(usual.edited),
        }

    @router.get("/players", dependencies=hers)
    def player_page() -> Response:
        return page("player/player")

    @router.get("/api/player", dependencies=hers)
    def read(name: Name, link: Holder, language: Speaks, match: str | None = None) -> dict[str, Any]:
        own = OwnPage.of(library.root, found := career(name, link), match, language)
        return {
            "name": found.name,
            "html": as_html(own.part()).decode(),
            "match": own.chosen and own.chosen.key,
            "matches": [
                {"key": each.key, "id": each.address, "title": f"{each.title(own.tables)} · {each.result(own.tables)}"}
                for each in found.outings
            ],
            "layout": layout(own.usual, own.tables),
        }

    @router.get("/api/player/export/{form}", dependencies=hers)
    def export(
        form: Literal["page", "picture", "layout"], name: Name, link: Holder, language: Speaks, match: str | None = None
    ) -> Response:
        own = OwnPage.of(library.root, found := career(name, link), match, language)
        if form == "layout":
            return Response(own.layout(), headers={"Content-Security-Policy": RECORD_POLICY}, media_type="text/html")
        if form == "page":
            return download(own.file(), found.name, ".html", "text/html")
        if not own.chosen:
            raise KarutaError("No match has been recorded under this name yet.")
        stem = f"{own.chosen.sheet.date:%Y-%m-%d} {found.name}"
        return download(picture(found, own.chosen, language), stem, ".png", "image/png")

    @router.post("/api/player/layout", dependencies=hers)
    def place_card(
        name: Name,
        link: Holder,
        language: Speaks,
        poem: Annotated[int, Body(ge=1, le=100)],
        place: Annotated[PlaceName | None, Body()] = None,
        rank: Annotated[int | None, Body(ge=0, le=100)] = None,
    ) -> dict[str, Any]:
        found = career(name, link)
        return layout(move(library.root, name, found.learned(), poem, place, rank), Tables(found.report, language))

    @router.post("/api/player/comment")
    def write_comment(
        name: Name, match: Annotated[str, Body()], round: Annotated[int, Body()], text: Annotated[str, Body()]
    ) -> None:
        outing = (found := career(name, None)).outing(match)
        if not outing or not (play := next((each for each in outing.plays if each.round == round), None)):
            raise KarutaError("There is no round {number} in this match. Reload the page.", number=round)
        comment(library.root, found.name, outing.sheet, play, text)

    return router
