"""A player's page and two takes side by side, on a phone and in Japanese."""

import csv
import re
from datetime import date

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from karuta.club.bouts import Bout, add_bouts
from karuta.store.addresses import id_of
from tests.karuta.stats.matches import eventful, tapped
from tests.karuta.stories import AWKWARD, EVENTS, LENGTH_S, numbered, story
from tests.karuta.web.opened import CUT_OFF, LONG
from tests.karuta.web.test_match_page import STRIPES

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return numbered(tmp_path_factory.mktemp("video"))[0]


def press(page, name):
    page.wait_for_timeout(360)  # or it would be taken for a double tap
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_coach_goes_over_a_match_and_the_student_sees_it_after_a_restart(opened, visit, video):
    eventful(opened.root / "2026-04-05 final", ("青井", LONG[1]), video)
    add_bouts(opened.root, [Bout(date(2026, 4, 6), AWKWARD, "青井", winner="B", margin=3)])
    page = visit(f"{opened.url}/players", locale="ja", phone=True)
    page.get_by_role("link", name="青井").click()
    expect(page.locator(".standing")).to_contain_text(["1勝1敗", "1枚差で負け（運命戦）"])
    expect(page.locator(".highlight .note")).to_contain_text(
        ["抜き 敵陣右中段", "空ダブ", "抜かれた 自陣右下段 運命戦"]
    )
    expect(page.locator(".heat .place").first).to_have_text("敵陣右下段")
    page.get_by_label("コーチのコメント").nth(1).fill("音を最後まで聞こう")
    page.get_by_role("button", name="保存", exact=True).nth(1).dblclick()
    expect(page.locator(".toast")).to_have_text("コメントを保存しました。")
    for name in ("編集", "ちは", "左下段"):
        press(page, name)
    expect(page.locator("[data-place=left-2] .fuda")).to_have_text(["ちは"])
    assert page.evaluate(CUT_OFF) == []
    page.get_by_label("試合").select_option(index=0)
    expect(page.locator(".outing .standing")).to_contain_text("3枚差で勝ち")
    expect(page.locator(".outing")).to_contain_text("結果だけ")

    hers = visit(opened.start().link("player", "青井"), locale="ja", phone=True)
    expect(hers.locator(".comment").nth(1)).to_have_text("音を最後まで聞こう")
    expect(hers.locator("[data-place=left-2] .fuda")).to_have_text(["ちは"])
    assert not hers.locator("textarea").count() and hers.evaluate(CUT_OFF) == []
    press(hers, "まとめ画像")
    hers.wait_for_function("() => document.querySelector('img.summary').naturalWidth === 1080")
    hers.keyboard.press("Escape")
    with hers.expect_popup() as sheet:
        hers.get_by_role("link", name="印刷用").click()
    expect(sheet.value.locator(".fuda")).to_have_text(["す", "ふ", "あきの", "ちは"])
    with hers.expect_download() as saved:
        press(hers, "このページを保存")
    assert saved.value.suggested_filename == "青井.html"
    hers.get_by_role("link", name="動画を見る").first.click()
    expect(hers.locator(".stage output")).to_have_text("+0.000 秒")
    opened.close()
    saved.value.save_as(kept := opened.root.parent / "kept.html")
    file = visit(kept.as_uri(), phone=True)
    expect(file.locator(".comment").nth(1)).to_have_text("音を最後まで聞こう")
    assert file.evaluate("document.documentElement.scrollWidth") == 390


