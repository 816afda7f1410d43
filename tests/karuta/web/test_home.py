"""The library as the home of everything: its ways, the language, many videos at once, and decks."""

import shutil

import cv2
import numpy as np
from playwright.sync_api import expect

from karuta.store.decks import load_deck
from simulator.portraits import PictureDeck
from tests.karuta.films import blank
from tests.karuta.stories import story
from tests.karuta.web.opened import CUT_OFF

expect.set_options(timeout=30_000)


def press(page, name):
    page.wait_for_timeout(360)  # or it might be taken for the second half of a double tap
    page.get_by_role("button", name=name, exact=True).click()


def test_every_way_is_on_a_phones_first_screen_and_leads_to_a_page(opened, visit):
    page = visit(opened.url, "ja", phone=True)
    expect(page.locator("#sample")).to_be_in_viewport()
    for way in page.locator("nav :is(a, button)").all():
        expect(way).to_be_in_viewport(ratio=1)
    paths = page.locator("nav a").evaluate_all("all => all.map((each) => each.pathname)")
    assert {"/live", "/tap", "/reader", "/decks", "/day"} <= set(paths)
    assert [path for path in paths if not page.request.get(opened.url + path).ok] == []


def test_the_language_holds_for_pages_refusals_and_downloads_and_after_a_restart(opened, visit):
    story(opened.root / "final")
    page = visit(opened.url, "en", phone=True)
    page.get_by_label("Language").select_option("日本語")
    expect(page.locator("#add")).to_have_text("動画を追加")
    opened.start()
    page.goto(f"{opened.url}/drills")
    expect(page.locator("h1")).to_have_text("自主練")
    assert "試合" in page.request.get(f"{opened.url}/api/matches/none").json()["error"]
    assert 'lang="ja"' in page.request.get(f"{opened.url}/api/statistics/record").text()
    expect(visit(opened.url, "en").locator("#add")).to_have_text("動画を追加")  # a browser that has forgotten

    student = visit(opened.link("player", "Aoi").replace("/players", "/drills"), "en", phone=True)
    student.get_by_label("Language").select_option("中文")
    expect(student.locator("h1")).to_contain_text("自主练习")
    assert (opened.root / ".language.json").read_text() == '{"format": 1, "language": "ja"}\n'


def test_many_videos_become_matches_as_the_page_says_and_she_can_change_that(opened, visit, tmp_path):
    def filmed(name, frames, at):
        return blank(tmp_path, name, np.arange(frames) / 30, tags={"creation_time": f"2026-05-01T09:{at}Z"})

    files = [
        filmed("IMG_0001.mp4", 180, "00:00"),
        filmed("IMG_0002.mp4", 31, "00:06"),
        filmed("IMG_0003.mp4", 32, "20:00"),
        filmed("IMG_0004.mp4", 33, "40:00"),
        filmed("GX010042.MP4", 34, "50:00"),
        filmed("GX020042.MP4", 35, "50:00"),
    ]
    (thumbnail := tmp_path / "GX010042.THM").write_bytes(b"")
    page = visit(opened.url, "ja", phone=True)
    press(page, "動画を追加")
    page.locator("[name=videos]").set_input_files([thumbnail, *files[::-1]])
    expect(page.locator(".verdict")).to_have_text("6本の動画を、4試合として追加します。")
    expect(page.locator(".recordings")).to_contain_text("GX010042.THM")
    assert page.evaluate(CUT_OFF) == [] and not opened.asked
    page.locator(".recording", has_text="IMG_0003").locator("[name=nameA]").fill("葵")
    page.locator(".part", has_text="IMG_0004").get_by_role("checkbox").check()
    page.locator(".part", has_text="GX020042").get_by_role("checkbox").uncheck()
    press(page, "4試合を判定する")
    expect(page.locator("a.match")).to_have_count(4)
    judged = {" ".join(video.stem for video in job.videos): job.options.players for job in opened.asked}
    assert judged == {"GX010042": None, "GX020042": None, "IMG_0001 IMG_0002": None, "IMG_0003 IMG_0004": ["葵", ""]}


def test_a_video_that_is_refused_holds_up_no_other(opened, visit, tmp_path):
    (bad := tmp_path / "b.mp4").write_text("not a video")
    page = visit(opened.url)
    press(page, "Add a video")
    page.locator("[name=videos]").set_input_files(
        [blank(tmp_path, "a.mp4"), bad, blank(tmp_path, "c.mp4", size=(96, 48))]
    )
    press(page, "Judge 3 matches")
    expect(page.locator("a.match")).to_have_count(2)
    expect(page.locator(".recording")).to_have_count(1)
    expect(page.locator(".recording .error")).to_contain_text("b.mp4 cannot be read as a video")


def test_a_long_library_is_drawn_a_page_at_a_time_and_searched_whole(opened, visit):
    first = story(opened.root / "match 0x")
    for number in range(1, 61):
        shutil.copytree(first, opened.root / f"match {number}x")
    page = visit(opened.url)
    expect(page.locator(".entry")).to_have_count(60)
    press(page, "Show more (1 left)")
    expect(page.locator(".entry")).to_have_count(61)
    last = page.locator(".entry h2").last.inner_text()
    page.get_by_role("searchbox").fill(last.replace(" ", ""))
    expect(page.locator(".entry")).to_have_count(1)


def test_a_deck_is_enrolled_and_checked_from_the_page(opened, visit, tmp_path, monkeypatch):
    name = "祖母の札 #1 & 100%"
    monkeypatch.setenv("KARUTA_DECKS", str(tmp_path / "decks"))
    printed, scans = PictureDeck(np.random.default_rng(3)), [tmp_path / "017.png", tmp_path / "033.png"]
    for scan in scans:
        cv2.imwrite(str(scan), printed.scan(int(scan.stem)))
    (bad := tmp_path / "memo.jpg").write_text("no picture")
    page = visit(opened.url, "ja", phone=True)
    page.get_by_role("link", name="絵札を登録").click()
    for called, photos, said in (("../up", scans, "名前"), (name, [bad], "memo.jpg")):
        page.locator("[name=deck]").fill(called)
        page.locator("[name=photos]").set_input_files(photos)
        press(page, "札を読み取る")
        expect(page.locator("form .error")).to_contain_text(said)
    assert ".incoming" not in page.locator("form .error").inner_text()
    page.locator("[name=photos]").set_input_files(scans)
    press(page, "札を読み取る")
    page.get_by_role("link", name="札を確認する").click()
    expect(page.locator(".card")).to_have_count(2)

    opened.start()
    page.reload()
    page.locator("[data-poem='33'] select").select_option("tall_cap")
    expect(page.locator("[data-poem='33'] select")).not_to_have_class("guess")
    assert page.locator(".card img").first.evaluate("(picture) => picture.naturalWidth")
    assert load_deck(name).named[33].hat == "tall_cap" and not list((opened.root / ".incoming").iterdir())
