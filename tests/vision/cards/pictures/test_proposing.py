import numpy as np
import pytest

from simulator.snapshots import in_rows
from vision.cards.pictures.proposing import order_bonus, propose


def quads(count, turn=1):
    corners = in_rows(count, 5, 10, np.random.default_rng(0)) * turn
    return list(np.stack([corners.real, corners.imag], -1))


@pytest.mark.parametrize("turn", [1, 1j, -1])
def test_a_run_of_poems_names_the_cards_that_cannot_be_read(turn):
    scores = np.zeros((12, 100), np.float32)
    scores[np.arange(12), 40 + np.arange(12)] = [0.5, 0, 0.5, 0, 0.5, 0, 0.5, 0, 0.5, 0, 0, 0]
    proposals = propose(scores + order_bonus(scores, quads(12, turn)), ())
    assert [each.poem for each in proposals] == list(range(41, 53))


def test_shuffled_cards_are_not_taken_for_a_run():
    scores = 0.5 * np.eye(100, dtype=np.float32)[np.random.default_rng(1).permutation(100)[:12]]
    assert not order_bonus(scores, quads(12)).any()


def test_two_cards_that_read_alike_are_unsure_and_a_taken_poem_is_not_offered():
    scores = np.zeros((3, 100), np.float32)
    scores[:2, :2], scores[2, [5, 6]] = 0.6, (0.9, 0.6)
    first, second, third = propose(scores, [6])
    assert {first.poem, second.poem} == {1, 2} and first.sure == pytest.approx(0.5, abs=0.02)
    assert third.poem == 7 and third.sure > 0.9 and 6 not in third.runners_up
