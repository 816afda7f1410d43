"""Renaming and deleting matches, dismissing jobs, and judging again."""

import errno
import shutil
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from karuta.errors import KarutaError
from karuta.run.again import as_before
from karuta.settings.options import Options
from karuta.store.addresses import id_of
from karuta.store.carrying_on import Run
from karuta.store.folder import open_match, stored_header
from karuta.store.formats.header import Source, make_header
from karuta.store.identity import find_video, video_at
from karuta.store.locks import claim
from karuta.store.writer import MatchWriter
from karuta.web.app import make_app
from karuta.web.guard import Sharing
from karuta.web.review import review_routes
from tests.karuta.films import blank
from tests.karuta.stories import story
from tests.karuta.web.opened import CUT_OFF, LONG

expect.set_options(timeout=30_000)


@pytest.fixture
def video(tmp_path):
    return blank(tmp_path, "IMG_0001.mp4")


def client(opened):
    return TestClient(make_app(review_routes(opened.library, opened.adding)), "http://localhost", client=("::1", 1))


def only(opened):
    (folder,) = opened.library.folders().values()
    return folder


def press(page, name):
    page.wait_for_timeout(400)  # or it might be taken for the second half of a double tap
    page.locator("dialog" if page.locator("dialog").count() else "main").get_by_role("button", name=name).click()


def add(page, video):
    press(page, "Add a video")
    page.locator("[name=videos]").set_input_files(video)


def test_a_renamed_match_is_the_same_match(opened, visit, video):
    page = visit(opened.url)
    add(page, video)
    page.get_by_label("Name A").fill("Aoi")
    press(page, "Judge")
    address = page.locator("a.match").get_attribute("href")
    date = page.locator("a.match > small").inner_text()
    watching = visit(opened.url + address)
    expect(watching.locator("#title")).to_contain_text("IMG_0001")
    api = address.replace("/matches", opened.url + "/api/matches")

    press(page, "Rename")
    page.keyboard.type("a/b\n")
    expect(page.locator("dialog .error")).to_contain_text("cannot be a folder's name")
    page.locator("dialog input").fill("決勝 & co")
    press(page, "Rename")
    expect(page.locator("a.match h2")).to_contain_text("決勝 & co")
    expect(page.locator(".job")).to_contain_text("決勝 & co")
    assert watching.request.post(f"{api}/decide", data={"onset_s": 10, "what": "taker", "value": "A"}).ok
    assert [folder.name[16:] for folder in opened.root.glob("[!.]*")] == ["決勝 & co"]

    opened.start()
    page.reload()
    expect(page.locator("a.match")).to_have_attribute("href", address)
    expect(page.locator("a.match > small")).to_have_text(date)
    watching.reload()
    expect(watching.locator("#title")).to_contain_text("決勝 & co")
    assert watching.request.get(f"{api}/film").json()["missing"] == []
    assert open_match(only(opened))["rounds"][2]["taker"] == "A"
    assert "決勝 & co" in page.request.get(f"{opened.url}/api/statistics/csv?player=Aoi").text()
    uploads = []
    page.on("request", lambda request: "uploads" in request.url and uploads.append(request))
    add(page, video)
    press(page, "Judge")
    expect(page.locator("dialog .error")).to_contain_text("in the library already")
    assert not uploads


def test_a_copy_and_a_later_folder_of_the_old_name_have_addresses_of_their_own(opened):
    address = id_of(first := story(opened.root / "first"))
    final = opened.library.rename(opened.library.rename(first, "semi"), "final")
    others = story(opened.root / "first"), story(opened.root / "semi"), shutil.copytree(final, opened.root / "copy")
    assert id_of(final) == address and len(opened.library.folders()) == 1 + len(others)


@pytest.mark.parametrize("name", ["", " ", "..", "../up", ".hidden", "NUL", "x" * 61, "other"])
def test_a_name_that_cannot_be_had_changes_nothing(opened, name):
    address, _ = id_of(story(opened.root / "mine")), story(opened.root / "other")
    assert client(opened).post(f"/api/matches/{address}/name", json={"name": name}).status_code == 400
    assert opened.library.folder(address).name == "mine"


