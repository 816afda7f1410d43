"""Rounds told as stories. Each step comes a tenth of a second after the last, unless it is given a time."""

from dataclasses import replace
from functools import partial

from referee.competitive.match import judge
from referee.competitive.rules import Rules
from referee.deck import poems
from referee.events import CardOut, Layout, OverLine, PlacedCard, Push, Reading, Touch
from referee.players import ByPlayer

ONSET = 10.0
IT = 17  # the poem that is read, live or dead
A1, A2, A3, A4, A5, A6 = range(21, 27)  # cards of A's
B1, B2, B3, B4, B5, B6 = range(51, 57)
RIGHT_HANDED = ByPlayer("right", "right")
UNTIMED = -1.0


def layout(time_s, a, b, **fields):
    cards = [PlacedCard(poem, side, 0, 0.0, 0.0) for side, held in (("A", a), ("B", b)) for poem in held]
    assert all(card.poem in poems() for card in cards)
    return Layout(time_s, tuple(cards), **fields)


def dealt(owner, before=(25, 25)):
    a = [IT] * (owner == "A") + list(range(A1, B1))
    b = [IT] * (owner == "B") + list(range(B1, 81))
    return a[: before[0]], b[: before[1]]


def step(kind, *fields, at=None, **named):
    """`at` is in seconds after the onset."""
    return kind(UNTIMED if at is None else ONSET + at, *fields, **named)


def touches(player, poem=IT, **fields):
    return step(Touch, player, poem, **fields)


def pushes(player, through, **fields):
    return step(Push, player, IT, through, **fields)


def goes_out(poem=IT, **fields):
    return step(CardOut, poem, **fields)


def starts_early(player, by=0.3, until=1.0, **fields):
    return OverLine(ONSET - by, player, ONSET + until, **fields)


def afterwards(owner, *, gone=(IT,), a_sent=(), b_sent=(), before=(25, 25), **fields):
    a, b = dealt(owner, before)
    kept_a, kept_b = ([card for card in held if card not in (*gone, *a_sent, *b_sent)] for held in (a, b))
    return layout(ONSET + 9, [*kept_a, *b_sent], [*kept_b, *a_sent], **fields)


def match_of(owner, *steps, before=(25, 25), hands=RIGHT_HANDED, rules=None, overrules=(), **reading):
    timed = [replace(s, time_s=ONSET + 0.5 + 0.1 * n) if s.time_s == UNTIMED else s for n, s in enumerate(steps)]
    events = [layout(0, *dealt(owner, before)), Reading(ONSET, **{"poem": IT, **reading}), *timed]
    (match,) = judge(events, rules or Rules(), hands, overrules)
    return match


def round_of(owner, *steps, **setting):
    return match_of(owner, *steps, **setting).rounds[0]


on_a = partial(match_of, "A")
on_b = partial(match_of, "B")
dead = partial(match_of, None)


def told(match):
    """The last round, in the words that the tests compare."""
    played = match.rounds[-1]
    ruling = played.ruling
    parts = [f"{ruling.taker} takes"] if ruling.taker else []
    parts += [f"faults {ruling.faults.A}/{ruling.faults.B}"] if ruling.faults.A or ruling.faults.B else []
    parts += [f"{side} sends {ruling.sends[side]}" for side in "AB" if ruling.sends[side]]
    parts.append(f"{played.cards_after.A}-{played.cards_after.B}")
    parts += [f"{match.winner} wins"] if match.winner else []
    return ", ".join(parts + ["flagged"] * played.needs_review)


def codes(reasons):
    return [reason.code for reason in reasons]


def violations(played):
    return [(violation.player, violation.kind) for violation in played.ruling.violations]
