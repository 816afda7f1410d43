"""The live page's routes."""

import time
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.run.live.match import LiveMatch
from karuta.run.live.memorising import CALL_S, LENGTH_S
from karuta.run.live.poems import Tapped
from karuta.run.live.reader import BuiltInReader
from karuta.run.live.replay import jpeg
from karuta.store.decks import deck_names
from karuta.watch.watcher import Correctable
from karuta.web.app import Speaks, page
from karuta.web.live.replay import replay_routes
from karuta.web.marking import Point
from karuta.web.matches import MeantFor, check_meant_for, match_response, match_routes
from referee.events import Hand, Side
from referee.games import games

PARTING_S = 1.0  # a page asks several times in this long
OPEN_S = 90.0  # a browser lets a page that is out of sight ask only once a minute
RELOADING_S = 3.0

Poem = Annotated[int, Body(ge=1, le=100, embed=True)]
Switch = Annotated[bool, Body(embed=True)]
PAGE_ID = 40  # characters, at most


class LivePage:
    def __init__(self, live: LiveMatch) -> None:
        self._live, self._ended, self._asked_s = live, False, -PARTING_S
        self._seen_s: dict[str, float] = {}  # by each page's id. A program that asks gives none
        self._closed_s: dict[str, float] = {}  # kept apart, since a page's last question may arrive after its farewell
        same_match = Depends(_for_this_match(live))
        changes = APIRouter(prefix="/api/live", dependencies=[same_match])
        for router in _setting_up(live), _playing(live), _leaving(live):
            changes.include_router(router)
        self.routers = self._watching(), changes, replay_routes(live, same_match), match_routes(lambda: live.folder)

    @property
    def is_open(self) -> bool:
        """In any browser."""
        now_s = time.monotonic()
        return any(
            now_s < min(seen_s + OPEN_S, self._closed_s.get(page, now_s) + RELOADING_S)
            for page, seen_s in self._seen_s.copy().items()
        )

    def part(self) -> None:
        """Lets whoever is asking see how the match ended."""
        self._ended = True
        if time.monotonic() < self._asked_s + PARTING_S:
            time.sleep(PARTING_S)

    def _watching(self) -> APIRouter:
        router, live = APIRouter(), self._live

        @router.get("/")
        def index() -> Response:
            return page("live")

        @router.get("/api/match")
        def match(language: Speaks) -> Response:
            return match_response(live.writer.match(), language, live.folder)  # with any that a full disk has refused

        @router.get("/api/live")
        def state(language: Speaks, page: Annotated[str, Query(max_length=PAGE_ID)] = "") -> dict[str, Any]:
            self._asked_s, reader, left = time.monotonic(), live.poems, live.left
            if page:
                self._seen_s[page] = self._asked_s
            return {
                "id": live.header.id,
                "carried_on": live.carried_on and translate(live.carried_on, language),
                "may_begin_anew": not live.options.out,
                "left": left and left.name,
                "version": live.writer.version,
                "time_s": live.buffer.duration_s,
                "started": live.journal.started,
                "ended": self._ended,
                "connected": live.capture.connected,
                "recording": not live.recorder.stopped,
                "fps": round(live.buffer.fps),
                "sound_late_s": live.poems.late_s,
                "advice": [translate(advice, language) for advice in live.advice],
                "warnings": [translate(warning, language) for warning in live.warnings],
                "official": live.official,
                "memorising": {"left_s": live.memorising.left_s, "length_s": LENGTH_S, "call_s": CALL_S},
                "poems": live.way,
                "reader": {"state": reader.state, "held": reader.held} if isinstance(reader, BuiltInReader) else None,
            }

        @router.post("/api/live/closed")
        def closed(page: Annotated[str, Body(max_length=PAGE_ID, embed=True)]) -> None:
            self._closed_s[page] = time.monotonic()

        @router.get("/api/live/sight")
        def sight() -> dict[str, Any]:
            seen = live.judge.sight
            return {
                "size": live.buffer.size,
                "corners_px": None if seen.corners_px is None else seen.corners_px.round(1).tolist(),
                "cards_px": {poem: corners.round(1).tolist() for poem, corners in seen.cards_px.items()},
                "marked": live.setting_up.setup.calibration is not None,
                "correctable": isinstance(live.judge.watcher, Correctable),
            }

        @router.get("/api/live/picture")
        def picture() -> Response:
            return Response(jpeg(live.picture().image), media_type="image/jpeg")

        @router.get("/api/live/games")
        def offered(language: Speaks) -> dict[str, Any]:
            return {
                "games": [
                    {"name": name, "title": translate(game.title, language), "hands": game.playing_hands}
                    | vars(game.seating)
                    for name, game in games().items()
                ],
                "decks": deck_names(),
                "deck": live.setting_up.setup.deck,
            }

        return router


