"""What a round's clip shows, and when. It is read from the match record alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from calibration.field import Calibration, Points
from karuta.store.formats.record import (
    CardRecord,
    MatchRecord,
    RoundRecord,
    StandingRecord,
    field_at,
)
from referee.competitive.situation import LIKELY
from referee.events import UNNAMED

CLOSE_S = 0.1  # hands that land within this of each other look simultaneous to the players
BEFORE_VERSE_S = 0.7  # long enough to show a false start
BEFORE_TURN_S = 1.5  # a card is dated from when it lies face up, and the hand comes earlier
AFTER_S = 1.3  # swept cards have come to rest
QUIET_S = 3.0  # of a round in which nobody moves: the longest kimariji has been read
LONGEST_S = 20.0  # a longer search for a card is shown from this long before its end
REPLAY_BEFORE_S = 0.3  # a whole stroke
REPLAY_AFTER_S = 0.25
LONGEST_REPLAY_S = 1.2


@dataclass(frozen=True)
class FirstContact:
    player: str
    time_s: float
    plus_minus_s: float
    card: int  # the one that the hand met
    for_read_card: bool
    pushed: bool


class Story:
    def __init__(self, match: MatchRecord, number: int) -> None:
        self.match, self.round = match, match["rounds"][number - 1]
        self.onset_s = self.round["onset_s"]
        self.poem = self.round["poem"] or UNNAMED
        self._deal = match["deals"][self.round["deal"] - 1]
        self._earlier = [each for each in match["rounds"][: number - 1] if each["deal"] == self.round["deal"]]
        self.contacts = _first_contacts(self.round)
        self.contest = [contact for contact in self.contacts if contact.for_read_card]

    @property
    def before(self) -> StandingRecord:
        """How the deal stood."""
        return self._earlier[-1] if self._earlier else self._deal

    @property
    def rivals(self) -> tuple[FirstContact, FirstContact] | None:
        """The first two hands at the read card or, failing that, at any card."""
        contacts = self.contest if len(self.contest) > 1 else self.contacts
        return (contacts[0], contacts[1]) if len(contacts) > 1 else None

    @property
    def is_close(self) -> bool:
        rivals = self.rivals
        return bool(self.round["needs_review"] or (rivals and rivals[1].time_s - rivals[0].time_s <= CLOSE_S))

    @property
    def freeze_s(self) -> float | None:
        if contacts := self.rivals if self.is_close and self.rivals else self.contest or self.contacts:
            return contacts[0].time_s
        return self.round["contact_s"] if self.match["verse"] else self.onset_s

    @property
    def span_s(self) -> tuple[float, float]:
        """What is played at its own speed."""
        moments = [contact.time_s for contact in self.contacts] + ([self.freeze_s] if self.freeze_s else [])
        end_s = max(moments) + AFTER_S if moments else self.onset_s + QUIET_S
        start_s = self.onset_s - (BEFORE_VERSE_S if self.match["verse"] else BEFORE_TURN_S)
        return max(start_s, end_s - LONGEST_S), max(end_s, self.onset_s + AFTER_S)

    @property
    def replay_s(self) -> tuple[float, float] | None:
        """With no contact, a hand that went out and held back is still worth a second look."""
        if (middle_s := self.freeze_s) is None:
            reaches = [fact["time_s"] for fact in self.round["evidence"] if fact["type"] == "over_line"]
            if not (reaches := [time_s for time_s in reaches if self.onset_s < time_s < self.onset_s + QUIET_S]):
                return None
            middle_s = min(reaches) + REPLAY_AFTER_S / 2
        near = [contact.time_s for contact in self.contacts if abs(contact.time_s - middle_s) < LONGEST_REPLAY_S / 2]
        before_s = REPLAY_BEFORE_S if self.match["verse"] else LONGEST_REPLAY_S - REPLAY_AFTER_S
        return min([middle_s, *near]) - before_s, max([middle_s, *near]) + REPLAY_AFTER_S

    @property
    def field(self) -> Calibration | None:
        return field_at(self.match, self.onset_s)

    def cards_px(self) -> dict[int, Points]:
        """The outline of each card, where it lay as the round began."""
        layouts: list[list[Any]] = [
            [*self._deal["layout"], *self._deal.get("unnamed", ())],
            *([*(each.get("layout_after") or ()), *each.get("unnamed_after", ())] for each in self._earlier),
        ]
        laid = next((layout for layout in reversed(layouts) if layout), ())
        field = self.field
        outlines = {card.get("card") or card["poem"]: _outline(card, field) for card in laid}
        shown = [fact["corners_px"] for fact in self.round["evidence"] if fact.get("corners_px")]
        if shown:
            outlines[self.poem] = np.array(shown[-1], float)
        return {poem: outline for poem, outline in outlines.items() if outline is not None}

    def trails(self) -> list[tuple[str, Points, Points]]:
        """Each one's player, times and pixels."""
        stored = [trail for each in (*self._earlier[-1:], self.round) for trail in each["trails"]]
        paths = [(trail, np.array(trail["path"], float)) for trail in stored if len(trail["path"]) > 1]
        return [(trail["player"], trail["time_s"] + path[:, 0] / 1000, path[:, 1:]) for trail, path in paths]


def _outline(card: CardRecord, field: Calibration | None) -> Points | None:
    if card.get("corners_px"):
        return np.array(card["corners_px"], float)
    if field is None:
        return None
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (field.card_width_mm, field.card_height_mm) / 2
    return field.to_px(corners + np.array([card["x_mm"], card["y_mm"]]))


def _first_contacts(played: RoundRecord) -> list[FirstContact]:
    """One for each player, in order: their first at the read card, or else their first at any."""
    contacts = [
        FirstContact(
            player,
            fact["time_s"],
            fact.get("plus_minus_s", 0.0),
            fact.get("through", 0) if fact["type"] == "push" else fact.get("poem", 0),
            fact.get("poem") == played["poem"],
            fact["type"] == "push" and fact.get("poem") == played["poem"],
        )
        for fact in played["evidence"]
        if fact["type"] in ("touch", "push", "hand_on")
        and (player := fact.get("player"))
        and fact.get("movement") != "tidying"
        and (fact.get("sure", 1) >= LIKELY or fact["time_s"] == played["contact_s"])
    ]
    contacts.sort(key=lambda contact: (contact.for_read_card, -contact.time_s))
    return sorted({contact.player: contact for contact in contacts}.values(), key=lambda contact: contact.time_s)
