"""Measures the frames of a segment on several cores. Live, the players are waiting, and the other cores are idle."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

MOST_THREADS = 4  # beyond this they only queue for the interpreter
T = TypeVar("T")
R = TypeVar("R")


def in_parallel(measure: Callable[[T], R], frames: Iterable[T]) -> list[R]:
    """In order. `measure` must change nothing that it shares."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS), "measuring") as threads:
        return list(threads.map(measure, frames))
