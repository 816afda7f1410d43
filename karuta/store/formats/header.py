"""What a match folder says of itself, on the first line of its observations."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from karuta.errors import KarutaError
from karuta.settings import Settings
from karuta.settings.documents import suggestion
from referee.competitive.rules import Rules
from referee.events import SIDES, Hand, Side
from referee.game import Game
from referee.games import USUAL, games
from referee.messages import Message
from referee.players import ByPlayer, each
from referee.seats import team_seats

FORMAT = 1
GAME = USUAL
LONGEST_NAME = 200
LIVE = "live"  # the kind of a live match's first source, whose path is the feed's name


@dataclass(frozen=True)
class Source:
    """One file of a recording, or the event file that was judged."""

    path: str
    offset_s: float = 0.0  # where it starts on the recording's clock
    duration_s: float | None = None
    size_bytes: int | None = None
    kind: str = "video"  # or "reads", "events", "calibration", "layout", "live"
    slowed: float = 1.0  # seconds that the file plays for each second on the recording's clock
    fingerprint: str | None = None  # of a video's content
    pace: tuple[tuple[float, float], ...] = ()  # seconds played and real seconds, wherever a video's speed changes


@dataclass(frozen=True)
class Player:
    id: str
    side: str  # their seat
    name: str | None = None
    hand: Hand | None = None  # as declared


def seated(seat: str, name: str | None = None, hand: Hand | None = None) -> Player:
    """The id follows from the seat, so that a name outlasts judging again."""
    return Player(f"p{ord(seat[0]) - ord('A') + 1}-{seat[1:]}".rstrip("-"), seat, name, hand)


def players(
    hands: Mapping[Side, Hand | None] | None = None, names: Mapping[Side, str | None] | None = None
) -> tuple[Player, ...]:
    hands, names = hands or {}, names or {}
    return tuple(seated(side, names.get(side), hands.get(side)) for side in SIDES)


@dataclass(frozen=True)
class Header:
    sources: tuple[Source, ...] = ()
    players: tuple[Player, ...] = field(default_factory=players)  # none, if the events are to show who plays
    rules: Any = field(default_factory=Rules)  # the game's own dataclass
    game: str = GAME
    id: str | None = None  # a writer gives it one, and every copy of the folder has it
    field_number: int | None = None  # with several matches in the picture, which one this is

    @property
    def hands(self) -> ByPlayer[Hand | None]:
        declared = {player.side: player.hand for player in self.players}
        return each(declared.get)


def make_header(
    game: str | None = None,
    settings: Settings | None = None,
    hands: Mapping[Side, Hand] | None = None,
    players: int | str | Sequence[str] | None = None,
    sources: Sequence[Source] = (),
) -> Header:
    """`players` is a number, names from seat A on, or either as typed: `4`, `Aoi,Ren,Mio`, `3/2`, `Aoi,Ren/Mio`."""
    chosen = find_game(game)
    if hands and not chosen.playing_hands:
        raise KarutaError("Either hand may be used in {name}. Leave out --hands.", name=chosen.name)
    declared = {str(side): hand for side, hand in (hands or {}).items()}
    listed = tuple(seated(seat, name, declared.get(seat)) for seat, name in seat_names(chosen, players).items())
    return Header(tuple(sources), listed, (settings or Settings()).rules_of(chosen), chosen.name)


def name_key(name: str) -> str:
    """山田 太郎 and 山田太郎 are one player, and so are Aoi and ＡＯＩ."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_game(name: str | None) -> Game:
    """By its name or its Japanese title."""
    typed = unicodedata.normalize("NFKC", name or GAME).strip().casefold()
    for game in games().values():
        if typed in (game.name, game.japanese):
            return game
    raise KarutaError("'{name}' is not a game. {hint}", name=typed[:40], hint=suggestion(typed, games()))


def seat_names(game: Game, players: int | str | Sequence[str] | None) -> dict[str, str | None]:
    seating = game.seating
    if not isinstance(players, int | str | None):
        teams = [[name.strip() or None for name in players]]
    else:
        teams = [_names(team) for team in re.split("[/／]", "" if players is None else str(players))]
    names = [name for team in teams for name in team]
    if not names and players in (None, "", [], ()):
        return dict.fromkeys(seating.of(seating.usual) if seating.fewest == seating.most else ())
    if not seating.fewest <= len(names) <= seating.most:
        wanted = (
            seating.most
            if seating.fewest == seating.most
            else Message("{fewest} to {most}", fewest=seating.fewest, most=seating.most)
        )
        raise KarutaError(
            "The game {name} is for {count} players. Give their number, or their names with commas.",
            name=game.name,
            count=wanted,
        )
    if any(len(name or "") > LONGEST_NAME for name in names):
        raise KarutaError("That name is over {most} characters long. Shorten it.", most=LONGEST_NAME)
    if len(teams) == 1:
        return dict(zip(seating.of(len(names)), names, strict=True))
    if not seating.teams:
        raise KarutaError(
            "Name the players of {name} in the order of their seats, with commas and no /.", name=game.name
        )
    if len(teams) != len(SIDES) or not all(teams):
        raise KarutaError("There are two teams. Part them with one /, as in Aoi,Ren/Mio,Sora or 3/2.")
    return dict(zip(team_seats(*map(len, teams)), names, strict=True))


def _names(text: str) -> list[str | None]:
    if count := re.fullmatch(r"\s*(\d{1,3})人?\s*", text):
        return [None] * int(count[1])
    return [name.strip() for name in re.split("[,，、;]", text) if name.strip()]
