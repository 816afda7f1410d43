"""Worked rounds, model-labelled from the regulations. Each gives the ruling and a reason that must be among its own."""

from functools import partial

import pytest

from referee.competitive.match import UNDECLARED
from referee.events import (
    AlreadyRead,
    Breach,
    CardHitHand,
    Collision,
    HandDeclared,
    Missing,
    NoSend,
    Obstruction,
    OverLine,
    Send,
)
from tests.referee.story import (
    A1,
    A2,
    A3,
    B1,
    B2,
    B3,
    B4,
    B5,
    B6,
    IT,
    ONSET,
    codes,
    dead,
    dealt,
    goes_out,
    layout,
    on_a,
    on_b,
    pushes,
    starts_early,
    step,
    told,
    touches,
)

CASES = {}


def case(number, name, play, *steps, ruled, why, **setting):
    CASES[number] = pytest.param(partial(play, *steps, **setting), ruled, why, id=f"{number}-{name}")


def sweeps(player, *cards):
    return [touches(player, card) for card in cards]


def hovers(player):
    return OverLine(ONSET + 0.3, player, ONSET + 2)


def together(*players):
    return [touches(player, at=0.8) for player in players]


A_HOME, A_AWAY = "A takes, 24-25", "A takes, A sends 1, 24-25"
B_HOME, B_AWAY = "B takes, 25-24", "B takes, B sends 1, 25-24"
A_FAULTS, B_FAULTS, BOTH_FAULT = "faults 1/0, B sends 1, 26-24", "faults 0/1, A sends 1, 24-26", "faults 1/1, 25-25"
TAKE_WASTED = "A takes, faults 1/0, 25-24"
DOUBLE = "A takes, faults 0/1, A sends 2, 23-26"

# fmt: off
# Ordinary takes
case(1, "a take at home", on_a, touches("A"), ruled=A_HOME, why="direct_take")
case(2, "a take away earns a send", on_b, touches("A"), touches("B"), ruled=A_AWAY, why="sends")
case(3, "a sweep of five cards", on_b, *sweeps("A", B1, B2, IT, B3, B4), ruled=A_AWAY, why="direct_take")
case(4, "a graze beats a later sweep", on_b, touches("A"), touches("B"), goes_out(), ruled=A_AWAY, why="direct_take")
case(5, "the back of the hand is the hand", on_b, touches("A", part="hand"), touches("B"),
     ruled=A_AWAY, why="direct_take")
case(6, "a tie goes to the owner", on_b, *together("A", "B"), ruled=B_HOME, why="tie")
case(7, "too close to measure", on_a, touches("B", at=0.8, plus_minus_s=0.01), touches("A", at=0.804),
     ruled=B_AWAY + ", flagged", why="too_close")
case(8, "a lucky guess", on_b, OverLine(ONSET + 0.01, "A", ONSET + 1), touches("A", at=0.08),
     ruled=A_AWAY, why="direct_take")
case(9, "a finger under a covering hand", on_a, hovers("A"), touches("B"), ruled=B_AWAY, why="direct_take")

# Pushes
case(10, "a push", on_b, pushes("A", B1), goes_out(), ruled=A_AWAY, why="push_take")
case(11, "a touch beats an earlier push", on_b, pushes("A", B1), touches("B"), goes_out(),
     ruled=B_HOME, why="direct_beats_push")
case(12, "pushed only onto the line", on_a, pushes("A", A1), touches("B"), ruled=B_AWAY, why="direct_beats_push")
case(13, "stopped by a knee, then touched", on_b, pushes("A", B1), touches("A"), touches("B"),
     ruled=A_AWAY, why="direct_take")
case(14, "the nearer of two pushes", on_a,
     pushes("A", A3, at=0.8, distance_mm=156), pushes("B", A1, at=0.8, distance_mm=52), goes_out(at=0.9),
     ruled=B_AWAY, why="nearer_push")
case(15, "nearer beats earlier", on_a, pushes("A", A3, distance_mm=156), pushes("B", A1, distance_mm=52), goes_out(),
     ruled=B_AWAY, why="nearer_push")
case(16, "pushes that cannot be separated", on_b, pushes("A", B1), pushes("B", B1), goes_out(),
     ruled=B_HOME, why="push_tie")
case(17, "a thrust from one's own row", on_b, pushes("A", A1, direction_deg=90), goes_out(),
     ruled=TAKE_WASTED, why="sends_cancel")
case(18, "pushed into the other territory", on_b, pushes("B", B1), goes_out(into_other_territory=True),
     ruled=B_HOME + ", flagged", why="pushed_across")

# A live card with faults
case(19, "semi-double", on_a, touches("A"), touches("B", B1),
     ruled="A takes, faults 0/1, A sends 1, 23-26", why="fault")
case(20, "double", on_b, touches("A"), touches("B", A1), ruled=DOUBLE, why="fault")
case(21, "a fault on the way back", on_b, touches("A"), touches("A", A1), ruled=TAKE_WASTED, why="sends_cancel")
case(22, "a fault on the way home", on_a, touches("A", B1), touches("A"),
     ruled="A takes, faults 1/0, B sends 1, 25-24", why="fault")
