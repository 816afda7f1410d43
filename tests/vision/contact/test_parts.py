"""The measuring instruments, on pictures drawn here so that their truth is exact."""

from dataclasses import dataclass
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from calibration.field import Calibration
from referee.events import Doubt, Touch
from vision.contact.aims import aim_of
from vision.contact.card_motion import Stir
from vision.contact.departures import Departure
from vision.contact.faces import Faces
from vision.contact.later.handedness import Handedness
from vision.contact.observe import observe
from vision.contact.stops import stops_of
from vision.hands.closeup import Sighting
from vision.hands.foreground import Silhouettes
from vision.hands.owners import owners_of
from vision.hands.skins import Skins
from vision.hands.strokes import Pose, Stroke, link
from vision.thresholds import Thresholds
from vision.view.segments import Bout, bouts
from vision.view.top import TopView

SIZE = (1280, 960)
FIELD = Calibration.from_corners([[205, 734], [1075, 734], [1075, 226], [205, 226]], SIZE)  # a pixel is a millimetre
CORNERS = np.array([[-26, -36.5], [26, -36.5], [26, 36.5], [-26, 36.5]])
PLACES = {
    n + 1: np.array([x, y]) for n, (x, y) in enumerate((x, y) for x in (-409, 355, 409) for y in (-134, -51, 51, 134))
}
OUTLINES = {poem: place + CORNERS for poem, place in PLACES.items()}
MAT, SKIN = (110, 160, 160), (120, 150, 205)
WEAVE = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 40, SIZE[::-1]), (0, 0), 2)[..., None]


@dataclass
class Still:
    time_s: float
    image: np.ndarray


