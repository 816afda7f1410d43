"""The one adapter to MediaPipe."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any, Protocol

import cv2
import numpy as np

from calibration.field import Points
from vision.frame import Image

WRIST, THUMB_TIP, INDEX_KNUCKLE, LITTLE_KNUCKLE = 0, 4, 5, 17
FINGERTIPS = [8, 12, 16, 20]


class BadModel(ValueError):
    """MediaPipe cannot load the model."""


@dataclass(frozen=True)
class Landmarks:
    points: Points  # 21 joints, in the picture's pixels
    right: float  # the model's own guess that this is a right hand, 0 to 1


class JointFinder(Protocol):
    def __call__(self, image: Image) -> list[Landmarks]: ...


def has_mediapipe() -> bool:
    """Ours has no wheel for Intel Macs, or Arm on Linux and Windows. A later one may be there, and sends metrics."""
    with suppress(ImportError):
        return find_spec("mediapipe") is not None and version("mediapipe") == "0.10.32"
    return False


def no_hands(image: Image) -> list[Landmarks]:
    """The finder where there is no MediaPipe."""
    return []


class MediaPipeHands:
    def __init__(self, model: bytes) -> None:
        import mediapipe
        from mediapipe.tasks.python import BaseOptions, vision

        self._mediapipe: Any = mediapipe
        self._quiet = False  # its last note comes with its first hand
        options = vision.HandLandmarkerOptions(
            BaseOptions(model_asset_buffer=model),
            num_hands=2,
            min_hand_detection_confidence=0.25,
            min_hand_presence_confidence=0.3,
        )
        try:
            with _hushed():
                self._landmarker = vision.HandLandmarker.create_from_options(options)
        except (RuntimeError, ValueError) as error:
            raise BadModel(str(error)) from None

    def __call__(self, image: Image) -> list[Landmarks]:
        picture = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
        with nullcontext() if self._quiet else _hushed():
            result = self._landmarker.detect(picture)
        self._quiet |= bool(result.hand_landmarks)
        return [
            Landmarks(
                np.array([(joint.x, joint.y) for joint in joints]) * image.shape[1::-1],
                label.score if label.category_name == "Right" else 1 - label.score,
            )
            for joints, (label, *_) in zip(result.hand_landmarks, result.handedness, strict=True)
        ]

    def close(self) -> None:
        self._landmarker.close()


@contextmanager
def _hushed() -> Iterator[None]:
    """MediaPipe's native code writes notes for its own developers to standard error, and has no switch for it."""
    with ExitStack() as stack:
        with suppress(OSError):  # a program with no console has no standard error
            saved = os.dup(2)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, 2)
            stack.callback(os.close, nowhere := os.open(os.devnull, os.O_WRONLY))
            os.dup2(nowhere, 2)
        yield
