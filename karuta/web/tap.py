"""The routes of `karuta tap`. The game says which buttons there are, and what each records."""

from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.run.tapping import Deed, Scoresheet, new_sheet, open_sheet, tapped_today
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.folder import OBSERVATIONS, open_match
from karuta.store.formats.header import find_game, make_header
from karuta.store.library import is_match
from karuta.store.localised import carried_on, score_of
from karuta.store.locks import turn
from karuta.web.app import Speaks, page
from karuta.web.matches import MeantFor, check_meant_for, match_routes, shown
from referee.deck import poems
from referee.events import UNNAMED
from referee.game import Game
from referee.games import games
from referee.messages import Message
from referee.questions import Tap

# Of the score that the page was showing. A tap that is sent twice, or from two phones at once, then counts once.
Stamp = Annotated[str, Body(embed=True)]


class Tapping:
    """The match being scored. With `out`, there is only the one."""

    def __init__(self, sheet: Scoresheet, out: Path | None, settings: Settings) -> None:
        self.sheet, self._out, self._settings = sheet, out, settings
        self.carried_on = carried_on(sheet.score().match) if is_match(sheet.folder) else None
        self.lock = RLock()  # so that no request meets two sheets

    @property
    def may_begin_anew(self) -> bool:
        return not (self._out and is_match(self._out))

    def begin(self, game: str, players: str | list[str] | None) -> None:
        if not self.may_begin_anew:
            raise KarutaError(
                "{folder} holds a match already. Start karuta with another folder for --out.", folder=self.sheet.folder
            )
        make_header(
            game, self._settings, None, players or find_game(game).seating.usual
        )  # refused while there is a sheet
        earlier = self.sheet
        if self._out:
            earlier.close()
        self.sheet, self.carried_on = new_sheet(self._out, game, players, self._settings), None
        earlier.close()
        if any(player["name"] for player in self.sheet.score().match["players"]):
            self.sheet.keep()

    def others(self) -> dict[str, Path]:
        """The matches that can be gone back to, by their ids."""
        today = {} if self._out else tapped_today()
        return {match_id: folder for match_id, folder in today.items() if folder != self.sheet.folder}

    def go_back(self, match_id: str) -> None:
        if match_id == self.sheet.score().match.get("id"):  # it was pressed twice
            return
        if not (folder := self.others().get(match_id)):
            raise KarutaError("There is no such match. It may have been moved: look for it in the library.")
        earlier, self.sheet, self.carried_on = self.sheet, open_sheet(folder, Options()), None
        earlier.close()
        with suppress(OSError):
            (folder / OBSERVATIONS).touch()  # so that it is the one to be carried on after a restart

    def kept_folder(self, request: Request) -> Path:
        """A name may be given before the first tap."""
        with self.lock:
            if request.method == "POST":
                self.sheet.keep()
            return self.sheet.folder

    def check(self, stamp: str) -> None:
        if stamp != self.sheet.stamp:
            raise KarutaError("The score had changed meanwhile, so that was not recorded. Look at it, and tap again.")


def _button(tap: Tap, game: Game, language: str) -> dict[str, object]:
    """One that opens no round, such as a choice of who goes first, is put aside."""
    aside = not tap.held and not any(isinstance(event, game.openers) for event in game.tapped(tap, (), UNNAMED, 0.0))
    return {"label": translate(tap.label, language), "who": tap.who, "held": tap.held, "aside": aside}


def _deed(deed: Deed | None, language: str) -> dict[str, object] | None:
    if not deed:
        return None
    if not deed.line:
        return {"decision": deed.decision}
    pressed = deed.line.get("tap", {})
    label = pressed.get("label", Message("The last tap"))
    return {"tap": {"label": translate(label, language), "who": pressed.get("who")}}


def tap_routes(tapping: Tapping) -> APIRouter:
    router = APIRouter()

    def state(language: str) -> Response:
        with tapping.lock:
            sheet, stamp = tapping.sheet, None
            while stamp != (stamp := sheet.stamp):  # another program may be correcting it
                score = sheet.score()
            answer = {
                "match": shown(score.match, language, sheet.folder),
                "taps": [_button(tap, games()[score.match["game"]], language) for tap in score.taps],
                "made": score.made,
                "keys": score.keys,
                "undo": _deed(score.undo, language),
                "redo": _deed(score.redo, language),
                "stamp": stamp,
                "carried_on": tapping.carried_on and translate(tapping.carried_on, language),
                "saved_in": sheet.folder.name if is_match(sheet.folder) else None,
                "may_begin_anew": tapping.may_begin_anew,
            }
        return Response(files.as_line(answer), media_type="application/json")

    @router.get("/")
    def tap_page() -> Response:
        return page("tap")

    @router.get("/api/tap")
    def read(language: Speaks, stamp: str = "") -> Response:
        return Response(b"null", media_type="application/json") if stamp == tapping.sheet.stamp else state(language)

    @router.post("/api/tap")
    def tap(
        language: Speaks,
        stamp: Stamp,
        pressed: Annotated[int, Body()],
        held: Annotated[frozenset[int], Body()] = frozenset(),
        poem: Annotated[int, Body()] = UNNAMED,
        key: Annotated[str | None, Body(max_length=40)] = None,
    ) -> Response:
        """The buttons go by their places in the list that came with the stamp."""
        with tapping.lock, turn(tapping.sheet.folder):
            tapping.check(stamp)
            taps = tapping.sheet.score().taps
            switches = {place for place, each in enumerate(taps) if each.held}
            if pressed not in set(range(len(taps))) - switches or held - switches or poem not in (UNNAMED, *poems()):
                raise KarutaError("The request cannot be understood. Reload the page, and try again.")
            tapping.sheet.tap(taps[pressed], [taps[place] for place in sorted(held)], poem, key)
            return state(language)

    @router.post("/api/tap/undo")
    def undo(language: Speaks, stamp: Stamp) -> Response:
        with tapping.lock, turn(tapping.sheet.folder):
            tapping.check(stamp)
            tapping.sheet.undo()
            return state(language)

    @router.post("/api/tap/redo")
    def redo(language: Speaks, stamp: Stamp) -> Response:
        with tapping.lock, turn(tapping.sheet.folder):
            tapping.check(stamp)
            tapping.sheet.redo()
            return state(language)

    @router.get("/api/tap/others")
    def others(language: Speaks) -> Response:
        listed = []
        for match_id, folder in tapping.others().items():
            with suppress(KarutaError):
                match = open_match(folder)
                listed.append({"id": match_id, "title": translate(match["title"], language), "score": score_of(match)})
        return Response(files.as_line(listed), media_type="application/json")

    @router.post("/api/tap/back")
    def back(language: Speaks, id: Annotated[str, Body(embed=True, max_length=100)]) -> Response:
        with tapping.lock:
            tapping.go_back(id)
            return state(language)

    @router.get("/api/tap/games")
    def games_(language: Speaks) -> list[dict[str, object]]:
        return [
            {"name": name, "title": translate(game.title, language), "seating": game.seating}
            for name, game in games().items()
        ]

    @router.post("/api/tap/new")
    def begin(
        language: Speaks,
        game: Annotated[str, Body(max_length=40)],
        players: Annotated[str | list[str] | None, Body()] = None,
        meant: MeantFor = None,
    ) -> Response:
        with tapping.lock:
            check_meant_for(meant, tapping.sheet.score().match.get("id"))
            tapping.begin(game, players)
            return state(language)

    router.include_router(match_routes(tapping.kept_folder))
    return router
