"""The routes of the statistics: of one match, of one player, or of the whole library."""

import base64
import hashlib
from typing import Any, Literal

from fastapi import APIRouter, Response

from karuta.club.roster import roster_or_none
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.stats.export import as_csv, as_json
from karuta.stats.library import library_sheets
from karuta.stats.markup import as_html
from karuta.stats.plays import Play
from karuta.stats.record import STYLE, printable, statistics
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet
from karuta.stats.tables import round_terms
from karuta.web.app import Speaks, page
from karuta.web.downloads import download
from karuta.web.library import Library
from karuta.web.links import open_to
from referee.messages import LINES, Message, join

_STYLE_HASH = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
RECORD_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def statistics_routes(library: Library) -> APIRouter:
    router = APIRouter()

    @router.get("/statistics")
    def statistics_page() -> Response:
        return page("statistics")

    @router.get("/record.css", dependencies=[open_to("player")])
    def style() -> Response:
        return Response(STYLE, media_type="text/css")

    @router.get("/api/matches/{match_id}/terms")
    def terms(match_id: str, language: Speaks) -> dict[str, Any]:
        sheet, rounds = open_sheet(library.folder(match_id)), dict[int, list[Play]]()
        for play in sheet.plays:
            rounds.setdefault(play.round, []).append(play)
        return {
            "rounds": {number: round_terms(plays, language)._asdict() for number, plays in rounds.items()},
            "results": {
                number: translate(deal.result(deal.winners[0]), language)
                for number, deal in sheet.deals.items()
                if deal.margin
            },
        }

    @router.get("/api/statistics/{form}")
    def figures(
        language: Speaks,
        form: Literal["part", "record", "csv", "json"],
        match: str | None = None,
        player: str | None = None,
    ) -> Response:
        if match:  # its own page says what is in conflict
            sheets, remarks = (
                [open_sheet(library.folder(match), player, roster_or_none(library.root).name_of)],
                list[str](),
            )
        else:
            sheets, remarks = library_sheets(library.root, library.summaries(), player)
        others = library.players() if player and not sheets else []
        if not sheets and not others:
            raise KarutaError(join(remarks, LINES) or Message("The library holds no match yet. Add a video first."))
        report = make_report(sheets, player, others)
        stem = player or (sheets[0].name if match else "karuta")
        if form == "csv":
            return download(as_csv(report), stem, ".csv", "text/csv")
        if form == "json":
            return download(as_json(report), stem, ".json", "application/json")
        if form == "record":
            headers = {"Content-Security-Policy": RECORD_POLICY}
            return Response(printable(report, language), headers=headers, media_type="text/html")
        return Response(as_html(statistics(report, language, remarks)), media_type="text/html")

    return router
