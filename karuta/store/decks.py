"""Enrolled picture decks. Each is a folder: deck.json, and one upright picture for each card."""

import hashlib
import json
import os
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import platformdirs

from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, build, suggestion
from karuta.store import files
from karuta.store.formats.codec import plain
from karuta.store.formats.observations import MARK, is_ours
from referee.deck import poems
from referee.events import DeckClass
from referee.messages import Message
from referee.pictures import DAIS, HATS, customary_dais, customary_hat, wears_a_hat
from vision.frame import Image

FORMAT = 1
INDEX = "deck.json"
FACE_PX = (312, 438)  # six to the millimetre: enough for a person to read the poet's name
MOST_CARDS = 300  # a deck, with every card cut out twice more by mistake
LONGEST_NAME = 60
SURE = 0.9  # a proposed poem that is less likely than this is shown to be checked, and flags its turns until it is
GUESSED_HAT = 0.5
_FACE_NAME = re.compile(r"[0-9a-f]{16}\.jpg")


@dataclass(frozen=True)
class DeckCard:
    face: str  # its picture's file, named after what it holds
    poem: int | None = None
    sure: float = 0.0  # 1 once a person has said so
    runners_up: tuple[int, ...] = ()
    hat: str | None = None  # None until a person has said; then the customary one is taken
    dais: bool | None = None  # the same

    def __post_init__(self) -> None:
        numbers = (*self.runners_up, *([] if self.poem is None else [self.poem]))
        if not (_FACE_NAME.fullmatch(self.face) and self.hat in (None, *HATS) and set(numbers) <= poems().keys()):
            raise ValueError("a card's face, poem or hat is not one that karuta wrote")

    @property
    def worn(self) -> str | None:
        return (self.hat or customary_hat(self.poem)) if self.poem and wears_a_hat(self.poem) else None

    @property
    def on_dais(self) -> bool:
        return bool(self.poem and customary_dais(self.poem)) if self.dais is None else self.dais


@dataclass(frozen=True)
class Deck:
    folder: Path
    cards: tuple[DeckCard, ...] = ()

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def named(self) -> dict[int, DeckCard]:
        return {card.poem: card for card in self.cards if card.poem}

    @property
    def unsure(self) -> list[int]:
        return [poem for poem, card in self.named.items() if card.sure < SURE]

    def picture(self, card: DeckCard) -> Image:
        data = files.contents(self.folder / card.face)
        if _face_name(data) != card.face:
            raise KarutaError(
                "{path} is missing or damaged. Copy the deck again, or enrol it anew.", path=self.folder / card.face
            )
        return np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR), np.uint8)

    def faces(self) -> dict[int, Image]:
        return {poem: self.picture(card) for poem, card in self.named.items()}

    def classes(self, time_s: float) -> list[DeckClass]:
        """As a match keeps them, so that its rulings do not change when the deck does."""
        groups: dict[tuple[str, float], list[int]] = {(DAIS, 1.0): []}
        for poem, card in sorted(self.named.items()):
            if card.worn:
                groups.setdefault((card.worn, 1.0 if card.hat else GUESSED_HAT), []).append(poem)
            groups[DAIS, 1.0] += [poem] * card.on_dais
        return [DeckClass(time_s, name, tuple(members), sure) for (name, sure), members in groups.items()]

    def keep_face(self, image: Image) -> str:
        data = cv2.imencode(".jpg", cv2.resize(image, FACE_PX, interpolation=cv2.INTER_AREA))[1].tobytes()
        files.replace(self.folder / _face_name(data), data)
        return _face_name(data)

    def saved(self, cards: tuple[DeckCard, ...]) -> "Deck":
        record = {"format": FORMAT, "made_by": MARK, "cards": plain(cards)}
        files.replace(self.folder / INDEX, json.dumps(record, indent=1).encode())
        return replace(self, cards=cards)


def _face_name(data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()[:16]}.jpg"


def decks_folder() -> Path:
    return Path(os.environ.get("KARUTA_DECKS") or platformdirs.user_data_path("karuta", appauthor=False) / "decks")


def deck_names() -> list[str]:
    return sorted(index.parent.name for index in decks_folder().glob(f"*/{INDEX}"))


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def deck_called(name: str) -> Deck:
    """The stored deck of that name, or an empty one that is not stored yet."""
    if stored := [each for each in deck_names() if _key(each) == _key(name)]:
        return read_deck(decks_folder() / stored[0])
    name = unicodedata.normalize("NFC", name).strip()
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", name, re.IGNORECASE)  # on Windows
    if reserved or not re.fullmatch(rf'(?!\.)[^\x00-\x1f\ud800-\udfff<>:"/\\|?*]{{1,{LONGEST_NAME}}}(?<!\.)', name):
        raise KarutaError(
            "That cannot be a deck's name. Use up to {count} letters, digits, spaces and dashes.", count=LONGEST_NAME
        )
    return Deck(decks_folder() / name)


def load_deck(name: str | None = None) -> Deck:
    """By its name or its folder. If only one is stored, no name is needed."""
    names = deck_names()
    chosen = [each for each in names if name is None or _key(each) == _key(name)]
    if len(chosen) == 1:
        return read_deck(decks_folder() / chosen[0])
    if name is not None and os.path.isfile(Path(name, INDEX)):  # noqa: PTH113 (pathlib raises on a long name)
        return read_deck(Path(name).resolve())
    if not names:
        raise KarutaError(
            "No picture deck is enrolled, and this needs one. Photograph its cards, and run `karuta deck PHOTO...`."
        )
    if name is None:
        raise KarutaError(
            "Several picture decks are enrolled: {names}. Name the one that you mean.", names=", ".join(names)
        )
    raise KarutaError(
        "There is no deck called '{name}'. {advice}", name=name[:LONGEST_NAME], advice=suggestion(name, names)
    )


def read_deck(folder: Path) -> Deck:
    path = folder / INDEX
    record = files.first_record(files.contents(path).removeprefix(b"\xef\xbb\xbf"))
    if is_ours(record) and (found := record.get("format")) != FORMAT:
        raise KarutaError(
            "{path} is in format {found}, and this version reads format {format}. Update karuta-referee.",
            path=path,
            found=found,
            format=FORMAT,
        )
    damaged = KarutaError("{path} is missing or damaged. Copy the deck again, or enrol it anew.", path=path)
    listed = record.get("cards")
    if not is_ours(record) or not isinstance(listed, list) or len(listed) > MOST_CARDS:
        raise damaged
    try:
        deck = Deck(folder, tuple(build(DeckCard, card, Message("a card")) for card in listed))
    except DocumentError:
        raise damaged from None
    if len(deck.named) != sum(card.poem is not None for card in deck.cards):
        raise damaged
    return deck
