"""The sentences about corrections, and the questions that doubts become."""

from referee.reasons import Reason, Value, Wording

NOT_ENTERED = "not_entered"  # the headline of a round that nobody has seen
_OWN_WORDING = {
    # What became of the cards, where the ruling alone does not give the count
    "seen_to_keep": "The cards were counted as if {player} had taken it.",
    "sent_instead": "By the cards that were counted, {player} sent {count}, and not {owed}.",
    "players_sent": "{player} sent {count}.",
    "nothing_sent": "Nothing was sent.",
    "left_lying": "The card stayed on the mat.",
    "gone_untaken": "The card left the mat all the same.",
    "count_set": "A person set the count.",
    "counted_more": "{player} is counted with {count} more.",
    "counted_fewer": "{player} is counted with {count} fewer.",
    # What the players have to do
    "goes_back": "{card} goes back to {player}.",
    "to_send": "{player} has yet to send {count}.",
    "to_hand_over": "{other} hands {card} to {player}.",
    # Rounds, deals and the end
    "added": "A person added this round.",
    "renamed": "The card that was taken for {card} is {poems}.",
    "no_card": "What was taken for {card} is no card.",
    "ended": "The match was ended here. {players} won.",
    "ended_level": "The match was ended here, with {players} level.",
    "ends_earlier": "A correction ends the match with round {number}. Rounds that no longer count: {count}.",
    "deal_changed": "A correction has changed the deal from {was} to {now}.",
    "deal_begun": "A correction makes a new deal begin with round {number}.",
    "deal_joined": "A correction has joined round {number} to the deal before it.",
    "outage": "Nothing was seen for a while after round {number}. Add any rounds that were missed.",
    "rounds_missed": "Rounds were missed before this one. These cards left the mat meanwhile: {poems}.",
    "not_entered": "This round has yet to be entered.",
    # Questions
    "what_happened": "What happened in this round?",
    "did_touch": "Did {player} touch {card}?",
    "did_touch_any": "Did {player} touch any of {poems}?",
    "did_push": "Did {player} push {card} out through other cards?",
    "did_go_out": "Did {card} go wholly out?",
    "was_early": "Was {player}'s hand over the line when the poem began?",
    "did_collide": "Did {player}'s hand cause the opponent's touch?",
    "did_hit": "Did {card} hit {player}'s hand?",
    "did_obstruct": "Did {player} obstruct the opponent?",
    "was_theirs": "Was the hand on {card} {player}'s?",
    "was_others": "Was the hand on {card} {other}'s, and not {player}'s?",
    "used_hand": "Did {player} use the {hand} hand?",
    "was_inside": "Was {card} still inside when {player} reached it?",
    "was_lowest": "Was {player}'s hand under {other}'s?",
    "who_first": "Who got to {card} first?",
    "did_pass": "Did {player} pass?",
    "hidden_touch": "Did anyone touch a card that could not be seen?",
    "which_poem": "Which poem was read?",
    "which_card": "Which card was it?",
    "whose_card": "Whose card was it?",
    "who_took": "Who took {card}?",
    "where_lay": "Where did {card} lie?",
    "what_became": "What became of {poems}?",
    "count_right": "Is the count {now}?",
    "who_won": "Who won?",
    "add_missed": "Which card was read while nothing was seen?",
    "does_it_stand": "Is the ruling right all the same?",
    "seen_or_settled": "The cards were counted as {now}, which this ruling does not give. Which is it?",
    # What hangs on the answer
    "if_so_takes": "If so, {player} takes it.",
    "if_not_takes": "If not, {player} takes it.",
    "if_so_fault": "If so, it is a fault by {player}.",
    "if_not_fault": "If not, it is a fault by {player}.",
    "if_so_violation": "If so, it is a violation by {player}.",
    "if_not_violation": "If not, it is a violation by {player}.",
    "take_hangs": "The take hangs on it.",
    "ruling_hangs": "The ruling hangs on it.",
    "count_hangs": "The count hangs on it.",
    "result_hangs": "The result hangs on it.",
    # Answers
    "yes": "Yes",
    "no": "No",
    "seat": "{player}",
    "card": "{card}",
    "poet": "{poet}",
    "together": "Both together",
    "nobody": "Nobody",
    "another": "Another",
    "on_side": "On {player}'s side",
    "takes_at_home": "{player} at home",
    "takes_away": "{player} away",
    "dead_card_read": "Dead card",
    "on_neither": "It was a dead card",
    "player_took": "{player} took it",
    "player_faulted": "{player} made a fault",
    "one_missed": "A card was missed before it",
    "was_read_card": "{card} was the read card, misnamed",
    "was_missed": "{card} was read, and that round was missed",
    "was_no_card": "{card} was never there",
    "still_in_play": "Still in play",
    "out_of_play": "No longer in play",
    "count_is": "No, it is {now}",
    "leave_it": "Leave the count as it is",
    "camera_wrong": "The camera saw it wrongly",
    "players_settled": "The players settled it so",
}
WORDING: Wording = {code: (None, text) for code, text in _OWN_WORDING.items()}
# The reasons, of any game, that stand beside a ruling wherever it is shown, since the count follows from them too.
DEPARTURES = frozenset(
    (
        "given_otherwise", "send_lapsed", "send_stands", "seen_to_keep", "sent_instead", "players_sent",
        "nothing_sent", "left_lying", "gone_untaken", "count_set", "counted_more", "counted_fewer",
    )
)  # fmt: skip


def worded(code: str, **params: Value) -> Reason:
    return Reason(code, params, WORDING)
