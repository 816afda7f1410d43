"""The tapping page, in Chromium."""

import re
import signal
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from karuta import open_match
from karuta.run.tapping import new_sheet
from karuta.settings import Settings
from karuta.web.tap import Tapping, tap_routes

NAME = '<b>=1+1"/../'
expect.set_options(timeout=30_000)


def tap(page, label, seat=None):
    page.clock.fast_forward(400)  # a finger does not land twice at once
    page.locator(f'#pad [data-seat="{seat}"]' if seat else "#pad").get_by_role("button", name=label, exact=True).tap()


def counts(page, *expected):
    expect(page.locator("#standing .count")).to_have_text(list(map(str, expected)))


@pytest.fixture
def address(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    return serve(tap_routes(Tapping(new_sheet(None, None, None, Settings()), None, Settings())))


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot be sent Ctrl-C")
def test_a_match_is_tapped_on_a_phone_and_outlasts_a_kill(visit, tmp_path):
    def start(*options):
        command = [sys.executable, "-m", "karuta", "tap", "--out", tmp_path, "--port", "0", "--no-browser", *options]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        running.append(process)
        page = visit(next(filter(None, (re.search(r"http\S+", line) for line in process.stdout)))[0], "ja", phone=True)
        page.clock.install()
        return process, page

    running = []
    try:
        process, page = start("--players", "葵,蓮")
        page.get_by_role("button", name="読まれた歌").tap()
        page.get_by_role("searchbox").fill("ちは")
        page.locator(".poems button").first.tap()
        tap(page, "お手つき", "B")
        tap(page, "敵陣を取る", "A")
        counts(page, 23, 26)
        expect(page.locator("#latest")).to_contain_text(re.compile("葵.*2枚"))
        tap(page, "自陣を取る", "B")
        counts(page, 23, 25)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        expect(page.get_by_role("button", name="空札")).to_be_in_viewport(ratio=1)
        process.kill()
        page.clock.fast_forward(2000)
        expect(page.locator("#lost")).to_be_visible()

        process, page = start()
        counts(page, 23, 25)
        page.locator("#steps .undo").tap()
        counts(page, 23, 26)
        page.locator("#history li button").tap()
        page.locator('[data-what="faults"] [data-seat="B"] button').first.tap()
        counts(page, 24, 25)
        process.send_signal(signal.SIGINT)
        assert "No winner yet, at 24-25" in process.communicate()[0] and process.returncode == 0
    finally:
        for each in running:
            each.kill(), each.wait()
    assert [(played.poem, played.taker) for played in open_match(tmp_path).rounds] == [(17, "A")]


def test_another_game_is_chosen_on_the_page_and_a_name_stays_text(visit, address, tmp_path):
    page = visit(address, "zh", phone=True)
    page.clock.install()
    page.get_by_role("button", name="新比赛").tap()
    page.locator("select").select_option("aokanmuri")
    page.locator("dialog input").first.fill(NAME)
    page.get_by_role("button", name="开始").tap()
    counts(page, 25, 25, 25, 25)
    page.locator("#pad .common button").first.dblclick()
    counts(page, 24, 25, 25, 25)
    expect(page.locator("#latest")).to_contain_text(NAME)
    match = open_match(*(tmp_path / "Karuta").iterdir())
    assert not page.locator("b").count() and (match.players[0].name, len(match.rounds)) == (NAME, 1)


def test_a_tap_that_is_sent_twice_counts_once_and_nonsense_is_refused(address):
    with httpx.Client(base_url=address, trust_env=False) as client:
        state = client.get("/api/tap").json()
        held = next(place for place, each in enumerate(state["taps"]) if each["held"])
        sent = {"stamp": state["stamp"], "pressed": 0}
        for wrong in ({"pressed": -1}, {"pressed": held}, {"held": [0]}, {"poem": 101}, {"pressed": "x"}):
            assert client.post("/api/tap", json=sent | wrong).status_code == 400
        assert [client.post("/api/tap", json=sent).status_code for _ in range(2)] == [200, 400]
        assert "for 2 to 12" in client.post("/api/tap/new", json={"game": "bozu", "players": "1"}).json()["error"]
        assert client.get("/api/tap").json()["made"] == 1
