"""Cuts a round's frames into flurries of hands. Every frame is kept only while a hand may be about to land."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import inf

import numpy as np

from vision.contact.crowd.overhead import Overhead, only
from vision.contact.faces import Faces
from vision.frame import Frame
from vision.view.changes import changed, glances
from vision.view.segments import REST_SHOTS, Bout
from vision.view.top import VIEW_MM, Shot

GLANCE_S = 0.13  # no stroke is over between two glances
FASTEST_FPS = 65
STIRRING_MM2 = 900.0  # three fingers. A swaying head changes less
PILING_S = 0.55  # after the card is covered, other hands still come down
PICKED_UP_S = 1.1  # and by now it has mostly been picked up
CARRIED_S = 2.4
WITHDRAWN = 0.3  # of what was covered at full stretch
LONGEST_S = 3.0  # of hands that wander over the cards, which is as much as is held in memory
SETTLED_S = 0.15  # before the onset: from here on, whatever moves is followed
ALIKE = 0.6  # correlation of a part of a card that is in view, and within a millimetre of its place
_BLOCK_MM2 = (2 * VIEW_MM) ** 2


class Face:
    """One card, as it lay before the hands came."""

    def __init__(self, rest: Iterable[Shot], card: int) -> None:
        self._card = [card]
        self._faces = Faces([only(shot, self._card) for shot in rest])

    def shown(self, shot: Shot) -> float:
        """The share of it that is in view and in its place."""
        likeness, _ = self._faces.compare(only(shot, self._card))
        return float((likeness > ALIKE).sum() / max(self._faces.inked.sum(), 1))


def flurries(frames: Iterable[Frame], top: Overhead, onset_s: float, card: int | None) -> Iterator[Bout | float]:
    """Yields each flurry when it is over, and the time of each quiet glance. One ends soon after `card` is covered."""
    rest: deque[Shot] = deque(maxlen=REST_SHOTS)
    bout: Bout | None = None
    last: Shot | None = None
    face: Face | None = None
    covered_s, peak, was_moving = inf, 0, False
    for passed, frame in glances(frames, lambda: GLANCE_S, FASTEST_FPS):
        shot = top.take(frame)
        moving = last is not None and _blocks_changed(shot, last, top) * _BLOCK_MM2 > STIRRING_MM2
        last = shot
        if bout is None:
            if not moving or shot.time_s < onset_s - SETTLED_S:
                if moving:
                    rest.clear()  # the players are still tidying
                rest.append(shot)
                yield shot.time_s
                continue
            # A finger may have set out already in the last quiet shot.
            bout, covered_s, peak = Bout(list(rest)[:-1] or list(rest), [rest[-1]]), inf, 0
            face = None if card is None else Face(bout.rest, card)
        if (moving or was_moving) and shot.time_s - GLANCE_S < covered_s + PILING_S:
            bout.shots += map(top.take, passed)
        bout.shots.append(shot)
        covered_s = min(covered_s, shot.time_s) if face and face.shown(shot) < 0.7 else inf
        intruding = _blocks_changed(shot, bout.rest[-1], top)
        peak = max(peak, intruding)
        back = intruding < WITHDRAWN * peak or intruding * _BLOCK_MM2 < 2 * STIRRING_MM2
        bout.cleared = back and not moving
        if covered_s < inf:
            over = shot.time_s - covered_s > (PICKED_UP_S if back else CARRIED_S)
        else:
            over = (bout.cleared and not was_moving) or shot.time_s - bout.shots[0].time_s > LONGEST_S
        was_moving = moving
        if over:
            yield bout
            # With hands still out, the picture from before they came is the only clear one.
            rest = deque(bout.shots[-2:] if bout.cleared else [*bout.rest, shot], maxlen=REST_SHOTS)
            bout = None if bout.cleared else Bout(bout.rest, [shot])
            covered_s = inf
    if bout and len(bout.shots) > 1:
        yield bout


def _blocks_changed(shot: Shot, other: Shot, top: Overhead) -> int:
    return int(np.count_nonzero(changed(shot, other, top) & top.inside[::2, ::2]))
