from karuta.poems.motion import Movement, place


def strokes(lying, *script):
    for time_s, taken in script:
        yield Movement(time_s, 0.1, frozenset(lying), frozenset(taken))
        lying = lying - set(taken)


def test_the_cards_that_went_keep_poems_and_strokes_in_step():
    """Nobody moves for poem 90, which is dead, and the movement at 70 s is only tidying."""
    seen = list(strokes({1, 2, 3, 4}, (10, [1]), (50, [2]), (70, []), (80, [3])))
    *readings, unread = place([1, 90, 2, 3, 4], seen)
    assert [(r.poem, round(r.time_s)) for r in readings] == [(1, 9), (90, 29), (2, 49), (3, 79)]
    assert all(r.plus_minus_s > 0.5 and r.sure == 1 for r in readings)
    assert unread is None


def test_a_stroke_that_fits_either_of_two_dead_poems_is_flagged():
    readings = place([1, 90, 91, 2], list(strokes({1, 2}, (10, [1]), (30, []), (70, [2]))))
    assert [r.sure < 0.9 for r in readings if round(r.time_s) == 29] == [True]
