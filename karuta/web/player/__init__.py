"""A player's own page."""

from fastapi import APIRouter

from karuta.web.film import Projector
from karuta.web.library import Library
from karuta.web.player.comparing import comparing_routes
from karuta.web.player.own import own_routes


def player_routes(library: Library, projector: Projector) -> APIRouter:
    router = APIRouter()
    router.include_router(own_routes(library))
    router.include_router(comparing_routes(library, projector))
    return router
