from dataclasses import replace

import numpy as np
import pytest

from benchmarks import photos
from benchmarks.photos import Camera, Floor, Laid, deal
from calibration.field import FieldSizes
from vision.layout.advice import frame_rate_advice
from vision.layout.survey import NoField, Surveyor, survey

ABOVE = Camera((1120, 720), 1150)


def rng(seed=0):
    return np.random.default_rng(seed)


def frame(laid, camera=ABOVE):
    return camera.shoot(Floor(rng()).lay(laid))


def assert_layout(found, laid, within_mm=3):
    places = {card.poem: (card.x_mm, card.y_mm) for card in found.cards}
    assert places.keys() == {card.poem for card in laid}
    assert max(np.hypot(*np.subtract(places[card.poem], (card.x_mm, card.y_mm))) for card in laid) < within_mm


def warned(found, words):
    return any(words in warning for warning in found.warnings)


def test_a_full_deal_at_a_slant_under_hard_shadows():
    laid, camera = deal(rng(3), untidy_mm=1.2), Camera((1280, 800), 1250, tilt_deg=38, around_deg=-10, barrel=0.04)
    floor = Floor(rng()).lay(laid)
    floor.shade(0.7)
    found = survey(camera.shoot(floor))
    assert_layout(found, laid, 5)
    assert np.array(found.calibration.corners_px) == pytest.approx(camera.to_px(photos.field_corners_mm()), abs=4)
    assert sum(card.side == "A" for card in found.cards) == 25
    assert all(abs(abs(card.y_mm) - photos.row_y_mm(card.row)) < 8 for card in found.cards)
    assert found.warnings == ()


def test_an_endgame_from_the_side():
    laid = deal(rng(), (2, 2))
    assert_layout(survey(frame(laid, Camera((1280, 960), 1500, tilt_deg=35, around_deg=90))), laid, 5)


def test_practising_alone():
    laid = deal(rng(), (8, 0))
    found = survey(frame(laid))
    assert_layout(found, laid, 5)
    assert warned(found, "B's territory has no cards")


def test_a_mirrored_picture_gives_the_real_layout():
    laid = deal(rng(), (4, 4))
    found = survey(frame(laid)[:, ::-1].copy())
    assert_layout(found, laid)
    assert found.calibration.mirrored
    assert warned(found, "mirrored")


def test_the_most_central_match_comes_first_even_if_it_has_fewer_cards():
    ours, theirs = deal(rng(), (3, 3)), deal(rng(1), (6, 6))
    floor = Floor(rng(), size_mm=(3500, 700)).lay(ours + [replace(card, x_mm=card.x_mm + 1200) for card in theirs])
    surveyed = [survey(Camera((2000, 560), 2500, aim_mm=(450, 0)).shoot(floor), field_number=n) for n in (1, 2)]
    assert_layout(surveyed[0], ours, 5)
    assert_layout(surveyed[1], theirs, 5)
    assert warned(surveyed[0], "2 fields")


def test_a_set_up_that_will_not_do_is_warned_of():
    laid = deal(rng(), (7, 7))
    assert warned(survey(frame(laid, replace(ABOVE, aim_mm=(0, 110)))), "out of view (A's left, A's right)")
    assert warned(survey(frame(laid, replace(ABOVE, size=(520, 336)))), "too small")
    wide = [replace(card, x_mm=card.x_mm + np.sign(card.x_mm) * 40) for card in laid]
    assert warned(survey(frame(wide)), "too wide: about 95 cm")
    assert "30 fps" in frame_rate_advice(29.97)[0]
    assert frame_rate_advice(50) == ()


def test_a_second_still_adds_what_a_head_covered_and_not_what_moved():
    laid = deal(rng(), (7, 7))
    covered = Floor(rng()).lay(laid)
    covered.cover(laid[-1].x_mm, laid[-1].y_mm, 50, (20, 20, 25))
    surveyor = Surveyor(FieldSizes())
    assert surveyor.add(ABOVE.shoot(covered)) == 13
    assert surveyor.add(frame([replace(laid[0], x_mm=0), *laid[1:]])) == 1
    assert_layout(surveyor.survey(), laid)


@pytest.mark.parametrize(
    ("laid", "reason"),
    [
        ([], "no card could be read"),
        ([Laid(1, 0, 0)], "only one card"),
        ([Laid(n + 1, n * 110 - 300, n * 37 % 200, n * 26) for n in range(7)], "do not lie in rows"),
    ],
)
def test_no_field_says_why(laid, reason):
    with pytest.raises(NoField, match=reason):
        survey(frame(laid, Camera((800, 480), 1000)))


def test_marked_corners_need_only_one_card():
    laid = [Laid(5, 100, photos.row_y_mm(1), 180)]
    (card,) = survey(frame(laid), corners=ABOVE.to_px(photos.field_corners_mm())).cards
    assert (card.poem, card.side, card.row) == (5, "B", 1)
