"""The pages of the roster, the practice day and the standings."""

from fastapi import APIRouter

from karuta.web.library import Library


def club_routes(library: Library) -> APIRouter:
    return APIRouter()
