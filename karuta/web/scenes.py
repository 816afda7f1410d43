"""What the match page draws for one round: the layout, the cards' places in the picture, and the contacts."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import numpy as np

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.stats.layouts import Card, layouts
from karuta.store.formats.record import (
    MatchRecord,
    RoundRecord,
    field_at,
)
from referee.deck import known_by
from referee.events import is_nameless
from referee.kimariji import kimariji

CONTACTS = ("touch", "push", "hand_on", "card_hit_hand", "turned", "played")
SAME_STROKE_S = 0.0015  # a push and the touch that made it are dated alike
CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


def round_of(match: MatchRecord, number: int) -> RoundRecord:
    if not 1 <= number <= len(match["rounds"]):
        raise KarutaError("There is no round {number} in this match. Reload the page.", number=number)
    return match["rounds"][number - 1]


def scene(folder: Path, match: MatchRecord, number: int) -> dict[str, Any]:
    played = round_of(match, number)
    laid = next(islice(layouts(folder, match), number - 1, None))
    calibration, verse = field_at(match, played["onset_s"]), match["verse"]

    def drawn(cards: Mapping[int, Card], read: frozenset[int]) -> list[Card]:
        return [
            card | {"label": _label(poem, verse, read), "corners_px": _outline(card, calibration)}
            for poem, card in cards.items()
        ]

    before = {card["poem"]: card for card in drawn(laid.before, laid.read)}
    contacts = []
    for contact in _contacts(played):
        card = before.get(contact["poem"], {})
        contacts.append(
            {**contact, "label": card.get("label"), "corners_px": contact.get("corners_px") or card.get("corners_px")}
        )
    read = [before[played["poem"]]] if played["poem"] in before else [] if verse else contacts
    return {
        "before": list(before.values()),
        "after": drawn(laid.after, laid.read | ({played["poem"]} if played["poem"] else set())),
        "field_px": calibration.corners_px if calibration else None,
        "read_px": read[0]["corners_px"] if read else None,
        "contacts": contacts,
    }


def _label(poem: int, verse: Literal["upper", "lower"] | None, read: frozenset[int]) -> str:
    if not poem or is_nameless(poem):
        return "?"
    return kimariji(poem, read) if verse == "upper" else known_by(poem, verse)


def _outline(card: Card, calibration: Calibration | None) -> list[list[float]] | None:
    if card.get("corners_px") or not calibration:
        return card.get("corners_px")
    corners_mm = CORNERS * (calibration.card_width_mm, calibration.card_height_mm)
    return list(calibration.to_px(corners_mm + np.array([card.get("x_mm", 0), card.get("y_mm", 0)])).round(1).tolist())


def _contacts(played: RoundRecord) -> list[dict[str, Any]]:
    """In order of time. One stroke drives a whole row, and is listed once, by the card that it met."""
    events = [event for event in played["evidence"] if event["type"] in CONTACTS]
    listed: list[dict[str, Any]] = []
    for event in sorted(events, key=lambda event: (event["time_s"], event["type"] == "push")):
        poem = event.get("through") if event["type"] == "push" else event.get("poem")
        same = (each for each in listed if (each.get("player"), each["poem"]) == (event.get("player"), poem))
        stroke = next((each for each in same if event["time_s"] - each["time_s"] < SAME_STROKE_S), None)
        if stroke is None:
            listed.append(stroke := {**event, "poem": poem})
        if event["type"] == "push" and event["poem"] == played["poem"]:
            stroke["drove"] = True
    return listed
