"""What a person has asked to have judged, and how that is kept in the match's folder until it is done."""

import filecmp
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from karuta.errors import KarutaError
from karuta.media.source import MAX_FILES
from karuta.settings import load_settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.decks import deck_names, decks_folder
from karuta.store.folder import DECISIONS, MATCH, NEW_OBSERVATIONS, OBSERVATIONS, ORDER
from karuta.store.formats.header import find_game, make_header
from karuta.store.library import numbered
from referee.events import Hand, Side

JUDGED = "judged.json"  # the order once it is done, for what a match does not say of itself: its deck and settings file
OWN_FILES = (ORDER, JUDGED, OBSERVATIONS, NEW_OBSERVATIONS, DECISIONS, MATCH)
BESIDE_THE_VIDEO = ("reads", "layout", "config")
LATEST_DATE_S = 2**33


class Order(BaseModel):
    """The files are named by their uploads, and once stored, by their names in the match folder."""

    videos: list[str] = Field(min_length=1, max_length=MAX_FILES)
    reads: str | None = None
    reads_from: str | None = Field(default=None, max_length=200)  # the id of a match that had the same reader
    layout: str | None = None
    config: str | None = None
    game: str | None = None
    players: str | list[str] | None = None
    hands: dict[Side, Hand] = {}
    deck: str | None = None
    capture_fps: float | None = Field(default=None, allow_inf_nan=False)
    again: bool = False

    @property
    def files(self) -> list[str]:
        return [*self.videos, *filter(None, [self.reads, self.layout, self.config])]

    @property
    def seated(self) -> str | list[str] | None:
        """The page sends two empty names where none were typed."""
        return self.players if self.players and any(self.players) else None

    def after(self, earlier: "Order") -> "Order":
        """Whatever this leaves unsaid stays as it was."""
        kept = ["game", "config", "deck", "capture_fps"]
        merged: dict[str, Any] = {}
        if self.game is None or find_game(self.game) is find_game(earlier.game):
            kept += ["layout"] if self.reads or self.reads_from else ["layout", "reads", "reads_from"]
            merged = {"players": self.seated or earlier.players, "hands": earlier.hands | self.hands}
        return self.model_copy(update=merged | {name: getattr(self, name) or getattr(earlier, name) for name in kept})

    def options(self, folder: Path, lender: Path | None, *, overwrite: bool) -> Options:
        return Options(
            game=self.game,
            players=self.seated,
            hands=self.hands,
            deck=self.deck,
            settings=load_settings(folder / self.config if self.config else None),
            reads=folder / self.reads if self.reads else lender,
            layout=folder / self.layout if self.layout else None,
            capture_fps=self.capture_fps,
            overwrite=overwrite,
        )


class Intent(Order):
    """An order whose files have not been sent yet. The videos go by their own names."""

    modified_s: float = Field(ge=0, le=LATEST_DATE_S)  # of the first
    size_bytes: int | None = None


def check_choices(order: Order) -> None:
    make_header(order.game, None, order.hands, order.seated)
    if order.deck is not None:
        enrolled(order.deck)


def enrolled(name: str) -> Path:
    """A page names a deck, and never a path."""
    if name not in deck_names():
        raise KarutaError("That deck is no longer enrolled. Reload the page.")
    return decks_folder() / name


def put(upload: Path, folder: Path, on_failure: ExitStack) -> str:
    """Its name in the folder. No file there is ever replaced, and one that is there already is not kept twice."""
    size = upload.stat().st_size
    for held in folder.iterdir():
        if held.is_file() and held.stat().st_size == size and filecmp.cmp(held, upload, shallow=False):
            return held.name
    target = next(path for path in numbered(folder / upload.name, upload.suffix) if not path.exists())
    on_failure.callback(files.patiently(lambda: upload.replace(target)).unlink)
    return target.name


def stored_order(folder: Path, file: str = ORDER) -> Order:
    with suppress(ValidationError):
        order = Order.model_validate_json(files.contents(folder / file))
        if all(Path(name).name == name for name in order.files):
            return order
    raise KarutaError("{path} is damaged. Add the video again.", path=folder / file)


def completed(order: Order, folder: Path, matches: Collection[str]) -> Order:
    """By the folder's last order, but for any file or match that it named and that has gone."""
    for file in (ORDER, JUDGED):
        with suppress(KarutaError):
            earlier = stored_order(folder, file)
            gone = {name: None for name in BESIDE_THE_VIDEO if not (folder / (getattr(earlier, name) or "")).is_file()}
            gone |= {} if earlier.reads_from in matches else {"reads_from": None}
            return order.after(earlier.model_copy(update=gone))
    return order


def close_order(folder: Path, *, followed: bool) -> None:
    """It is kept if the folder's match was judged by it."""
    order = folder / ORDER
    with files.writing(order):
        files.patiently(lambda: order.replace(folder / JUDGED) if followed else order.unlink())


def give_up(folder: Path) -> None:
    """A video of which no round was judged leaves no copy behind."""
    with suppress(OSError, KarutaError):
        for name in (*stored_order(folder).files, ORDER):
            files.patiently((folder / name).unlink)
        folder.rmdir()
