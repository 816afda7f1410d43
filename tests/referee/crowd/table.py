"""Rounds told as stories. Cards 1 to 4 lie on A's side, and 5 to 8 on B's."""

from dataclasses import replace

from referee.events import HandOn, LyingCard, Reading, Spread, Take
from referee.game import Table
from referee.games import games

SIDES = {poem: "A" if poem <= 4 else "B" for poem in range(1, 9)}
ROUND_S = 10.0


def spread(without=(), moved=None, **fields):
    sides = SIDES | (moved or {})
    return Spread(9.0, tuple(LyingCard(poem, sides[poem]) for poem in sides if poem not in without), **fields)


def on(player, poem, time_s=1.0, **fields):
    return HandOn(time_s, player, poem, **fields)


def read(poem, *events, **fields):
    return [Reading(0.0, poem, **fields), *events]


def scored(*fields, **named):
    return [Take(0.0, *fields, **named)]


def play(name, *rounds, seats=(), laid=SIDES, decided=None, **rules):
    """The last deal. Each round's times count from its own onset, and `decided` is by round, from 1."""
    game = games()[name]
    events = [Spread(0.0, tuple(LyingCard(*card) for card in laid.items()))] if laid else []
    for number, own in enumerate(rounds, 1):
        events += [replace(event, time_s=event.time_s + number * ROUND_S) for event in own]
    answers = {number * ROUND_S: each for number, each in (decided or {}).items()}
    table = Table(game.Rules(**rules), game.seating.found(seats, events), decided=answers)
    return game.judge(events, table).deals[-1]


def last(*story, **named):
    return play(*story, **named).rounds[-1]


def codes(reasons):
    assert all(reason.text for reason in reasons)
    return [reason.code for reason in reasons]
