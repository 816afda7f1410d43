"""Why a round was ruled as it was, or is in doubt. Every sentence is here, so that it can be translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from referee.deck import poems
from referee.messages import LIST, Message, join

Value = str | int | float | tuple[int, ...] | tuple[str, ...]
Wording = Mapping[str, tuple[str | None, str]]

# Code: (article, wording). Articles are those of the All Japan Karuta Association's detailed regulations (2020).
WORDING: Wording = {
    # The reading
    "broken_reading": ("15.1", "The reading stopped before its kimariji {kimariji}, so nothing counts."),
    "void_reading": ("15.1", "The reading was annulled, so nothing counts."),
    "struck_out": (None, "A person struck this round out."),
    "repeated": ("15.2", "{poem} had been read already, so nothing counts."),
    "repeated_covers": ("15.2", "{repeated} was read again, and its opening counts as {poem}."),
    "dead_card": ("14.1", "The card is in neither territory."),
    # The take
    "direct_take": ("17.1", "{player} touched the read card first."),
    "direct_beats_push": ("17.3", "{player} touched the read card before {other}'s push had it wholly out."),
    "too_late": ("17.3", "{player} reached the read card only once it was wholly out."),
    "push_take": ("17.2", "{player} drove the read card wholly out through other cards."),
    "push_fell_short": ("17.2", "{player}'s push did not send the read card wholly out."),
    "nearer_push": ("17.4", "Both pushed the same way, and {player} made contact nearer the read card."),
    "final_push": ("17.5", "The pushes went different ways, and {player}'s sent the read card out."),
    "tie": ("18", "Both touched the read card together, so it goes to its owner, {player}."),
    "push_tie": ("18", "The two pushes cannot be separated, so the card goes to its owner, {player}."),
    "missing": ("19", "The read card was missing from the field, so it goes to its owner's opponent, {player}."),
    "misplaced": ("20", "The read card lay in the wrong territory, so it goes to its owner's opponent, {player}."),
    "outside_force": ("22", "Something from outside knocked the read card out, so it goes to its owner, {player}."),
    "unseen_take": (None, "The card left the mat, and what followed suggests that {player} took it."),
    "send_suggests": (None, "The camera alone would not have called this touch. What the players sent speaks for it."),
    # Hands and interference
    "hand_fixed": ("13.2", "{player}'s first take or fault makes the {hand} hand their playing hand."),
    "false_start": ("21", "{player}'s playing hand was inside the boundary before the upper verse began."),
    "obstruction": ("21", "{player} obstructed the opponent."),
    "wrong_hand": ("13.2", "{player} touched a card with the other hand, which is neither a take nor a fault."),
    "wrong_hand_on_read_card": ("21", "{player} touched the read card, or drove it out, with the other hand."),
    "arm_on_read_card": ("21", "{player} moved the read card out with an arm, a sleeve or a knee."),
    "take_forfeited": ("21", "{other} interfered, so the card goes to {player}."),
    "other_hand_forward": ("13.1", "{player}'s other hand was inside the boundary at the onset: a caution."),
    "stance": ("13", "{player} was out of the ready position: {sanction}."),
    "unannounced_move": ("10", "{player} moved a card without saying so, or too late: {sanction}."),
    "practice_swing": ("11", "{player} swung or struck the mat too early in the memorising: {sanction}."),
    "holding_the_reader": ("16", "{player} held up the reader without cause: {sanction}."),
    "conduct": ("27", "{player} broke the rules of conduct: {sanction}."),
    # Faults
    "fault": ("23.1", "{player} touched a card in {side}'s territory, which did not hold the read card."),
    "fault_by_card": ("23.1", "A card of {side}'s territory hit {player}'s moving hand while still inside."),
    "fault_by_deflecting": ("24", "{player} knocked {other}'s hand onto a card of {side}'s, and shares the fault."),
    "fault_by_landing": ("24", "{player} landed on {other}'s hand on a card of {side}'s, and shares the fault."),
    "fault_void_interference": ("21", "{player}'s fault is void, because {other} interfered."),
    "faults_void_missing": ("19", "Faults are void when the read card is missing or in the wrong territory."),
    "faults_void_repeated": ("15.2", "Faults are void when a poem is read a second time."),
    "faults_void_outside_force": ("22", "By house rule, faults are void when the read card is knocked out."),
    # Sends and the end
    "sends": ("25", "{player} sends {count}."),
    "sends_cancel": ("25.4", "What each owes the other cancels out."),
    "sends_short": ("25", "{player} may send {owed}, but holds only {count}."),
    "send_lapsed": ("25.5", "{player} sent {count} of {owed}. The rest lapses."),
    "send_stands": ("25.6", "{player} sent {count} with a right to {owed}. Unchallenged, that stands."),
    "send_returned": ("26.3", "A card that {player} sent without the right went back in time."),
    "send_final": ("26", "{player} may not exchange a card once it has left the hand."),
    "given_otherwise": ("2", "The players settled it as {player}'s take, and play goes on from there."),
    "side_assumed": (None, "The cards sent earlier were not named, so the read card is taken not to be one of them."),
    "win": ("1.2", "{player} has no cards left, and wins."),
    "win_as_ruled": ("1.2", "The last send was not made. It would have left {player} with no cards, so {player} wins."),
    "win_by_expulsion": ("27", "{other} was expelled, so {player} wins."),
    "after_the_end": (None, "Readings after the end of the match, which were not judged: {count}."),
    "uncovered": (None, "Not seen at the deal, and counted from the start now that they have been: {poems}."),
    "decided": ("2", "A person decided the {what}."),
    "side_decided": ("2", "A person said where the read card lay."),
    # Doubts
    "unsure_poem": (None, "The poem is uncertain ({percent}%)."),
    "unsure_poem_or": (None, "The poem is uncertain ({percent}%). It may have been {poems}."),
    "unsure_touch": (None, "{player} may or may not have touched {card} ({percent}%)."),
    "unsure_push": (None, "{player} may or may not have pushed {card} ({percent}%)."),
    "unsure_out": (None, "It is uncertain whether {card} went wholly out ({percent}%)."),
    "unsure_line": (None, "{player}'s hand may or may not have been over the line at the onset ({percent}%)."),
    "unsure_collision": (None, "{player}'s hand may or may not have caused the opponent's touch ({percent}%)."),
    "unsure_hit": (None, "It is uncertain whether {card} hit {player}'s hand ({percent}%)."),
    "unsure_obstruction": (None, "{player} may or may not have obstructed the opponent ({percent}%)."),
    "unsure_player": (None, "The hand taken for {player}'s ({percent}%) may have been {other}'s."),
    "unsure_hand": (None, "{player} may have used the other hand ({percent}% for the one named)."),
    "unsure_playing_hand": ("13.2", "It is not yet clear which is {player}'s playing hand. Declare it."),
    "unsure_given_hand": (
        "13.2",
        "{player} seems not to use the playing hand that was given. Check it, and the seats.",
    ),
    "too_close": ("18", "The contacts are {gap_ms} ms apart, give or take {plus_minus_ms}: too close to be sure."),
    "too_close_to_out": ("17.3", "{player} reached {card} too near the moment it went out to tell which came first."),
    "push_overtaken": (None, "{player}'s hand reached the pushed cards in time, and may have touched the read card."),
    "pushes_unclear": ("17.4", "Both pushed, and the picture does not show whose push counts."),
    "maybe_early": ("21", "{player}'s hand may have been inside at the onset, which is timed to {plus_minus_ms} ms."),
    "observed": (None, "{text}"),
    "unknown_card": (None, "{player} touched {card}, which was not known to be on the field."),
    "field_unseen": (None, "The field had not been seen when this poem was read."),
    "side_unknown": (None, "It is not known on which side the card lay, so no send is counted for it."),
    "side_empty": (None, "The read card is put on {side}'s side, which held no cards."),
    "no_taker": ("17", "The card was on the field, but nobody was seen to take it."),
    "still_there": (None, "The read card was still on the mat afterwards. Was the poem another?"),
    "vanished": (None, "Cards that were not read left the mat: {poems}."),
    "appeared": (None, "Cards that had not been seen before are on the mat: {poems}."),
    "count_changed": (None, "The field held {count} cards afterwards, where {expected} were expected."),
    "read_after_vanishing": ("19", "This card vanished from {side}'s side earlier. If it was lost, {other} takes it."),
    "read_while_hidden": (None, "This card was hidden. It is taken to be {side}'s, but it may be {other}'s."),
    "turned_up": (None, "The card was ruled dead, but was seen on the mat later."),
    "unexplained_send": (None, "{player} sent {count}, more than anything seen accounts for. Was a touch missed?"),
    "players_disagree": (None, "The players settled the round as if a faint touch had gone the other way."),
    # Points on which the regulations are silent
    "both_interfered": ("28.1", "Both interfered. The round is judged as if neither had."),
    "late_wrong_hand": ("28.1", "{player}'s other hand met the read card only after the playing hand had."),
    "pushed_across": ("28.1", "The read card was pushed into the other territory, which is counted as out."),
    "outside_force_and_faults": ("28.1", "There was a fault in a round that an outside force decided."),
    "only_card_missing": ("28.1", "{player}'s only card is missing. There is no win until it is found or read."),
    "moved_by_arm": ("28.1", "An arm, a sleeve or a knee moved the read card out."),
    "misplaced_touched": ("28.1", "{player} touched {card}, which lay in the wrong territory. It counts as it lay."),
    "final_send": ("28.1", "{side}'s side is empty only because {other} made no send. Ask the players who won."),
    "winning_send": ("28.1", "{player} did not make the send that would have won the match. Ask the players who won."),
}


CARDS = ("card", "poem", "poems", "repeated")  # the parameters that hold cards


@dataclass(frozen=True)
class Reply:
    """A button, and the decision that it makes."""

    says: "Reason"
    what: str
    value: Any = None  # a `poem` or a `missed` with none has yet to be chosen
    onset_s: float | None = None  # of a round that it adds


@dataclass(frozen=True)
class Ask:
    """A doubt as a question."""

    id: str
    question: "Reason"
    replies: tuple[Reply, ...]
    stakes: tuple["Reason", ...] = ()
    at_s: tuple[float, ...] = ()  # the moments that bear on it
    card: int | None = None  # where to look
    settled_by: tuple[str, ...] = ()  # the decisions that answer it, whatever their value


@dataclass(frozen=True)
class Reason:
    code: str
    params: Mapping[str, Value]
    wording: Wording = field(default_factory=lambda: WORDING, compare=False, repr=False)  # that of its game
    ask: Ask | None = field(default=None, compare=False, repr=False)  # of a doubt

    @property
    def article(self) -> str | None:
        return self.wording[self.code][0]

    @property
    def template(self) -> str:
        return self.wording[self.code][1]

    @property
    def text(self) -> str:
        return self.message({})

    def message(self, names: Mapping[str, str | None]) -> Message:
        """`names` take the place of their seats."""
        return Message(self.template, **{name: _spell(name, value, names) for name, value in self.params.items()})


def because(code: str, **params: Value) -> Reason:
    return Reason(code, params)


def _spell(name: str, value: Value, names: Mapping[str, str | None]) -> str:
    if isinstance(value, tuple):
        return join((_spell(name, each, names) for each in value), LIST)
    if name in CARDS and isinstance(value, int):
        return poems()[value].kimariji if value in poems() else Message("a card")
    # Any other text is one of our own words.
    return names.get(value) or Message(value) if isinstance(value, str) else str(value)
