"""A team match with one live mat beside four tapped ones, and its board."""

import sys
from datetime import date

import psutil
import pytest
from playwright.sync_api import expect

from karuta.club.bouts import Bout, add_bouts, join
from karuta.club.results import results
from karuta.store.folder import decide, open_match
from karuta.store.formats.codec import decode
from karuta.store.formats.header import Header, players
from karuta.store.writer import MatchWriter
from karuta.web.live import cameras, judge
from referee.kimariji import kimariji
from tests.karuta.stories import story
from tests.karuta.web import test_live
from tests.karuta.web.opened import CUT_OFF
from tests.karuta.web.test_links import laptop
from tests.karuta.web.test_live import PATIENCE_S, until
from tests.karuta.web.test_mats import PRESS, counts, tapping

video, truth = test_live.video, test_live.truth
HOME, AWAY = ["葵", "蓮", "澪", "空", "陽"], ["海", "陸", "凛", "結", "翼"]


@pytest.fixture
def played_to(tmp_path, monkeypatch):
    (path := tmp_path / "played-to").write_text("0")
    monkeypatch.setattr(judge, "COMMAND", (sys.executable, "-m", "tests.karuta.web.held_child", str(path)))
    return lambda time_s: path.write_text(str(time_s))


def marks(board, mat):
    return board.locator(f'[data-mat="{mat}"] .mark')


def test_one_live_mat_beside_four_tapped_through_a_crash_and_a_restart(
    opened, visit, video, truth, played_to, monkeypatch
):
    expect.set_options(timeout=PATIENCE_S * 1000)
    monkeypatch.setattr(cameras, "most_cameras", lambda: 1)
    first, second, third = truth["rounds"]
    coach = visit(f"{opened.url}/team", "ja", phone=True)
    coach.get_by_role("button", name="オーダーを入力").tap()
    for name, values in {"team": ["東高", "西高"], "A": HOME, "B": AWAY}.items():
        for field, value in zip(coach.locator(f"input[name={name}]").all(), values, strict=True):
            field.fill(value)
    assert coach.evaluate(CUT_OFF) == []
    coach.get_by_role("button", name="オーダーを保存").tap()
    coach.get_by_role("link", name="1番席").tap()
    coach.get_by_role("link", name="ライブ判定").tap()
    coach.locator("input[name=address]").fill(str(video))
    coach.get_by_role("button", name="この席のカメラとして保存").tap()
    expect(coach.locator("#now")).to_be_visible()

    played_to(first["onset_s"] - 1.2)
    live = visit(opened.link("mat", 1), "ja", phone=True)
    live.get_by_role("link", name="ライブ判定").tap()
    live.get_by_role("button", name="判定を始める").tap()
    expect(live.locator("#overlay .card")).to_have_count(12)
    live.locator(".swap").tap()
    expect(live.locator("#names .who")).to_have_text(["A海", "B葵"])
    phones = {n: tapping(visit(opened.link("mat", n), "ja", phone=True)) for n in range(2, 6)}
    board = visit(opened.link("spectator"), "ja")
    overlay = visit(f"{opened.link('spectator')}&transparent&mat=1", "ja")
    assert overlay.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgba(0, 0, 0, 0)"

    other = phones[2].url.replace("127.0.0.2", "127.0.0.1").replace("/tap", "/live/api/camera")
    for address, refusal in ((str(video), "judging another match"), ("another.mp4", "only 1 live at once")):
        assert refusal in laptop(opened).post(other, json={"choice": {"address": address}}).json()["error"]

    played_to(second["onset_s"] - 1.2)
    phones[2].evaluate(PRESS, ["A", 25])
    expect(live.locator("#board .count")).to_have_text(["9", "2"])
    expect(marks(board, 2)).to_have_text(["○", "×"])
    expect(marks(board, 1)).to_have_text(["3", "9"])  # the take is provisional
    expect(overlay.locator(".card")).to_have_count(12)

    (process,) = (each for each in psutil.Process().children() if "tests.karuta.web.held_child" in each.cmdline())
    process.suspend()
    phones[3].evaluate(PRESS, ["B", 25])
    expect(marks(board, 3)).to_have_text(["×", "○"])
    process.kill()
    phones[4].evaluate(PRESS, ["A", 25])
    played_to(third["onset_s"] - 1.2)
    expect(marks(board, 1)).to_have_text(["2", "9"])
    expect(overlay.locator(".card")).to_have_count(11)
    expect(board.locator(".total strong")).to_have_text("2 – 1")

    opened.start()
    phones[5].evaluate(PRESS, ["B", 2])
    counts(phones[5], 25, 23)
    played_to(999)
    expect(marks(board, 1)).to_have_text(["○", "×"])
    expect(board.locator('[data-mat="1"] .between')).to_have_text("9枚差")
    expect(board.locator(".total .won")).to_contain_text("東高")
    expect(marks(board, 5)).to_have_text(["25", "23"])
    listed = results(opened.root)
    assert [(each.winner, len(each.stored)) for each in listed] == [("A", 1), ("A", 1), ("B", 1), ("A", 1), (None, 1)]
    assert [played["poem"] for played in open_match(listed[0].folder)["rounds"]] == [r["poem"] for r in truth["rounds"]]


