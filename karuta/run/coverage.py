"""Says which stretches of a recording could not be judged, or not surely, and why."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from karuta.media.parts import joined
from karuta.media.stalls import GAP_S, SAME_LEVELS, THUMBNAIL_PX, Thumbnail
from karuta.media.video import Recording
from karuta.watch.journal import Distrust, Journal
from referee.messages import Message
from referee.reheard import LEAD_S
from vision.frame import Frame, Image

PLAY_S = 2.5  # after an onset, by which a round is nearly always decided
FROZEN_S = 2.0  # nobody keeps so still during a poem. A shorter freeze shows itself by ending in a jump
JUMP_LEVELS, JUMP_SHARE = 20, 0.02
LEAST_TAIL_S = 30.0
LEAST_COLOUR = 3.0  # of 255, beyond the picture's own tint


def about_files(recording: Recording) -> Iterator[str]:
    for before, source in zip([None, *recording.sources], recording.sources, strict=False):
        name = source.path.name
        if before and before.path == source.path:
            yield Message(
                "The clock of {name} starts again at {time} s. It is taken to run straight on.",
                name=name,
                time=f"{source.offset_s:.0f}",
            )
        if source.cut_off:
            yield Message(
                "{name} was cut off after {time} s. It is judged as far as it goes.",
                name=name,
                time=f"{source.duration_s:.0f}",
            )
        if source.has_more:
            yield Message(
                "Only the first {length} s of {name} can be read, and the rest is not judged. If several videos "
                "were joined to make it, give those.",
                length=f"{source.duration_s:.0f}",
                name=name,
            )
        if source.blank_s > GAP_S:
            yield _no_picture(source.offset_s, source.offset_s + source.blank_s)
        if source.slowed != 1:
            yield Message(
                "{name} is slow motion, filmed at {fps} fps. Every time, in a reads file too, is in real seconds: "
                "what a video player shows, divided by {slowed}.",
                name=name,
                fps=f"{source.fps:.0f}",
                slowed=f"{source.slowed:.3g}",
            )
        for start_s, end_s, slowed in source.pace.stretches():
            yield Message(
                "{name} is slowed {slowed} times from {start} s to {end} s. Every time, in a reads file too, is in "
                "real seconds, so from there on a video player shows a later one.",
                name=name,
                slowed=f"{slowed:.0f}",
                start=f"{source.offset_s + start_s:.1f}",
                end=f"{source.offset_s + end_s:.1f}",
            )
    yield from _about_parts([source.path for source in recording.files])


def _about_parts(given: Sequence[Path]) -> Iterator[str]:
    beside = set(given)
    for folder in {path.parent for path in given}:
        with suppress(OSError):
            beside.update(folder.iterdir())
    for _, parts in joined(beside):
        own = [path for path in given if path in parts]
        numbers = [parts[path] for path in own]
        if own and (left := [path.name for path, number in parts.items() if number not in numbers]):
            yield Message(
                "{name} seems to be a part of this recording, and is not judged. Give every part, in order.",
                name=left[0],
            )
        elif numbers and numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            yield Message(
                "By their names, {name} and its other parts are out of order, or one is missing.", name=own[0].name
            )


def _no_picture(start_s: float, end_s: float) -> str:
    return Message(
        "There is no picture from {start} s to {end} s, so nothing that was played then can be seen.",
        start=f"{start_s:.0f}",
        end=f"{end_s:.0f}",
    )


class StallCheck:
    """Follows up what the decoder noted. Call it between rounds."""

    def __init__(self, recording: Recording, journal: Journal, *, read_aloud: bool) -> None:
        self._recording, self._journal = recording, journal
        self._longest_s = FROZEN_S if read_aloud else np.inf  # with no reader, the pauses are watched too
        self._measured: list[tuple[float, float]] = []

    def __call__(self) -> None:
        stalls = self._recording.stalls
        while stalls.gaps:
            self._journal.warn(_no_picture(*stalls.gaps.popleft()))
        while stalls.stills_s:
            time_s = stalls.stills_s.popleft()
            if not any(start_s - 0.5 <= time_s <= end_s for start_s, end_s in self._measured):
                self._measure(time_s)

    def _measure(self, still_s: float) -> None:
        recording, start_s, end_s, jumped = self._recording, still_s, still_s, False
        held = _thumbnail(recording.still(still_s + 0.1))
        while start_s > 0 and np.abs(_thumbnail(recording.still(start_s - 1)) - held).max() <= 2 * SAME_LEVELS:
            start_s = max(start_s - 1, 0)
        with closing(recording.frames(still_s + 0.1)) as frames:
            for frame in frames:
                if (change := np.abs(_thumbnail(frame) - held)).max() > 2 * SAME_LEVELS:
                    jumped = bool((change > JUMP_LEVELS).mean() > JUMP_SHARE)
                    break
                end_s = frame.time_s
            else:
                jumped = end_s - start_s > PLAY_S
        self._measured.append((start_s, end_s))
        if jumped or end_s - start_s > self._longest_s:
            self._journal.warn(
                Message(
                    "The picture is frozen from {start} s to {end} s, so nothing that was played then can be seen.",
                    start=f"{start_s:.0f}",
                    end=f"{end_s:.0f}",
                )
            )
            reason = Message("The picture is frozen in this round.")
            self._journal.distrust(Distrust("frozen", reason, start_s - PLAY_S, end_s + LEAD_S))


def _thumbnail(frame: Frame) -> Thumbnail:
    small = cv2.resize(frame.image, THUMBNAIL_PX, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.int16)


def check_colour(images: Sequence[Image], journal: Journal) -> None:
    """Hands are told from sleeves, shadows and cards by their colour."""
    pictures = [
        cv2.cvtColor(cv2.resize(image, (320, 180), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2YCrCb)
        for image in images
    ]
    pictures = [picture for picture in pictures if picture[..., 0].std() > 5]  # a blank one shows nothing either way
    if pictures and not any(_coloured(picture.reshape(-1, 3).astype(float)) for picture in pictures):
        journal.warn(
            Message(
                "The picture has no colour, which is how hands are told from sleeves and shadows. Every round is "
                "flagged. Film in colour, with any night mode or black-and-white filter off."
            )
        )
        journal.distrust(
            Distrust("no_colour", Message("The picture has no colour, so the hands may have been mistaken."))
        )


def _coloured(pixels: NDArray[np.float64]) -> bool:
    """In sepia, or by a night camera's light, the colour follows from the brightness."""
    tones = np.polynomial.polynomial.polyvander(pixels[:, 0] / 255, 4)
    tint = tones @ np.linalg.lstsq(tones, pixels[:, 1:], rcond=None)[0]
    return bool(np.quantile(np.abs(pixels[:, 1:] - tint).max(axis=1), 0.99) > LEAST_COLOUR)


def about_the_end(onsets_s: Sequence[float], duration_s: float) -> Iterator[str]:
    """For a match that nobody has won."""
    pace_s = median([later - earlier for earlier, later in pairwise(onsets_s)] or [0])
    if onsets_s and duration_s - onsets_s[-1] > max(LEAST_TAIL_S, 2 * pace_s):
        yield Message(
            "No poem was heard or listed between {start} s and the end at {end} s, and nobody had won. Any play "
            "in that stretch is not judged.",
            start=f"{onsets_s[-1]:.0f}",
            end=f"{duration_s:.0f}",
        )
