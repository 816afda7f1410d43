"""The routes of the page on which a picture deck is checked."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, HTTPException
from fastapi.responses import FileResponse, Response

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.prepare import enrolling
from karuta.store.decks import SURE, Deck, read_deck
from karuta.web.app import Speaks, page
from referee.deck import poems
from referee.pictures import HATS, LABELS, figure_of

Face = Annotated[str, Body(max_length=40, embed=True)]


def deck_routes(folder: Path) -> APIRouter:
    """For `karuta deck`, which has claimed the folder for as long as it runs."""
    router = APIRouter()

    @router.get("/")
    def deck_page() -> Response:
        return page("deck")

    router.include_router(checking_routes(lambda: folder, "/api/deck", nullcontext))
    return router


def checking_routes(
    folder_of: Callable[..., Path], prefix: str, hold: Callable[[Path], AbstractContextManager[object]]
) -> APIRouter:
    router, found, writing = APIRouter(prefix=prefix), Depends(folder_of), Lock()

    def changed(folder: Path, language: str, change: Callable[[Deck], Deck]) -> dict[str, Any]:
        with writing, hold(folder):
            return shown(change(read_deck(folder)), language)

    def shown(deck: Deck, language: str) -> dict[str, Any]:
        cards = [
            {
                "face": card.face,
                "poem": card.poem,
                "unsure": card.sure < SURE,
                "runners_up": card.runners_up,
                "figure": card.poem and translate(LABELS[figure_of(card.poem)], language),
                "hat": card.worn,
                "hat_checked": bool(card.hat),
                "dais": card.on_dais,
            }
            for card in deck.cards
        ]
        hats = {hat: translate(LABELS[hat], language) for hat in HATS}
        return {"name": deck.name, "cards": cards, "missing": sorted(poems().keys() - deck.named.keys()), "hats": hats}

    @router.get("")
    def read(language: Speaks, folder: Path = found) -> dict[str, Any]:
        return shown(read_deck(folder), language)

    @router.get("/faces/{face}")
    def picture(face: str, folder: Path = found) -> FileResponse:
        if all(card.face != face for card in read_deck(folder).cards) or not (folder / face).is_file():
            raise HTTPException(404)
        return FileResponse(folder / face)

    @router.post("/card")
    def correct(
        language: Speaks,
        face: Face,
        poem: Annotated[int | None, Body(ge=1, le=100)] = None,
        hat: Annotated[str | None, Body(max_length=40)] = None,
        dais: Annotated[bool | None, Body()] = None,
        folder: Path = found,
    ) -> dict[str, Any]:
        if hat not in (None, *HATS):
            raise KarutaError("The request cannot be understood. Reload the page, and try again.")
        changes = {name: value for name, value in {"poem": poem, "hat": hat, "dais": dais}.items() if value is not None}
        return changed(folder, language, lambda deck: enrolling.corrected(deck, face, **changes))

    @router.post("/turn")
    def turn(language: Speaks, face: Face, folder: Path = found) -> dict[str, Any]:
        return changed(folder, language, lambda deck: enrolling.turned(deck, face))

    @router.post("/remove")
    def remove(language: Speaks, face: Face, folder: Path = found) -> dict[str, Any]:
        return changed(folder, language, lambda deck: enrolling.without(deck, face))

    @router.post("/confirm")
    def confirm(
        language: Speaks, what: Annotated[Literal["poems", "hats"], Body(embed=True)], folder: Path = found
    ) -> dict[str, Any]:
        return changed(folder, language, lambda deck: enrolling.confirmed(deck, what == "hats"))

    return router
