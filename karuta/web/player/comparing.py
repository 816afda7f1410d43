"""The routes of two takes side by side. A player's link opens the films of her own matches alone."""

import time
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response

from karuta.club.roster import roster_or_none
from karuta.stats.library import contests, kept_sheet
from karuta.stats.player.takes import decided_s, described, takes_in, title_of
from karuta.store.folder import open_match
from karuta.store.formats.header import LONGEST_NAME
from karuta.web.app import Speaks, page
from karuta.web.film import Projector, viewing_routes
from karuta.web.library import Library
from karuta.web.links import Closed, Holder, open_to
from karuta.web.player.own import check_whose
from karuta.web.scenes import round_of, scene

MATCH = "/api/player/matches/{match_id}"
ALLOWED_S = 30  # frames are asked for too often to go through the library for each


def comparing_routes(library: Library, projector: Projector) -> APIRouter:
    router, hers = APIRouter(), [open_to("player")]
    allowed: dict[str, tuple[float, set[Path | None]]] = {}

    def folder_of(match_id: str, link: Holder) -> Path:
        folder = library.folder(match_id)
        if link:
            until_s, folders = allowed.get(link.subject, (0, set()))
            if until_s < time.monotonic() or folder not in folders:
                folders = {sheet.folder for sheet in contests(library.root, library.summaries(), link.subject)}
                allowed[link.subject] = time.monotonic() + ALLOWED_S, folders
            if folder not in folders:
                raise Closed
        return folder

    found = Depends(folder_of)

    @router.get("/compare", dependencies=hers)
    def compare_page() -> Response:
        return page("player/compare")

    @router.get("/api/player/takes", dependencies=hers)
    def takes(name: Annotated[str, Query(max_length=LONGEST_NAME)], link: Holder, language: Speaks) -> Any:
        check_whose(library, name, link)
        every, name_of = library.summaries(), roster_or_none(library.root).name_of
        sheets = (sheet.told(None, name_of) for sheet in contests(library.root, every, name) if sheet.filmed)
        return takes_in(sheets, {each.folder: each.address for each in every}, language)

    @router.get(MATCH + "/takes", dependencies=hers)
    def takes_of_match(match_id: str, language: Speaks, folder: Path = found) -> Any:
        return takes_in(
            [kept_sheet(folder).told(None, roster_or_none(library.root).name_of)], {folder: match_id}, language
        )

    @router.get(MATCH + "/rounds/{number}", dependencies=hers)
    def take(number: int, language: Speaks, folder: Path = found) -> dict[str, Any]:
        played = round_of(match := open_match(folder), number)
        sheet = kept_sheet(folder).told(None, roster_or_none(library.root).name_of)
        rows = sorted((play for play in sheet.plays if play.round == number), key=lambda p: (not p.took, not p.faults))
        seen = scene(folder, match, number)
        return (described(rows[0], language) if rows else {"round": number}) | {
            "title": title_of(sheet),
            "onset_s": played["onset_s"],
            "decided_s": decided_s(played),
            "contact_s": played["contact_s"] or next((each["time_s"] for each in seen["contacts"]), None),
            "read_px": seen["read_px"] or next((each["corners_px"] for each in seen["contacts"]), None),
        }

    router.include_router(viewing_routes(folder_of, MATCH, projector, hers))
    return router
