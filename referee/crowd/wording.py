"""Every sentence of these games' rulings. No regulations govern them, so none cites an article."""

from referee.reasons import WORDING as COMPETITIVE
from referee.reasons import Reason, Value, Wording

_SHARED = (
    "void_reading", "repeated", "direct_take", "unseen_take", "sends", "sends_cancel", "sends_short", "send_lapsed",
    "send_stands", "given_otherwise", "win", "after_the_end", "decided", "unsure_poem", "unsure_poem_or",
    "unsure_touch", "unsure_player", "too_close", "observed", "no_taker", "still_there", "vanished",
    "unexplained_send", "final_send", "winning_send", "win_as_ruled", "side_empty",
    "side_unknown",
)  # fmt: skip
_OWN_WORDING = {
    # Headlines
    "took": "{player} takes it.",
    "took_and_sends": "{player} takes it, and {other} sends {count}.",
    "untaken": "Nobody takes a card.",
    "untaken_and_sends": "Nobody takes a card, and {other} sends {count}.",
    "void": "This round does not count.",
    # The take
    "broken_off": "The reading broke off, so nothing counts.",
    "not_in_play": "The card is not on the mat.",
    "lowest": "The hands piled up, and {player}'s was lowest.",
    "scored": "The scorer gave it to {player}.",
    "tie_owner": "{players} touched it together, so it goes to the team on whose side it lay.",
    "tie_fewest": "{players} touched it together, so it goes to whoever has fewest cards.",
    "tie_players": "{players} touched it together, and settled it between them.",
    "tie_aside": "{players} touched it together, so nobody has it.",
    "barred_by_fault": "{player} had touched a wrong card, and may not take this one.",
    "sitting_out": "{player} is sitting out, so that hand does not count.",
    "out_of_turn": "It is not {player}'s turn, so that hand does not count.",
    # Faults
    "wrong_card": "{player} touched {card}, which is a fault.",
    "faulted": "{player} made a fault.",
    "gives_up": "{player} gives up a card for the fault.",
    # Calls
    "sits_out": "{player} sits out the next poem.",
    "change": "Change of taker: {player} comes in for {other}.",
    "change_team": "Change of taker for team {side}.",
    "most_cards": "{player} wins with {count} cards.",
    "shared_win": "{players} share the win with {count} cards each.",
    # Doubts
    "unsure_lowest": "It is not clear whether {player}'s hand was under {other}'s ({percent}%).",
    "unsettled_tie": "{players} touched it together. Say who has the card.",
    "unseen_card": "The read card was not seen on the mat. Was it covered, or was the poem another?",
    "unseen_hand": "{player} carried the card off without being seen to touch it first. Was a touch missed?",
}
WORDING: Wording = {
    code: (None, text) for code, text in ({c: COMPETITIVE[c][1] for c in _SHARED} | _OWN_WORDING).items()
}


def because(code: str, **params: Value) -> Reason:
    return Reason(code, params, WORDING)
