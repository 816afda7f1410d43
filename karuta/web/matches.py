"""The routes that read and correct one match, whatever its game."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Response

from karuta.store import files
from karuta.store.folder import decide, open_match, rename, undo
from karuta.store.formats.record import MatchRecord
from karuta.store.localised import told
from karuta.web.app import Speaks


def match_response(match: MatchRecord, language: str) -> Response:
    return Response(files.as_line(told(match, language)), media_type="application/json")


def match_routes(folder_of: Callable[..., Path], prefix: str = "/api/match") -> APIRouter:
    """`folder_of` may take the parameters of `prefix`. Each route answers with the match as it then stands."""
    router = APIRouter(prefix=prefix)
    found = Depends(folder_of)

    @router.get("")
    def read(language: Speaks, folder: Path = found) -> Response:
        return match_response(open_match(folder), language)

    @router.post("/decide")
    def decide_(
        language: Speaks,
        onset_s: Annotated[float, Body(allow_inf_nan=False)],
        what: Annotated[str, Body(max_length=40)],
        value: Annotated[Any, Body()] = None,
        folder: Path = found,
    ) -> Response:
        return match_response(decide(folder, onset_s, what, None if what == "confirm" else value), language)

    @router.post("/undo")
    def undo_(language: Speaks, id: Annotated[int | None, Body(embed=True)] = None, folder: Path = found) -> Response:
        return match_response(undo(folder, id), language)

    @router.post("/rename")
    def rename_(
        language: Speaks,
        player: Annotated[str, Body(pattern=r"^p\d{1,2}(-\d{1,2})?$")],
        name: Annotated[str, Body()],
        folder: Path = found,
    ) -> Response:
        return match_response(rename(folder, player, name.strip()), language)

    return router
