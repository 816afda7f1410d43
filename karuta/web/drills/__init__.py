"""The drills, and the reader in the browser."""

from fastapi import APIRouter

from karuta.web.drills.practising import practising_routes
from karuta.web.drills.reader import reader_routes
from karuta.web.library import Library


def drills_routes(library: Library) -> APIRouter:
    router = APIRouter()
    router.include_router(practising_routes(library))
    router.include_router(reader_routes(library))
    return router
