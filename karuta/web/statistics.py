"""The routes of the statistics: of one match, of one player, or of the whole library."""

import base64
import hashlib
from typing import Literal

from fastapi import APIRouter, Response

from karuta.errors import KarutaError
from karuta.stats.export import as_csv, as_json
from karuta.stats.markup import as_html
from karuta.stats.record import STYLE, printable, statistics
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet, open_sheets
from karuta.web.app import Speaks, page
from karuta.web.downloads import download
from karuta.web.library import Library

_STYLE_HASH = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
RECORD_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def statistics_routes(library: Library) -> APIRouter:
    router = APIRouter()

    @router.get("/statistics")
    def statistics_page() -> Response:
        return page("statistics")

    @router.get("/record.css")
    def style() -> Response:
        return Response(STYLE, media_type="text/css")

    @router.get("/api/statistics/{form}")
    def figures(
        language: Speaks,
        form: Literal["part", "record", "csv", "json"],
        match: str | None = None,
        player: str | None = None,
    ) -> Response:
        if match:  # its own page says what is in conflict
            sheets, remarks = [open_sheet(library.folder(match), player)], list[str]()
        else:
            sheets, remarks = open_sheets(library.folders().values(), player)
        if not sheets:
            raise KarutaError("The library holds no match yet. Add a video first.")
        report = make_report(sheets, player)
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