def test_a_renaming_that_the_system_refuses_keeps_the_address(opened, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    address = id_of(folder := story(opened.root / "mine"))
    monkeypatch.setattr("pathlib.Path.rename", refuse)
    with pytest.raises(KarutaError, match="mine cannot be renamed: Read-only"):
        opened.library.rename(folder, "final")
    assert id_of(folder) == address


def test_a_match_whose_video_lies_in_anothers_folder_keeps_it(opened, video, visit):
    opened.add(video)
    first = only(opened)
    second = story(opened.root / "second field", videos=[first / video.name])
    renamed = opened.library.rename(first, "final")
    assert find_video(second, open_match(second)["sources"][0]) == renamed / video.name
    page = visit(opened.url)
    press(page, f"Delete: {renamed.name}")
    expect(page.locator("dialog .notice")).to_contain_text("second field")


def test_a_match_or_only_its_video_goes_to_the_trash(opened, visit, video, trash):
    opened.add(video)
    name, page = only(opened).name, visit(opened.url)
    press(page, "Delete")
    expect(page.locator("dialog")).to_contain_text(video.name)
    press(page, "Delete only the video")
    expect(page.locator(".toast")).to_contain_text("trash")
    assert (trash / video.name).read_bytes() == video.read_bytes() and len(open_match(only(opened))["rounds"]) == 4

    opened.start()
    press(page, "Delete")
    expect(page.locator("dialog .danger")).to_be_visible()
    expect(page.locator("dialog")).not_to_contain_text("Delete only the video")
    page.wait_for_timeout(400)
    page.locator("dialog .danger").dblclick()
    expect(page.locator(".empty")).to_be_visible()
    assert len(open_match(trash / name)["rounds"]) == 4 and not (opened.root / name).exists()


def test_a_damaged_match_can_be_deleted_and_a_video_outside_the_folder_stays(opened, video, trash):
    folder, pages = story(opened.root / "mine", videos=[video]), client(opened)
    assert pages.post(f"/api/matches/{id_of(folder)}/delete-video").is_success
    (folder / "observations.jsonl").write_text("{\n{\n")
    assert pages.post(f"/api/matches/{id_of(folder)}/delete").is_success
    assert video.exists() and [path.name for path in trash.iterdir()] == ["mine"]


def test_with_no_trash_nothing_is_erased(opened, trash):
    trash.parent.write_text("in the way")
    answer = client(opened).post(f"/api/matches/{id_of(story(opened.root / 'mine'))}/delete")
    assert "file manager" in answer.json()["error"] and only(opened).name == "mine"


def test_a_folder_that_holds_more_than_its_match_is_left_alone(opened):
    for folder in story(opened.root), story(opened.root / "2026"):
        story(opened.root / "2026/final", overwrite=True)
        assert "holds more" in client(opened).post(f"/api/matches/{id_of(folder)}/delete").json()["error"]


@pytest.mark.parametrize("action", ["name", "delete", "delete-video"])
def test_nothing_is_moved_while_it_is_being_judged_or_from_a_phone(opened, video, action, trash):
    path = f"/api/matches/{opened.add(video)['id']}/{action}"
    sharing = Sharing(("192.0.2.7",), 8100, "secret")
    app = make_app(review_routes(opened.library, opened.adding), sharing=sharing)
    phone = TestClient(app, "http://192.0.2.7:8100", client=("192.0.2.8", 5000))  # no socket is opened
    assert "only on the computer" in phone.post(f"{path}?key=secret", json={"name": "x"}).json()["error"]
    assert "only on the computer" in phone.post(f"/api/jobs/{id_of(only(opened))}/dismiss").json()["error"]
    with claim(only(opened)):
        assert "in use" in client(opened).post(path, json={"name": "x"}).json()["error"]
    opened.released.clear()
    opened.add(video, again=True)
    assert "being judged" in client(opened).post(path, json={"name": "x"}).json()["error"]
    assert (only(opened) / video.name).exists() and not trash.exists()


@pytest.mark.parametrize("ending", ["stopped", "crashed"])
def test_a_job_that_made_no_match_is_dismissed_with_its_copy(opened, visit, video, trash, ending):
    opened.ending = ending
    name, page = opened.add(video)["name"], visit(opened.url)
    opened.start()
    press(page, "Dismiss")
    expect(page.locator("dialog")).to_contain_text("trash")
    assert not trash.exists()
    press(page, "Delete the copy")
    expect(page.locator(".job")).to_have_count(0)
    assert (trash / name / video.name).exists() and not opened.start().jobs()


@pytest.mark.parametrize(("answer", "kept"), [("Keep the video", True), ("Delete only the video", False)])
def test_a_finished_job_gives_up_its_video_only_when_asked(opened, visit, video, answer, kept):
    opened.add(video)
    page = visit(opened.url)
    press(page, "Dismiss")
    expect(page.locator("dialog")).to_contain_text("nothing can be replayed")
    press(page, answer)
    expect(page.locator(".job")).to_have_count(0)
    assert (only(opened) / video.name).exists() == kept


def test_dismissing_keeps_a_copy_that_a_match_elsewhere_was_judged_from(opened, video):
    opened.ending = "crashed"
    job = opened.add(video)
    story(opened.root / "in the terminal", videos=[copy := opened.root / job["name"] / video.name])
    opened.adding.dismiss(job["id"])
    assert copy.exists() and not opened.start().jobs()


def test_judging_again_that_is_dismissed_leaves_the_match_as_it_was(opened, video):
    opened.add(video, players=["Aoi", "Ren"])
    before = {path.name: path.read_bytes() for path in only(opened).iterdir()}
    opened.ending = "stopped"
    job = opened.add(video, again=True, game="chirashi")
    shutil.copy(only(opened) / "observations.jsonl", only(opened) / "observations.new.jsonl")
    opened.adding.dismiss(job["id"])
    assert {path.name: path.read_bytes() for path in only(opened).iterdir()} == before


def test_judging_again_keeps_whatever_is_left_blank(opened, visit, video, tmp_path):
    (reads := tmp_path / "reads.csv").write_text("17\n")
    (config := tmp_path / "club.yaml").write_text("hearing: {sound_offset_s: 0.25}")
    files = {"reads": opened.sent(reads), "config": opened.sent(config)}
    opened.add(video, players=["Aoi, jr", "Ren"], hands={"A": "left"}, capture_fps=240, **files)
    opened.library.rename(only(opened), "final")
    page = visit(opened.start().url)
    add(page, video)
    page.get_by_label("Name B").fill("Mio")
    page.get_by_label("Playing hand B").select_option("right")
    page.get_by_label("Judge again").check()
    press(page, "Judge")
    expect(page.locator("a.match")).to_contain_text("Mio")
    seated = [(player.name, player.hand) for player in stored_header(only(opened)).players]
    assert seated == [("Aoi, jr", "left"), ("Mio", "right")]
    options = opened.asked[-1].options
    assert (options.reads, options.capture_fps) == (only(opened) / "reads.csv", 240)
    assert options.settings.hearing.sound_offset_s == 0.25


@pytest.mark.parametrize("from_the_terminal", [False, True])
def test_judging_again_keeps_the_game_and_its_teams(opened, visit, video, from_the_terminal):
    opened.add(video, game="genpei", players="Aoi/Ren,Mio,Sora")
    before = stored_header(only(opened))
    if from_the_terminal:
        (only(opened) / "judged.json").unlink()
    page = visit(opened.start().url)
    add(page, video)
    page.get_by_label("Judge again").check()
    expect(page.locator("[name=game] :checked")).to_have_text("As before")
    press(page, "Judge")
    expect(page.locator(".job")).to_have_attribute("data-state", "done")
    assert len(opened.asked) == 2 and stored_header(only(opened)) == before


def test_a_match_from_the_terminal_is_judged_again_by_its_own_rules_and_files(tmp_path, video):
    (reads := tmp_path / "reads.csv").write_text("17\n")
    header = make_header(hands={"B": "left"}, sources=[video_at(video, slowed=4), Source(str(reads), kind="reads")])
    rules = replace(header.rules, tie_s=0.01)
    MatchWriter(tmp_path / "match", replace(header, rules=rules, field_number=2)).finish()
    options = as_before(Options(), tmp_path / "match", [video])
    assert (options.settings.rules, options.hands, options.reads) == (rules, {"B": "left"}, reads)
    assert (options.field_number, options.capture_fps) == (2, pytest.approx(120))


def test_judging_again_with_one_new_name_can_be_carried_on(tmp_path, video):
    folder = story(tmp_path / "match", videos=[video])
    header = make_header(players=["", "Mio"], sources=stored_header(folder).sources)
    MatchWriter(folder, header, overwrite=True).commit([])
    carried_on = MatchWriter(folder, header, run=Run("review", Options(), header))
    assert [player["name"] for player in carried_on.finish()["players"]] == ["Aoi", "Mio"]


@pytest.mark.parametrize("locale", ["en", "ja", "zh"])
def test_nothing_is_cut_off(opened, visit, tmp_path, locale):
    opened.add(blank(tmp_path, "W" * 50 + ".mp4"), players=list(LONG))
    story(opened.root / ("全国高等学校小倉百人一首かるた選手権大会" * 2), ("Aoi", LONG[0]))
    page = visit(opened.url, locale)
    for width, height in ((390, 844), (1366, 650)):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(opened.url)
        page.wait_for_selector(".job")
        assert page.evaluate(CUT_OFF) == []
        for button in ("#add", ".tools button:first-child", ".tools button:last-child", ".job button"):
            page.locator(button).first.dispatch_event("click")
            page.wait_for_selector("dialog")
            page.evaluate("document.querySelector('details')?.setAttribute('open', '')")
            assert page.evaluate(CUT_OFF) == []
            page.keyboard.press("Escape")
            page.wait_for_selector("dialog", state="detached")
        for query in ("", f"?player={LONG[0]}"):
            page.goto(f"{opened.url}/statistics{query}")
            page.wait_for_selector(".statistics")
            assert page.evaluate(CUT_OFF) == []


def test_a_video_takes_its_poems_from_a_match_of_the_library(opened, visit, video):
    other = story(opened.root / "next mat")
    page = visit(opened.start().url)
    add(page, video)
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Or take the poems").select_option(label="next mat")
    press(page, "Judge")
    expect(page.locator(".job")).to_have_attribute("data-state", "done")
    opened.add(video, again=True)
    assert [job.options.reads for job in opened.asked] == [other, other]
    with pytest.raises(KarutaError, match="no such match"):
        opened.add(video, again=True, reads_from=str(other))
