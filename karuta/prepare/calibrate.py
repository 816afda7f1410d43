"""Finds the field in a photo or a recording."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
from numpy.typing import ArrayLike

from calibration.field import BadCalibration, FieldSizes
from karuta.errors import KarutaError
from karuta.media.footage import Footage
from karuta.media.photo import is_photo, read_photo
from karuta.media.video import Recording
from karuta.prepare.check_picture import draw_survey
from karuta.store import files
from karuta.store.calibration import CALIBRATION, LAYOUT, PICTURE, check_replaceable, write_calibration, write_layout
from karuta.store.identity import fingerprint
from karuta.store.locks import claim
from vision.cards.picture import Image
from vision.layout.advice import frame_rate_advice
from vision.layout.survey import FULL_DEAL, NoField, Survey, Surveyor
from vision.layout.survey import survey as survey_still

_UNCOVERING_S = (-1.0, 2.5, 5.0, 9.0)  # players lean back once a round is over
_NO_BETTER = 2  # stills in a row that show no more cards, after which the deal is taken to be complete


@dataclass(frozen=True)
class FoundField:
    survey: Survey
    image: Image  # the still that showed most of it
    time_s: float


def find_field(
    recording: Footage,
    sizes: FieldSizes | None = None,
    near_s: float | None = None,
    corners: ArrayLike | None = None,
    field_number: int = 1,
) -> FoundField:
    """The field as it lay at `near_s`, such as just before the first reading, or else once it was first laid out.

    Cards that were covered then are taken from the stills around it.
    """
    best: tuple[FoundField, Surveyor] | None = None
    reasons: list[NoField] = []
    no_better = 0
    for time_s in _times(recording.duration_s, near_s):
        frame, surveyor = recording.still(time_s), Surveyor(sizes or FieldSizes(), corners, field_number)
        surveyor.add(frame.image)
        try:
            found = FoundField(surveyor.survey(), frame.image, frame.time_s)
        except NoField as reason:
            reasons.append(reason)
            no_better += best is not None
        else:
            if best is None or len(found.survey.cards) > len(best[0].survey.cards):
                best, no_better = (found, surveyor), 0
            elif found.survey.cards:
                no_better += 1
        if best and (len(best[0].survey.cards) >= FULL_DEAL or no_better >= (_NO_BETTER if near_s is None else 1)):
            break
    if best is None:
        raise _no_field(recording.name, max(reasons, key=lambda each: each.cards_read))
    found, surveyor = best
    survey = found.survey
    for time_s in (found.time_s + later_s for later_s in _UNCOVERING_S):
        if (
            len(survey.cards) < FULL_DEAL
            and 0 <= time_s < recording.duration_s
            and surveyor.add(recording.still(time_s).image)
        ):
            with suppress(NoField):
                survey = max(survey, surveyor.survey(), key=lambda each: len(each.cards))
    return replace(found, survey=replace(survey, warnings=survey.warnings + frame_rate_advice(recording.fps)))


def _times(duration_s: float, near_s: float | None) -> Iterator[float]:
    """Ever further apart: laying the cards takes a minute or two, and memorising them fifteen."""
    if near_s is not None:
        yield from sorted({min(max(near_s - back_s, 0.0), duration_s) for back_s in (0.0, 2.0)}, reverse=True)
    time_s, step_s = (0.0 if near_s is None else max(near_s, 0.0) + 4), min(4.0, duration_s / 4)
    while time_s < duration_s:
        yield time_s
        time_s += step_s
        step_s = min(2 * step_s, max(duration_s / 8, step_s))


def _no_field(path: Path | str, reason: NoField) -> KarutaError:
    return KarutaError("No field was found in {path}: {reason}.", path=path, reason=reason)


def _in_photo(path: Path, sizes: FieldSizes, corners: ArrayLike | None, field_number: int) -> FoundField:
    image = read_photo(path)
    try:
        return FoundField(survey_still(image, sizes, corners, field_number), image, 0.0)
    except NoField as reason:
        raise _no_field(path, reason) from None


def _in_video(
    path: Path, sizes: FieldSizes, corners: ArrayLike | None, field_number: int, at_s: float | None
) -> FoundField:
    recording = Recording([path])
    if at_s is not None and not 0 <= at_s <= recording.duration_s:
        raise KarutaError(
            "--at {time} is outside {path}. Give 0 to {most} seconds.",
            time=f"{at_s:g}",
            path=path,
            most=f"{recording.duration_s:.0f}",
        )
    return find_field(recording, sizes, at_s, corners, field_number)


def calibrate(
    source: Path,
    folder: Path,
    sizes: FieldSizes,
    corners: ArrayLike | None = None,
    field_number: int = 1,
    at_s: float | None = None,
    overwrite: bool = False,
) -> FoundField:
    """Writes the calibration, the layout and a picture to check into `folder`."""
    if source.resolve() == (folder / PICTURE).resolve():
        raise KarutaError(
            "{path} would be replaced by the picture to check. Choose another folder with --out.", path=source
        )
    made_from = f"{fingerprint(source)}-{field_number}"
    with claim(folder):
        if not overwrite and os.path.isfile(source):  # noqa: PTH113 (pathlib raises on a long name)
            check_replaceable(folder, made_from)
        try:
            found = (
                _in_photo(source, sizes, corners, field_number)
                if is_photo(source)
                else _in_video(source, sizes, corners, field_number, at_s)
            )
        except BadCalibration as error:
            raise KarutaError("--corners: {error}.", error=error) from None
        write_calibration(folder / CALIBRATION, found.survey.calibration, made_from)
        write_layout(folder / LAYOUT, found.survey.cards)
        files.replace(folder / PICTURE, cv2.imencode(".png", draw_survey(found.image, found.survey))[1].tobytes())
    return found
