"""A round's frames as they are measured: from above, and with the camera's movement taken out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.field import Calibration, Points
from vision.frame import Frame, Image
from vision.view.masks import VIEW_MM, Array
from vision.view.places import FACE_MM, FACE_SHAPE, Places
from vision.view.registration import Anchor
from vision.view.top import Cut, Warp, halved, top_view

MARGIN_MM = (200.0, 270.0)  # room for a hand's follow-through at the sides, and for the resting hands behind
STILL_S = 0.15
CLOSE_MM = 1.9  # a pixel, at most, for the joints of a hand to show


@dataclass(frozen=True)
class TopFrame:
    time_s: float
    view: Array  # colour, VIEW_MM a pixel
    faces: Array  # grey, FACE_MM a pixel: each card's place, stacked

    @cached_property
    def blocks(self) -> Array:
        return halved(self.view)


@dataclass(frozen=True)
class Closeup:
    """The part of a frame in which the hands may be. Whole frames would fill the memory."""

    image: Image
    cut: Cut
    calibration: Calibration

    def to_px(self, mm: Points) -> Array:
        return self.cut.within(self.calibration.to_px(mm))


class Steadier:
    """The first frame that it is given is the one that the others are steadied against."""

    def __init__(self, calibration: Calibration, outlines: Mapping[int, Points]) -> None:
        self.top = top_view(calibration, MARGIN_MM, VIEW_MM)
        self.places = Places(self.top, outlines)
        face_mm = self.places.face_mm().reshape(-1, FACE_SHAPE[1], 2)
        self._faces = Warp(calibration.to_px(face_mm), calibration, FACE_MM)
        self._faces_in_view = self.top.to_view(face_mm).astype(np.float32)
        around_px = calibration.to_px(self.top.mm[::4, ::4][self.top.visible[::4, ::4]])
        self._close = Cut(around_px, calibration, CLOSE_MM)
        self._anchor: Anchor | None = None
        self._motion, self._moved_s, self._latest_s = np.eye(3), -np.inf, -np.inf
        self._strayed: tuple[Array | None, Array | None] = None, None  # the view's pixels, and the faces'

    def closeup(self, frame: Frame) -> Closeup:
        return Closeup(np.ascontiguousarray(self._close.cut(frame.image)), self._close, self.top.calibration)

    def of(self, frame: Frame) -> TopFrame:
        top, cut = self.top, self.top.warp.cut(frame.image)
        view = top.warp.of(cut, self._strayed[0])
        # Between two frames in which the camera had not moved, it is taken not to have.
        passed_over = self._moved_s + STILL_S < frame.time_s < self._latest_s
        self._latest_s = max(self._latest_s, frame.time_s)
        if self._anchor is None:
            self._anchor = Anchor(top, view)
        elif not passed_over and (further := self._anchor.motion_in(view)) is not None:
            self._motion, self._moved_s = self._motion @ further, max(self._moved_s, frame.time_s)
            strayed = top.strayed_px(self._motion)
            self._strayed = strayed, cv2.remap(strayed, self._faces_in_view, None, cv2.INTER_LINEAR)
            view = top.warp.of(cut, strayed)
        faces = self._faces.of(self._faces.cut(frame.image, grey=True), self._strayed[1])
        return TopFrame(frame.time_s, view, faces)
