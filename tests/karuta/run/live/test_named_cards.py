import numpy as np

from karuta.run.live.named_cards import followed, lapsed, misread, with_name
from karuta.watch.watcher import Sight


def row(*poems):
    """Cards whose middles are at x = 0, 100 and so on. None is one that was not found."""
    square = np.array([(-30, -30), (30, -30), (30, 30), (-30, 30)], float)
    return Sight(0, {poem: square + np.array([100 * at, 0]) for at, poem in enumerate(poems) if poem})


def test_a_card_that_is_named_again_is_still_known_by_what_it_reads_as():
    named = with_name((), row(35, 53), (5, 5), 53)
    assert misread(named) == {35: 53, 53: 35}
    named = with_name(named, row(53, 35), (95, 5), 60)
    assert misread(named) == {35: 53, 53: 60}
    assert misread(with_name(named, row(53, 60), (5, 5), 35)) == {53: 60}


def test_a_name_moves_with_its_card_and_is_not_given_to_the_next_in_that_place():
    named = with_name((), row(35, 7), (0, 0), 53)
    assert not list(lapsed(named, row(7, 35), unfound_too=True))
    named = followed(named, row(7, 53))
    assert [(card.poem, card.at_px) for card in lapsed(named, row(7, 35), unfound_too=True)] == [(53, (100, 0))]


def test_a_card_that_was_not_found_is_put_back_only_in_an_empty_place():
    named = with_name((), row(None, 7), (0, 0), 53)
    sights = row(None, 7), row(7), row(None, 7, 53)
    assert [len(list(lapsed(named, sight, unfound_too=True))) for sight in sights] == [1, 0, 0]
    assert not list(lapsed(named, sights[0], unfound_too=False))
