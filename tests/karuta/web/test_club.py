"""A coach's practice day, on a phone and in Japanese."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import httpx
from openpyxl import load_workbook
from playwright.sync_api import expect

from karuta.club.bouts import Bout, add_bouts, open_bouts
from karuta.club.roster import Member, open_roster, put_member
from karuta.store.addresses import id_of
from karuta.store.folder import open_match
from tests.karuta.club.played import stored
from tests.karuta.club.test_roster import workbook
from tests.karuta.web.opened import CUT_OFF, LONG

expect.set_options(timeout=30_000)

ROSTER = (
    "氏名\tふりがな\t級\t学年\t利き手\n山田 花子\tやまだ はなこ\tA級\t高2\t右\n高橋 蓮\tたかはし れん\tA\t高2\t左\n"
    f"佐藤 葵\tさとう あおい\tD\t高1\t右\n<b>鈴木</b>\t\tD\t\t\n{LONG[1]}\t\tE\t\t\n田中 陸\tたなか りく\tE\t中3\t\n"
)
TODAY = date.today()


def press(within, name):
    page = getattr(within, "page", within)
    page.wait_for_timeout(360)  # or it may be taken for the second half of a double tap
    within.get_by_role("button", name=name, exact=isinstance(name, str)).last.tap()


def fits(page):
    assert page.evaluate(CUT_OFF) == []


def enter(page, mat, winner, margin):
    page.locator(f'[data-round="1"] [data-mat="{mat}"] .enter').tap()
    press(page.locator("dialog"), winner)
    press(page.locator("dialog"), str(margin))
    fits(page)


def test_from_an_empty_roster_to_the_standings_across_a_restart(opened, visit, tmp_path):
    page = visit(opened.url + "/day", "ja", phone=True)
    page.get_by_role("link", name="名簿を作る").tap()
    press(page, "名簿を貼り付け・取り込み")
    page.locator("textarea").fill(ROSTER.replace("A級", "Z級"))
    expect(page.locator("dialog .error")).to_contain_text("貼り付けた内容 の 2 行目：「Z級」は級として読めません")
    page.locator("textarea").fill(ROSTER)
    expect(page.locator(".preview")).to_contain_text("追加 6 件")
    fits(page)
    press(page, "取り込む")
    expect(page.locator("#members")).to_contain_text("部員 6人")
    fits(page)

    page.get_by_role("link", name="今日の練習").tap()
    press(page, "全員出席")
    press(page, "田中 陸 E級")
    expect(page.locator("#attendance summary")).to_have_text("出席：5人")
    fits(page)
    page.get_by_role("button", name="1回戦を組む").dblclick()
    expect(page.locator(".bout")).to_have_count(2)
    expect(page.locator(".bench")).to_contain_text(f"読手{LONG[1]}")
    expect(page.locator('[data-mat="1"]')).to_contain_text("山田 花子A級高橋 蓮A級")
    press(page.locator(".bout"), "<b>鈴木</b> D級")
    fits(page)
    press(page.locator("dialog"), f"{LONG[1]} 読手")
    expect(page.locator(".bench")).to_contain_text("読手<b>鈴木</b>")
    page.locator("#attendance summary").tap()
    press(page, "田中 陸 E級")
    page.locator("#attendance summary").tap()
    fits(page)
    press(page, "待っている人を組む")
    expect(page.locator('[data-mat="3"]')).to_contain_text("<b>鈴木</b>D級田中 陸E級")

    enter(page, 1, "高橋 蓮", 4)
    page.locator("[name=faultsA]").fill("2")
    opened.close()
    press(page, "保存：高橋 蓮 が4枚差で勝ち")
    expect(page.locator("dialog .error")).to_be_visible()
    opened.start()
    press(page, "保存：高橋 蓮 が4枚差で勝ち")
    expect(page.locator('[data-mat="1"] .enter')).to_have_text("4枚差")
    enter(page, 1, "高橋 蓮", 3)
    press(page, "保存：高橋 蓮 が3枚差で勝ち")
    page.locator('[data-mat="2"] .enter').tap()
    page.get_by_text("その他").tap()
    press(page, "途中終了（勝敗なし）")
    expect(page.locator('[data-round="1"]')).to_contain_text("結果 2／3")
    first = open_bouts(opened.root)[0]
    assert (first.winner, first.margin, first.faults) == ("B", 3, (2, None))
    press(page, "2回戦を組む")
    expect(page.locator('[data-round="2"] .bout')).to_have_count(3)
    fits(page)

    page.get_by_role("link", name="成績表").tap()
    expect(page.locator(".standings tbody tr")).to_have_text(["1高橋 蓮A級10+3.01516+16", "2山田 花子A級01-3.01484-16"])
    past = [["日付", "勝者", "敗者", "枚差"], [date(2020, 5, 1), "山田花子", "髙橋蓮", 7]]
    (tmp_path / "過去.xlsx").write_bytes(workbook(("結果", past)))
    press(page, "過去の結果を取り込む")
    page.locator("[type=file]").set_input_files(tmp_path / "過去.xlsx")
    expect(page.locator(".preview")).to_contain_text("名簿にない名前：髙橋蓮")
    press(page, "取り込む")
    expect(page.locator(".standings tbody tr")).to_have_count(3)
    page.get_by_role("link", name="名簿").tap()
    expect(page.locator("#others")).to_contain_text("髙橋蓮")
    fits(page)
    press(page, "高橋 蓮 と同じ人")
    expect(page.locator("#others")).to_be_hidden()
    opened.start()
    page.get_by_role("link", name="成績表").tap()
    page.get_by_text("対戦成績").tap()
    expect(page.locator(".crossed tbody tr")).to_have_text(["高橋 蓮1–1", "山田 花子1–1"])
    fits(page)
    page.locator("#period").select_option(label="今月")
    expect(page.locator(".crossed tbody tr")).to_have_text(["高橋 蓮1–0", "山田 花子0–1"])
    with page.expect_download() as saved:
        page.get_by_role("link", name="Excel に書き出す").tap()
    saved.value.save_as(tmp_path / "out.xlsx")
    assert [cell.value for cell in load_workbook(tmp_path / "out.xlsx")["成績表"][2]][:5] == [1, "高橋 蓮", "A", 1, 0]
    page.get_by_role("link", name="名簿").tap()
    press(page, "高橋 蓮")
    fits(page)
    press(page, "別の人に戻す")
    expect(page.locator("#others")).to_contain_text("髙橋蓮")


def test_videos_join_results_and_each_match_of_a_recording_gets_its_names(opened, visit):
    for name in ("山田", "佐藤", "鈴木"):
        put_member(opened.root, Member(name))
    folder, _ = stored(opened.root, f"{TODAY} 1000 練習", ("佐藤", "山田"), "B", 4, filmed=True, more=[("A", 9)])
    page = visit(f"{opened.url}/matches/{id_of(folder)}", "ja", phone=True)
    page.locator("#names").tap()
    press(page, "名簿")
    press(page, "鈴木")
    expect(page.locator(".names input").last).to_have_value("鈴木")
    fits(page)
    page.goto(opened.url + "/day")
    expect(page.locator(".bout")).to_have_text(["佐藤山田4枚差動画の判定", "佐藤鈴木9枚差動画の判定"])

    press(page, "結果を追加")
    page.locator("[name=a]").fill("山田")
    page.locator("[name=b]").fill("佐藤")
    for name in ("結果の入力へ", "山田", "5", "保存：山田 が5枚差で勝ち"):
        press(page.locator("dialog"), name)
    expect(page.locator(".settle")).to_contain_text("動画の判定では「山田 が4枚差で勝ち」ですが")
    expect(page.locator(".bout")).to_have_count(2)
    fits(page)
    press(page, "判定のほうを採用")
    expect(page.locator(".bout").first).to_have_text("山田佐藤4枚差⋯動画の判定")

    tapped, _ = stored(opened.root, f"{TODAY} 1100 名前なし", (None, None), "B", 4)
    page.locator(".more").tap()
    fits(page)
    press(page, "動画・タップの記録をひも付ける")
    expect(page.locator("dialog")).to_contain_text("名前なし")
    fits(page)
    press(page.locator("dialog .line").first, "この試合（A が 佐藤）")
    expect(page.locator(".bout").first).to_contain_text("タップの記録")
    assert [player["name"] for player in open_match(tapped)["players"]] == ["佐藤", "山田"]
    rows = httpx.get(opened.url + "/api/standings").json()["standings"]
    assert {row["name"]: (row["wins"], row["losses"]) for row in rows} == {
        "山田": (1, 0),
        "佐藤": (1, 1),
        "鈴木": (0, 1),
    }


def test_ten_mats_send_their_results_at_once_and_each_only_its_own(opened):
    bouts = add_bouts(opened.root, [Bout(TODAY, f"a{mat}", f"b{mat}", 1, mat) for mat in range(1, 11)])
    links = {bout.mat: opened.link("mat", bout.mat) for bout in bouts}

    def send(bout, mat=None, path="result", **more):
        url = httpx.URL(links[mat or bout.mat]).copy_with(path=f"/api/bouts/{bout.id}/{path}")
        return httpx.post(
            url, json={"names": bout.names, "winner": "B", "margin": bout.mat, **more}, timeout=60
        ).status_code

    with ThreadPoolExecutor(10) as phones:
        assert list(phones.map(send, bouts)) == [200] * 10
    refused = (
        send(bouts[0], 2),
        send(bouts[0], path="delete"),
        send(bouts[0], names=["a1", "b2"]),
        send(bouts[0], margin=51),
    )
    assert refused == (403, 403, 400, 400)
    assert [(bout.winner, bout.margin) for bout in open_bouts(opened.root)] == [("B", mat) for mat in range(1, 11)]


def test_the_library_is_searched_by_any_spelling_and_outlasts_a_broken_roster(opened):
    for day, names in enumerate((("Aoi", "Ren"), ("Mio", "Ren"), ("あおい", "Mio")), 1):
        stored(opened.root, f"2025-04-0{day} match", names)
    with httpx.Client(base_url=opened.url) as client:
        client.post("/api/roster/put", json={"name": "Sora", "hand": "left"})
        client.post("/api/roster/merge", json={"name": "あおい", "into": "Aoi"})
        assert client.get("/api/players").json() == ["Sora", "Aoi", "Mio", "Ren"]
        assert open_roster(opened.root).hand_of("sora") == "left"
        found = client.get("/api/library", params={"search": "ＡＯＩ 2025-04", "limit": 1}).json()
        assert found == {"matches": client.get("/api/matches").json()[:1], "found": 2, "total": 3}
        (opened.root / "club/roster.csv").write_text("no headings")
        assert "has lost its headings" in client.get("/api/standings").json()["error"]
        assert client.get("/api/library", params={"search": "aoi"}).json()["found"] == 1
