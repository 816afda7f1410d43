"""Watches one round for as long as something can still happen in it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from calibration.field import Calibration, Points
from karuta.watch.cue import Cue
from karuta.watch.window import opens_s, or_doubted
from referee.events import Doubt, Push, Touch
from referee.messages import Message
from referee.reheard import LEAD_S, REACHED
from vision.contact.measuring import Measuring
from vision.contact.observe import Seen, observe
from vision.hands.handedness import Handedness

STROKE_S, BACK_IN_S = 0.3, 0.4


@dataclass(frozen=True)
class Watched:
    events: list[Seen]
    until_s: float


def watch(measuring: Measuring, cue: Cue, handedness: Handedness, duration_s: float) -> Watched:
    """Vision is never told the poem. It only decides here how long to keep looking."""
    events: list[Seen] = []
    outlines, thresholds = measuring.outlines, measuring.thresholds
    reached_s, latest_onset_s = opens_s(cue), cue.time_s + cue.plus_minus_s
    seen = observe(measuring, cue.time_s - cue.plus_minus_s, handedness)
    failures: list[Doubt] = []
    taken = False
    for reached_s, new, second_visit in or_doubted(seen, cue, failures):
        # With no card to take, or with a stroke already made, a hand that comes this late to another has come to tidy.
        waiting = cue.poem in outlines and not any(isinstance(event, Touch) for event in events)
        # A first stroke may still be on its way when the watch ends. Hands that have been out and back have had theirs.
        late_s = (
            math.inf if waiting else latest_onset_s + thresholds.watch_s + (-BACK_IN_S if second_visit else STROKE_S)
        )
        for event in new:
            late = isinstance(event, Touch | Push) and event.time_s > late_s and event.poem != cue.poem
            if (
                isinstance(event, Doubt)
                and event.code in ("dropped_frames", "moved", "hidden")
                and event.time_s > late_s
            ):
                continue
            if not late:
                events.append(event if waiting else _doubted_after(latest_onset_s + thresholds.watch_s, event, cue))
            elif isinstance(event, Touch):
                events.append(replace(event, movement="tidying"))
        met = [e for e in events if isinstance(e, Push) or (isinstance(e, Touch) and e.time_s > cue.time_s - LEAD_S)]
        if cue.poem in outlines:
            taken = any(event.poem == cue.poem and event.sure >= REACHED for event in met)
            over = taken or reached_s > latest_onset_s + thresholds.patience_s
        else:
            over = any(e.sure >= 0.5 and getattr(e, "movement", "taking") == "taking" for e in met)
            over = over or reached_s > latest_onset_s + thresholds.watch_s
        if over and reached_s > cue.time_s:
            if cue.poem not in outlines and any(_short_row(each.poem, outlines, measuring.calibration) for each in met):
                reason = Message(
                    "A touched row stops short of the field's edge, so a head may have hidden the read card there."
                )
                events.append(Doubt(cue.time_s, reason, code="short_row"))
            break
    else:
        if failures:
            events += failures
        elif duration_s - reached_s < 0.2 or reached_s < cue.time_s + 1:
            events.append(Doubt(cue.time_s, Message("The picture ends before this round does."), code="cut_short"))
    if not taken:  # if the take was missed, what was waited for was the tidying
        events = [_doubted_after(latest_onset_s + thresholds.watch_s, event, cue) for event in events]
    return Watched(events, reached_s)


def _doubted_after(watched_s: float, event: Seen, cue: Cue) -> Seen:
    """So late, a last stroke cannot be told from the start of the tidying."""
    if isinstance(event, Touch | Push) and event.time_s > watched_s and event.poem != cue.poem:
        return replace(event, sure=min(event.sure, 0.45))
    return event


def _short_row(poem: int, outlines: Mapping[int, Points], calibration: Calibration) -> bool:
    """Players lay each wing from the edge inwards."""
    centres = np.array([outline.mean(axis=0) for outline in outlines.values()])
    x_mm, y_mm = outlines[poem].mean(axis=0)
    outermost_mm = (np.sign(x_mm) * centres[np.abs(centres[:, 1] - y_mm) < 25, 0]).max()
    return bool(calibration.half_width_mm - outermost_mm > 1.2 * calibration.card_width_mm)
