"""The drills, and the reader in the browser."""

from fastapi import APIRouter

from karuta.web.library import Library


def drills_routes(library: Library) -> APIRouter:
    return APIRouter()