def picture(moved=None, tip=None, shake=(0, 0), light=1.0, skin=SKIN):
    image = np.clip(MAT + WEAVE, 0, 255).astype(np.uint8)
    for poem, place in PLACES.items():
        ink = cv2.GaussianBlur(np.random.default_rng(poem).random((73, 52)), (0, 0), 1.5) > 0.53
        face = cv2.cvtColor(cv2.GaussianBlur(np.where(ink, 70, 225).astype(np.uint8), (0, 0), 0.7), cv2.COLOR_GRAY2BGR)
        x, y = FIELD.to_px(place + (moved or {}).get(poem, 0)) - (25.5, 36)
        shift = np.float32([[1, 0, x], [0, 1, y]])
        cv2.warpAffine(face, shift, SIZE, image, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
    if tip is not None:
        shoulder = np.array([100.0, -560.0])
        knuckles = tip - 30 * (tip - shoulder) / np.linalg.norm(tip - shoulder)
        cv2.line(image, *(FIELD.to_px(point).round().astype(int) for point in (shoulder, knuckles)), skin, 60)
    if any(shake):
        image = cv2.warpAffine(image, np.float32([[1, 0, shake[0]], [0, 1, shake[1]]]), SIZE)
    return cv2.convertScaleAbs(image, alpha=light)


def shot(top, **changes):
    return top.take(Still(0.0, picture(**changes)))


def test_a_card_shifted_by_a_fraction_of_a_pixel_is_measured_and_its_neighbours_are_not():
    top = TopView(FIELD, OUTLINES)
    faces = Faces([shot(top)])
    shift = faces.shift([shot(top, moved={5: np.array([0.4, -0.25])}, light=0.7)], faces.inked)
    assert shift.mm[4] == pytest.approx([0.4, -0.25], abs=0.08)
    assert np.abs(np.delete(shift.mm, 4, axis=0)).max() < 0.04


def test_a_shaken_camera_is_steadied():
    top = TopView(FIELD, OUTLINES)
    faces = Faces([shot(top)])
    shaken = shot(top, shake=(4, -3))
    assert shaken.shake_mm == pytest.approx([4, 3], abs=0.3)
    assert np.abs(faces.shift([shaken], faces.inked).mm).max() < 0.35


@pytest.mark.parametrize("skin", [SKIN, MAT, (30, 45, 70)], ids=["fair", "the mat's colour", "dark"])
def test_an_arm_of_any_colour_is_seen_and_a_shadow_is_not(skin):
    top = TopView(FIELD, OUTLINES)
    rest = shot(top)
    image = picture(tip=np.array([100.0, 0.0]), skin=skin)
    shade = cv2.GaussianBlur(cv2.circle(np.ones(SIZE[::-1]), (440, 480), 100, 0.6, -1), (0, 0), 12)
    now = top.take(Still(0.1, (image * shade[..., None]).astype(np.uint8)))
    mask = Silhouettes(top, Bout([rest], [now, rest, rest], cleared=True)).look(now)
    from_arm = np.abs(top.mm[..., 0] - 100)
    assert mask[(from_arm < 20) & (top.mm[..., 1] < -30) & top.inside].mean() > 0.95
    assert not mask[from_arm > 50].any()


def pose(time_s, x, y=0.0):
    tip = np.array([x, y])
    return Pose(time_s, tip, np.array([0.0, 1.0]), tip[None], tip[None])


@pytest.mark.parametrize("fps", [30, 60, 120])
def test_a_stop_is_dated_between_frames(fps):
    braking = [pose(t, -20_000 * max(0.0, 0.207 - t) ** 2) for t in np.arange(0.1, 0.5, 1 / fps)]
    (stop,) = stops_of(Stroke("A", braking))
    assert abs(stop.time_s - 0.207) < 2 * stop.sigma_s < 0.025


def test_two_hands_of_one_player_make_two_strokes_and_a_ghost_makes_none():
    poses = [
        each for t in np.arange(0, 0.2, 0.02) for each in (pose(t, 1000 * t), pose(t, -400, 500 * t), pose(t, 0, -300))
    ]
    assert sorted(round(stroke.tips[-1][0]) for stroke in link("A", poses)) == [-400, 180]


def stroke_at(card, shift_mm, missing=(0, 0), knock=(0, 0)):
    """A's hand brakes to a stop over a card at 0.8 s, stays, and goes back."""
    for time_s in np.arange(0, 2.2, 1 / 30):
        away = max(0.0, 0.8 - time_s, time_s - 1.1) / 0.25
        tip = PLACES[card] + away**2 * (np.array([100, -330]) - PLACES[card]) if away < 1 else None
        after = time_s >= 0.8
        if not missing[0] < time_s < missing[1]:
            yield Still(time_s, picture({card: np.array([shift_mm * after, 0])}, tip, knock if after else (0, 0)))


def seen(frames):
    watching = observe(frames, FIELD, OUTLINES, 0.4, Handedness(lambda image: []), Thresholds())
    return [event for _, events in watching for event in events]


def test_a_press_is_a_touch_and_the_same_stroke_as_a_hover_is_not():
    (touch,) = (event for event in seen(stroke_at(7, 0.4)) if isinstance(event, Touch))
    assert (touch.player, touch.poem, touch.hand, touch.alone) == ("A", 7, None, True)
    assert touch.sure > 0.9
    assert abs(touch.time_s - 0.8) <= touch.plus_minus_s
    assert not [event for event in seen(stroke_at(7, 0.0)) if isinstance(event, Touch | Doubt)]


def test_a_forearm_that_comes_out_from_under_the_other_players_is_known_by_its_colour():
    top = TopView(FIELD, OUTLINES)

    def arms(time_s, tip_of_a, tip_of_b):
        image = picture()
        for shoulder, tip, skin in (((-200, -560), tip_of_a, SKIN), ((200, 560), tip_of_b, (40, 60, 95))):
            cv2.line(image, *(FIELD.to_px(np.array(point)).astype(int) for point in (shoulder, tip)), skin, 60)
        return top.take(Still(time_s, image))

    rest = top.take(Still(0.0, picture()))
    shots = [arms(0.03 * n, (-130 + 40 * n, -300 + 80 * n), (60 - 20 * n, 300 - 80 * n)) for n in range(1, 7)]
    bout = Bout([rest], [*shots, rest, rest], cleared=True)
    crossed = list(owners_of(top, bout, Silhouettes(top, bout)))[5]
    for label, place in ((1, (108, 175)), (2, (-58, -175))):
        column, row = top.to_view(place).astype(int)
        assert crossed[row, column] == label


def test_a_card_is_in_the_aim_of_the_hand_that_was_bound_for_it():
    top, times = TopView(FIELD, OUTLINES), np.arange(0.9, 1.01, 0.02)
    ways = {"A": PLACES[8], "B": PLACES[1]}
    strokes = [Stroke(side, [pose(t, *way * (t - 1) / 0.15) for t in times]) for side, way in ways.items()]
    seen, card = SimpleNamespace(top=top, strokes=strokes), top.poems.index(8)
    left = Departure([Stir(card, 1.14, 1.16, vacated=True)], 1.15, 0.005)
    a, b = (aim_of(seen, left, side, 1.001) for side in "AB")
    assert (a.card, a.fit > 0.9, b.fit < 0.05) == (card, True, True)
    assert aim_of(seen, left, "A", 0.5) is None


@pytest.mark.parametrize(
    ("tone", "is_skin"),
    [((-1.2, 0.4, -0.25), True), ((-0.1, 0.1, -0.05), True), ((-0.9, -0.05, 0), False), ((-2.3, 0.08, 0), False)],
    ids=["dark skin", "pale skin", "grey hair", "black hair"],
)
def test_hair_is_not_learned_for_skin(tone, is_skin):
    top, skins = TopView(FIELD, OUTLINES), Skins(lambda image: [])
    scene = SimpleNamespace(top=top, paper=np.zeros(3), tones_of=lambda *_: np.broadcast_to(tone, (*top.shape, 3)))
    skins.sighted("A", Sighting(np.zeros((21, 2)), 1.0), None, scene)
    assert (skins.of("A", scene) is not None) == is_skin


def test_frames_missing_at_a_touch_are_a_doubt():
    assert "dropped_frames" in [getattr(event, "code", "") for event in seen(stroke_at(7, 0.4, missing=(0.74, 0.89)))]


def test_a_camera_knocked_in_mid_round_gives_a_doubt_and_no_touch():
    events = seen(stroke_at(7, 0.0, knock=(60, 45)))
    assert [event for event in events if isinstance(event, Doubt)]
    assert not [event for event in events if isinstance(event, Touch) and event.sure >= 0.9]


def test_a_quiet_field_is_only_glanced_at():
    image, looked = picture(), []

    class Counted:
        def __init__(self, time_s):
            self.time_s = time_s

        @property
        def image(self):
            looked.append(self.time_s)
            return image

    found = list(bouts(map(Counted, np.arange(0, 1, 1 / 240)), TopView(FIELD, OUTLINES), 0.5))
    assert not any(isinstance(each, Bout) for each in found)
    assert 7 <= len(set(looked)) <= 12
