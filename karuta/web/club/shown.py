"""Members and results as the pages get them."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from karuta.club.bouts import Bout
from karuta.club.importing.lines import Outcome
from karuta.club.results import Result, Stored
from karuta.club.roster import Member
from karuta.languages import translate
from karuta.store import files

MOST_PREVIEWED = 200


async def _body(request: Request) -> bytes:
    return await request.body()


Sent = Annotated[bytes, Depends(_body)]


def answer(value: object) -> Response:
    """A folder's name may not be valid Unicode, which FastAPI's own JSON refuses."""
    return Response(files.as_line(value), media_type="application/json")


def told(messages: Iterable[str], language: str) -> list[str]:
    return [translate(message, language) for message in messages]


def shown_member(member: Member) -> dict[str, Any]:
    return {name: getattr(member, name) for name in ("name", "reading", "grade", "year", "hand", "retired")}


def shown_stored(stored: Stored) -> dict[str, Any]:
    """Its `names` are by seat, and its `winner` is by the names of the result that it is part of."""
    summary, contest = stored.summary, stored.contest
    return {
        "address": summary.address,
        "deal": contest.deal,
        "deals": len(summary.contests),
        "round": contest.first_round if contest.deal > 1 else None,
        "name": summary.folder.name,
        "day": str(stored.day),
        "filmed": summary.filmed,
        "names": contest.names,
        "winner": stored.winner,
        "margin": contest.margin,
    }


def shown(result: Result) -> dict[str, Any]:
    bout = result.bout
    return {
        "id": bout and bout.id,
        "day": str(result.day),
        "round": bout and bout.round,
        "mat": bout and bout.mat,
        "team": bout and bout.team,
        "names": result.names,
        "winner": result.winner,
        "margin": result.margin,
        "faults": result.faults,
        "over": result.over,
        "counts": result.counts,
        "typed": bool(bout and bout.typed),
        "typed_faults": bout.faults if bout else (None, None),
        "stored": [shown_stored(each) | {"disagrees": result.disputed_by(each)} for each in result.stored],
        "disagrees": result.disagrees,
        "may_be": list(map(_shown_bout, result.may_be)),
    }


def _shown_bout(bout: Bout) -> dict[str, Any]:
    return shown(Result(bout.day, bout.names, bout))


def shown_import(outcome: Outcome, language: str) -> Response:
    def rows(listed: list[Member | Bout]) -> list[dict[str, Any]]:
        return [
            shown_member(each) if isinstance(each, Member) else _shown_bout(each) for each in listed[:MOST_PREVIEWED]
        ]

    counts = {"added": len(outcome.added), "changed": len(outcome.changed), "same": outcome.same}
    remarks = told(outcome.remarks[:MOST_PREVIEWED], language)
    return answer(counts | {"rows": rows([*outcome.added, *outcome.changed]), "remarks": remarks})
