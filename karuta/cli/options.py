"""Options that several commands share."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from karuta.errors import KarutaError
from referee.events import Hand, Side
from referee.games import games
from referee.messages import CLAUSES, Message, about, join

Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The match folder. By default, one in Karuta in your documents.")
]
Hands = Annotated[
    str | None,
    typer.Option(metavar="A=right,B=left", help="The playing hands. Otherwise the first take or fault fixes each."),
]
GAMES_HELP = Message(
    "{games}. By default, competitive.",
    games=join((about(name, game.summary) for name, game in games().items()), CLAUSES),
)
GameName = Annotated[str | None, typer.Option("--game", metavar="GAME", help=GAMES_HELP)]
Players = Annotated[
    str | None,
    typer.Option(
        metavar="N|NAMES", help="How many play, or their names from seat A on: Aoi,Ren,Mio. Part two teams with a /."
    ),
]
Deck = Annotated[
    str | None, typer.Option(metavar="NAME", help="For a game with picture cards: a deck from `karuta deck`.")
]
LayoutPhoto = Annotated[
    Path | None, typer.Option(metavar="PHOTO", help="A photo of the laid cards, to name those too small to read.")
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="A settings file, like configs/default.yaml.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Judge again into a match folder, keeping its decisions.")]
New = Annotated[bool, typer.Option("--new", help="Begin a new match, though the last one was cut off.")]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on where an interrupted run stopped.")]

_SIDES: dict[str, Side] = {"a": "A", "b": "B"}
_HANDS: dict[str, Hand] = {"right": "right", "r": "right", "右": "right", "left": "left", "l": "left", "左": "left"}


def parse_hands(text: str | None) -> dict[Side, Hand]:
    """`A=right,B=left`, or either half of it."""
    hands: dict[Side, Hand] = {}
    tidy = re.sub(r"\s*[=:]\s*", "=", unicodedata.normalize("NFKC", text or "").casefold())
    for part in re.findall(r"[^\s,;、]+", tidy):
        player, _, hand = part.removesuffix("手").partition("=")
        if player not in _SIDES or hand not in _HANDS or _SIDES[player] in hands:
            raise KarutaError(
                "--hands '{text}' cannot be understood. Name each player once, as in A=right,B=left.", text=text
            )
        hands[_SIDES[player]] = _HANDS[hand]
    return hands
