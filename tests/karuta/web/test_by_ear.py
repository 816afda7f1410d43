"""A video in which no card can be made out: heard, cut, and entered by hand in Chromium."""

import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import av
import pytest
from playwright.sync_api import expect

from karuta import KarutaError, open_match, review
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet
from karuta.store.addresses import id_of
from karuta.store.folder import decide
from karuta.store.formats.header import make_header
from karuta.store.writer import MatchWriter
from karuta.watch.competitive.mat import MatKeeper
from karuta.web.adding import Adding
from karuta.web.library import Library
from karuta.web.review import review_routes
from referee import events as e
from tests.karuta.command import karuta
from tests.karuta.films import blank

SAMPLE = Path(__file__).parents[3] / "sample_videos/endgame.mp4"
TRUTH = json.loads(SAMPLE.with_suffix(".truth.json").read_text("utf-8"))
SIZE, FPS = (480, 270), 10
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def blurred(tmp_path_factory):
    """The sample, shrunk to 48 x 28 and enlarged again, with its own sound."""
    path = tmp_path_factory.mktemp("blurred") / "endgame.mp4"
    with av.open(SAMPLE) as source, av.open(path, "w") as out:
        video = out.add_stream("libx264", FPS, {"preset": "ultrafast", "g": "10"}, width=SIZE[0], height=SIZE[1])
        sound, shown = out.add_stream_from_template(source.streams.audio[0]), 0
        source.streams.video[0].codec_context.skip_frame = "NONREF"
        for packet in source.demux():
            if packet.stream.type == "audio" and packet.size:
                packet.stream = sound
                out.mux(packet)
            for frame in packet.decode() if packet.stream.type == "video" else ():
                while shown < frame.time * FPS:
                    picture = av.VideoFrame.from_ndarray(frame.to_ndarray(width=48, height=28, format="rgb24"))
                    out.mux(video.encode(picture.reformat(*SIZE, "yuv420p")))
                    shown += 1
        out.mux(video.encode())
    return path


@pytest.fixture(scope="module")
def heard(blurred):
    code, said = karuta("review", blurred, "--out", folder := blurred.parent / "match")
    assert code == 0 and "No field was found" in said and "film from above" in said and "dead" not in said
    return folder


def test_it_has_every_poem_and_no_ruling(heard):
    match = open_match(heard)
    assert (match.record["corners_px"], match.record["layout"], match.winners) == (None, [], ())
    for played, true in zip(match.rounds, TRUTH["rounds"], strict=True):
        assert (played.poem, played.taker, played.needs_review) == (true["poem"], None, True)
        assert played.onset_s == pytest.approx(true["onset_s"], abs=0.1) and played.record["kimariji"]
        assert played.record["slap"]["time_s"] == pytest.approx(true["contact_s"], abs=0.09)


def test_it_is_entered_by_keys_across_a_restart_and_ends_as_any_other(heard, opened, visit):
    folder = shutil.copytree(heard, opened.root / "match")
    page = visit(f"{opened.url}/matches/{id_of(folder)}", "ja")
    expect(page.locator("#entering input")).to_have_count(2)
    assert [field.input_value() for field in page.locator("#entering input").all()] == ["25", "25"]
    page.locator("#entering [name=A]").fill("6")
    page.locator("#entering [name=B]").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#entering .pad").first).to_be_visible()
    for key in "424":
        page.keyboard.press(key)
    expect(page.locator("#number")).to_have_text("4 / 4")
    expect(page.locator("#standing .count")).to_have_text(["5", "2"])
    opened.start()
    page = visit(f"{opened.url}/matches/{id_of(folder)}", phone=True)
    expect(page.locator("#number")).to_have_text("4 / 4")
    page.get_by_role("button", name="Fault: A").tap()
    page.get_by_role("button", name="B at home").tap()
    expect(page.locator("#standing .count")).to_have_text(["6", "0"])
    match = open_match(folder)
    assert match.winners == ("B",) and not any(played.needs_review for played in match.rounds)
    for played, true in zip(match.rounds, TRUTH["rounds"], strict=True):
        assert (played.taker, played.faults, played.sends) == (true["taker"], true["faults"], true["sends"])
    figures = make_report([open_sheet(folder)]).players[1]
    assert (figures["wins"], figures["takes"]) == (1, 3) and figures["reaction_s"] == pytest.approx(0.84, abs=0.09)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Cut to the takes").tap()
    assert saved.value.suggested_filename == "takes.mp4"
    assert karuta("clips", folder, "--round", 1, "--round", 3, "--reel")[0] == 0


