"""The drills and the reader, as a student uses them: on a phone, in Japanese, through her own link."""

import httpx
import pytest
from playwright.sync_api import expect

from karuta.club.roster import Member, merge, put_member
from karuta.drills.history import Run, add_run, history
from karuta.drills.voices import add_voice
from referee.deck import poems
from referee.kimariji import kimariji
from tests.karuta.drills.tones import tones
from tests.karuta.stories import story
from tests.karuta.web.opened import CUT_OFF, LONG

expect.set_options(timeout=30_000)
RUN = {"id": "a", "drill": "flip", "seconds": 5, "poems": [17, 1, 87], "times_s": [3, 1, 1]}


def press(page, name):
    page.wait_for_timeout(360)  # or it might be taken for the second half of a double tap
    page.get_by_role("button", name=name).click()


def her_page(opened, visit, name, path="/drills"):
    page = visit(opened.link("player", name).replace("/players", path), "ja", phone=True)
    page.on("dialog", lambda question: question.accept())
    return page


def flip_through(page):
    seen = []
    while (card := page.locator(".table .torifuda")).count():
        seen.append(int(card.get_attribute("data-poem")))
        page.wait_for_timeout(130)
        page.locator(".table").tap()
    return seen


def test_a_student_with_no_match_flips_and_her_slow_card_comes_round_after_a_restart(opened, visit):
    page = her_page(opened, visit, "山田 花子")
    page.get_by_label("枚数").select_option("25枚")
    press(page, "札流しを始める")
    press(page, "タップでスタート")
    unknown = int(page.locator(".table .torifuda").get_attribute("data-poem"))
    assert page.locator(".table span").all_text_contents()[0] == poems()[unknown].torifuda[:5]
    press(page, "わからない")
    expect(page.locator(".hint")).to_have_text(poems()[unknown].kimariji)
    opened.close()  # the run is kept on the phone until karuta answers
    seen = flip_through(page)
    assert len(set(seen)) == 25 and seen.count(unknown) == 2
    expect(page.locator(".worst .missed")).to_contain_text(poems()[unknown].kimariji)

    opened.start()
    press(page, "完了")
    expect(page.locator("#flip .history")).to_contain_text("これまでの記録（1回）")
    page.reload()
    expect(page.locator("#flip .chips")).to_contain_text(poems()[unknown].kimariji)
    (kept,) = history(opened.root, "山田 花子".__eq__)
    assert (kept.poems, kept.missed) == (seen, [unknown]) and kept.seconds > 3
    page.get_by_label("枚数").select_option("苦手な札だけ")
    press(page, "札流しを始める")
    press(page, "タップでスタート")
    assert flip_through(page).count(unknown) == 3


def test_the_quiz_follows_the_cards_read_and_asks_for_her_fault(opened, visit):
    story(opened.root / "match", ("葵", "蓮"))  # 蓮 swept あきか when あきの was read
    page, read, told = her_page(opened, visit, "蓮"), set(), {}
    expect(page.locator("#quiz .chips")).to_contain_text("あきの")
    press(page, "クイズを始める")
    for number in range(10):
        expect(page.locator(".told")).to_be_visible()
        read |= set(page.locator(".told .torifuda").evaluate_all("all => all.map((each) => +each.dataset.poem)"))
        page.get_by_role("button", name="問題へ").dispatch_event("click")
        poem = int(page.locator(".asking > .torifuda").get_attribute("data-poem"))
        options = page.locator(".answers button")
        right = options.all_text_contents().index(kimariji(poem, read))
        options.nth(right if number else int(not right)).dispatch_event("click")
        expect(page.locator(".verdict")).to_contain_text("正解" if number else "ではありません")
        told[poem] = page.locator(".asking").inner_text()
        read.add(poem)
        page.locator(".asking .primary").dispatch_event("click")
    assert "お手つきしました" in told[1]
    expect(page.locator(".result")).to_contain_text("10問中9問正解")
    page.go_back()
    expect(page.locator("#quiz .best")).to_contain_text("10問中9問正解")


def test_a_students_link_adds_to_her_own_history_and_to_nothing_else(opened):
    put_member(opened.root, Member("山田花子"))
    add_run(opened.root, "やまだ", Run(**RUN | {"id": "earlier"}))
    merge(opened.root, "やまだ", "山田花子")

    def phone(kind, subject):
        address = httpx.URL(opened.link(kind, subject))
        client = httpx.Client(base_url=address.copy_with(raw_path=b"/"), trust_env=False)
        client.get(address)
        return client

    hers, mats = phone("player", "山田花子"), phone("mat", 1)
    assert hers.post("/api/drills/runs", json=RUN).is_success
    assert hers.get("/api/drills", params={"name": "山田 花子"}).json()["history"]["flip"]["runs"] == 2
    refused = [
        hers.post("/api/drills/runs", params={"name": "佐藤"}, json=RUN),
        hers.get("/api/drills", params={"name": "佐藤"}),
        hers.get("/api/reader", params={"name": "佐藤"}),
        hers.post("/api/voices", json={"name": "x", "recordings": ["x"]}),
        hers.post("/api/jobs/sample"),
        mats.post("/api/drills/runs", params={"name": "1"}, json=RUN),
    ]
    assert [answer.status_code for answer in refused] == [403] * 6
    for wrong in ({"poems": [101]}, {"times_s": [1]}, {"missed": [2]}, {"seconds": -1}, {"drill": "match"}):
        assert hers.post("/api/drills/runs", json=RUN | {"id": "b"} | wrong).status_code == 400
    assert len(history(opened.root, bool)) == 2