def _for_this_match(live: LiveMatch) -> Callable[..., None]:
    def check(meant: MeantFor = None) -> None:
        check_meant_for(meant, live.header.id)

    return check


def _check_judging(live: LiveMatch) -> None:
    if live.threads.stop.is_set():
        raise KarutaError("Judging of this match has ended, so that can no longer be done. Correct its rounds instead.")


def _setting_up(live: LiveMatch) -> APIRouter:
    router = APIRouter(dependencies=[Depends(lambda: _check_judging(live))])

    @router.post("/seats")
    def seats(
        game: Annotated[str, Body(max_length=40)],
        hands: Annotated[dict[Side, Hand], Body()],
        players: Annotated[str | None, Body(pattern=r"^\d{1,2}(/\d{1,2})?$")] = None,
        deck: Annotated[str | None, Body()] = None,
    ) -> None:
        # A deck may be a path on the command line, but a page names no file.
        if deck not in (None, live.setting_up.setup.deck, *deck_names()):
            raise KarutaError("The request cannot be understood. Reload the page, and try again.")
        live.seat(game, players, hands, deck)

    @router.post("/corners")
    def corners(corners_px: Annotated[tuple[Point, Point, Point, Point] | None, Body(embed=True)] = None) -> None:
        live.setting_up.mark_corners(corners_px)

    @router.post("/card")
    def card(at_px: Annotated[Point, Body()], poem: Poem) -> None:
        live.setting_up.name_card(at_px, poem)

    @router.post("/memorising")
    def memorising(left_s: Annotated[float, Body(ge=0, le=LENGTH_S, embed=True)]) -> None:
        live.memorising.set(left_s)

    return router


def _playing(live: LiveMatch) -> APIRouter:
    router = APIRouter()

    @router.post("/official")
    def official(on: Switch) -> None:
        live.official = on

    @router.post("/hold")
    def hold(on: Switch) -> None:
        if not isinstance(reader := live.poems, BuiltInReader):
            raise KarutaError("The built-in reader is not in use. Start karuta with --poems reader.")
        reader.hold(on)
        live.writer.choose(held=on)

    @router.post("/poem")
    def tap(poem: Poem) -> None:
        if not isinstance(taps := live.poems, Tapped):
            raise KarutaError("Poems are not being tapped in. Start karuta with --poems tap.")
        _check_judging(live)
        if not live.capture.connected:
            raise KarutaError("There is no picture, so this poem cannot be judged. Add its round afterwards.")
        taps.tap(poem)

    return router


def _leaving(live: LiveMatch) -> APIRouter:
    router = APIRouter()

    @router.post("/new")
    def begin_anew(meant: MeantFor = None) -> None:
        # Without an id, a second press finds the new match, and must leave it alone.
        if (meant or live.carried_on or live.options.out) and not live.given_up:
            _check_judging(live)
            live.leave()

    @router.post("/back")
    def go_back() -> None:
        if not live.given_up:
            _check_judging(live)
            live.leave(back=True)

    @router.post("/end")
    def end() -> None:
        live.stop()

    return router
