"""The routes that read and correct one match, whatever its game."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Response

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.folder import DECISIONS, decide, log_at, match_id, open_match, rename, undo
from karuta.store.formats.codec import LONGEST_S, plain
from karuta.store.formats.decisions import done_last, undone_last
from karuta.store.formats.observations import read_header
from karuta.store.formats.record import MatchRecord
from karuta.store.localised import told
from karuta.web.app import Speaks
from referee.corrections.ruling import questions
from referee.game import Table
from referee.games import games

# The id of the match that the page was showing. What was meant for one match must not land on another.
MeantFor = Annotated[str | None, Body(alias="match", embed=True, max_length=100)]


def check_meant_for(meant: str | None, actual: str | None) -> None:
    if meant not in (None, actual):
        raise KarutaError("That was meant for another match, so it was not recorded.")


def shown(match: MatchRecord, language: str, folder: Path) -> dict[str, Any]:
    """With what may be decided today, whichever version stored the match, and with what an undo and a redo would do."""
    rules, seats = read_header(folder, dict(match)).rules, tuple(player["side"] for player in match["players"])
    offered = plain(questions(games()[match["game"]], Table(rules, seats)))
    log = log_at(folder / DECISIONS)
    last, undone = done_last(log), undone_last(log)
    return {
        **told(match | {"corrections": offered}, language),
        "undo": last and {"id": last["id"], "decision": last},
        "redo": undone and {"id": undone[0]["id"], "decision": undone[1]},
    }


def match_response(match: MatchRecord, language: str, folder: Path) -> Response:
    return Response(files.as_line(shown(match, language, folder)), media_type="application/json")


def match_routes(folder_of: Callable[..., Path], prefix: str = "/api/match", marks: Sequence[Any] = ()) -> APIRouter:
    """`folder_of` may take the parameters of `prefix`. Each route answers with the match as it then stands.

    `marks` say which links may read and correct it. None of them may change its names.
    """
    router = APIRouter(prefix=prefix)
    found = Depends(folder_of)

    def check(folder: Path, meant: str | None) -> None:
        if meant is not None:
            check_meant_for(meant, match_id(folder, open_match(folder)))

    @router.get("", dependencies=marks)
    def read(language: Speaks, folder: Path = found) -> Response:
        return match_response(open_match(folder), language, folder)

    @router.post("/decide", dependencies=marks)
    def decide_(
        language: Speaks,
        onset_s: Annotated[float, Body(allow_inf_nan=False)],
        what: Annotated[str, Body(max_length=40)],
        value: Annotated[Any, Body()] = None,
        only: Annotated[bool, Body()] = False,
        holds: Annotated[bool, Body()] = False,
        meant: MeantFor = None,
        folder: Path = found,
    ) -> Response:
        check(folder, meant)
        match = decide(folder, onset_s, what, None if what == "confirm" else value, only=only, holds=holds)
        return match_response(match, language, folder)

    @router.post("/undo", dependencies=marks)
    def undo_(
        language: Speaks, id: Annotated[int | None, Body()] = None, meant: MeantFor = None, folder: Path = found
    ) -> Response:
        check(folder, meant)
        return match_response(undo(folder, id), language, folder)

    @router.post("/rename")
    def rename_(
        language: Speaks,
        player: Annotated[str, Body(pattern=r"^(p\d{1,2}(-\d{1,2})?|A|B)$")],
        name: Annotated[str, Body()],
        onset_s: Annotated[float | None, Body(ge=-LONGEST_S, le=LONGEST_S)] = None,
        meant: MeantFor = None,
        folder: Path = found,
    ) -> Response:
        check(folder, meant)
        return match_response(rename(folder, player, name.strip(), onset_s), language, folder)

    return router
