from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.competitive.rules import Rules
from referee.events import Doubt, OverLine, Touch
from tests.vision.drawn import FIELD, OUTLINES, PLACES, Still, detection, picture
from vision.contact.aims import aim_of
from vision.contact.card_motion import Move
from vision.contact.departures import Departure
from vision.contact.faces import Faces
from vision.contact.measurements import Scene
from vision.contact.measuring import Measuring
from vision.contact.observe import observe
from vision.hands.handedness import Handedness
from vision.hands.landmarks import no_hands
from vision.hands.owners import Stroke
from vision.thresholds import Thresholds
from vision.view.steady import Steadier


def test_a_card_shifted_by_a_fraction_of_a_pixel_is_measured_and_its_neighbours_are_not():
    steadier = Steadier(FIELD, OUTLINES)
    faces = Faces([steadier.of(Still(0, picture()))])
    shift = faces.shift([steadier.of(Still(0.1, picture({5: np.array([0.4, -0.25])}, light=0.7)))], faces.inked)
    assert shift.mm[4] == pytest.approx(0.4 - 0.25j, abs=0.1)
    assert np.abs(np.delete(shift.mm, 4)).max() < 0.04


def stroke_at(card, shift_mm, missing=(0, 0), knock=(0, 0), earlier_mm=0.0):
    """A's hand brakes to a stop over a card at 0.8 s, stays, and goes back."""
    for time_s in np.arange(0, 2.2, 1 / 30):
        away = max(0.0, 0.8 - time_s, time_s - 1.1) / 0.25
        tip = PLACES[card] + away**2 * (np.array([100, -330]) - PLACES[card]) if away < 1 else None
        after = time_s >= 0.8
        if not missing[0] < time_s < missing[1]:
            moved = {card: np.array([shift_mm * after + earlier_mm * (time_s > 0.6), 0])}
            yield Still(time_s, picture(moved, tip, knock if after else (0, 0)))


def seen(frames, onset_s=0.4):
    watching = observe(Measuring(frames, FIELD, OUTLINES, onset_s, Thresholds()), onset_s, Handedness(no_hands))
    return [event for sighting in watching for event in sighting.events]


def test_a_press_is_a_touch_and_a_stop_that_moves_nothing_is_never_a_sure_one():
    (touch,) = (event for event in seen(stroke_at(7, 0.4)) if isinstance(event, Touch) and event.sure >= 0.5)
    assert (touch.player, touch.poem, touch.hand, touch.alone) == ("A", 7, None, True)
    assert touch.sure > 0.9
    assert abs(touch.time_s - 0.8) <= touch.plus_minus_s
    assert not [event for event in seen(stroke_at(7, 0.0)) if isinstance(event, Touch) and event.sure >= 0.9]


def test_a_press_is_seen_on_a_card_that_had_seemed_to_shift_before_the_hand_came():
    events = seen(stroke_at(7, 0.3, earlier_mm=0.3))
    assert [(each.player, each.poem) for each in events if isinstance(each, Touch) and each.sure >= 0.5] == [("A", 7)]


@pytest.mark.parametrize(("moved_mm", "doubted"), [(3, []), (-200, [(7,)])])
def test_with_nobody_near_a_nudged_card_is_no_doubt_and_one_that_leaves_is(moved_mm, doubted):
    frames = (Still(t, picture({7: np.array([moved_mm * (t > 0.8), 0])})) for t in np.arange(0, 1.6, 1 / 30))
    assert [event.poems for event in seen(frames) if isinstance(event, Doubt)] == doubted


def lunge(from_s):
    """A's head comes over the field in a fifth of a second, and stays. No hand shows."""
    for time_s in np.arange(0, 2.0, 1 / 30):
        image, y_mm = picture(), np.interp(time_s, [from_s, from_s + 0.2], [-350, -170])
        x, y = FIELD.to_px([0, y_mm]).round().astype(int)
        cv2.ellipse(image, (x, y + 330), (210, 260), 0, 0, 360, (140, 60, 50), -1, cv2.LINE_AA)
        yield Still(time_s, cv2.ellipse(image, (x, y), (85, 100), 0, 0, 360, (22, 22, 26), -1, cv2.LINE_AA))


def test_a_lunge_before_the_onset_with_the_hand_hidden_is_a_doubt_and_never_a_false_start():
    [line] = (event for event in seen(lunge(0.6), onset_s=1.0) if isinstance(event, OverLine))
    assert (line.player, line.time_s < 0.9, line.until_s > 1.1) == ("A", True, True)
    assert Rules().doubtful_above < line.sure < 0.5
    assert not [event for event in seen(lunge(1.05), onset_s=1.0) if isinstance(event, OverLine)]


def test_a_card_is_in_the_aim_of_the_hand_that_was_bound_for_it():
    places, times = Steadier(FIELD, OUTLINES).places, np.arange(0.9, 1.01, 0.02)
    ways = {"A": PLACES[8], "B": PLACES[1]}
    strokes = [Stroke([detection(t, *way * (t - 1) / 0.15) for t in times], side) for side, way in ways.items()]
    seen, card = SimpleNamespace(places=places, strokes=strokes), places.poems.index(8)
    left = Departure([Move(card, 1.14, 1.16, vacated=True)], 1.15, 0.005)
    a, b = (aim_of(seen, left, side, 1.001) for side in "AB")
    assert (a.card, a.fit > 0.9, b.fit < 0.05) == (card, True, True)
    assert aim_of(seen, left, "A", 0.5) is None


def test_frames_missing_at_a_touch_are_a_doubt():
    assert "dropped_frames" in [getattr(event, "code", "") for event in seen(stroke_at(7, 0.4, missing=(0.74, 0.89)))]


def test_a_camera_that_is_jogged_in_mid_round_is_followed():
    events = seen(stroke_at(7, 0.4, knock=(20, 15)))
    assert [event.poem for event in events if isinstance(event, Touch) and event.sure >= 0.5] == [7]
    assert not [event for event in events if isinstance(event, Doubt)]


def test_a_camera_knocked_too_far_to_follow_gives_a_doubt_and_no_touch():
    events = seen(stroke_at(7, 0.0, knock=(130, 110)))
    assert [event for event in events if isinstance(event, Doubt)]
    assert not [event for event in events if isinstance(event, Touch) and event.sure >= 0.9]


def test_a_card_that_left_under_a_head_is_missed_once_its_place_shows_bare():
    def frames():
        for time_s in np.arange(0, 2.2, 1 / 30):
            image = picture({7: np.array([500.0 * (time_s > 0.9), 0])})
            # The head comes over the card, lifts off it for a moment, and stays over it to the end.
            y_mm = np.interp(time_s, [0.6, 0.8, 1.0, 1.1, 1.25, 1.35], [-500, 50, 50, -110, -110, 50])
            cv2.circle(image, FIELD.to_px((300, y_mm)).astype(int), 100, (22, 20, 20), -1)
            yield Still(time_s, image)

    measured = (each for each in Measuring(frames(), FIELD, OUTLINES, 0.4, Thresholds()) if isinstance(each, Scene))
    moves = [(each.places.poems[move.card], move) for each in measured for move in each.cards.moves]
    assert [(poem, move.vacated, move.still_s < 0.9 < move.gone_s) for poem, move in moves] == [(7, True, True)]
