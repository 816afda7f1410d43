"""A rendered match whose far cards are too small to read, from the video to the pages."""

import cv2
import pytest

import karuta
from karuta.errors import KarutaError
from karuta.stats.sheets import open_sheet
from karuta.web.scenes import scene
from simulator import Renderer, play, random_scene
from tests.footage import film


def played(camera, size):
    match_scene = random_scene(6, camera=camera, size=size, fps=30, hard=())
    return play(match_scene, 2, kinds=["dead-fault", "sweep"], cards=(7, 7), mistakes=0)


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    match = played("low", (704, 396))
    return match.truth, film(match, tmp_path_factory.mktemp("low") / "low")


def review(video, out, **options):
    return karuta.review(video, out, reads=video.with_suffix(".reads.csv"), **options).record


def outcomes(match):
    return [(each["card_side"], each["taker"], each["faults"], each["cards_after"]) for each in match["rounds"]]


def test_nameless_cards_count_and_are_listed_apart(filmed, tmp_path):
    truth, video = filmed
    match = review(video, tmp_path / "out")
    assert outcomes(match) == outcomes(truth)
    assert match["unnamed"] and len(match["layout"]) + len(match["unnamed"]) == 14
    assert {card["poem"] for card in match["layout"]} <= {card["poem"] for card in truth["layout"]}
    labels = [card["label"] for card in scene(tmp_path / "out", match, 1)["before"]]
    assert labels.count("?") == len(match["unnamed"]) and open_sheet(tmp_path / "out").plays


@pytest.mark.slow
def test_a_photo_that_is_upside_down_names_them_all(filmed, tmp_path):
    truth, video = filmed
    cv2.imwrite(str(photo := tmp_path / "cards.png"), Renderer(played("above", (1280, 720))).still(0.5)[::-1, ::-1])
    match = review(video, tmp_path / "out", layout=photo)
    assert outcomes(match) == outcomes(truth) and not match["unnamed"]
    assert {(c["poem"], c["side"]) for c in match["layout"]} == {(c["poem"], c["side"]) for c in truth["layout"]}


def test_a_photo_with_no_cards_is_refused(filmed, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "mat.png"), Renderer(played("above", (320, 180))).still(0.5)[:20])
    with pytest.raises(KarutaError, match="--layout: no field was found"):
        review(filmed[1], tmp_path / "out", layout=photo)