case(23, "both fault before the take", on_b, touches("A", A1), touches("B", A2), touches("A"),
     ruled="A takes, faults 1/1, A sends 1, 24-25", why="fault")
case(24, "two strokes are one fault", on_b, touches("A"), *sweeps("B", A1, A2), touches("B", A3, at=1.5),
     ruled=DOUBLE, why="fault")
case(25, "a fault after the other's take", on_b, touches("B"), touches("A", A1),
     ruled="B takes, faults 1/0, B sends 1, 26-23", why="fault")
case(26, "the closing slap counts", on_b, touches("A"), touches("A", A1, at=1.8), ruled=TAKE_WASTED, why="fault")
case(27, "tidying does not", on_b, touches("A"), touches("A", A1, at=4, movement="tidying"),
     ruled=A_AWAY, why="direct_take")
case(28, "nor does a sleeve", on_b, touches("A"), touches("A", A1, part="arm"), ruled=A_AWAY, why="direct_take")

# A dead card
case(29, "hands over the field", dead, hovers("A"), hovers("B"), ruled="25-25", why="dead_card")
case(30, "a single fault", dead, touches("A", A1), ruled=A_FAULTS, why="fault")
case(31, "six cards are one fault", dead, *sweeps("A", B1, B2, B3, B4, B5, B6), ruled=A_FAULTS, why="fault")
case(32, "both territories", dead, *sweeps("A", A1, B1), ruled="faults 2/0, B sends 2, 27-23", why="fault")
case(33, "one each on one side", dead, touches("A", A1), touches("B", A2), ruled=BOTH_FAULT, why="sends_cancel")
case(34, "one each across", dead, touches("A", B1), touches("B", A1), ruled=BOTH_FAULT, why="sends_cancel")
case(35, "two each", dead, *sweeps("A", A1, B1), *sweeps("B", A2, B2), ruled="faults 2/2, 25-25", why="sends_cancel")
case(36, "a card driven across", dead, touches("A", A1), goes_out(A1, into_other_territory=True), goes_out(B1),
     ruled=A_FAULTS, why="fault")
case(37, "the other hand cannot fault", dead, touches("A", A1, hand="left"), ruled="25-25", why="wrong_hand")
case(38, "a card hits a resting hand", dead, touches("B", A1), step(CardHitHand, "A", A1, resting=True),
     ruled=B_FAULTS, why="fault")
case(39, "a card already out hits a hand", dead, touches("B", A1), goes_out(A1), step(CardHitHand, "A", A1),
     ruled=B_FAULTS, why="fault")

# Hands that collide
case(40, "knocked onto a card", dead, step(Collision, "B", "deflected"), touches("A", A1),
     ruled=BOTH_FAULT, why="fault_by_deflecting")
case(41, "a flinch", dead, step(Collision, "B", "bumped"), touches("A", A1), ruled=A_FAULTS, why="fault")
case(42, "landing on a faulting hand", dead, touches("A", A1), step(Collision, "B", "landed"),
     ruled=BOTH_FAULT, why="fault_by_landing")
case(43, "a bump after lifting off", dead, touches("A", A1), step(Collision, "B", "bumped"),
     ruled=A_FAULTS, why="fault")
case(44, "a joint fault and a take", on_b, step(Collision, "B", "deflected"), touches("A", A1), touches("A"),
     ruled="A takes, faults 1/1, A sends 1, 24-25", why="fault_by_deflecting")
case(45, "knocked onto a harmless card", on_b, step(Collision, "B", "deflected"), touches("A", B1), touches("B"),
     ruled=B_HOME, why="direct_take")

# The other hand, and interference
case(46, "a take with the other hand", on_a, touches("A", hand="left"), ruled=B_AWAY, why="wrong_hand_on_read_card")
case(47, "the other hand on another card", on_b, touches("A", A1, hand="left"), touches("A", hand="right"),
     ruled=A_AWAY, why="wrong_hand")
case(48, "the first take fixes the hand", on_b, touches("A", hand="left"), hands=UNDECLARED,
     ruled=A_AWAY, why="hand_fixed")
case(49, "unless the player objects", on_b, touches("A", hand="left"), step(HandDeclared, "A", "right"),
     hands=UNDECLARED, ruled=B_HOME, why="take_forfeited")
case(50, "a false start", on_a, starts_early("A"), touches("A"), ruled=B_AWAY, why="false_start")
case(51, "a false start costs no extra card", on_b, starts_early("A"), touches("B"), ruled=B_HOME, why="false_start")
case(52, "a false start on a dead card", dead, starts_early("A"), ruled="25-25", why="false_start")
case(53, "it voids the other's fault", dead, starts_early("A"), touches("A", A1), touches("B", B1),
     ruled=A_FAULTS, why="fault_void_interference")