def test_a_video_is_cut_to_its_takes_at_its_own_size_and_rate(blurred, tmp_path):
    reads, cut = SAMPLE.with_suffix(".reads.csv"), tmp_path / "cut.mp4"
    code, said = karuta("cut", blurred, "--reads", reads, "--out", cut)
    assert code == 0 and "4 of 4" in said
    with av.open(cut) as container:
        picture, sound = container.streams.video[0], container.streams.audio[0]
        assert (picture.codec_context.width, picture.codec_context.height) == SIZE
        length_s = float(sound.duration * sound.time_base)
        assert picture.frames == pytest.approx(length_s * FPS, abs=4) and 16 <= length_s < 18
    (mine := tmp_path / "mine.mp4").write_bytes(b"mine")
    assert karuta("cut", blurred, "--out", mine)[0] == 1 and mine.read_bytes() == b"mine"
    assert "the video itself" in karuta("cut", cut, "--out", cut)[1]


def test_a_photo_tells_which_cards_were_live_and_where_they_lay(blurred, tmp_path):
    with av.open(SAMPLE) as video:
        next(video.decode(video=0)).to_image().rotate(180).save(photo := tmp_path / "deal.jpg", quality=95)
    match = review(blurred, tmp_path / "match", reads=SAMPLE.with_suffix(".reads.csv"), layout=photo)
    assert match.record["deals"][0]["cards"] == {"A": 4, "B": 6} and all(each.needs_review for each in match.rounds)
    assert [played.record["card_side"] for played in match.rounds[:2]] == ["B", "A"]


def test_a_video_with_neither_a_field_nor_a_reader_is_refused(tmp_path):
    with pytest.raises(KarutaError, match=r"No field was found.*No reader can be heard"):
        review(blank(tmp_path, sound="aac"), tmp_path / "match")
    assert not (tmp_path / "match").exists()


def test_a_match_that_was_seen_is_not_replaced_by_one_that_was_only_heard(blurred, heard, tmp_path):
    folder = shutil.copytree(heard, tmp_path / "match")
    seen = json.loads((Path(__file__).parents[2] / "released/47a6fe6/matches/competitive/match.json").read_bytes())
    with (folder / "observations.jsonl").open("a") as file:
        file.write(json.dumps(seen["calibrations"][0]) + '\n{"finished": true}\n')
    with pytest.raises(KarutaError, match="No field was found"):
        review(blurred, folder, overwrite=True)


@pytest.mark.parametrize(
    ("game", "entry"), [("genpei", {"card_side": "A", "taker": "B"}), ("chirashi", {"taker": "B"})]
)
def test_the_other_games_with_a_reader_are_entered_too(game, entry, tmp_path):
    writer = MatchWriter(tmp_path, make_header(game, players=4))
    writer.commit([e.Reading(5, 17), e.Doubt(5, "Unseen.", code=e.UNSEEN), e.Slap(6.5, 0.09, 0.9)])
    (doubt,) = writer.finish()["rounds"][0]["doubts"]
    assert entry in [reply["value"] for reply in doubt["replies"]]
    (played,) = decide(tmp_path, 5, "play", entry, only=True)["rounds"]
    assert (played["taker"], played["contact_s"], played["needs_review"]) == ("B", 6.5, False)


@pytest.mark.slow
def test_the_corners_are_dragged_onto_a_frame_and_the_decisions_are_kept(serve, visit, tmp_path, monkeypatch):
    with monkeypatch.context() as blind:
        blind.setattr(MatKeeper, "find", Mock(side_effect=KarutaError("No field.")))
        match = review(SAMPLE, folder := tmp_path / "match", reads=SAMPLE.with_suffix(".reads.csv"))
    decide(folder, match.rounds[0].onset_s, "faults", {"A": 0, "B": 1}, only=True)
    library = Library(tmp_path)
    page = visit(f"{serve(review_routes(library, Adding(library)))}/matches/{id_of(folder)}")
    page.get_by_role("button", name="Mark the field").click()
    box, width = page.locator(".marking svg").bounding_box(), page.locator(".marking canvas").get_attribute("width")
    for at, corner in enumerate(TRUTH["corners_px"]):
        page.locator(f"[data-corner='{at}']").hover()
        page.mouse.down()
        page.mouse.move(*(box[axis] + px * box["width"] / int(width) for axis, px in zip("xy", corner, strict=True)))
        page.mouse.up()
    with page.expect_event("load", timeout=300_000):
        page.get_by_role("button", name="Judge again").click()
    expect(page.locator(".headline")).to_contain_text("B takes it.")
    match = open_match(folder)
    assert [pytest.approx(corner, abs=4) for corner in TRUTH["corners_px"]] == match.record["corners_px"]
    assert [played.taker for played in match.rounds] == [true["taker"] for true in TRUTH["rounds"]]
    assert match.rounds[0].faults == {"A": 0, "B": 1}
