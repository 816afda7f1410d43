import json

import av
import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from benchmarks import photos
from benchmarks.photos import Camera, Floor, deal
from karuta.cli import app
from karuta.errors import KarutaError
from karuta.media.photo import read_photo
from karuta.store.calibration import read_calibration

CAMERA = Camera((800, 512), 1050)
DEAL = deal(np.random.default_rng(0), (4, 3))
POEMS = sorted(card.poem for card in DEAL)
CORNERS = CAMERA.to_px(photos.field_corners_mm())


def floor(laid):
    return Floor(np.random.default_rng(0)).lay(laid)


def karuta(*arguments):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def laid_out(folder):
    return json.loads((folder / "layout.json").read_text())["layout"]


def film(path, stills):
    """One still every two seconds."""
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", 15, {"crf": "16", "preset": "ultrafast"})
        stream.codec_context.width, stream.codec_context.height = CAMERA.size
        for still in stills:
            for _ in range(30):
                container.mux(stream.encode(av.VideoFrame.from_ndarray(still, "bgr24")))
        container.mux(stream.encode())
    return path


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("写真") / "畳.png"
    Image.fromarray(CAMERA.shoot(floor(DEAL))[..., ::-1]).save(path)
    return path


def test_a_photo_gives_three_files(photo, tmp_path):
    said = karuta("calibrate", photo, "--out", tmp_path / "場")
    assert "Cards named: 7 (A 4, B 3)" in said
    assert "Estimated error" in said
    assert [card["poem"] for card in laid_out(tmp_path / "場")] == POEMS
    assert laid_out(tmp_path / "場")[0].keys() == {"poem", "side", "row", "x_mm", "y_mm"}
    assert np.array(read_calibration(tmp_path / "場").corners_px) == pytest.approx(CORNERS, abs=3)
    assert read_photo(tmp_path / "場" / "check.png").shape[1] >= CAMERA.size[0]


def test_corners_given_by_hand_are_used(photo, tmp_path):
    marked = CORNERS.round() + 1
    karuta("calibrate", photo, "--out", tmp_path, "--corners", *(f"{x:.0f}，{y:.0f}" for x, y in marked))
    assert (np.array(read_calibration(tmp_path).corners_px) == marked).all()
    assert len(laid_out(tmp_path)) == 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--corners", "1,2", "3;4", "5,6", "7,8"], "'3;4' is not a point"),
        (["--corners", "0,500", "700,0", "700,500", "0,0"], "must go round the field"),
        (["--field", "2"], "there is no field 2"),
    ],
)
def test_bad_options_write_nothing(photo, tmp_path, options, message):
    with pytest.raises(KarutaError, match=message):
        karuta("calibrate", photo, "--out", tmp_path / "out", *options)
    assert not (tmp_path / "out").exists()


def test_a_video_that_starts_before_the_deal_and_never_shows_it_whole(tmp_path):
    covered = [floor(DEAL), floor(DEAL)]
    for each, card in zip(covered, (DEAL[0], DEAL[-1]), strict=True):
        each.cover(card.x_mm, card.y_mm, 46, (20, 20, 25))
    bare, half, first, second = (CAMERA.shoot(each) for each in (floor([]), floor(DEAL[:3]), *covered))
    said = karuta(
        "calibrate",
        film(tmp_path / "a.mp4", [bare, half, half, first, first, first, second, second]),
        "--out",
        tmp_path,
    )
    assert [card["poem"] for card in laid_out(tmp_path)] == POEMS
    assert "frame rate is low" in said


def test_a_video_with_no_field(tmp_path):
    with pytest.raises(KarutaError, match=r"No field was found in .*no card could be read"):
        karuta("calibrate", film(tmp_path / "a.mp4", [np.zeros((512, 800, 3), np.uint8)]), "--out", tmp_path)


def test_cards_lists_poems_with_corners(photo):
    listed = json.loads(karuta("cards", photo, "--json"))
    assert [card["poem"] for card in listed] == POEMS
    assert np.shape([card["corners_px"] for card in listed]) == (7, 4, 2)
    assert "Cards named: 7" in karuta("cards", photo)


def test_another_cameras_calibration_is_replaced_only_when_asked(photo, tmp_path):
    karuta("calibrate", photo, "--out", out := tmp_path / "camera")
    before = (out / "calibration.yaml").read_bytes()
    Image.open(photo).rotate(3).save(other := tmp_path / photo.name)
    with pytest.raises(KarutaError, match="--overwrite"):
        karuta("calibrate", other, "--out", out)
    assert (out / "calibration.yaml").read_bytes() == before
    karuta("calibrate", other, "--out", out, "--overwrite")
    assert (out / "calibration.yaml").read_bytes() != before
