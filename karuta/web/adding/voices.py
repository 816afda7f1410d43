"""The route by which a club adds its own reader's recordings."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body

from karuta.drills.voices import add_voice
from karuta.web.adding.uploads import MOST_WAITING, Uploads


def voice_routes(root: Path, uploads: Uploads) -> APIRouter:
    router = APIRouter()

    @router.post("/api/voices")
    def add(
        name: Annotated[str, Body(min_length=1, max_length=200)],
        recordings: Annotated[list[str], Body(min_length=1, max_length=MOST_WAITING)],
    ) -> str:
        try:
            return add_voice(root, name, list(map(uploads.finished, recordings)))
        finally:
            uploads.discard(*recordings)

    return router
