"""Team matches: five pairs, or three, play at once, and the team with more wins takes it."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from karuta.club.bouts import MOST_MATS, Bout, add_bouts, bout_id, open_bouts
from karuta.club.roster import open_roster
from karuta.club.tables import FOLDER, changing, save, tidy
from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.header import LONGEST_NAME
from referee.events import SIDES, Side

TEAMS = "teams.json"
SIZES = (3, 5)
MOST_TEAM_MATCHES = 10_000

Name = Annotated[str, Field(max_length=LONGEST_NAME)]
Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,16}$")]


class Pair(BaseModel):
    mat: int
    names: tuple[str, str]  # as they were entered. A place that a team left empty has none
    bout: str | None = None  # its id, where both have a player

    @property
    def walkover(self) -> Side | None:
        return SIDES[bool(self.names[1])] if any(self.names) and not all(self.names) else None


class TeamMatch(BaseModel):
    id: Id
    day: date
    teams: tuple[str, str]  # their names, which may be empty
    pairs: Annotated[list[Pair], Field(min_length=1)]


class Orders(BaseModel):
    """What is entered. The `id` is the caller's own, so that what is sent twice is one match."""

    id: Id
    teams: tuple[Name, Name]
    players: tuple[list[Name], list[Name]]
    first_mat: Annotated[int, Field(ge=1, le=MOST_MATS - max(SIZES))] = 1


class _Kept(BaseModel):
    format: Literal[1] = 1
    team_matches: list[TeamMatch] = []


def team_matches(root: Path) -> list[TeamMatch]:
    """In the order in which they were entered."""
    path = root / FOLDER / TEAMS
    try:
        return _Kept.model_validate_json(files.contents(path).removeprefix(b"\xef\xbb\xbf") or b"{}").team_matches
    except ValidationError:
        raise KarutaError(
            "{path} is damaged, or is from a newer karuta. Update karuta, or restore it from the folder `earlier`.",
            path=path,
        ) from None


def enter(root: Path, orders: Orders) -> TeamMatch:
    """A new team match, or other orders for one that is there. A pair that has begun cannot be changed."""
    with changing(root):
        listed = {each.id: each for each in team_matches(root)}
        earlier = listed.get(orders.id)
        if not earlier and len(listed) >= MOST_TEAM_MATCHES:
            raise KarutaError("There are {most} team matches, which is the limit. Delete some.", most=MOST_TEAM_MATCHES)
        day, known = earlier.day if earlier else date.today(), {bout.id: bout for bout in open_bouts(root)}
        pairs = [Pair(mat=mat, names=names) for mat, names in enumerate(_paired(root, orders), orders.first_mat)]
        standing = {(b.mat, b.names): b.id for b in known.values() if b.team == orders.id}
        for pair in pairs:
            if all(pair.names):
                # Another pair has another id, so that what was meant for the last cannot land on it.
                key = hashlib.sha256(ascii([orders.id, pair.mat, pair.names]).encode()).hexdigest()[:10]
                pair.bout = standing.get((pair.mat, pair.names), bout_id(day, key))
        wanted = {pair.bout for pair in pairs}
        dropped = [bout for bout in known.values() if bout.team == orders.id and bout.id not in wanted]
        for bout in filter(_has_begun, dropped):
            raise KarutaError("{a} and {b} have begun, so their pair and mat cannot be changed.", a=bout.a, b=bout.b)
        new = (
            Bout(day, *p.names, mat=p.mat, team=orders.id, id=p.bout) for p in pairs if p.bout and p.bout not in known
        )
        add_bouts(root, new, without=(bout.id for bout in dropped))
        teams = tidy(orders.teams[0]), tidy(orders.teams[1])
        listed[orders.id] = TeamMatch(id=orders.id, day=day, teams=teams, pairs=pairs)
        _keep(root, list(listed.values()))
        return listed[orders.id]


def remove(root: Path, team_id: str) -> None:
    """The pairs that have begun stay, as ordinary matches of that day."""
    with changing(root):
        listed, own = team_matches(root), [bout for bout in open_bouts(root) if bout.team == team_id]
        add_bouts(
            root,
            [replace(bout, team=None) for bout in own if _has_begun(bout)],
            without=[bout.id for bout in own if not _has_begun(bout)],
        )
        _keep(root, [each for each in listed if each.id != team_id])


def team_winner(winners: Sequence[Side | None], to_play: int) -> Side | None:
    """Known as soon as the pairs that are still `to_play` cannot change it."""
    lead = winners.count("A") - winners.count("B")
    return SIDES[lead < 0] if abs(lead) > to_play else None


def _paired(root: Path, orders: Orders) -> list[tuple[str, str]]:
    roster = open_roster(root)
    first, second = ([name and roster.name_of(name) for name in map(tidy, order)] for order in orders.players)
    if len(first) != len(second) or len(first) not in SIZES:
        raise KarutaError("A team match is of five pairs, or of three. Enter both orders.")
    if any(2 * sum(map(bool, order)) < len(order) for order in (first, second)):
        raise KarutaError("Each team needs at least {count} players. Enter both orders.", count=len(first) // 2 + 1)
    keys = [roster.key(name) for name in (*first, *second) if name]
    for name in (name for name in (*first, *second) if name and keys.count(roster.key(name)) > 1):
        raise KarutaError("{name} is in the orders twice. If they are two players, tell their names apart.", name=name)
    return list(zip(first, second, strict=True))


def _has_begun(bout: Bout) -> bool:
    return bout.typed or bool(bout.matches)


def _keep(root: Path, listed: list[TeamMatch]) -> None:
    save(root / FOLDER / TEAMS, _Kept(team_matches=listed).model_dump_json(indent=1).encode() + b"\n")
