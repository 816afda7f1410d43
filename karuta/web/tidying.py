"""The routes that rename and delete matches, and dismiss jobs. The shared link does not reach them."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response

from karuta.store import files
from karuta.web.adding import Adding
from karuta.web.app import ONLY_HERE
from karuta.web.film import Projector
from karuta.web.library import Library


def tidying_routes(library: Library, adding: Adding, projector: Projector, match: str) -> APIRouter:
    router, found = APIRouter(dependencies=[ONLY_HERE]), Depends(library.folder)

    @router.post(match + "/name")
    def rename(match_id: str, name: Annotated[str, Body(max_length=1000, embed=True)], folder: Path = found) -> None:
        with adding.idle(folder):
            projector.unload()
            adding.moved(match_id, library.rename(folder, name))

    @router.get(match + "/holdings")
    def holdings(folder: Path = found) -> Response:
        return Response(files.as_line(library.holdings(folder)), media_type="application/json")

    @router.post(match + "/delete")
    def delete(match_id: str, folder: Path = found) -> None:
        with adding.idle(folder):
            projector.unload()
            library.delete(folder)
            adding.moved(match_id, None)

    @router.post(match + "/delete-video")
    def delete_video(folder: Path = found) -> None:
        with adding.idle(folder):
            projector.unload()
            library.free(folder)

    @router.get("/api/jobs/{job_id}/holdings")
    def job_holdings(job_id: str) -> Response:
        return holdings(adding.folder(job_id))

    @router.post("/api/jobs/{job_id}/dismiss")
    def dismiss(job_id: str) -> None:
        adding.dismiss(job_id)

    return router
