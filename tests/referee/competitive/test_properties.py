"""What holds of any play at all."""

import re
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.competitive.match import judge
from referee.deck import poems
from referee.events import (
    CardHitHand,
    CardOut,
    Collision,
    Obstruction,
    OverLine,
    Push,
    Reading,
    Touch,
    opponent,
)
from referee.kimariji import kimariji, sounds
from referee.players import ByPlayer
from referee.reasons import WORDING
from tests.referee.story import A1, B1, IT, ONSET, RIGHT_HANDED, afterwards, dealt, layout

seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)
sides = st.sampled_from("AB")
owners = st.sampled_from(["A", "B", None])
counts = st.tuples(st.integers(2, 4), st.integers(2, 4))
times = st.integers(1, 12).map(lambda step: ONSET + 0.5 + step / 128)
cards = st.sampled_from([IT, IT, A1, B1])
hands = st.sampled_from([None, "right", "right", "left"])
chances = st.sampled_from([1.0, 1.0, 0.7, 0.3])
slack = st.sampled_from([0.0, 0.01])
facts = st.lists(
    st.one_of(
        st.builds(Touch, times, sides, cards, hands, slack, sure=chances, player_sure=chances, hand_sure=chances),
        st.builds(Touch, times, sides, cards),
        st.builds(Push, times, sides, st.just(IT), st.sampled_from([A1, B1]), hands, slack, sure=chances),
        st.builds(CardOut, times, cards, slack, st.booleans(), chances),
        st.builds(OverLine, st.sampled_from([ONSET - 1, ONSET + 0.2]), sides, st.just(ONSET + 1), hands, sure=chances),
        st.builds(Collision, times, sides, st.sampled_from(["deflected", "landed", "bumped"]), chances),
        st.builds(CardHitHand, times, sides, cards, sure=chances),
        st.builds(Obstruction, times, sides, chances),
    ),
    max_size=7,
    unique_by=lambda fact: fact.time_s,
)


def play(owner, before, happened):
    (match,) = judge([layout(0, *dealt(owner, before)), Reading(ONSET, IT), *happened], hands=RIGHT_HANDED)
    return match, match.rounds[0]


@seeded
@given(owners, st.tuples(st.integers(1, 3), st.integers(1, 3)), facts)
def test_the_invariants_of_a_round(owner, before, happened):
    match, played = play(owner, before, happened)
    ruling, after = played.ruling, played.cards_after
    assert sum(before) - (ruling.taker is not None) == after.A + after.B
    assert bool(ruling.taker) == bool(owner) or (owner and played.needs_review)
    assert abs(ruling.net) <= 2
    assert min(ruling.sends.A, ruling.sends.B) == 0
    assert max(ruling.faults.A, ruling.faults.B) <= (1 if owner else 2)
    assert min(after.A, after.B) >= 0 < max(after.A, after.B)
    assert after == played.cards_as_ruled
    assert match.winner in (None, *(side for side in "AB" if not after[side]))
    assert all(reason.text for reason in played.reasons + played.doubts)


@seeded
@given(owners, counts, facts)
def test_the_rules_favour_neither_seat(owner, before, happened):
    def mirrored(fact):
        swapped = {
            name: {A1: B1, B1: A1, IT: IT}[getattr(fact, name)] for name in ("poem", "through") if hasattr(fact, name)
        }
        return replace(fact, **swapped, **({"player": opponent(fact.player)} if hasattr(fact, "player") else {}))

    _, played = play(owner, before, happened)
    _, mirror = play(owner and opponent(owner), before[::-1], [mirrored(fact) for fact in reversed(happened)])
    assert mirror.ruling.taker == (played.ruling.taker and opponent(played.ruling.taker))
    assert mirror.cards_after == ByPlayer(played.cards_after.B, played.cards_after.A)
    assert mirror.needs_review == played.needs_review


@seeded
@given(owners, facts)
def test_an_unflagged_ruling_survives_any_one_doubtful_fact_going_the_other_way(owner, happened):
    _, played = play(owner, (4, 4), happened)
    for index, fact in enumerate(happened if not played.needs_review else ()):
        if fact.sure < 1:
            flipped = [*happened[:index], replace(fact, sure=1 - fact.sure), *happened[index + 1 :]]
            assert play(owner, (4, 4), flipped)[1].ruling.outcome == played.ruling.outcome


@seeded
@given(sides, facts, st.sampled_from([{}, {"a_sent": [A1]}, {"b_sent": [B1]}]))
def test_what_the_players_do_next_never_changes_a_take_that_was_seen(owner, happened, sent):
    seen = play(owner, (4, 4), happened)[1].ruling
    if seen.taker:
        settled = play(owner, (4, 4), [*happened, afterwards(owner, before=(4, 4), **sent)])[1].ruling
        assert settled.outcome == seen.outcome


@settings(seeded, max_examples=15)
@given(st.permutations(list(poems())), st.randoms(use_true_random=True))
def test_a_whole_match_ends_with_one_side_empty(order, random):
    deck = random.sample(order, 50)
    events = [layout(0, deck[:25], deck[25:])]
    for number, poem in enumerate(order, 1):
        events += [Reading(20.0 * number, poem)] + [Touch(20.0 * number + 1, random.choice("AB"), poem)] * (
            poem in deck
        )
    (match,) = judge(events)
    final = match.rounds[-1].cards_after
    assert final[match.winner] == 0
    assert final[opponent(match.winner)] == 50 - sum(played.poem in deck for played in match.rounds)


@seeded
@given(st.sampled_from(list(poems())), st.sets(st.sampled_from(list(poems()))))
def test_a_kimariji_is_the_shortest_opening_that_fits_one_unread_poem(poem, read):
    def fitting(opening):
        return [other for other in poems() if other not in read - {poem} and sounds(other).startswith(opening)]

    needed = kimariji(poem, read - {poem})
    assert fitting(needed) == [poem]
    assert len(needed) == 1 or len(fitting(needed[:-1])) > 1


def test_with_nothing_read_the_kimariji_are_those_of_the_deck():
    assert {number: kimariji(number) for number in poems()} == {p.number: p.kimariji for p in poems().values()}


def test_every_reason_given_is_worded():
    root = Path(referee.__file__).parent
    source = "".join(path.read_text(encoding="utf-8") for path in (*root.glob("*.py"), *root.glob("competitive/*.py")))
    given_codes = set(re.findall(r'because\(\s*"(\w+)"', source))
    assert len(given_codes) > 40
    assert given_codes <= WORDING.keys()
