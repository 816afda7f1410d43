"""The pages of the roster, the practice day and the standings."""

from fastapi import APIRouter

from karuta.web.club.bouts import bout_routes
from karuta.web.club.days import day_routes
from karuta.web.club.listing import listing_routes
from karuta.web.club.roster import roster_routes
from karuta.web.club.standings import standings_routes
from karuta.web.library import Library


def club_routes(library: Library) -> APIRouter:
    router = APIRouter()
    for routes in (listing_routes, roster_routes, day_routes, bout_routes, standings_routes):
        router.include_router(routes(library))
    return router
