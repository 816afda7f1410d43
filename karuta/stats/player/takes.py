"""Filmed takes, to be played side by side."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from karuta.stats.plays import Play
from karuta.stats.report import in_order
from karuta.stats.sheets import Sheet
from karuta.stats.tables import play_terms
from karuta.store.formats.record import RoundRecord
from referee.competitive.rules import Rules


def takes_in(sheets: Iterable[Sheet], addresses: Mapping[Path | None, str], language: str) -> list[dict[str, Any]]:
    """For each filmed match, the latest first, the takes of both players."""
    return [
        {
            "match": addresses[sheet.folder],
            "title": title_of(sheet),
            "takes": [described(play, language) for play in sheet.plays if play.took],
        }
        for sheet in in_order(sheets)[::-1]
        if sheet.filmed
    ]


def title_of(sheet: Sheet) -> str:
    names = dict.fromkeys(each.seated["name"] for each in sheet.entrants)
    return f"{sheet.date:%Y-%m-%d} {' - '.join(filter(None, names))}" if any(names) else sheet.name


def described(play: Play, language: str) -> dict[str, Any]:
    return {
        "round": play.round,
        "poem": play.poem,
        "kimariji": play.kimariji,
        "player": (play.player or play.seat) if play.took else None,
        "terms": play_terms(play, language),
        "reaction_s": play.reaction_s,
    }


def decided_s(played: RoundRecord) -> float:
    """When the deciding syllable began, by the reader's pace where that was measured."""
    first = next(filter(None, played.get("reactions", {}).values()), None)
    usual_s = Rules.syllable_s * max(len(played.get("kimariji") or "") - 1, 0)
    return played["onset_s"] + (first["from_onset_s"] - first["from_kimariji_s"] if first else usual_s)
