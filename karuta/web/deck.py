"""The routes of the page on which a picture deck is checked."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, HTTPException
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
    router, writing = APIRouter(), Lock()

    def shown(language: str, change: Callable[[Deck], Deck] = lambda deck: deck) -> dict[str, Any]:
        with writing:
            deck = change(read_deck(folder))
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

    @router.get("/")
    def deck_page() -> Response:
        return page("deck")

    @router.get("/api/deck")
    def read(language: Speaks) -> dict[str, Any]:
        return shown(language)

    @router.get("/api/deck/faces/{face}")
    def picture(face: str) -> FileResponse:
        if all(card.face != face for card in read_deck(folder).cards) or not (folder / face).is_file():
            raise HTTPException(404)
        return FileResponse(folder / face)

    @router.post("/api/deck/card")
    def correct(
        language: Speaks,
        face: Face,
        poem: Annotated[int | None, Body(ge=1, le=100)] = None,
        hat: Annotated[str | None, Body(max_length=40)] = None,
        dais: Annotated[bool | None, Body()] = None,
    ) -> dict[str, Any]:
        if hat not in (None, *HATS):
            raise KarutaError("The request cannot be understood. Reload the page, and try again.")
        changes = {name: value for name, value in {"poem": poem, "hat": hat, "dais": dais}.items() if value is not None}
        return shown(language, lambda deck: enrolling.corrected(deck, face, **changes))

    @router.post("/api/deck/turn")
    def turn(language: Speaks, face: Face) -> dict[str, Any]:
        return shown(language, lambda deck: enrolling.turned(deck, face))

    @router.post("/api/deck/remove")
    def remove(language: Speaks, face: Face) -> dict[str, Any]:
        return shown(language, lambda deck: enrolling.without(deck, face))

    @router.post("/api/deck/confirm")
    def confirm(language: Speaks, what: Annotated[Literal["poems", "hats"], Body(embed=True)]) -> dict[str, Any]:
        return shown(language, lambda deck: enrolling.confirmed(deck, what == "hats"))

    return router
