"""One take, stored in the ways in which more than decoding is at stake."""

from fractions import Fraction

import cv2
import numpy as np
import pytest

from calibration.field import Calibration
from karuta.errors import KarutaError
from karuta.run.review import review_recording
from karuta.settings.options import Options
from karuta.store.calibration import write_calibration
from simulator import Renderer, play, random_scene
from tests.karuta.films import HLG, Kind, write

SIZE, FPS, LEAD_S = (960, 540), 60, 0.5
SLOW = {"tags": {"com.android.capture.fps": "120"}, "muxing": {"movflags": "use_metadata_tags"}}


@pytest.fixture(scope="module")
def take():
    """A clip that ends with the swept cards still lying about."""
    match = play(random_scene(11, size=SIZE, fps=FPS, hard=()), 1, kinds=["sweep:B"])
    real = match.truth["rounds"][0]
    start_s = real["onset_s"] - LEAD_S
    times = np.arange(round((real["contact_s"] + 0.9 - start_s) * FPS)) / FPS
    pictures = [cv2.cvtColor(each, cv2.COLOR_YUV2BGR_I420) for each in Renderer(match).frames(start_s + times)]
    return match.truth, real["contact_s"] - start_s, list(zip(times, pictures, strict=True))


def judged(folder, take, kind, shots=None, calibrated=True, **options):
    truth, _, whole = take
    (reads := folder / "reads.csv").write_text(f"{LEAD_S:.3f},{truth['rounds'][0]['poem']}")
    if calibrated:
        write_calibration(folder / "calibration.yaml", Calibration.from_corners(truth["corners_px"], SIZE))
        options["calibration"] = folder
    return review_recording(write(folder, kind, shots or whole), folder / "match", Options(reads=reads, **options))


def assert_ruled_right(match, take, within_s=0.017):
    truth, contact_s, _ = take
    (played,), real = match["rounds"], truth["rounds"][0]
    for name in ("card_side", "taker", "faults", "sends", "violations"):
        assert played[name] == real[name]
    assert played["contact_s"] == pytest.approx(contact_s, abs=within_s)
    assert {(c["poem"], c["side"]) for c in match["layout"]} == {(c["poem"], c["side"]) for c in truth["layout"]}
    assert sum(played["cards_after"].values()) == 49


@pytest.mark.parametrize(
    "kind",
    [
        Kind("hlg.mov", pixels="yuv420p10le", matrix="bt2020", transfer=HLG, turn=90),
        Kind("1080i.mts", interlaced="tff", squeeze=Fraction(4, 3), start_s=600, matrix="itu709"),
    ],
    ids=str,
)
def test_the_ruling_survives_the_way_it_was_stored(tmp_path, take, kind):
    assert_ruled_right(judged(tmp_path, take, kind), take)


def test_a_mirrored_picture_keeps_left_and_right(tmp_path, take):
    match = judged(tmp_path, take, Kind(), [(time_s, image[:, ::-1]) for time_s, image in take[2]], calibrated=False)
    assert_ruled_right(match, take)
    assert match["hands"]["B"] == take[0]["hands"]["B"]
    assert any("mirrored" in warning for warning in match["warnings"])


def test_slow_motion_split_in_mid_stroke_is_timed_in_real_seconds(tmp_path, take):
    match = judged(tmp_path, take, Kind(slowed=2, joins_s=(take[1],)), capture_fps=FPS)
    assert_ruled_right(match, take)
    first, second = match["sources"][:2]
    assert first["slowed"] == 2 and second["offset_s"] == pytest.approx(take[1], abs=1 / FPS)
    assert "divided by 2" in match["warnings"][0]


def test_a_battery_that_dies_before_the_take_leaves_a_flagged_round(tmp_path, take):
    match = judged(tmp_path, take, Kind("cut.mkv", kept=0.4), take[2][::3])
    (played,) = match["rounds"]
    assert played["needs_review"] and played["taker"] is None and match["finished"]
    assert "was cut off" in match["warnings"][0]


def test_frames_lost_over_the_take_flag_the_round(tmp_path, take):
    shots = [shot for shot in take[2] if abs(shot[0] - take[1]) > 0.2][::4]
    (played,) = judged(tmp_path, take, Kind(), shots)["rounds"]
    assert played["needs_review"] and any("missing from the video" in doubt["text"] for doubt in played["doubts"])


def test_slow_motion_asks_for_a_reads_file(tmp_path, take, monkeypatch):
    monkeypatch.setattr("karuta.watch.competitive.mat.MatKeeper.find", lambda _: None)
    with pytest.raises(KarutaError, match=r"slow motion.*--reads"):
        review_recording(write(tmp_path, Kind(slowed=2, **SLOW), take[2][:4]), tmp_path / "match")
