"""The routes by which videos are sent, and their judging is followed."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.media.parts import Offered, Timing, in_order, timing_of
from karuta.media.source import MAX_FILES
from karuta.run.batch.plan import VIDEOS
from karuta.store.decks import deck_names
from karuta.web.adding.decks import enrolling_routes
from karuta.web.adding.jobs import Adding
from karuta.web.adding.orders import LATEST_DATE_S, Intent, Order
from karuta.web.adding.sample import add_sample
from karuta.web.adding.uploads import MAX_BYTES
from karuta.web.adding.voices import voice_routes
from karuta.web.app import Speaks
from karuta.web.guard import FILE_TYPE
from referee.games import games

LONGEST_NAME = 1000


def adding_routes(adding: Adding) -> APIRouter:
    router = APIRouter()
    router.include_router(_video_routes(adding), prefix="/api")
    router.include_router(enrolling_routes(adding.uploads))
    router.include_router(voice_routes(adding.root, adding.uploads))
    return router


def _video_routes(adding: Adding) -> APIRouter:
    router = APIRouter()

    @router.get("/games")
    def games_(language: Speaks) -> dict[str, Any]:
        described = [
            {
                "name": name,
                "title": translate(game.title, language),
                "seating": game.seating,
                "playing_hands": game.playing_hands,
                "read_aloud": game.verse(game.Rules()) is not None,
            }
            for name, game in games().items()
        ]
        return {"games": described, "decks": deck_names()}

    @router.post("/uploads")
    def begin(
        name: Annotated[str, Body(max_length=LONGEST_NAME)],
        size_bytes: Annotated[int, Body(ge=0)],
        modified_s: Annotated[float, Body(ge=0, le=LATEST_DATE_S)],
    ) -> str:
        return adding.uploads.begin(name, size_bytes, modified_s)

    @router.post("/uploads/ends")
    def timing(
        size_bytes: Annotated[int, Query(ge=0, le=MAX_BYTES)], ends: Annotated[bytes, Body(media_type=FILE_TYPE)] = b""
    ) -> Timing | None:
        return timing_of(ends, size_bytes)

    @router.post("/uploads/{token}")
    def add_piece(token: str, at: int, data: Annotated[bytes, Body(media_type=FILE_TYPE)]) -> None:
        adding.uploads.add(token, at, data)

    @router.get("/jobs")
    def jobs(language: Speaks) -> list[dict[str, Any]]:
        return adding.listing(language)

    @router.post("/jobs")
    def add(order: Order) -> None:
        adding.add(order)

    @router.post("/jobs/check")
    def check(intent: Intent) -> None:
        adding.check(intent)

    @router.post("/jobs/plan")
    def plan(files: Annotated[list[Offered], Body(embed=True)]) -> list[dict[str, Any]]:
        """Beside its videos, a memory card holds thumbnails and small copies, which are left out."""
        if len(files) > MAX_FILES:
            raise KarutaError("That is over {count} files. Add fewer at a time.", count=MAX_FILES)
        files = [replace(file, name=file.name[-LONGEST_NAME:]) for file in files]
        kept = [at for at, file in enumerate(files) if file.name.lower().endswith(VIDEOS) and file.name[0] != "."]
        kept = kept or list(range(len(files)))
        return [{"index": kept[at], "runs_on": why} for at, why in in_order([files[at] for at in kept])]

    @router.post("/jobs/sample")
    def sample(language: Speaks) -> None:
        add_sample(adding, translate("Sample match", language))

    @router.post("/jobs/{job_id}/stop")
    def stop(job_id: str) -> None:
        adding.stop(job_id)

    @router.post("/jobs/{job_id}/carry-on")
    def carry_on(job_id: str) -> None:
        adding.carry_on(job_id)

    return router
