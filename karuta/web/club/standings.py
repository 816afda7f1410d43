"""The standings' page and routes."""

from collections import Counter
from datetime import date

from fastapi import APIRouter, Response

from karuta.club.bouts import open_book
from karuta.club.results import Result, results
from karuta.club.roster import open_roster
from karuta.club.standings import Standing, standings, within
from karuta.club.workbook import as_workbook
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.web.app import Speaks, page
from karuta.web.club.shown import answer, shown, told
from karuta.web.downloads import download
from karuta.web.library import Library

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FIGURES = ("rank", "name", "grade", "wins", "losses", "mean_margin", "rating", "rating_change", "against")
MOST_TOLD = 50


def standings_routes(library: Library) -> APIRouter:
    router, root = APIRouter(), library.root

    def of_period(since: date | None, until: date | None) -> tuple[list[Standing], list[Result]]:
        if since and until and since > until:
            raise KarutaError("The period ends before it begins. Swap the dates.")
        every = results(root, library.summaries())
        return standings(every, open_roster(root), since, until), within(every, since, until)

    @router.get("/standings")
    def standings_page() -> Response:
        return page("club/standings")

    @router.get("/api/standings")
    def read(language: Speaks, since: date | None = None, until: date | None = None) -> Response:
        rows, listed = of_period(since, until)
        days = Counter({each.day: 0 for each in listed})
        days.update(each.day for each in listed if each.counts)
        return answer(
            {
                "standings": [{name: getattr(row, name) for name in FIGURES} for row in rows],
                "days": [{"day": str(day), "matches": count} for day, count in reversed(days.items())],
                "to_settle": list(map(shown, [r for r in listed[::-1] if r.may_be or r.disagrees][:MOST_TOLD])),
                "problems": told([*open_roster(root).problems, *open_book(root).problems][:MOST_TOLD], language),
            }
        )

    @router.get("/api/standings/xlsx")
    def workbook(language: Speaks, since: date | None = None, until: date | None = None) -> Response:
        stem = " ".join(str(part) for part in (translate("Standings", language), since, until) if part)
        return download(as_workbook(*of_period(since, until), language), stem, ".xlsx", XLSX)

    return router