case(54, "holding a wrist", on_b, step(Obstruction, "A"), touches("A"), ruled=B_HOME, why="obstruction")
case(55, "a bad stance is only a caution", on_b, step(Breach, "A", "stance"), touches("A"), ruled=A_AWAY, why="stance")
case(56, "both start early", on_b, starts_early("A"), starts_early("B"), touches("A"),
     ruled=A_AWAY + ", flagged", why="both_interfered")

# Missing cards, accidents and misreadings
case(57, "a missing card", on_a, Missing(1, IT, "A"), ruled=B_AWAY, why="missing")
case(58, "a card put back in another row", on_a, layout(5, dealt("A")[0][::-1], dealt("A")[1]),
     touches("A", A1), touches("B"), ruled=B_AWAY, why="direct_take")
case(59, "knocked out from next door", on_b, goes_out(outside_force=True), ruled=B_HOME, why="outside_force")
case(60, "only shifted from next door", on_b, touches("A", at=2), ruled=A_AWAY, why="direct_take")
case(61, "knocked out during a fault", on_b, goes_out(outside_force=True), touches("A", A1),
     ruled="B takes, faults 1/0, B sends 1, 26-23, flagged", why="outside_force_and_faults")
case(62, "a reading that breaks off", dead, layout(5, range(1, 26), [45, 78, *range(51, 74)]),
     *sweeps("A", 45, 78), touches("B", 1), poem=45, broke_off_after=2, ruled="25-25", why="broken_reading")
case(63, "a poem read twice", dead, AlreadyRead(1, (87,)), touches("A", A1), poem=87, ruled="25-25", why="repeated")

# The endgame
case(64, "one each, taken at home", on_a, touches("A"), before=(1, 1), ruled="A takes, 0-1, A wins", why="win")
case(65, "one each, taken away", on_b, touches("A"), before=(1, 1), ruled="A takes, A sends 1, 0-1, A wins", why="win")
case(66, "one each, tied", on_b, *together("A", "B"), before=(1, 1), ruled="B takes, 1-0, B wins", why="tie")
case(67, "one each, lost by a fault", dead, touches("A", B1), before=(1, 1),
     ruled="faults 1/0, B sends 1, 2-0, B wins", why="win")
case(68, "one each, both fault", dead, touches("A", A1), touches("B", B1), before=(1, 1),
     ruled="faults 1/1, 1-1", why="sends_cancel")
case(69, "lost on the follow-through", on_a, touches("A"), touches("A", B1), before=(1, 1),
     ruled="A takes, faults 1/0, B sends 1, 1-0, B wins", why="win")
case(70, "lost by a false start", on_a, starts_early("A"), touches("A"), before=(1, 1),
     ruled="B takes, B sends 1, 1-0, B wins", why="take_forfeited")
case(71, "the last card taken with a fault", on_a, touches("A"), touches("A", B1), before=(1, 5),
     ruled="A takes, faults 1/0, B sends 1, 1-4", why="fault")
case(72, "the last card taken by the other", on_a, touches("B"), before=(1, 5),
     ruled="B takes, B sends 1, 1-4", why="sends")
case(73, "a double with one card in hand", on_b, touches("A"), touches("B", A1), before=(1, 6),
     ruled="A takes, faults 0/1, A sends 1, 0-6, A wins", why="sends_short")
case(74, "a dead double with one card in hand", dead, *sweeps("B", A1, B1), before=(1, 6),
     ruled="faults 0/2, A sends 1, 0-7, A wins", why="sends_short")
case(75, "nothing left to send", on_a, touches("A"), touches("B", B1), before=(1, 6),
     ruled="A takes, faults 0/1, 0-6, A wins", why="sends_short")
case(76, "an uneven deal stands", on_a, touches("A"), before=(24, 26), ruled="A takes, 23-26", why="direct_take")

# Mistakes in sending. A send that nothing seen accounts for is flagged, since a touch may have been missed.
case(77, "a send lapses", on_b, touches("A"), step(NoSend), ruled="A takes, A sends 1, 25-24", why="send_lapsed")
case(78, "a send with no right stands", on_a, touches("A"), step(Send, "A", A1),
     ruled="A takes, 23-26, flagged", why="send_stands")
case(79, "a second send comes back", on_b, touches("A"), step(Send, "A", A1), step(Send, "A", A2, returned=True),
     ruled=A_AWAY, why="send_returned")
case(80, "a send is final", on_b, touches("A"), step(Send, "A", A1), step(Send, "A", A2, instead_of=A1),
     ruled=A_AWAY, why="send_final")
case(81, "two sent for one", on_b, touches("A"), step(Send, "A", A1), step(Send, "A", A2),
     ruled="A takes, A sends 1, 23-26, flagged", why="send_stands")
# fmt: on


@pytest.mark.parametrize(("play", "ruled", "why"), [CASES[number] for number in range(1, 82)])
def test_worked_round(play, ruled, why):
    match = play()
    assert told(match) == ruled
    (played,) = match.rounds
    assert why in codes(played.reasons + played.doubts)
    assert all(reason.text for reason in played.reasons + played.doubts)
