"""Each mat's page, and the pages that tap and judge live: for a mat's bout, or for no mat."""

from typing import Any

from fastapi import APIRouter, Response

from karuta.club.results import bouts_on, on_mat, results_of
from karuta.web.app import page
from karuta.web.club.shown import shown
from karuta.web.links import open_to
from karuta.web.live.routes import Place, camera_routes, live_routes
from karuta.web.mats.board import board_routes, mats_today
from karuta.web.mats.hall import Hall
from karuta.web.mats.standing import standing
from karuta.web.tap import Tapping, scoring_routes, tap_routes

# A page is for one bout, so nothing that it sends can reach the next on that mat.
BOUT = "/mats/{mat}/{bout}"


def hall_routes(hall: Hall) -> APIRouter:
    router, root, scoring = APIRouter(), hall.root, [open_to("mat")]

    def is_live(mat: int, bout: str) -> bool:
        judge = hall.cameras.judges.get(mat)
        return judge is not None and judge.busy and judge.task.bout == bout

    @router.get("/mats")
    def mats_page() -> Response:
        return page("mats/mats")

    @router.get("/api/mats")
    def mats() -> list[dict[str, Any]]:
        return [each | {"live": is_live(each["mat"], each["bout"])} for each in mats_today(root)]

    @router.get("/mats/{mat}", dependencies=scoring)
    def mat_page(mat: int) -> Response:
        return page("mats/mat")

    @router.get("/api/mats/{mat}", dependencies=scoring)
    def one_mat(mat: int) -> dict[str, Any]:
        bouts, now = bouts_on(root, mat), on_mat(root, mat)
        listed = [
            standing(result)
            | {"bout": bout.id, "round": bout.round, "team": bool(bout.team), "result": shown(result)}
            | {"live": is_live(mat, bout.id), "tapped": any(not each.summary.filmed for each in result.stored)}
            for bout, result in zip(bouts, results_of(root, bouts), strict=True)
        ]
        return {"now": now and now.id, "bouts": listed}

    def tapping(mat: int, bout: str) -> Tapping:
        return hall.tapping(hall.bout(mat, bout))

    def place(mat: int, bout: str) -> Place:
        found = hall.bout(mat, bout)
        return Place(lambda: hall.task(found), mat, bout, found.names)

    router.include_router(scoring_routes(tapping, BOUT + "/tap", scoring))
    router.include_router(live_routes(hall.cameras, place, BOUT + "/live", scoring))
    router.include_router(tap_routes(hall.free_tapping, "/tap"))
    router.include_router(live_routes(hall.cameras, lambda: Place(lambda: hall.task(None)), "/live"))
    router.include_router(camera_routes())
    router.include_router(board_routes(root))
    return router
