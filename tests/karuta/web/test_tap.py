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
    tapping = Tapping(new_sheet(None, None, None, Settings()), None, Settings())
    return serve(tap_routes(lambda: tapping))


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


def test_taps_wait_for_a_slow_connection_and_a_lost_answer_doubles_nothing(visit, address):
    page, held = visit(address, phone=True), []
    page.clock.install()
    page.route("**/api/tap", lambda route: held.append(route) if route.request.method == "POST" else route.continue_())
    for label, seat in (("Takes at home", "A"), ("Fault", "B"), ("Dead card", None), ("Takes away", "B")):
        tap(page, label, seat)
    expect(page.locator("#latest")).to_contain_text("Waiting B · Takes away")
    expect(page.locator(".outbox")).to_contain_text("(3)")
    held[0].fetch()
    held[0].abort()
    page.unroute("**/api/tap")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    counts(page, 23, 25)
    expect(page.locator("#history li")).to_have_count(3)
    page.locator("#steps .undo").dblclick()
    expect(page.get_by_role("alert")).to_have_text("Undone: B · Takes away")
    counts(page, 23, 26)
    page.locator("#steps .redo").tap()
    counts(page, 23, 25)


def test_a_tapped_round_is_put_right_and_the_match_is_ended(visit, address):
    def press(within, name):
        page.clock.fast_forward(400)
        page.locator(within).get_by_role("button", name=name, exact=True).first.tap()

    page = visit(address, phone=True)
    page.clock.install()
    tap(page, "Dead card")
    page.locator("#history li button").tap()
    press("dialog [data-what=taker]", "A A")
    expect(page.locator("dialog .ask")).to_contain_text("Where did")
    press("dialog [data-what=card_side]", "B B")
    expect(page.locator("dialog .headline")).to_contain_text("A takes it and sends 1.")
    page.keyboard.press("Escape")
    press("header", "End the match")
    press("dialog", "By the count")
    expect(page.locator("#standing [data-seat=A]")).to_contain_text("Winner")
    press("#steps", "Undo")
    expect(page.locator("#standing")).not_to_contain_text("Winner")


def test_no_page_is_moved_to_another_match_and_there_is_a_way_back(visit, address, tmp_path):
    phone, laptop = visit(address, phone=True), visit(address)
    phone.get_by_role("button", name="Names").tap()
    phone.locator(".names input").first.fill("Aoi")
    phone.keyboard.press("Escape")
    expect(laptop.locator("#standing")).to_contain_text("Aoi")
    assert open_match(*(tmp_path / "Karuta").iterdir()).players[0].name == "Aoi"
    phone.clock.install()
    tap(phone, "Takes at home", "A")
    counts(laptop, 24, 25)
    laptop.get_by_role("button", name="New match").click()
    expect(laptop.locator("dialog")).to_contain_text("This match is not over")
    laptop.get_by_role("button", name="Leave it, and begin").press("Enter")
    counts(laptop, 25, 25)
    tap(phone, "Takes at home", "B")
    expect(phone.locator(".outbox")).to_contain_text("meant for another match")
    counts(phone, 24, 25)
    phone.get_by_role("button", name="Bring this one back").press("Enter")
    expect(phone.locator(".elsewhere")).to_have_count(0)
    phone.get_by_role("button", name="Try again").tap()
    counts(phone, 24, 24)
    laptop.get_by_role("button", name="Go to that match").click()
    counts(laptop, 24, 24)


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
