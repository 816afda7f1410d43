"""`karuta live` from end to end, on a rendered endgame in which B takes three cards and wins."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from unittest.mock import Mock

import av
import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.decks import enrol_known
from benchmarks.tally import verdict
from karuta.media.live.feeds import feed_named
from karuta.run.live.match import LiveMatch
from karuta.run.live.options import LiveOptions
from karuta.store.decks import deck_called
from karuta.store.folder import open_match
from karuta.watch.cue import ListedCue
from karuta.web.live.page import LivePage
from referee.events import UNNAMED
from simulator import play, random_scene
from simulator.portraits import PictureDeck
from tests.footage import film
from tests.karuta import playing
from tests.karuta.playing import hurried

NAME = '<b>=1+1"/../'
PATIENCE_S = 90  # only a failure waits this long


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    scene = random_scene(11, camera="above", fps=30, hard=set())
    match = play(scene, None, kinds=["sweep:B"], cards=(9, 3), mistakes=0)
    return film(match, tmp_path_factory.mktemp("live") / "endgame", keyframe_s=0.3)


@pytest.fixture
def truth(video):
    return json.loads(video.with_suffix(".truth.json").read_text())


def until(condition):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (met := condition()):
        assert time.monotonic() < deadline_s
        time.sleep(0.05)
    return met


@contextmanager
def judging(feed, **options):
    with LiveMatch(feed, options["out"], LiveOptions(**options)) as live:
        running = Thread(target=live.run)
        running.start()
        try:
            yield live, running
        finally:
            live.stop()
            running.join()
        assert not live.threads.failure


@pytest.fixture
def played_to(monkeypatch):
    """Holds the time up to which a file is played."""
    monkeypatch.setattr("karuta.media.live.buffer.STALL_S", PATIENCE_S)
    return [0.0]


def test_from_set_up_through_an_overrule_to_the_win(video, truth, played_to, serve, visit, tmp_path):
    expect.set_options(timeout=PATIENCE_S * 1000)
    first, second, _ = truth["rounds"]
    played_to[0] = first["onset_s"] - 1.2
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path, reads=video.with_suffix(".reads.csv")) as (
        live,
        running,
    ):
        pages = LivePage(live)
        page = visit(serve(*pages.routers))
        expect(page.locator("#overlay .card")).to_have_count(12)

        x, y = live.judge.sight.corners_px[0]
        page.locator("[data-corner='0']").hover()
        page.mouse.down()
        corner = page.locator("[data-corner='0']").bounding_box()
        page.mouse.move(corner["x"] + corner["width"] / 2 - 4, corner["y"] + corner["height"] / 2)
        page.mouse.up()
        until(lambda: live.setting_up.setup.calibration)
        assert 1 < x - live.setting_up.setup.calibration.corners_px[0][0] < 12
        page.get_by_role("button", name="Find the field again").click()
        until(lambda: not live.setting_up.setup.calibration)
        assert live.judge.sight.corners_px[0] == pytest.approx((x, y), abs=1)

        page.locator("#names input").last.fill(NAME)
        page.keyboard.press("Tab")
        until(lambda: live.writer.match()["players"][1]["name"] == NAME)
        page.locator("[data-seat=B] select").select_option(truth["hands"]["B"])
        until(lambda: live.header.players[1].hand)
        page.locator("#memorising .start").click()
        expect(page.locator("#memorising .time")).to_contain_text("14:5")
        live.memorising.set(119)
        expect(page.locator("#memorising")).to_contain_text("Two minutes to go")
        page.locator("#memorising .skip").click()
        expect(page.locator("#memorising")).to_contain_text("Ready")

        played_to[0] = second["onset_s"] - 1.2
        headline = page.locator("#board .headline")
        expect(headline).to_contain_text(f"{NAME} takes")
        expect(headline).to_contain_text("Provisional")
        page.keyboard.press("r")
        page.locator(".replay [name=on]").click()
        shown = page.locator(".replay output").inner_text()
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".replay output")).not_to_have_text(shown)
        until(lambda: page.locator(".replay img").evaluate("picture => picture.naturalWidth"))
        page.locator(".replay [name=save]").click()
        expect(page.get_by_role("link", name="Download")).to_be_visible()
        assert len(list(tmp_path.glob("clips/*.mp4"))) == 1
        page.keyboard.press("Escape")

        overrule = page.locator("#overrule [data-what=taker] button").first
        overrule.click()
        expect(headline).to_contain_text("Decided by a person")
        assert open_match(tmp_path)["rounds"][0]["taker"] == "A"
        page.keyboard.press("u")
        expect(headline).to_contain_text(f"{NAME} takes")
        page.wait_for_timeout(400)  # or it would be the second half of a double click
        overrule.click()
        expect(headline).to_contain_text("Decided by a person")
        overruled = ["8", "3"]
        expect(page.locator("#board .count")).to_have_text(overruled)
        expect(page.locator("#board .send")).to_contain_text(re.compile("goes back|yet to send|sends"))

        live.official = True
        expect(page.locator("#board .veil")).to_be_visible()
        expect(headline).to_have_count(0)
        expect(page.locator("#board .count")).to_have_text(overruled)
        official = visit(page.url, "ja", phone=True)
        official.locator("[name=officiate]").tap()
        official.reload()
        for part in ("#board .count", "#board .headline", "#overrule .confirm", "#overrule [data-what=taker]"):
            expect(official.locator(part).first).to_be_in_viewport(ratio=1)
        official.close()
        page.keyboard.press("a")
        expect(headline).to_be_visible()
        live.official = False

        played_to[0] = float("inf")
        running.join()
        live.finish()
        pages.part()
        expect(page.locator("#notices")).to_contain_text("Judging has ended")
        # The players never moved the card, so by the count B has one left.
        page.get_by_role("button", name="Say who won").click()
        page.locator("dialog [data-what=winner] button").nth(1).press("Enter")
        expect(page.locator(".score[data-seat=B]")).to_contain_text("Winner")
    match = open_match(tmp_path)
    assert [played["taker"] for played in match["rounds"]] == ["A", "B", "B"]
    assert (match["winner"], match["rounds"][-1]["provisional"]) == ("B", False)


def test_watching_begins_with_the_voice_and_is_not_done_again(video, truth, played_to, tmp_path, monkeypatch):
    first = truth["rounds"][0]
    onset_s = first["onset_s"]
    played_to[0] = onset_s - 1
    monkeypatch.setattr("vision.contact.observe.Measuring", afresh := Mock(side_effect=AssertionError))
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path, poems="tap") as (live, _):
        until(lambda: live.judge.sight.tidy)
        played_to[0] = onset_s + 4
        live.judge.expect(ListedCue(onset_s + 0.05, 0.0, UNNAMED))
        until(lambda: live.buffer.duration_s > onset_s + 3)
        assert not live.writer.match()["rounds"]
        live.judge.announce(ListedCue(onset_s, 0.0, first["poem"]))
        [played] = until(lambda: live.writer.match()["rounds"])
    assert (verdict(played), afresh.called) == (verdict(first), False)


def test_a_card_that_is_renamed_in_mid_match_casts_no_doubt(video, truth, played_to, tmp_path):
    _, second, third = truth["rounds"]
    played_to[0] = second["onset_s"] - 1.2
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path, reads=video.with_suffix(".reads.csv")) as (
        live,
        _,
    ):
        until(lambda: live.writer.match()["rounds"] and live.judge.sight.tidy)
        cards, read = live.judge.sight.cards_px, {played["poem"] for played in truth["rounds"]}
        was, now = min(cards.keys() - read), min(set(range(1, 101)) - cards.keys() - read)
        live.setting_up.name_card(tuple(cards[was].mean(axis=0)), now)
        played_to[0] = third["onset_s"] - 1.2
        until(lambda: len(live.writer.match()["rounds"]) == 2)
        match = live.writer.match()
    dealt = {card["poem"] for card in match["layout"]}
    assert (was in dealt, now in dealt, match["rounds"][0]["doubts"], match["rounds"][0]["recounted"]) == (
        False,
        True,
        [],
        {},
    )


def test_a_deck_chosen_on_the_page_outlasts_a_restart(video, played_to, tmp_path, monkeypatch):
    monkeypatch.setenv("KARUTA_DECKS", str(tmp_path / "decks"))
    printed = PictureDeck(np.random.default_rng(0))
    for name in ("club", "home"):
        enrol_known(deck_called(name), {poem: printed.scan(poem) for poem in (1, 2, 3)})
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path / "match", poems="tap") as (live, _):
        live.seat("bozu", "3", {}, "home")
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path / "match", poems="tap") as (live, _):
        assert (live.header.game, live.setting_up.setup.deck) == ("bozu", "home")


@contextmanager
def phone(video, stretches):
    """Streams one stretch of the video to each caller in turn, at its own pace, and then hangs up."""
    stretches, over = iter(stretches), Event()

    class Streamer(BaseHTTPRequestHandler):
        def do_GET(self):
            start_s, end_s, ready = next(stretches, (0, 0, over))
            if not ready.wait(PATIENCE_S) or over.is_set():
                return
            self.send_response(200)
            self.end_headers()
            with (
                suppress(OSError, av.FFmpegError),
                av.open(str(video)) as source,
                av.open(self.wfile, "w", "mpegts", container_options={"flush_packets": "1"}) as out,
            ):
                stream, began_s = out.add_stream_from_template(source.streams.video[0]), time.monotonic()
                for packet in source.demux(video=0):
                    if packet.size and start_s <= (time_s := float(packet.pts * packet.time_base)) < end_s:
                        over.wait(began_s + time_s - start_s - time.monotonic())
                        packet.stream = stream
                        out.mux(packet)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Streamer) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://player:secret@127.0.0.1:{server.server_port}/video"
        finally:
            over.set()
            server.shutdown()


def test_a_stream_that_drops_and_returns_is_one_match(video, truth, serve, tmp_path):
    first, second, third = truth["rounds"]
    at_once, back = Event(), Event()
    at_once.set()
    cut_s = second["onset_s"] - 3
    stretches = (0, cut_s, at_once), (cut_s, third["onset_s"] - 1, back)
    with phone(video, stretches) as address, judging(feed_named(address), out=tmp_path, poems="tap") as (live, running):
        page = httpx.Client(base_url=serve(*LivePage(live).routers), trust_env=False, timeout=PATIENCE_S)

        def read(played, count, late_s):
            until(lambda: live.buffer.duration_s > late_s + played["onset_s"])
            live.judge.announce(ListedCue(late_s + played["onset_s"], 0.3, played["poem"]))
            until(lambda: len(page.get("/api/match").json()["rounds"]) == count)

        read(first, 1, 0)
        until(lambda: not page.get("/api/live").json()["connected"])
        dropped_s = live.buffer.duration_s
        back.set()
        until(lambda: live.buffer.duration_s > dropped_s)
        returned_s = next(live.buffer.key_stills(dropped_s + 0.01, float("inf"))).time_s
        read(second, 2, returned_s - cut_s)
        page.post("/api/live/end").raise_for_status()
        running.join()
        match = live.finish()
    assert [verdict(played) for played in match["rounds"]] == [verdict(first), verdict(second)]
    assert "secret" not in (tmp_path / "observations.jsonl").read_text()


@pytest.mark.slow
def test_a_kill_loses_no_finished_round(video, truth, tmp_path):
    def command(until_s):
        options = ["--reads", video.with_suffix(".reads.csv"), "--no-browser", "--port", "0"]
        return [sys.executable, "-P", playing.__file__, str(until_s), "live", video, *options]

    held = command(truth["rounds"][2]["onset_s"] - 1.2)
    environment = os.environ | {"XDG_DOCUMENTS_DIR": str(tmp_path), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(held, env=environment, stdout=subprocess.PIPE, text=True) as killed:
        assert any(line.startswith("Round 2:") for line in killed.stdout)
        killed.send_signal(signal.SIGKILL)
    [folder] = tmp_path.glob("Karuta/*")
    assert verdict(open_match(folder)["rounds"][0]) == verdict(truth["rounds"][0])
    with av.open(str(folder / "video-001.mkv")) as recording:
        assert max(frame.time for frame in recording.decode(video=0)) > truth["rounds"][1]["onset_s"]

    again = subprocess.run(command("inf"), env=environment, capture_output=True, text=True, check=True)
    assert re.search("Carrying on .* Rounds kept: 2", again.stdout)
    match = open_match(folder)
    assert [verdict(played) for played in match["rounds"]] == [verdict(played) for played in truth["rounds"]]
    assert match["winner"] == "B"


@pytest.mark.slow
def test_only_the_same_pairs_match_is_carried_on_and_only_by_one_program(video, visit, tmp_path):
    command = [sys.executable, "-m", "karuta", "live", video, "--reads", video.with_suffix(".reads.csv")]
    command += ["--no-browser", "--port", "0"]
    environment = os.environ | {"XDG_DOCUMENTS_DIR": str(tmp_path), "PYTHONUNBUFFERED": "1"}

    @contextmanager
    def running(*options):
        with subprocess.Popen([*command, *options], env=environment, stdout=subprocess.PIPE, text=True) as process:
            said = ""
            while not (address := re.search(r"http\S+", said)):
                said += next(process.stdout)
            try:
                yield address[0], said
            finally:
                process.kill()

    def names(address):
        return [player["name"] for player in httpx.get(f"{address}api/match", trust_env=False).json()["players"]]

    with running("--players", "Aoi,Ren") as (address, _):
        second = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert second.returncode == 1 and "`karuta live`" in second.stderr and address[:-1] in second.stderr
        assert names(address) == ["Aoi", "Ren"]
    with running("--players", "Mio,Sora") as (address, said):
        assert names(address) == ["Mio", "Sora"] and "Carrying on" not in said
    with running() as (address, said):
        assert re.search(r"carried on from Mio \d+ - Sora \d+", said)
        page = visit(address, phone=True)
        expect(page.locator(".carried-on")).to_contain_text("Mio")
        page.locator(".carried-on").get_by_role("button", name="New match").tap()
        page.locator("dialog .primary").press("Enter")
        expect(page.locator(".carried-on")).to_have_count(0, timeout=PATIENCE_S * 1000)
        until(lambda: len(list(tmp_path.glob("Karuta/*/observations.jsonl"))) == 3)
        page.close()  # it may still be loading, and would fail when its server is killed