def test_two_takes_keep_step_from_the_deciding_syllable_at_different_frame_rates(opened, visit, video, tmp_path):
    first = story(opened.root / "2026-04-05", videos=video)
    quick = numbered(tmp_path, times=np.arange(LENGTH_S * 60) / 60)[0]
    story(opened.root / "2026-04-06", ("Aoi", "Mio"), quick, EVENTS, later_s=0.5)
    page = visit(f"{opened.url}/matches/{id_of(first)}#1", locale="ja", phone=True)
    expect(page.locator("#terms")).to_contain_text("抜き 敵陣左上段")
    page.get_by_role("link", name="取りを並べて比べる").click()
    expect(page.locator(".stage output")).to_have_count(1)
    press(page, "取りを選ぶ")
    page.get_by_label("選手").select_option("Mio")
    expect(page.locator(".takes button").first).to_contain_text("Mio")
    page.locator(".takes button", has_text="あきの").click()

    def expect_frames(clock, *numbers):
        expect(page.locator("#since")).to_have_text(f"{clock} 秒")
        for side, number in zip("ab", numbers, strict=True):
            canvas = page.locator(f"[data-side={side}] canvas").first.element_handle()
            page.wait_for_function(f"(canvas) => ({STRIPES})(canvas) === {number}", arg=canvas)

    # ちは is decided 0.2 s after 2 s, and あきの 0.4 s after 6.5 s.
    expect_frames("+0.000", 66, 414)
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect_frames("+0.067", 68, 418)
    page.reload()
    expect_frames("+0.000", 66, 414)
    page.locator("#back").click(click_count=2)
    expect_frames("−0.033", 65, 412)
    page.locator("#play").click()
    expect(page.locator(".stage output.touched")).to_have_count(2)
    expect(page.locator("#since")).to_have_text(re.compile(r"\+1\.(600|583)"))
    press(page, "決まり字の瞬間へ")
    expect_frames("+0.000", 66, 414)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_her_link_opens_her_own_page_and_films_and_changes_no_match(opened, video):
    own = id_of(story(opened.root / "hers", videos=video))
    other = id_of(story(opened.root / "theirs", ("Mio", "Ren"), video, later_s=0.1))
    with httpx.Client(follow_redirects=True, trust_env=False) as phone:
        site = phone.get(opened.link("player", "Aoi")).url.copy_with(raw_path=b"/")

        def status(path, body=None):
            return phone.request("POST" if body else "GET", site.join(path), json=body).status_code

        def reads(name, match):
            named = ("", "/takes", "/export/page", "/export/picture", "/export/layout")
            filmed = ("takes", "rounds/1", "film", "film/file", "film/frame?time_s=1", "film/piece?number=0")
            paths = [f"/api/player{each}?name={name}" for each in named]
            return {*map(status, paths + [f"/api/player/matches/{match}/{each}" for each in filmed])}

        assert (reads("Aoi", own), reads("Ren", other)) == ({200}, {403})
        placed = {"poem": 1, "place": "left-0"}
        assert [status(f"/api/player/layout?name={name}", placed) for name in ("Aoi", "Ren")] == [200, 403]
        assert status("/api/player/comment?name=Aoi", {"match": f"{own}-1", "round": 1, "text": "x"}) == 403
        assert status(f"/api/matches/{own}/decide", {"onset_s": 2, "what": "taker", "value": "B"}) == 403
        assert status("/api/statistics/csv") == 403


def test_the_librarys_statistics_count_what_her_page_does(opened):
    tapped(opened.root / "2026-04-05")
    add_bouts(opened.root, [Bout(date(2026, 4, 6), "Aoi", "Mio", winner="A", margin=9)])
    with httpx.Client(base_url=opened.url, trust_env=False) as client:
        [aoi] = client.get("/api/statistics/json?player=Aoi").json()["players"]
        assert (aoi["matches"], aoi["wins"], aoi["mean_margin"], aoi["chances"]) == (2, 2, 6, 2)
        assert len(list(csv.DictReader(client.get("/api/statistics/csv?player=Aoi").text.splitlines()))) == 2
        assert "Lost by 9" in client.get("/api/statistics/record?player=Mio").text
        assert "The players are: Aoi, Mio, Ren" in client.get("/api/statistics/part?player=Yui").json()["error"]
