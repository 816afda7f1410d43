"""A moment of a round, frame by frame."""

import math
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from calibration.field import Points
from karuta.errors import KarutaError
from karuta.media.footage import Footage
from karuta.media.live.buffer import Buffer
from karuta.store.formats.record import MatchRecord, RoundRecord
from referee.messages import Message

BEFORE_S, AFTER_S = 0.45, 0.55
REACTION_S = 0.8
MOST_FRAMES = 250
WIDTH_PX = 1280
MARGIN = 0.12  # of the field's size, to show where the hands came from
CLIP_S = 4.0  # kept either side of a round's play, for saving it as a clip
TIDYING_S = 50.0
TOUCHES = ("touch", "push", "hand_on", "turned", "played")
GONE = Message("There is no picture of that moment: the camera was away, or the video was not being recorded.")


@dataclass(frozen=True)
class Replay:
    moment_s: float
    times_s: list[float]
    jpegs: list[bytes]


def last_take(match: MatchRecord) -> RoundRecord | None:
    """The latest round in which a card was touched, or else the latest of all."""
    rounds = match["rounds"]
    return next((each for each in reversed(rounds) if _touched_s(each) is not None), rounds[-1] if rounds else None)


def moment_s(played: RoundRecord) -> float:
    touched_s = _touched_s(played)
    return played["onset_s"] + REACTION_S if touched_s is None else touched_s


def check_within(match: MatchRecord, played: RoundRecord, at_s: float) -> None:
    """A hand may set out before the onset."""
    later_s = (each["onset_s"] for each in match["rounds"] if each["onset_s"] > played["onset_s"])
    if not played["onset_s"] - CLIP_S <= at_s < min(later_s, default=math.inf):
        raise KarutaError("That moment is not in round {number}. Reload the page.", number=played["number"])


def keep_for_replay(buffer: Buffer, match: MatchRecord) -> None:
    kept = [each for each in (last_take(match), *match["rounds"][-1:]) if each]
    buffer.keep(
        [(each["onset_s"] - CLIP_S, moment_s(each) + CLIP_S) for each in kept],
        [(each["onset_s"], moment_s(each) + TIDYING_S) for each in kept[-1:]],
    )


def replay_of(footage: Footage, match: MatchRecord, at_s: float) -> Replay:
    corners = [each["corners_px"] for each in match["calibrations"] if each["start_s"] <= at_s]
    box = _box(np.array(corners[-1]) if corners else None, footage.size)
    times_s, jpegs = [], []
    with closing(footage.frames(at_s - BEFORE_S, at_s + AFTER_S)) as frames:
        for frame in islice(frames, MOST_FRAMES):
            times_s.append(frame.time_s)
            jpegs.append(jpeg(frame.image[box]))
    if len(jpegs) < 2:
        raise KarutaError(GONE)
    return Replay(at_s, times_s, jpegs)


def jpeg(image: cv2.typing.MatLike) -> bytes:
    if (scale := WIDTH_PX / image.shape[1]) < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 0.5 else 1)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _touched_s(played: RoundRecord) -> float | None:
    touches = [e["time_s"] for e in played["evidence"] if e["type"] in TOUCHES and e.get("movement") != "tidying"]
    return played["contact_s"] or min(touches, default=None)


def _box(corners_px: Points | None, size: tuple[int, int]) -> tuple[slice, slice]:
    if corners_px is None:
        return slice(None), slice(None)
    least, most = corners_px.min(axis=0), corners_px.max(axis=0)
    margin = MARGIN * (most - least).max()
    left, top = np.clip(least - margin, 0, np.array(size) - 16).astype(int).tolist()
    right, bottom = np.maximum(most + margin, (left + 16, top + 16)).astype(int).tolist()
    return slice(top, bottom), slice(left, right)
