"""The routes of `karuta open`."""

from pathlib import Path
from threading import Lock
from typing import Any

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse

from karuta.clips import save_stored_round
from karuta.clips.cases import export_case
from karuta.clips.cutting import TAKES, cut_match
from karuta.clips.mp4 import is_ours
from karuta.clips.saving import CLIPS
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.store import files
from karuta.store.conflicts import conflicts, take_in
from karuta.store.folder import open_match
from karuta.web.adding import Adding, adding_routes
from karuta.web.app import ONLY_HERE, Speaks, page
from karuta.web.club import club_routes
from karuta.web.downloads import download
from karuta.web.drills import drills_routes
from karuta.web.film import Projector, film_routes
from karuta.web.launcher import install_launcher
from karuta.web.library import Library
from karuta.web.marking import marking_routes
from karuta.web.matches import match_response, match_routes
from karuta.web.player import player_routes
from karuta.web.scenes import round_of, scene
from karuta.web.statistics import statistics_routes
from karuta.web.tidying import tidying_routes

MATCH = "/api/matches/{match_id}"


def review_routes(library: Library, adding: Adding) -> APIRouter:
    router, found = APIRouter(), Depends(library.folder)
    cutting = Lock()  # it takes every core

    @router.get("/")
    def library_page() -> Response:
        return page("library")

    @router.get("/matches/{match_id}")
    def match_page() -> Response:
        return page("match")

    @router.get("/api/matches")
    def listing(language: Speaks) -> Response:
        return Response(files.as_line(library.listing(language)), media_type="application/json")

    @router.get("/api/players")
    def players() -> Response:
        return Response(files.as_line(library.players()), media_type="application/json")

    @router.post("/api/launcher", dependencies=[ONLY_HERE])
    def launcher() -> None:
        install_launcher()

    @router.get(MATCH + "/about")
    def about(folder: Path = found) -> dict[str, str]:
        return {"name": folder.name.encode(errors="replace").decode(), "version": open_match(folder)["derived_from"]}

    @router.get(MATCH + "/conflicts")
    def conflicts_(language: Speaks, folder: Path = found) -> Response:
        listed = conflicts(folder, library.copies(folder))
        told = [{"message": translate(each.message, language), "decisions": each.decisions} for each in listed]
        return Response(files.as_line(told), media_type="application/json")

    @router.post(MATCH + "/merge")
    def merge(language: Speaks, folder: Path = found) -> Response:
        take_in(folder, library.copies(folder))
        return match_response(open_match(folder), language, folder)

    @router.get(MATCH + "/rounds/{number}")
    def scene_(number: int, folder: Path = found) -> dict[str, Any]:
        return scene(folder, open_match(folder), number)

    @router.post(MATCH + "/rounds/{number}/case")
    def case(number: int, folder: Path = found) -> Response:
        match = open_match(folder)
        onset_s = round_of(match, number)["onset_s"]
        stem = f"{match['game']}-{match['derived_from'][:6]}-{number}"
        return download(export_case(folder, onset_s), stem, ".zip", "application/zip")

    @router.post(MATCH + "/rounds/{number}/clip")
    def clip(number: int, language: Speaks, folder: Path = found) -> Response:
        round_of(open_match(folder), number)
        path = save_stored_round(folder, number, language=language)
        return download(path.read_bytes(), path.stem, path.suffix, "video/mp4")

    @router.post(MATCH + "/cut")
    def cut(folder: Path = found) -> dict[str, int]:
        with cutting:
            kept, count = cut_match(folder, open_match(folder), folder / CLIPS / TAKES)
        return {"kept": kept, "readings": count}

    @router.get(MATCH + "/cut")
    def takes(folder: Path = found) -> Response:
        if not is_ours(path := folder / CLIPS / TAKES):
            raise KarutaError("This match has not been cut down to its takes yet.")
        return FileResponse(path, filename=TAKES)

    router.include_router(marking_routes(library.folder, MATCH, adding))
    router.include_router(match_routes(library.folder, MATCH))
    projector = Projector()
    router.include_router(film_routes(library.folder, MATCH, projector))
    router.include_router(tidying_routes(library, adding, projector, MATCH))
    router.include_router(statistics_routes(library))
    router.include_router(adding_routes(adding))
    router.include_router(club_routes(library))
    router.include_router(player_routes(library, projector))
    router.include_router(drills_routes(library))
    return router
