"""The library, a page at a time."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from karuta.web.app import Speaks
from karuta.web.club.shown import answer
from karuta.web.library import Library


def listing_routes(library: Library) -> APIRouter:
    router = APIRouter()

    @router.get("/api/library")
    def found(
        language: Speaks, search: Annotated[str, Query(max_length=1000)] = "", limit: Annotated[int, Query(ge=0)] = 60
    ) -> Response:
        return answer(library.search(language, search, limit))

    return router
