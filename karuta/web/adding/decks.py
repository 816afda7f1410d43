"""Enrols a picture deck from photos that a page sends, and serves every deck's own page."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock, Thread
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from karuta.errors import KarutaError, by_name
from karuta.languages import translate
from karuta.prepare.enrolling import MOST_PHOTOS, enrol
from karuta.store.decks import Deck, deck_called, deck_names, decks_folder, read_deck
from karuta.store.locks import claim
from karuta.web.adding.orders import enrolled
from karuta.web.adding.uploads import Uploads
from karuta.web.app import Speaks, page
from karuta.web.deck import checking_routes


@dataclass
class _Reading:
    name: str
    state: str = "reading"  # and then done or failed
    messages: list[str] = field(default_factory=list)


class Enrolling:
    """One deck at a time, on a thread: a phone would give up waiting for the answer."""

    def __init__(self, uploads: Uploads) -> None:
        self._uploads, self._starting = uploads, Lock()
        self.latest: _Reading | None = None

    def check(self, name: str, count: int) -> None:
        """What can be refused before any photo is copied."""
        if self.latest and self.latest.state == "reading":
            raise KarutaError("The cards of {name} are still being read. Wait for that.", name=self.latest.name)
        if count > MOST_PHOTOS:
            raise KarutaError("That is over {count} photos. Give only those of the deck.", count=MOST_PHOTOS)
        deck_called(name)

    def start(self, name: str, tokens: list[str]) -> None:
        with self._starting, ExitStack() as held:
            held.callback(self._uploads.discard, *tokens)
            self.check(name, len(tokens))
            photos = list(map(self._uploads.finished, tokens))
            held.enter_context(claim(deck_called(name).folder))
            deck = deck_called(name)  # as it is now that nobody else can change it
            self.latest = _Reading(deck.name)
            Thread(target=_read, args=(self.latest, deck, photos, held.pop_all()), name="deck", daemon=True).start()


def _read(reading: _Reading, deck: Deck, photos: list[Path], held: ExitStack) -> None:
    state = "failed"
    try:
        with held:
            enrol(deck, photos, reading.messages.append)
        state = "done"
    except KarutaError as error:
        reading.messages.append(by_name(str(error), *(photo.parent for photo in photos)))
    finally:
        reading.state = state


def enrolling_routes(uploads: Uploads) -> APIRouter:
    router, enrolling = APIRouter(), Enrolling(uploads)

    @router.get("/decks")
    def decks_page() -> Response:
        return page("decks")

    @router.get("/decks/{name}")
    def deck_page() -> Response:
        return page("deck")

    @router.get("/api/decks")
    def listing(language: Speaks) -> dict[str, Any]:
        def described(name: str) -> dict[str, Any]:
            try:
                deck = read_deck(decks_folder() / name)
            except KarutaError as error:
                return {"name": name, "problem": translate(str(error), language)}
            return {"name": name, "named": len(deck.named), "unsure": len(deck.unsure)}

        latest = enrolling.latest and dict(vars(enrolling.latest))  # first, or it could end between the two
        if latest:
            latest["messages"] = [translate(message, language) for message in latest["messages"]]
        return {"decks": list(map(described, deck_names())), "latest": latest}

    @router.post("/api/decks/check")
    def check(name: Annotated[str, Body(max_length=1000)], count: Annotated[int, Body()]) -> None:
        enrolling.check(name, count)

    @router.post("/api/decks")
    def add(
        name: Annotated[str, Body(max_length=1000)],
        photos: Annotated[list[str], Body(min_length=1)],
    ) -> None:
        enrolling.start(name, photos)

    router.include_router(checking_routes(enrolled, "/api/decks/{name}", claim))
    return router
