import threading
from contextlib import closing
from itertools import count

import pytest

from karuta.media.read_ahead import Ahead


def test_results_come_in_order_and_then_the_error():
    def produce(stop):
        yield from range(5)
        raise KeyError("broken")

    with closing(Ahead(produce, 2)) as results:
        assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
        with pytest.raises(KeyError, match="broken"):
            next(results)


def test_closing_stops_a_producer_that_never_ran_far_ahead():
    numbers, threads = count(), threading.active_count()
    results = Ahead(lambda stop: (number for number in numbers), 2)
    assert next(results) == 0
    results.close()
    assert threading.active_count() == threads
    assert next(numbers) <= 4
