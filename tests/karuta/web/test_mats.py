"""The mats' pages, on phones and in Japanese."""

from datetime import date

import pytest
from playwright.sync_api import expect

from karuta.club.bouts import Bout, add_bouts
from karuta.club.results import results
from karuta.store.folder import open_match
from tests.karuta.web.opened import CUT_OFF, LONG
from tests.karuta.web.test_links import laptop

expect.set_options(timeout=30_000)
# Without waiting for an answer, so that all the phones' taps are under way at once.
PRESS = """([seat, times]) => {
  for (let n = 0; n < times; n++) [...document.querySelectorAll(`#pad [data-seat=${seat}] button`)]
    .find((button) => button.textContent === "自陣を取る").click();
}"""


@pytest.fixture(autouse=True)
def library(opened, monkeypatch):
    for module in ("library", "carrying_on"):
        monkeypatch.setattr(f"karuta.store.{module}.library", lambda: opened.root)


def tapping(page):
    page.locator("#ways a").first.tap()
    expect(page.locator("#pad .common")).to_be_visible()
    expect(page.locator("#new")).to_be_hidden()
    return page


def counts(page, *expected):
    expect(page.locator("#standing .count")).to_have_text(list(map(str, expected)))


def test_ten_phones_score_ten_mats_at_once_through_a_restart(opened, visit):
    mats = range(1, 11)
    add_bouts(opened.root, [Bout(date.today(), f"東{n}", f"西{n}", 1, n) for n in mats])
    phones = {n: tapping(visit(opened.link("mat", n), "ja", phone=True)) for n in mats}
    for n, page in phones.items():
        if n > 1:  # the first has nothing stored when the computer goes
            page.evaluate(PRESS, ["A", n - 1])
    opened.close()
    for page in phones.values():
        page.evaluate(PRESS, ["B", 2])
    expect(phones[1].locator(".outbox")).to_be_visible()
    opened.start()
    for n, page in phones.items():
        counts(page, 26 - n, 23)
        expect(page.locator(".outbox")).to_be_hidden()
    listed = results(opened.root)
    assert [(each.bout.mat, len(each.stored), each.winner) for each in listed] == [(n, 1, None) for n in mats]
    for n, each in zip(mats, listed, strict=True):
        match = open_match(each.folder)
        assert [player["name"] for player in match["players"]] == [f"東{n}", f"西{n}"]
        assert [played["taker"] for played in match["rounds"]] == ["A"] * (n - 1) + ["B"] * 2


def test_a_result_in_three_taps_and_nothing_lands_on_the_next_pair(opened, visit):
    today = date.today()
    add_bouts(opened.root, [Bout(today, *LONG, 1, 2), Bout(today, "葵", "蓮", 2, 2), Bout(today, "澪", "空", 3, 2)])
    scorer, slow, tapper = (visit(opened.link("mat", 2), "ja", phone=True) for _ in range(3))
    tapping(tapper)
    slow.locator(".winners button").last.tap()
    scorer.locator(".winners button").first.tap()
    scorer.locator(".margins").get_by_role("button", name="7", exact=True).tap()
    assert scorer.evaluate(CUT_OFF) == []
    scorer.locator(".save").tap()
    expect(scorer.locator("#now")).to_contain_text("葵")
    expect(scorer.locator("#others")).to_contain_text("7枚差")
    expect(slow.locator("#moved")).to_contain_text("葵")
    expect(slow.locator("#now")).to_contain_text(LONG[0])
    tapper.evaluate(PRESS, ["A", 1])
    counts(tapper, 24, 25)
    assert [(each.winner, each.margin, len(each.stored)) for each in results(opened.root)] == [
        ("A", 7, 1),
        (None, None, 0),
        (None, None, 0),
    ]

    tapping(scorer).evaluate(PRESS, ["B", 25])
    scorer.locator("#after a").tap()
    expect(scorer.locator("#now")).to_contain_text("澪")
    assert [(each.winner, each.margin) for each in results(opened.root)] == [("A", 7), ("B", 25), (None, None)]


def test_scoring_by_hand_takes_no_mats_match_and_leaves_the_library_free_to_delete(opened, visit):
    add_bouts(opened.root, [Bout(date.today(), "葵", "蓮", 1, 1)])
    on_mat = tapping(visit(opened.link("mat", 1), "ja", phone=True))
    on_mat.evaluate(PRESS, ["A", 3])
    counts(on_mat, 22, 25)
    page = visit(f"{opened.url}/tap", "ja", phone=True)
    counts(page, 25, 25)
    page.evaluate(PRESS, ["B", 1])
    counts(page, 25, 24)
    opened.start()
    page.reload()
    counts(page, 25, 24)
    counts(on_mat, 22, 25)
    computer = laptop(opened)
    for match in computer.get("/api/matches").json():
        assert computer.post(f"/api/matches/{match['id']}/delete", json={}).is_success
    page.reload()
    counts(page, 25, 25)
    counts(on_mat, 25, 25)
