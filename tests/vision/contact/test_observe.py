from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.events import Doubt, Touch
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


def stroke_at(card, shift_mm, missing=(0, 0), knock=(0, 0)):
    """A's hand brakes to a stop over a card at 0.8 s, stays, and goes back."""
    for time_s in np.arange(0, 2.2, 1 / 30):
        away = max(0.0, 0.8 - time_s, time_s - 1.1) / 0.25
        tip = PLACES[card] + away**2 * (np.array([100, -330]) - PLACES[card]) if away < 1 else None
        after = time_s >= 0.8
        if not missing[0] < time_s < missing[1]:
            yield Still(time_s, picture({card: np.array([shift_mm * after, 0])}, tip, knock if after else (0, 0)))


def seen(frames):
    watching = observe(Measuring(frames, FIELD, OUTLINES, 0.4, Thresholds()), 0.4, Handedness(no_hands))
    return [event for sighting in watching for event in sighting.events]


def test_a_press_is_a_touch_and_a_stop_that_moves_nothing_is_never_a_sure_one():
    (touch,) = (event for event in seen(stroke_at(7, 0.4)) if isinstance(event, Touch) and event.sure >= 0.5)
    assert (touch.player, touch.poem, touch.hand, touch.alone) == ("A", 7, None, True)
    assert touch.sure > 0.9
    assert abs(touch.time_s - 0.8) <= touch.plus_minus_s
    assert not [event for event in seen(stroke_at(7, 0.0)) if isinstance(event, Touch) and event.sure >= 0.9]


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
