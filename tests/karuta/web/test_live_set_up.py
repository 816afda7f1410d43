"""What is set on the live page stays set, and nothing meant for one match or round reaches another."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import product

import httpx
import pytest
from playwright.sync_api import expect

from karuta.run.live.folder import folder_for
from karuta.run.live.match import LiveMatch
from karuta.run.live.options import LiveOptions
from karuta.store.folder import open_match
from karuta.watch.cue import ListedCue
from karuta.web.live.page import LivePage
from karuta.web.server import Server
from referee.games import games
from tests.karuta import playing
from tests.karuta.playing import hurried
from tests.karuta.web import test_live
from tests.karuta.web.test_live import PATIENCE_S, judging, until

video, truth, played_to = test_live.video, test_live.truth, test_live.played_to
LONG_NAME = "Maximilian Featherstonehaugh-Cholmondeley"


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture
def server():
    with Server(port=0) as server:
        yield server


@pytest.fixture
def table(video, truth, played_to, server, tmp_path):
    """`with table() as live` is one run of karuta, which has seen the cards laid and has heard no poem."""
    played_to[0] = truth["rounds"][0]["onset_s"] - 1.2

    @contextmanager
    def run(out=tmp_path, **options):
        with judging(hurried(video, lambda: played_to[0]), out=out, poems="tap", **options) as (live, _):
            server.show(*LivePage(live).routers)
            yield live

    return run


def client(address):
    return httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE_S)


def read(live, played_to, played):
    count, played_to[0] = len(live.writer.match()["rounds"]), played["onset_s"] + 4
    until(lambda: live.buffer.duration_s > played["onset_s"] + 3)
    live.judge.announce(ListedCue(played["onset_s"], 0.0, played["poem"]))
    until(lambda: len(live.writer.match()["rounds"]) > count)


def middle(locator):
    box = until(locator.bounding_box)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, corner, to):
    page.mouse.move(*middle(page.locator(f"[data-corner='{corner}']")))
    page.mouse.down()
    page.mouse.move(*to)


def places(live):
    return {poem: corners.mean(axis=0).tolist() for poem, corners in live.judge.sight.cards_px.items()}


def lie_as(live, wanted):
    now = places(live)
    return now.keys() == wanted.keys() and all(now[poem] == pytest.approx(wanted[poem], abs=5) for poem in now)


def test_what_is_set_outlasts_other_settings_and_restarts(table, server, visit, truth, played_to):
    with table() as live:
        page = visit(server.url)
        expect(page.locator("#overlay .card")).to_have_count(12)
        wanted = places(live)
        misread, one, other = sorted(wanted.keys() - {played["poem"] for played in truth["rounds"]})[:3]
        stranger = min(set(range(1, 101)) - wanted.keys())
        for card, poem in (misread, stranger), (one, other):
            page.mouse.click(*middle(page.locator(f".card[data-poem='{card}']")))
            page.locator("dialog input").fill(str(poem))
            with page.expect_response("**/card"):
                page.keyboard.press("Enter")
        wanted[stranger], wanted[one], wanted[other] = wanted.pop(misread), wanted[other], wanted[one]
        assert lie_as(live, wanted)

        page.locator("[data-seat=A] select").select_option("left")
        page.locator("[data-seat=B] select").select_option("right")
        page.locator("#names input").first.press_sequentially("Aoi")
        until(lambda: [player.hand for player in live.header.players] == ["left", "right"])
        assert lie_as(live, wanted)
        x, y = middle(page.locator("[data-corner='0']"))
        drag(page, 0, (x - 4, y))
        with page.expect_response("**/corners"):
            page.mouse.up()
        assert lie_as(live, wanted)
        page.locator("#official").check()
        page.locator("#memorising .start").click()
        until(lambda: live.official and live.memorising.left_s and live.writer.match()["players"][0]["name"])
        corners_px, left_s = live.setting_up.setup.calibration.to_dict()["corners_px"], live.memorising.left_s

    with table() as live:
        page.reload()
        expect(page.locator(f".card[data-poem='{stranger}']")).to_be_visible()
        expect(page.locator("#official")).to_be_checked()
        expect(page.locator("#names input").first).to_have_value("Aoi")
        expect(page.locator("[data-seat=A] select")).to_have_value("left")
        expect(page.get_by_role("button", name="Find the field again")).to_be_visible()
        assert lie_as(live, wanted) and 0 < live.memorising.left_s < left_s
        assert live.setting_up.setup.calibration.to_dict()["corners_px"] == corners_px
        read(live, played_to, truth["rounds"][0])

    with table() as live:
        read(live, played_to, truth["rounds"][1])
        laid = {card.poem for card in live.journal.layout.cards}
        assert live.official and laid == wanted.keys() - {truth["rounds"][0]["poem"]}


def test_the_page_outranks_the_same_command_and_yields_to_a_new_option(video, played_to, tmp_path, monkeypatch):
    monkeypatch.setattr("karuta.store.folder.platformdirs.user_documents_path", lambda: tmp_path)

    def started(**given):
        feed = hurried(video, lambda: played_to[0])
        options = LiveOptions(poems="tap", game="chirashi", players="Aoi,Ren,Mio", **given)
        return LiveMatch(feed, folder_for(feed, options), options)

    with started() as first:
        first.seat("genpei", "2/2", {}, None)
        first.seat("chirashi", "4", {}, None)
    with started(official=True) as live:
        assert (live.folder, len(live.header.players), live.official) == (first.folder, 4, True)
        assert [player.name for player in live.header.players] == ["Aoi", "Ren", "Mio", None]
        live.official = False
    with started(official=True) as live:
        assert (live.folder, live.official) == (first.folder, False)


def test_a_refused_corner_springs_back_and_the_first_poem_waits_for_whoever_is_at_work(
    table, server, visit, truth, played_to
):
    with table() as live:
        page = visit(server.url)
        corner = page.locator("[data-corner='0']")
        before = middle(corner)
        x, y = middle(page.locator("[data-corner='2']"))
        drag(page, 0, (x + 20, y - 20))
        page.mouse.up()
        expect(page.locator(".toast")).to_contain_text("Those corners will not do")
        assert middle(corner) == pytest.approx(before, abs=2)

        page.locator("#names input").first.press_sequentially("Ao")
        read(live, played_to, truth["rounds"][0])
        expect(page.locator("#moved-on")).to_contain_text("The match has begun")
        page.keyboard.type("i")
        expect(page.locator("#set-up")).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#board")).to_contain_text("Aoi")
        expect(page.locator("#set-up")).to_be_hidden()


def test_input_for_one_match_does_not_reach_the_next(table, server, visit, tmp_path):
    with table(tmp_path / "first") as first:
        page = visit(server.url)
        page.locator("#names input").first.press_sequentially("Ao")
    with table(tmp_path / "second") as live:
        expect(page.locator("#moved-on")).to_contain_text("Another match")
        expect(page.locator("#names input").first).to_have_value("Ao")
        page.locator("#memorising .start").evaluate("button => button.click()")
        expect(page.locator(".toast")).to_contain_text("meant for another match")
        bodies = {"official": {"on": True}, "poem": {"poem": 1}, "corners": {}, "end": {}, "new": {}, "back": {}}
        for path, body in (bodies | {"replay/1/clip": {}}).items():
            refused = client(server.url).post(f"/api/live/{path}", json=body | {"match": first.header.id})
            assert "another match" in refused.json()["error"]
        assert (live.memorising.left_s, live.official, live.threads.stop.is_set()) == (None, False, False)
        page.get_by_role("link", name="Show it").click()
        expect(page.locator("#moved-on")).to_be_empty()


def test_an_end_that_is_asked_for_while_the_page_loads_is_not_lost(table, server, visit):
    with table() as live:
        page, held = visit("about:blank"), []
        page.route("**/api/live?*", lambda route: held.append(route), times=1)
        page.goto(server.url)
        until(lambda: page.wait_for_timeout(20) or held)
        page.get_by_role("link", name="Set-up").click()
        assert page.locator("#end").is_hidden()
        held[0].continue_()
        page.locator("#end").click()
        page.locator("dialog .primary").click()
        assert live.threads.stop.wait(PATIENCE_S)


def test_a_replay_is_of_the_round_that_was_asked_for_also_after_a_restart(table, server, truth, played_to):
    first, second, _ = truth["rounds"]
    dead = next(poem for poem in range(1, 101) if poem not in {card["poem"] for card in truth["layout"]})
    page = client(f"{server.url}/api/live/replay")

    def replay(**asked):
        return page.get(f"{server.url}/api/live/replay", params=asked).json()

    with table() as live:
        read(live, played_to, first)
        read(live, played_to, second | {"poem": dead})
        taken = replay(number=1)
        picture = page.get("1/frames/3").content
        assert second["onset_s"] < replay(number=2)["times_s"][-1]
        assert "no round 3" in replay(number=3)["error"]
        assert "not in round 1" in replay(number=1, at_s=second["onset_s"] + 1)["error"]
        times_s = replay(number=1, at_s=first["onset_s"] + 2)["times_s"]
        assert times_s[len(times_s) // 2] == pytest.approx(first["onset_s"] + 2, abs=0.1)
        assert page.get("1/frames/3", params={"at": taken["moment_s"]}).content == picture
        assert page.get("1/frames/3").content != picture
        until(lambda: len(live.header.sources) > 1)
        live.buffer.holds = lambda start_s, end_s: False  # so the file is read while it is being written
        assert len(replay(number=1, at_s=first["onset_s"])["times_s"]) == pytest.approx(30, abs=1)
    with table() as live:
        assert not live.buffer.holds(taken["moment_s"], taken["moment_s"])
        assert replay(number=1)["times_s"] == pytest.approx(taken["times_s"], abs=0.002)
        assert page.get("1/frames/3").headers["content-type"] == "image/jpeg"
        page.post("2/clip", params={"onset_s": taken["onset_s"]}).raise_for_status()
        assert "001" in page.get("1/clip").headers["content-disposition"]


def test_the_set_up_page_fits_a_phone_and_a_small_laptop(table, server, visit):
    names = [f"{LONG_NAME}{number}" for number in range(games()["genpei"].seating.most)]
    with table(game="genpei", players=",".join(names)):
        for locale, (width, height) in product(("en", "ja", "zh"), ((390, 844), (1366, 650))):
            page = visit(server.url, locale)
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator("#names input").last).to_have_value(names[-1])
            expect(page.locator("#seen")).not_to_be_empty()
            assert not page.locator("header *, main *:not(option, svg *)").evaluate_all(
                """all => all.filter((each) => each.checkVisibility())
                .filter((each) => each.getBoundingClientRect().right > innerWidth
                    || each.scrollWidth > each.clientWidth + 1)
                .map((each) => each.outerHTML.slice(0, 80))"""
            )
            page.close()


@contextmanager
def command(video, until_s, library):
    options = ["--reads", video.with_suffix(".reads.csv"), "--no-browser", "--port", "0"]
    words = [sys.executable, "-P", playing.__file__, str(until_s), "live", video, *options]
    environment = os.environ | {"XDG_DOCUMENTS_DIR": str(library), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, next(found[0] for line in process.stdout if (found := re.search(r"http\S+", line)))
        finally:
            process.kill()


def test_a_match_that_was_left_can_be_gone_back_to_and_is_disputed_after_its_end(video, truth, visit, tmp_path):
    with command(video, truth["rounds"][1]["onset_s"] - 1.2, tmp_path) as (process, address):
        page, program = visit(f"{address}#set-up"), client(address)

        def match():
            return program.get("/api/match").json()

        def press(name):
            page.get_by_role("link", name="Set-up").click()
            page.locator("#set-up").get_by_role("button", name=name).click()

        first = until(lambda: match()["rounds"] and match())
        [folder] = tmp_path.glob("Karuta/*")
        press("New match")
        page.locator("dialog").get_by_role("button", name="Carry on").click()
        assert match()["id"] == first["id"]
        press("New match")
        with page.expect_navigation(url=address):
            page.locator("dialog").get_by_role("button", name="New match").click()
        assert match()["id"] != first["id"]
        expect(page.locator("#board .headline")).to_be_visible()
        press("Back to the match that was left")
        with page.expect_navigation(url=address):
            page.locator("dialog .primary").click()
        assert match()["id"] == first["id"]

        page.locator("#end").click()
        with page.expect_response("**/end"):
            page.locator("dialog .primary").click()
        assert any("The page stays up" in line for line in process.stdout)
        page.reload()
        expect(page.locator("#notices")).to_contain_text("can still be replayed")
        page.keyboard.press("r")
        until(lambda: page.locator(".replay img").evaluate("picture => picture.naturalWidth"))
        decision = {"onset_s": first["rounds"][0]["onset_s"], "what": "taker", "value": "A"}
        program.post("/api/match/decide", json=decision).raise_for_status()
        program.post("/api/live/official", json={"on": True}).raise_for_status()
        assert "has ended" in program.post("/api/live/corners").json()["error"]
        page.goto("about:blank")
        assert process.wait(2 * PATIENCE_S) == 0
    stored = open_match(folder)
    assert (stored["finished"], [played["taker"] for played in stored["rounds"]]) == (True, ["A"])


@pytest.mark.slow
def test_a_program_that_asks_does_not_keep_the_command_from_ending(video, tmp_path):
    with command(video, "inf", tmp_path) as (process, address):
        with pytest.raises(httpx.TransportError):
            until(lambda: not client(address).get("/api/live"))
        assert process.wait(PATIENCE_S) == 0
