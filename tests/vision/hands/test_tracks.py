import cv2
import numpy as np
import pytest

from tests.vision.drawn import FIELD, OUTLINES, SIZE, SKIN, arm, detection, picture
from vision.hands.handedness import Handedness
from vision.hands.owners import owners_of, strokes_of
from vision.hands.seats import seats_of
from vision.hands.stops import arrival, stops_of
from vision.hands.tracker import track
from vision.hands.tracks import Track, link
from vision.view.steady import Steadier

TOP = Steadier(FIELD, OUTLINES).top


def tracked(images):
    return track(TOP, TOP.of(picture()), [(at / 30, TOP.of(image)) for at, image in enumerate(images)])


@pytest.mark.parametrize("skin", [SKIN, (85, 120, 165), (45, 65, 100)], ids=["fair", "tanned", "dark"])
def test_a_hand_is_followed_and_its_shadow_is_not(skin):
    tips, images = np.array([[100.0, -40.0], [100.0, -20.0], [100.0, 0.0]]), []
    for tip in tips:
        shade = np.full((*SIZE[::-1], 3), 255, np.uint8)
        arm(shade, np.array([-150.0, -620.0]), tip - (250, 0), (150, 150, 150))
        images.append((picture(tip=tip, skin=skin) * (cv2.GaussianBlur(shade, (0, 0), 3) / 255)).astype(np.uint8))
    (hand,) = tracked(images).tracks
    assert np.abs(hand.tips - tips).max() < 20


def test_arms_that_cross_keep_their_owners():
    images = [picture() for _ in range(6)]
    for step, image in enumerate(images, 1):
        arm(image, np.array([-200.0, -560.0]), np.array([-130.0 + 45 * step, -300 + 70 * step]), SKIN)
        arm(image, np.array([200.0, 560.0]), np.array([60.0 - 30 * step, 300 - 70 * step]), (60, 85, 125))
    seen = tracked(images)
    crossed = owners_of(TOP, seen, strokes_of(seen))[-1]
    columns, rows = TOP.to_view([(120, 80), (-100, -80)]).astype(int).T
    assert crossed[rows, columns].tolist() == [1, 2]


@pytest.mark.parametrize("fps", [30, 60, 120])
def test_a_stop_is_dated_between_frames(fps):
    braking = [detection(t, -20_000 * max(0.0, 0.207 - t) ** 2) for t in np.arange(0.1, 0.5, 1 / fps)]
    (stop,) = stops_of(Track(braking))
    assert abs(stop.time_s - 0.207) < 2 * stop.sigma_s < 0.025


def test_each_hand_has_its_own_track_and_a_waiting_one_has_not_moved():
    times = np.arange(0, 0.2, 0.02)
    views = [[detection(t, 1000 * t), detection(t, -400, 500 * t), detection(t, 0, -300)] for t in times]
    assert [(round(each.tips[-1][0]), each.moved) for each in link(views)] == [(180, True), (-400, True), (0, False)]


@pytest.mark.parametrize(
    ("bearings", "seats"),
    [([10, 180, 14, 185, 8, 176, 12, 218], 2), ([10, 180, 220] * 4, 3)],
    ids=["other hand", "neighbour"],
)
def test_a_few_arms_from_beside_a_busy_seat_are_that_players_own(bearings, seats):
    assert len(seats_of(list(500 * np.exp(1j * np.radians(bearings))), None, 8)) == seats


def test_a_hand_that_comes_out_late_from_under_a_head_arrives_late():
    def sweeping(crossing_s, times):
        return Track([detection(t, 2000 * (t - crossing_s)) for t in times])

    in_view, late = sweeping(1.0, np.arange(0.9, 1.2, 1 / 30)), sweeping(1.05, np.arange(1.08, 1.2, 1 / 30))
    first, second = (arrival(each, [], np.zeros(2), 1.0) for each in (in_view, late))
    assert (first.time_s, second.time_s) == pytest.approx((1.0, 1.05), abs=0.003)
    assert second.sigma_s > first.sigma_s
    assert arrival(in_view, [], np.array([0.0, 90.0]), 1.0) is None


@pytest.mark.parametrize(("mirrored", "hand"), [(False, "right"), (True, "left")])
def test_the_thumb_tells_a_hand_whose_joints_are_not_found(mirrored, hand):
    images = [picture(tip=np.array([100.0, y])) for y in (-280, -150, -110, -70, -40, -20, 0, 20)]
    strokes = strokes_of(tracked([np.ascontiguousarray(each[:, ::-1]) if mirrored else each for each in images]))
    assert Handedness(lambda image: []).of(max(strokes, key=lambda each: len(each.times)), strokes, {})[0] == hand
