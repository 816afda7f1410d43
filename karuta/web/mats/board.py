"""Team matches, and the board that shows them or the day's mats."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from karuta.club import teams
from karuta.club.bouts import open_bouts
from karuta.club.results import on_mat, results_of
from karuta.club.teams import Orders, TeamMatch, team_matches, team_winner
from karuta.errors import KarutaError
from karuta.web.app import ONLY_HERE, page
from karuta.web.links import open_to
from karuta.web.mats.standing import standing

LISTED = 20  # team matches, on their page
NO_TEAM = "none"  # asks the board for the day's mats


def mats_today(root: Path, layout_of: int | None = None) -> list[dict[str, Any]]:
    """What is on each mat now."""
    today = date.today()
    numbers = sorted({bout.mat for bout in open_bouts(root) if bout.day == today and bout.mat})
    bouts = [bout for number in numbers if (bout := on_mat(root, number))]
    return [
        {"mat": bout.mat, "round": bout.round, "bout": bout.id} | standing(result, layout=bout.mat == layout_of)
        for bout, result in zip(bouts, results_of(root, bouts), strict=True)
    ]


def team_standing(root: Path, match: TeamMatch, layout_of: int | None = None) -> dict[str, Any]:
    bouts = [bout for bout in open_bouts(root) if bout.team == match.id]
    played = dict(zip((bout.id for bout in bouts), results_of(root, bouts), strict=True))
    mats: list[dict[str, Any]] = []
    for pair in match.pairs:
        if (result := played.get(pair.bout or "")) and result.bout:
            mat = result.bout.mat or pair.mat
            mats.append({"mat": mat, "bout": pair.bout} | standing(result, layout=mat == layout_of))
        else:  # a walkover, or a pair that was deleted among the day's results
            unplayed = {"counts": None, "winner": pair.walkover, "margin": None, "over": True, "in_doubt": False}
            mats.append({"mat": pair.mat, "bout": None, "names": pair.names} | unplayed)
    winners, to_play = [each["winner"] for each in mats], sum(not each["over"] for each in mats)
    return {
        "id": match.id,
        "day": match.day,
        "today": match.day == date.today(),
        "teams": match.teams,
        "score": [winners.count("A"), winners.count("B")],
        "winner": team_winner(winners, to_play),
        "over": not to_play,
        "mats": mats,
    }


def _usual(root: Path, today: list[TeamMatch]) -> TeamMatch | None:
    """The first that is still being played. The last stays up until other pairs are made."""
    if playing := next((each for each in today if not team_standing(root, each)["over"]), None):
        return playing
    paired = [bout for bout in open_bouts(root) if bout.day == date.today() and bout.mat]
    return today[-1] if today and (not paired or paired[-1].team) else None


def board_routes(root: Path) -> APIRouter:
    router, watching = APIRouter(), [open_to("spectator")]

    @router.get("/board", dependencies=watching)
    def board_page() -> Response:
        return page("team/board")

    @router.get("/api/board", dependencies=watching)
    def board(team: str = "", mat: int | None = None) -> dict[str, Any]:
        """With `mat`, that one has its layout."""
        listed = team_matches(root)
        today = [each for each in listed if each.day == date.today()]
        match = next((each for each in listed if each.id == team), None) if team else _usual(root, today)
        if not match and team not in ("", NO_TEAM):
            raise KarutaError("That team match is no longer there. Choose another.")
        shown = team_standing(root, match, mat) if match else None
        return {
            "mats": shown.pop("mats") if shown else mats_today(root, mat),
            "team": shown,
            "today": [{"id": each.id, "teams": each.teams} for each in today],
        }

    @router.get("/team")
    def team_page() -> Response:
        return page("team/team")

    @router.get("/api/teams")
    def listing() -> list[dict[str, Any]]:
        return [team_standing(root, each) for each in team_matches(root)[: -LISTED - 1 : -1]]

    @router.post("/api/teams")
    def enter(orders: Orders) -> dict[str, Any]:
        return team_standing(root, teams.enter(root, orders))

    @router.post("/api/teams/delete", dependencies=[ONLY_HERE])
    def delete(id: Annotated[str, Body(embed=True, max_length=100)]) -> None:
        teams.remove(root, id)

    return router
