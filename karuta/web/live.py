"""The live page's routes."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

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
from karuta.web.live_replay import replay_routes
from karuta.web.matches import match_response, match_routes
from referee.events import Hand, Side
from referee.games import games

PARTING_S = 1.0  # a page asks several times in this long

Pixel = Annotated[float, Body(ge=-20_000, le=20_000)]
Point = tuple[Pixel, Pixel]
Poem = Annotated[int, Body(ge=1, le=100, embed=True)]
Switch = Annotated[bool, Body(embed=True)]


class LivePage:
    def __init__(self, live: LiveMatch) -> None:
        self._live, self._ended, self._asked_s = live, False, -PARTING_S
        corrections = match_routes(lambda: live.folder)
        self.routers = self._watching(), _setting_up(live), _playing(live), replay_routes(live), corrections

    def part(self) -> None:
        """Lets an open page see how the match ended."""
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
        def state(language: Speaks) -> dict[str, Any]:
            self._asked_s, reader = time.monotonic(), live.poems
            return {
                "id": live.header.id,
                "carried_on": live.carried_on and translate(live.carried_on, language),
                "may_begin_anew": not live.options.out,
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

        return router


def _setting_up(live: LiveMatch) -> APIRouter:
    router = APIRouter(prefix="/api/live")

    @router.get("/games")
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
    router = APIRouter(prefix="/api/live")

    @router.post("/official")
    def official(on: Switch) -> None:
        live.official = on

    @router.post("/hold")
    def hold(on: Switch) -> None:
        if not isinstance(reader := live.poems, BuiltInReader):
            raise KarutaError("The built-in reader is not in use. Start karuta with --poems reader.")
        reader.hold(on)

    @router.post("/poem")
    def tap(poem: Poem) -> None:
        if not isinstance(taps := live.poems, Tapped):
            raise KarutaError("Poems are not being tapped in. Start karuta with --poems tap.")
        taps.tap(poem)

    @router.post("/new")
    def begin_anew() -> None:
        if live.options.out:
            raise KarutaError(
                "{folder} holds a match already. Start karuta with another folder for --out.", folder=live.folder
            )
        live.given_up = bool(live.carried_on)  # a second press finds the new match, and leaves it alone
        if live.given_up:
            live.stop()

    @router.post("/end")
    def end() -> None:
        live.stop()

    return router
