"""The routes of a page that scores by tapping. The game says which buttons there are, and what each records."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request, Response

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
    """The match being scored. With `out`, there is only the one.

    Unless it `claims` its folder, the library can rename or delete the match meanwhile. `stored` is called with each
    answer about a match that is on the disk. One that is `paired` is a mat's, and no other can take its place.
    """

    def __init__(
        self,
        sheet: Scoresheet,
        out: Path | None,
        settings: Settings,
        *,
        claims: bool = True,
        paired: bool = False,
        stored: Callable[[], None] = lambda: None,
    ) -> None:
        self._out, self._settings, self._claims, self.stored = out, settings, claims, stored
        self._paired = paired
        self._take(sheet)
        self.carried_on: str | None = carried_on(sheet.score().match) if is_match(sheet.folder) and not paired else None
        self.lock = RLock()  # so that no request meets two sheets

    def _take(self, sheet: Scoresheet) -> None:
        self.sheet, self.carried_on = sheet, None
        if not self._claims:
            sheet.close()

    @property
    def may_begin_anew(self) -> bool:
        return not (self._paired or (self._out and is_match(self._out)))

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
        self._take(new_sheet(self._out, game, players, self._settings))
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
        earlier = self.sheet
        self._take(open_sheet(folder, Options()))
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


def _state(tapping: Tapping, language: str) -> Response:
    with tapping.lock:
        sheet, stamp = tapping.sheet, None
        while stamp != (stamp := sheet.stamp):  # another program may be correcting it
            score = sheet.score()
        if saved := is_match(sheet.folder):
            tapping.stored()
        answer = {
            "match": shown(score.match, language, sheet.folder),
            "taps": [_button(tap, games()[score.match["game"]], language) for tap in score.taps],
            "made": score.made,
            "keys": score.keys,
            "undo": _deed(score.undo, language),
            "redo": _deed(score.redo, language),
            "stamp": stamp,
            "carried_on": tapping.carried_on and translate(tapping.carried_on, language),
            "saved_in": sheet.folder.name if saved else None,
            "may_begin_anew": tapping.may_begin_anew,
        }
    return Response(files.as_line(answer), media_type="application/json")


def tap_routes(tapping_of: Callable[..., Tapping], prefix: str = "") -> APIRouter:
    """For a page that chooses its own matches."""
    router = APIRouter()
    router.include_router(_choosing(Depends(tapping_of), prefix))
    router.include_router(scoring_routes(tapping_of, prefix))
    return router


def scoring_routes(tapping_of: Callable[..., Tapping], prefix: str, marks: Sequence[Any] = ()) -> APIRouter:
    """`tapping_of` may take the parameters of `prefix`. `marks` say which links they are open to."""
    router, found = APIRouter(), Depends(tapping_of)

    @router.get(prefix or "/", dependencies=[*marks, found])
    def tap_page() -> Response:
        return page("tap")

    @router.get(prefix + "/api/tap", dependencies=marks)
    def read(language: Speaks, stamp: str = "", tapping: Tapping = found) -> Response:
        same = stamp == tapping.sheet.stamp
        return Response(b"null", media_type="application/json") if same else _state(tapping, language)

    @router.post(prefix + "/api/tap", dependencies=marks)
    def tap(
        language: Speaks,
        stamp: Stamp,
        pressed: Annotated[int, Body()],
        held: Annotated[frozenset[int], Body()] = frozenset(),
        poem: Annotated[int, Body()] = UNNAMED,
        key: Annotated[str | None, Body(max_length=40)] = None,
        tapping: Tapping = found,
    ) -> Response:
        """The buttons go by their places in the list that came with the stamp."""
        with tapping.lock, turn(tapping.sheet.folder):
            tapping.check(stamp)
            taps = tapping.sheet.score().taps
            switches = {place for place, each in enumerate(taps) if each.held}
            if pressed not in set(range(len(taps))) - switches or held - switches or poem not in (UNNAMED, *poems()):
                raise KarutaError("The request cannot be understood. Reload the page, and try again.")
            tapping.sheet.tap(taps[pressed], [taps[place] for place in sorted(held)], poem, key)
            return _state(tapping, language)

    @router.post(prefix + "/api/tap/{step}", dependencies=marks)
    def undo_or_redo(
        step: Literal["undo", "redo"], language: Speaks, stamp: Stamp, tapping: Tapping = found
    ) -> Response:
        with tapping.lock, turn(tapping.sheet.folder):
            tapping.check(stamp)
            (tapping.sheet.undo if step == "undo" else tapping.sheet.redo)()
            return _state(tapping, language)

    def kept_folder(request: Request, tapping: Tapping = found) -> Path:
        return tapping.kept_folder(request)

    router.include_router(match_routes(kept_folder, prefix + "/api/match", marks))
    return router


def _choosing(found: Any, prefix: str) -> APIRouter:
    router = APIRouter(prefix=prefix + "/api/tap")

    @router.get("/others")
    def others(language: Speaks, tapping: Tapping = found) -> Response:
        listed = []
        for match_id, folder in tapping.others().items():
            with suppress(KarutaError):
                match = open_match(folder)
                listed.append({"id": match_id, "title": translate(match["title"], language), "score": score_of(match)})
        return Response(files.as_line(listed), media_type="application/json")

    @router.post("/back")
    def back(
        language: Speaks, id: Annotated[str, Body(embed=True, max_length=100)], tapping: Tapping = found
    ) -> Response:
        with tapping.lock:
            tapping.go_back(id)
            return _state(tapping, language)

    @router.get("/games")
    def games_(language: Speaks) -> list[dict[str, object]]:
        return [
            {"name": name, "title": translate(game.title, language), "seating": game.seating}
            for name, game in games().items()
        ]

    @router.post("/new")
    def begin(
        language: Speaks,
        game: Annotated[str, Body(max_length=40)],
        players: Annotated[str | list[str] | None, Body()] = None,
        meant: MeantFor = None,
        tapping: Tapping = found,
    ) -> Response:
        with tapping.lock:
            check_meant_for(meant, tapping.sheet.score().match.get("id"))
            tapping.begin(game, players)
            return _state(tapping, language)

    return router
