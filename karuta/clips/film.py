"""One round's clip: the round at its own speed, a slow replay that freezes at first contact, and the ruling."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from karuta.clips.captions import TOP_PX, Captions
from karuta.clips.lettering import GOLD, INK, chip, paste
from karuta.clips.marks import Marks
from karuta.clips.mp4 import FPS, write_clip
from karuta.clips.story import Story
from karuta.clips.view import View
from karuta.errors import KarutaError
from karuta.media.audio.tracks import Samples
from karuta.media.footage import Footage
from vision.frame import Frame, Image

Sound = Callable[[float, float], Samples]  # from a start to an end, in mono at mp4.RATE

SLOWED = 5  # each frame of a 60 fps camera then stays long enough to be seen
FREEZE_S = 2.0
RULING_S = 1.5
NARROWEST_PX = 960  # a poem on one line


def film(footage: Footage, story: Story, captions: Captions, crop: bool, sound: Sound | None, path: Path) -> None:
    start_s, end_s = max(story.span_s[0], 0), min(story.span_s[1], footage.duration_s)
    if start_s >= end_s:
        raise KarutaError(
            "The video ends before round {number}. Give the whole recording.", number=story.round["number"]
        )
    view = View.of(story.match, footage.size, crop)
    pictures = _Film(footage, story, captions, view).pictures(start_s, end_s)
    with closing(pictures):
        write_clip(path, pictures, sound(start_s, end_s) if sound else np.zeros(0, np.float32))


class _Film:
    def __init__(self, footage: Footage, story: Story, captions: Captions, view: View) -> None:
        self._footage, self._story, self._captions, self._view = footage, story, captions, view
        self._marks = Marks(story, captions)
        self._width = max(view.size[0], NARROWEST_PX)
        self._grounds = {ruled: self._ground(ruled) for ruled in (False, True)}

    def pictures(self, start_s: float, end_s: float) -> Generator[tuple[Image, int]]:
        """Each with the number of the clip's frames for which it stays."""
        for frame, count in self._paced(start_s, end_s, 1):
            yield self._framed(self._marks.draw(frame, self._view, frame.time_s), ruled=False), count
            last = frame
        if replay_s := self._story.replay_s:
            yield from self._replay(max(replay_s[0], 0), min(replay_s[1], self._footage.duration_s))
        yield self._framed(self._marks.draw(last, self._view, end_s), ruled=True), round(RULING_S * FPS)

    def _replay(self, start_s: float, end_s: float) -> Iterator[tuple[Image, int]]:
        view, freeze_s = self._view.closer(self._marks.action_px()), self._story.freeze_s
        slowed, widest = chip(self._captions.slowed(SLOWED), 22, INK, view.size[0]), view.size[0] - 32
        shown_s = start_s
        for frame, count in self._paced(start_s, end_s, SLOWED):
            shown_s += count / FPS / SLOWED
            if freeze_s is not None and shown_s > freeze_s:
                rivals = self._story.rivals if self._story.is_close else None
                picture = self._marks.draw(frame, view, max(freeze_s, rivals[1].time_s if rivals else 0))
                if words := self._captions.gap():
                    gap = chip(words, 34, GOLD, widest)
                    paste(picture, gap, (view.size[0] - gap.shape[1]) / 2, self._clear_y(view, gap))
                count, freeze_s = round(FREEZE_S * FPS), None
            else:
                paste(picture := self._marks.draw(frame, view, frame.time_s), slowed, 16, 16)
            yield self._framed(picture, ruled=True), count

    def _clear_y(self, view: View, piece: Image) -> int:
        """The top of the picture or its bottom, whichever is further from the cards that matter."""
        action = self._marks.action_px()
        high = len(action) and view.place(action)[:, 1].mean() < view.size[1] / 2
        return view.size[1] - len(piece) - 16 if high else 16

    def _paced(self, start_s: float, end_s: float, slowed: int) -> Iterator[tuple[Frame, int]]:
        """The frames that are nearest to the clip's own ticks, by their timestamps, so that any rate will do."""
        held, ticks = None, 0
        with closing(self._footage.frames(start_s, end_s)) as frames:
            for frame in frames:
                due = round(((held or frame).time_s / 2 + frame.time_s / 2 - start_s) * slowed * FPS)
                if held and due > ticks:
                    yield held, due - ticks
                    ticks = due
                held = frame
        yield held or self._footage.still(start_s), max(round((end_s - start_s) * slowed * FPS) - ticks, 1)

    def _ground(self, ruled: bool) -> Image:
        middle = np.full((self._view.size[1], self._width, 3), INK, np.uint8)
        return np.vstack([self._captions.top(self._width, ruled), middle, self._captions.bottom(self._width, ruled)])

    def _framed(self, picture: Image, ruled: bool) -> Image:
        canvas = self._grounds[ruled].copy()
        paste(canvas, picture, (self._width - picture.shape[1]) // 2, TOP_PX)
        return canvas
