import copy
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import photos
from benchmarks.photos import Camera, Floor, Laid, deal, row_y_mm
from calibration.field import Calibration, FieldSizes
from referee.events import PlacedCard
from vision.layout.tracker import LayoutTracker

CAMERA = Camera((1120, 720), 1200, tilt_deg=12)
SIZES = FieldSizes(gap_mm=42, row_gap_mm=13)
FIELD = Calibration.from_corners(CAMERA.to_px(photos.field_corners_mm()), CAMERA.size, SIZES)
DEAL = deal(np.random.default_rng(2), (9, 8))
HAIR = (20, 20, 25)
BARE = Floor(np.random.default_rng(0))


def mat(laid):
    return copy.deepcopy(BARE).lay(laid)


@pytest.fixture(scope="module")
def dealt():
    tracker = LayoutTracker(FIELD, SIZES)
    tracker.look(CAMERA.shoot(mat(DEAL)), 1.0)
    return tracker


@pytest.fixture
def tracker(dealt):
    return copy.deepcopy(dealt)


def assert_layout(tracker, laid, unseen=(), within_mm=1.0):
    layout = tracker.layout()
    places = {card.poem: (card.x_mm, card.y_mm) for card in layout.cards}
    assert places.keys() == {card.poem for card in laid}
    assert max(np.hypot(*np.subtract(places[card.poem], (card.x_mm, card.y_mm))) for card in laid) < within_mm
    assert layout.unseen == unseen


def test_the_deal(tracker):
    assert_layout(tracker, DEAL)
    first = DEAL[0]
    corners = np.array([(-26, 36.5), (26, 36.5), (26, -36.5), (-26, -36.5)]) + np.array([first.x_mm, first.y_mm])
    assert tracker.outlines()[first.poem] == pytest.approx(corners, abs=1.2)


def test_a_take_a_closed_gap_and_a_send(tracker):
    inner, sent = next(card for card in DEAL if abs(card.x_mm) < 400), DEAL[-1]
    taken = DEAL[DEAL.index(inner) - 1]
    others = [card for card in DEAL if card not in (taken, inner, sent)]
    after = [replace(inner, x_mm=taken.x_mm), *others, Laid(sent.poem, 20, -row_y_mm(1))]
    tracker.look(CAMERA.shoot(mat([*after, Laid(taken.poem, 490, -200)])), 2.0)
    assert_layout(tracker, after)
    assert {card.poem: (card.side, card.row) for card in tracker.layout().cards}[sent.poem] == ("A", 1)
    assert (tracker.layout().time_s, tracker.calibration) == (2.0, FIELD)


def test_a_nudged_card_is_followed(tracker):
    after = [*DEAL[:-1], replace(DEAL[-1], y_mm=DEAL[-1].y_mm + 3, turn_deg=183)]
    tracker.look(CAMERA.shoot(mat(after)), 2.0)
    assert_layout(tracker, after)
    left, right = tracker.outlines()[DEAL[-1].poem][:2]
    assert np.degrees(np.arctan2(*(left - right)[::-1])) == pytest.approx(3, abs=1)


@pytest.mark.parametrize("colour", [HAIR, (100, 152, 171)], ids=["hair", "skin the colour of the mat"])
def test_a_covered_card_stays_until_its_place_is_seen_bare(tracker, colour):
    hidden, covered = DEAL[-1], mat(DEAL)
    covered.cover(hidden.x_mm, hidden.y_mm, 46, colour)
    tracker.look(CAMERA.shoot(covered), 2.0)
    assert_layout(tracker, DEAL, unseen=(hidden.poem,))
    tracker.look(CAMERA.shoot(mat(DEAL[:-1])), 3.0)
    assert_layout(tracker, DEAL[:-1])


def test_a_take_is_seen_through_a_change_of_light(tracker):
    floor = mat(DEAL[:-1])
    floor.shade(0.4)
    tracker.look(replace(CAMERA, gain=0.7).shoot(floor), 2.0)
    assert_layout(tracker, DEAL[:-1])


def test_a_card_never_seen_counts_only_if_it_was_laid(tracker):
    laid, flown, held = sorted(set(range(1, 101)) - {card.poem for card in DEAL})[:3]
    floor = mat([*DEAL, Laid(laid, 0, row_y_mm(0), 180), Laid(flown, -120, -100, 25)])
    floor.put(cv2.resize(photos.card(held), None, fx=1.15, fy=1.15), 100, -row_y_mm(1))
    tracker.look(CAMERA.shoot(floor), 2.0)
    assert_layout(tracker, [*DEAL, Laid(laid, 0, row_y_mm(0), 180)])


@pytest.mark.parametrize("knock", [{"aim_mm": (3, 1)}, {"aim_mm": (60, -25), "around_deg": 5, "tilt_deg": 15}])
def test_a_knocked_camera_starts_a_new_calibration(tracker, knock):
    tracker.look(replace(CAMERA, **knock).shoot(mat(DEAL[:-1])), 7.0)
    assert tracker.calibration.start_s == 7.0
    assert_layout(tracker, DEAL[:-1], within_mm=1.5)


def test_a_blocked_view_loses_nothing(tracker):
    tracker.look(np.zeros((720, 1120, 3), np.uint8), 2.0)
    assert_layout(tracker, DEAL, unseen=tuple(sorted(card.poem for card in DEAL)))


def test_cards_known_from_a_survey_are_kept_while_covered():
    hidden, covered = DEAL[-1], mat(DEAL)
    covered.cover(hidden.x_mm, hidden.y_mm, 46, HAIR)
    tracker = LayoutTracker(FIELD, SIZES, [PlacedCard(hidden.poem, "B", 0, hidden.x_mm, hidden.y_mm)])
    tracker.look(CAMERA.shoot(covered), 1.0)
    assert_layout(tracker, DEAL, unseen=(hidden.poem,))


def test_a_rough_calibration_is_refined_and_keeps_an_edge_that_empties():
    corners = np.array(FIELD.corners_px) + np.array([(6, 0), (0, -5), (-7, 3), (0, 0)])
    tracker = LayoutTracker(replace(Calibration.from_corners(corners, CAMERA.size, SIZES), error_mm=12), SIZES)
    tracker.look(CAMERA.shoot(mat(DEAL)), 1.0)
    left = [card for card in DEAL if card.x_mm < 0]
    tracker.look(CAMERA.shoot(mat(left)), 2.0)
    assert np.array(tracker.calibration.corners_px) == pytest.approx(np.array(FIELD.corners_px), abs=2)
    assert_layout(tracker, left, within_mm=2.5)
