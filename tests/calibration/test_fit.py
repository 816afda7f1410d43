from dataclasses import replace

import numpy as np
import pytest

from benchmarks.photos import Camera, Laid, deal, field_corners_mm, row_y_mm
from calibration.field import BadCalibration, FieldSizes
from calibration.fit import fit_fields
from calibration.knock import after_knock
from calibration.manual import from_marked_corners
from calibration.plane import card_shape

SIZES = FieldSizes()
SLANT = Camera((1920, 1080), 1700, tilt_deg=35, around_deg=8, barrel=0.03, aim_mm=(20, -15))


def rng(seed=0):
    return np.random.default_rng(seed)


def outlines(laid, camera):
    turns = np.exp(1j * np.radians([card.turn_deg for card in laid]))[:, None]
    corners = card_shape(SIZES) @ (1, 1j) * turns + [[card.x_mm + 1j * card.y_mm] for card in laid]
    px = camera.to_px(np.stack([corners.real, corners.imag], axis=-1))
    return px + rng(1).normal(0, 0.25, px.shape)


def fitted(laid, camera=SLANT):
    return fit_fields(outlines(laid, camera), camera.size, SIZES)


def error_mm(calibration, camera=SLANT):
    seen = calibration.to_mm(camera.to_px(field_corners_mm()))
    return np.linalg.norm(seen - calibration.corners_mm, axis=1).max()


@pytest.mark.parametrize(
    ("counts", "within_mm"), [((25, 25), 2), ((35, 5), 2), ((7, 6), 2), ((2, 2), 3), ((1, 1), 20), ((25, 0), 10)]
)
def test_the_field_is_found_within_the_error_that_it_states(counts, within_mm):
    calibration = fitted(deal(rng(), counts))[0].calibration
    assert error_mm(calibration) < min(within_mm, calibration.error_mm)


def test_the_real_gaps_are_measured():
    calibration = fitted(deal(rng()))[0].calibration
    assert (calibration.gap_mm, calibration.row_gap_mm) == pytest.approx((42, 13), abs=1)


def test_an_action_cameras_lens_is_measured():
    camera = replace(SLANT, view_mm=1300, barrel=0.4)
    calibration = fitted(deal(rng()), camera)[0].calibration
    assert calibration.distortion < -0.2
    assert error_mm(calibration, camera) < 2.5


@pytest.mark.parametrize(("around_deg", "axis", "sign"), [(0, 1, 1), (180, 1, 1), (90, 0, -1), (270, 0, -1)])
def test_a_sits_at_the_bottom_or_the_left(around_deg, axis, sign):
    calibration = fitted(deal(rng()), replace(SLANT, around_deg=around_deg))[0].calibration
    towards_a = calibration.to_px((0, -200)) - calibration.to_px((0, 200))
    assert sign * towards_a[axis] > 200
    assert not calibration.mirrored


@pytest.mark.parametrize("extra_mm", [-25, 30, 60])
def test_a_field_of_the_wrong_width_is_measured_not_assumed(extra_mm):
    laid = [replace(card, x_mm=card.x_mm + np.sign(card.x_mm) * extra_mm) for card in deal(rng())]
    (field,) = fitted(laid)
    assert len(field.members) == 50
    assert field.calibration.half_width_mm == pytest.approx(435 + extra_mm, abs=4)


def test_taken_cards_beside_the_field_do_not_stretch_it():
    strays = [Laid(1, 520, -row_y_mm(2)), Laid(2, 100, -340), Laid(3, -530, 100, 50)]
    field = fitted(deal(rng(), (8, 8)) + strays)[0]
    assert list(field.members) == list(range(16))
    assert error_mm(field.calibration) < 2


@pytest.mark.parametrize("counts", [(25, 25), (6, 5)])
def test_the_next_matchs_near_wing_is_not_taken_for_ours(counts):
    camera = replace(SLANT, view_mm=2400)
    wing = [replace(card, x_mm=card.x_mm + 1150) for card in deal(rng(5)) if card.x_mm < 0]
    ours, theirs = fitted(deal(rng(), counts) + wing, camera)
    assert len(ours.members) == sum(counts)
    assert ours.calibration.to_mm(theirs.calibration.to_px((0, 0)))[0] == pytest.approx(1150, abs=25)
    assert (ours.edges_marked, theirs.edges_marked) == (2, 1)


def test_rows_that_the_cards_do_not_settle_are_called_a_guess():
    assert fitted([Laid(1, 409, -row_y_mm(1)), Laid(2, -409, row_y_mm(1), 180)])[0].rows_guessed
    assert not fitted(deal(rng(), (3, 3)))[0].rows_guessed


def test_marked_corners_are_kept_and_the_cards_give_the_gaps():
    corners = SLANT.to_px(field_corners_mm())
    calibration = from_marked_corners(corners, outlines(deal(rng()), SLANT), SLANT.size, SIZES)
    assert np.array(calibration.corners_px) == pytest.approx(corners)
    assert (calibration.gap_mm, calibration.row_gap_mm) == pytest.approx((42, 13), abs=2)


@pytest.mark.parametrize(("order", "message"), [((3, 2, 1, 0), "wrong way"), ((1, 2, 3, 0), "rows run across")])
def test_marked_corners_in_another_order_are_refused(order, message):
    with pytest.raises(BadCalibration, match=message):
        from_marked_corners(
            SLANT.to_px(field_corners_mm())[list(order)], outlines(deal(rng()), SLANT), SLANT.size, SIZES
        )


def test_only_the_camera_moves_every_row_alike():
    laid = deal(rng())
    calibration, before = fitted(laid)[0].calibration, outlines(laid, SLANT)
    knocked = replace(SLANT, tilt_deg=37, around_deg=11, aim_mm=(45, 0))
    after = after_knock(calibration, before, outlines(laid, knocked), 9.0)
    assert after.start_s == 9.0
    assert error_mm(after, knocked) < 2
    slid = [replace(card, x_mm=card.x_mm + 20) for card in laid[:4]]
    assert after_knock(calibration, before[:4], outlines(slid, SLANT), 9.0) is None
    assert after_knock(calibration, before, before + 0.2, 9.0) is None


def test_a_camera_is_followed_though_most_cards_were_laid_again_meanwhile():
    laid, knocked = deal(rng()), replace(SLANT, aim_mm=(45, 0))
    shifts = rng().uniform(-60, 60, len(laid)) * (np.arange(len(laid)) % 5 > 1)
    again = [replace(card, x_mm=card.x_mm + by) for card, by in zip(laid, shifts, strict=True)]
    calibration, before = fitted(laid)[0].calibration, outlines(laid, SLANT)
    assert error_mm(after_knock(calibration, before, outlines(again, knocked), 9.0), knocked) < 3
    assert after_knock(calibration, before, outlines(again, SLANT), 9.0) is None
