"""A player's own page."""

from fastapi import APIRouter

from karuta.web.library import Library


def player_routes(library: Library) -> APIRouter:
    return APIRouter()
