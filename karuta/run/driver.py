"""Takes a watcher through a recording, seeking from one reading to the next."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, pairwise

import numpy as np

from karuta.media.video import Prefetch, Recording
from karuta.watch.cue import Cue
from karuta.watch.watcher import Watcher
from karuta.watch.window import opens_s

HEARD_AGAIN_S = 0.5  # a reading that was committed is no farther off when it is heard again
STRETCH_S = 10.0  # of a game with no reader, between reports of progress


def drive(
    watcher: Watcher,
    recording: Recording,
    readings: Iterable[Cue] | None,
    done_s: float,
    progress: Callable[[float, float], None],
    check: Callable[[], None],
) -> None:
    """`readings` is None in a game with no reader. Those up to `done_s` have been dealt with.

    `check` is called after each stretch that has been watched.
    """
    duration_s = recording.duration_s
    if readings is None:
        for time_s in np.arange(max(done_s, 0.0) + STRETCH_S, duration_s, STRETCH_S).tolist():
            watcher.advance(time_s)
            check()
            progress(time_s, duration_s)
    with ExitStack() as stack:
        fresh = (cue for cue in readings or () if cue.time_s > done_s + HEARD_AGAIN_S)
        for cue, frames in _windows(recording, fresh, stack):
            progress(cue.time_s, duration_s)
            watcher.reading(cue, frames)
            check()
    watcher.advance(duration_s)
    watcher.close()
    check()
    progress(duration_s, duration_s)


def _windows(recording: Recording, readings: Iterable[Cue], stack: ExitStack) -> Iterator[tuple[Cue, Prefetch]]:
    """Each runs at most until the next opens. That one's run-up from its key frame is decoded meanwhile."""
    last: tuple[Cue, Prefetch] | None = None
    for cue, following in pairwise(chain(readings, [None])):
        assert cue is not None
        end_s = opens_s(following) if following else recording.duration_s
        window = stack.enter_context(closing(recording.window(opens_s(cue), end_s)))
        if last:
            yield last
            last[1].close()
        last = cue, window
    if last:
        yield last
