"""Cards that are too small to read, on stills of the simulator's low views."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.events import Layout, PlacedCard, is_nameless, opponent
from simulator import play, random_scene
from simulator.render import Renderer
from vision.layout.paper_tracker import tracker_for
from vision.layout.survey import NoField, survey


@pytest.fixture(scope="module")
def filmed():
    """The truth, and the mat before and after a take that is paid for with a send."""
    scene = random_scene(6, camera="low", size=(736, 414), fps=30, hard={"neighbour"})
    match = play(scene, 2, kinds=["sweep"], cards=(9, 9), mistakes=0)
    renderer = Renderer(match)
    return match.truth, [renderer.still(time_s) for time_s in (0.5, match.duration_s - 0.2)]


@pytest.fixture(scope="module")
def found(filmed):
    return survey(filmed[1][0])


def really(cards, laid):
    """The poem that lies where each card was seen."""
    return {
        card.poem: min(laid, key=lambda real: np.hypot(real["x_mm"] - card.x_mm, real["y_mm"] - card.y_mm))["poem"]
        for card in cards
    }


def tracking(found, image):
    tracker = tracker_for(found.calibration, known=found.cards)
    tracker.look(image, 0.5)
    return tracker


def test_every_card_counts_and_the_field_is_within_twice_its_stated_error(filmed, found):
    truth, field = filmed[0], found.calibration
    poems = really(found.cards, truth["layout"])
    assert sorted(poems.values()) == sorted(card["poem"] for card in truth["layout"])
    assert any(map(is_nameless, poems)) and all(is_nameless(card) or card == poem for card, poem in poems.items())
    assert np.linalg.norm(field.to_mm(truth["corners_px"]) - field.corners_mm, axis=1).max() < 2 * field.error_mm < 20
    assert not any("Lay the outer cards" in warning for warning in found.warnings)


def test_marked_corners_need_no_readable_card(filmed):
    assert len(survey(filmed[1][0], corners=filmed[0]["corners_px"]).cards) == 18


def test_nameless_cards_are_followed_through_takes_sends_and_a_knock(filmed, found):
    truth, (before, after) = filmed
    tracker = tracking(found, before)
    tracker.look(np.roll(after, (5, -9), axis=(0, 1)), 30)
    then, now = (
        really(found.cards, truth["layout"]),
        really(tracker.layout().cards, truth["rounds"][-1]["layout_after"]),
    )
    assert len(now) == 16 and now.items() <= then.items() and not tracker.layout().covered


@pytest.mark.parametrize("turned", [False, True])
def test_a_photo_names_them_whichever_way_round_it_was_taken(filmed, found, turned):
    photo = [PlacedCard(**card) for card in filmed[0]["layout"]]
    if turned:
        photo = [replace(card, side=opponent(card.side), x_mm=-card.x_mm, y_mm=-card.y_mm) for card in photo]
    tracker = tracking(found, filmed[1][0])
    another = [replace(card, poem=card.poem % 100 + 1) for card in photo]
    assert not tracker.name_from(Layout(0, tuple(another))) and tracker.name_from(Layout(0, tuple(photo)))
    assert all(card == poem for card, poem in really(tracker.layout().cards, filmed[0]["layout"]).items())


def test_cards_that_are_only_a_smear_make_no_field(filmed):
    with pytest.raises(NoField):
        survey(cv2.GaussianBlur(filmed[1][0], (0, 0), 5))