def test_a_source_that_will_not_open_is_explained_and_takes_no_room(opened, visit):
    page = visit(f"{opened.url}/live", "ja", phone=True)
    page.locator("input[name=address]").fill("srt://127.0.0.1:9000")
    page.get_by_role("button", name="判定を始める").tap()
    expect(page.locator("#status")).to_contain_text("RTSP")
    page.locator("input[name=address]").fill("missing.mp4")
    page.get_by_role("button", name="判定を始める").tap()
    expect(page.locator("#status .error")).to_contain_text("missing.mp4", timeout=PATIENCE_S * 1000)
    until(lambda: not opened.hall.cameras.judges[0].busy)
    assert not list(opened.root.glob("*"))


@pytest.mark.parametrize(("cores", "gigabytes", "most"), [(1, 2, 1), (4, 16, 2), (16, 5, 2), (12, 16, 6)])
def test_a_camera_wants_two_cores_and_its_memory(monkeypatch, cores, gigabytes, most):
    memory = psutil.virtual_memory()._replace(total=gigabytes * 10**9)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(cores), raising=False)
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr("psutil.virtual_memory", lambda: memory)
    assert cameras.most_cameras() == most


def test_the_cameras_of_format_1_open(tmp_path):
    (path := tmp_path / "cameras.json").write_text(
        '{"format": 1, "chosen": {"2": {"camera": {"name": "Brio", "device": "/dev/video0"}, "address": "", '
        '"poems": "tap"}}, "running": {"2": {"bout": "b20260412-0a", "since": 1.7e9}}}'
    )
    kept = cameras.Cameras(path)
    kept.resume(lambda mat, bout: pytest.fail("that was long ago"))
    assert (kept.chosen[2].camera.name, kept.chosen[2].poems, kept.judges) == ("Brio", "tap", {})


def on_the_board(opened, folder):
    (bout,) = add_bouts(opened.root, [Bout(date.today(), "Aoi", "Ren", 1, 1)])
    join(opened.root, bout.id, open_match(folder)["id"])
    return lambda: laptop(opened).get("/api/board?mat=1").json()["mats"][0]


def test_the_layout_goes_by_the_kimariji_as_they_now_are(opened):
    shown = on_the_board(opened, story(opened.root / "final"))()
    assert kimariji(79) == "あきか"
    assert {card["kimariji"] for card in shown["layout"]} == {"あき", "め", "す", "ふ", "ちぎりき"}


def test_a_last_card_in_doubt_moves_nothing_until_a_person_has_said(opened):
    cards = [
        {"poem": 17, "side": "A", "row": 0, "x_mm": 0, "y_mm": -50},
        {"poem": 9, "side": "B", "row": 0, "x_mm": 0, "y_mm": 50},
    ]
    touch = {"type": "touch", "poem": 17, "plus_minus_s": 0.005}
    writer = MatchWriter(opened.root / "final", Header((), players(names={"A": "Aoi", "B": "Ren"})))
    events = [{"type": "layout", "time_s": 0, "cards": cards}, {"type": "reading", "time_s": 2, "poem": 17}]
    writer.commit(
        map(decode, [*events, touch | {"time_s": 2.9, "player": "A"}, touch | {"time_s": 2.901, "player": "B"}])
    )
    assert writer.finish()["winner"] == "A"
    shown = on_the_board(opened, writer.folder)
    assert [shown()[key] for key in ("counts", "winner", "in_doubt")] == [[1, 1], None, True]
    decide(writer.folder, 2, "confirm")
    assert [shown()[key] for key in ("counts", "winner", "margin", "in_doubt")] == [[0, 1], "A", 1, False]