def asked_sounds(page):
    asked = []
    page.on("request", lambda request: "/sound" in request.url and asked.append(httpx.URL(request.url).params))
    return asked


def test_the_clock_runs_and_then_the_chosen_cards_are_read_in_the_clubs_own_voice(opened, visit, tmp_path):
    page = visit(f"{opened.url}/reader?name=葵", "ja", phone=True)
    asked = asked_sounds(page)
    press(page, "手持ちの読み上げ音声を追加")
    page.get_by_label("音声ファイル").set_input_files(tones(tmp_path / "cd", [17, 87]))
    page.get_by_label("読手の名前").fill("先生")
    press(page, "追加する")
    expect(page.locator("[name=voice] :checked")).to_have_text("先生")
    press(page, "読み上げを始める")
    expect(page.locator("form .error")).to_contain_text("先生")  # it has only two of the hundred

    press(page, "抜き札")
    press(page, "すべて外す")
    for card in ("ちは", "む"):
        page.get_by_role("button", name=card, exact=True).tap()
    press(page, "決定（2枚）")
    page.get_by_label("札と札の間").select_option("タップで次へ")
    press(page, "読み上げを始める")
    expect(page.get_by_role("timer")).to_contain_text("14:5")
    page.evaluate("document.querySelector('audio').currentTime = 13 * 60")
    expect(page.locator(".call")).to_be_visible()
    page.evaluate("document.querySelector('audio').currentTime = 15 * 60 + 3.9")
    first = int(page.locator(".stage .torifuda").get_attribute("data-poem"))

    opened.start()
    page.reload()
    expect(page.locator("#menu .notice")).to_contain_text("2枚中1枚")
    press(page, "続ける")
    expect(page.locator(".stage .torifuda")).to_have_attribute("data-poem", str(second := 17 + 87 - first))
    press(page, "次の札へ")
    with page.expect_download() as saved:
        page.get_by_role("link", name="読み順を保存").click()
    assert saved.value.path().read_text().split() == ["poem", str(first), str(second)]
    pairs = {(each["after"], each.get("poem")) for each in asked}
    assert pairs == {("0", str(first)), (str(first), str(second)), (str(second), None)}
    page.get_by_role("link", name="自主練").click()
    expect(page.locator("[data-drill=reader]")).to_contain_text("1回")


def test_sweeps_are_read_for_the_chosen_positions_and_wait_for_the_wifi(opened, visit, tmp_path):
    add_voice(opened.root, "先生", tones(tmp_path / "cd", [17, 87]))
    page = her_page(opened, visit, "葵", "/reader")
    press(page, "払い練")
    for corner in ("敵陣左下段", "自陣左下段"):
        press(page, corner)
    for place, card in (("敵陣右下段", "ちは"), ("自陣右下段", "87")):
        page.wait_for_timeout(360)
        page.locator(".laid figure", has_text=place).get_by_role("button").click()
        page.get_by_role("searchbox").fill(card)
        page.keyboard.press("Enter")
    page.get_by_label("1枚を読む回数").select_option("3")
    page.get_by_label("札と札の間").select_option("1秒")
    page.locator("[name=voice]").select_option("先生")
    page.route("**/sound?*", lambda route: route.abort())
    press(page, "読み上げを始める")
    expect(page.locator("#drill .error")).to_contain_text("応答がありません")
    page.unroute("**/sound?*")
    expect(page.locator(".stage", has_text="ちは")).to_contain_text("敵陣右下段")
    page.evaluate("document.querySelector('audio').pause()")  # as a phone call does
    expect(page.locator(".main")).to_have_text("読みを再開")
    press(page, "終了する")
    expect(page.locator(".result")).to_contain_text("払い練")
    page.get_by_role("link", name="自主練").click()
    expect(page.locator("[data-drill=sweep]")).to_contain_text("1回")


@pytest.mark.parametrize("locale", ["en", "ja", "zh"])
def test_nothing_is_cut_off(opened, visit, locale):
    story(opened.root / "match", LONG)
    for run_id in "ab":
        add_run(opened.root, LONG[1], Run(**RUN | {"id": run_id}))
    page = visit(opened.url, locale, phone=True)
    steps = {
        "/drills?name={}": [
            "#flip summary",
            "#flip .primary",
            ".table",
            ".gauges button",
            "#quiz .primary",
            ".asking .primary",
            ".answers button",
        ],
        "/reader?name={}": ["form .row button", "dialog .done", ".choices > button + button"],
    }
    for path, presses in steps.items():
        page.goto(opened.url + path.format(LONG[1]))
        for selector in presses:
            page.wait_for_selector(selector)
            assert page.evaluate(CUT_OFF) == []
            page.locator(selector).first.dispatch_event("click")
        assert page.evaluate(CUT_OFF) == []
