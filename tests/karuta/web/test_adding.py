"""Adding a video from the library page. The camera's part is mostly replaced, since the review has its own tests."""

import shutil
import signal
import tomllib
from contextlib import closing
from pathlib import Path
from threading import Event

import psutil
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from karuta.errors import KarutaError
from karuta.run.job import Outcome
from karuta.store.calibration import read_calibration
from karuta.store.folder import decide, open_match
from karuta.web.adding import Adding, Order, sample
from karuta.web.adding.uploads import Uploads
from karuta.web.app import make_app
from karuta.web.library import Library
from karuta.web.review import review_routes
from tests.karuta.films import blank
from tests.karuta.stories import AWKWARD, story

expect.set_options(timeout=30_000)
DEMO = Path(__file__).parents[3] / "sample_videos/demo.mp4"


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


@pytest.fixture
def released():
    """Judging waits at 40% until this is set."""
    return Event()


@pytest.fixture
def judge(released):
    def judge(job, stopped, progress, warn):
        progress(4, 10)
        while not released.wait(0.01):
            if stopped():
                return Outcome("stopped")
        story(job.folder, job.options.players or (None, None), job.videos, overwrite=job.options.overwrite)
        return Outcome("done")

    return judge


@pytest.fixture
def adding(library, judge):
    with closing(Adding(library, judge)) as adding:
        yield adding


@pytest.fixture
def really_adding(library):
    with closing(Adding(library)) as adding:
        yield adding


def sent(adding, path, name=None):
    token = adding.uploads.begin(name or path.name, path.stat().st_size, 1.7e9)
    adding.uploads.add(token, 0, path.read_bytes())
    return token


def ended(adding):
    while (job := adding.listing("en")[0])["state"] in ("waiting", "judging"):
        Event().wait(0.01)
    return job


def kept(library):
    return [path.name for path in library.root.rglob("*") if path.is_file()]


def test_a_video_is_added_and_judged_from_the_page(library, adding, released, serve, visit, tmp_path):
    page = visit(serve(review_routes(library, adding)))
    expect(page.locator(".empty")).to_contain_text("no match yet")
    video = blank(tmp_path, "決勝.mp4")

    def add():
        page.get_by_role("button", name="Add a video").click()
        page.locator("[name=videos]").set_input_files(video)
        page.get_by_label("Name A").fill(AWKWARD)
        page.get_by_role("button", name="Judge", exact=True).click()

    add()
    expect(page.locator(".job")).to_contain_text("Judging 40%")
    released.set()
    expect(page.locator("a.match")).to_contain_text(AWKWARD)
    assert next(library.root.glob("* 決勝/決勝.mp4")).read_bytes() == video.read_bytes()
    add()
    expect(page.locator("dialog .error")).to_contain_text("in the library already")


def test_judging_that_was_cut_off_is_carried_on_at_the_next_start(library, adding, judge, released, tmp_path):
    adding.add(Order(videos=[sent(adding, blank(tmp_path), AWKWARD + ".mp4")]))
    adding.close()
    released.set()
    with closing(Adding(library, judge)) as again:
        job = ended(again)
        assert (job["state"], job["can_carry_on"]) == ("stopped", True)
        again.carry_on(job["id"])
        assert ended(again)["state"] == "done"
    assert sorted(kept(library)) == ["_b_=1+1__.._.mp4", "judged.json", "match.json", "observations.jsonl"]


def test_a_file_that_is_no_video_is_refused_by_its_own_name(library, adding, tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    with pytest.raises(KarutaError, match=r"^notes\.mp4 "):
        adding.add(Order(videos=[sent(adding, tmp_path / "notes.mp4")]))
    assert kept(library) == []


def test_a_video_with_no_field_says_so_and_leaves_no_copy(library, really_adding, tmp_path):
    really_adding.add(Order(videos=[sent(really_adding, blank(tmp_path))]))
    job = ended(really_adding)
    assert job["state"] == "failed"
    assert "card" in job["messages"][-1]
    assert kept(library) == []


def test_the_page_outlives_a_crash_and_can_stop_and_carry_on_its_judging(library, really_adding, tmp_path):
    def judging_processes():
        return [child for child in psutil.Process().children() if "karuta.run.child" in child.cmdline()]

    def once(condition):
        while not condition(job := pages.get("/api/jobs").json()[0]):
            assert job["state"] in ("waiting", "judging"), job
            Event().wait(0.01)
        return job

    pages = TestClient(make_app(review_routes(library, really_adding)), "http://localhost", client=("::1", 1))
    (reads := tmp_path / "reads.csv").write_text("21.835,48\n9000,17")
    really_adding.add(Order(videos=[sent(really_adding, DEMO)], reads=sent(really_adding, reads)))
    once(lambda _: judging_processes())
    judging_processes()[0].send_signal(signal.SIGTERM)  # it dies without a word, as in a decoder
    job = once(lambda job: job["state"] == "failed")
    assert "crashed" in job["messages"][-1] and job["can_carry_on"]

    really_adding.carry_on(job["id"])
    assert "left out" in "".join(once(lambda job: job["share"])["messages"])
    really_adding.stop(job["id"])
    once(lambda job: job["state"] == "stopped")
    assert not judging_processes()

    really_adding.carry_on(job["id"])
    once(lambda job: job["state"] == "done")
    (folder,) = library.folders().values()
    assert [(played["poem"], played["taker"]) for played in open_match(folder)["rounds"]] == [(48, "A")]


def test_an_upload_with_a_piece_missing_is_refused(tmp_path):
    uploads = Uploads(tmp_path)
    token = uploads.begin("a.mp4", 6, 0)
    uploads.add(token, 0, b"ab")
    for wrong in (lambda: uploads.add(token, 4, b"ef"), lambda: uploads.finished(token)):
        with pytest.raises(KarutaError, match="did not arrive whole"):
            wrong()


def test_another_video_of_the_same_name_and_minute_replaces_nothing(library, adding, released, tmp_path):
    released.set()
    videos = [blank(tmp_path, "a.mp4"), blank(tmp_path, "b.mp4", size=(96, 48))]
    for video in (*videos, videos[0]):
        adding.add(Order(videos=[sent(adding, video, "IMG_0001.mp4")], again=True))
        while any(job["state"] in ("waiting", "judging") for job in adding.listing("en")):
            Event().wait(0.01)
    stored = sorted(library.root.glob("*/IMG_0001.mp4"), key=lambda path: len(str(path)))
    assert [path.read_bytes() for path in stored] == [video.read_bytes() for video in videos]


def test_a_layout_that_is_no_photo_is_refused_before_anything_is_kept(adding, tmp_path):
    (photo := tmp_path / "cards.jpg").write_text("no picture")
    with pytest.raises(KarutaError, match=r"^cards\.jpg cannot be read as a photo"):
        adding.add(Order(videos=[sent(adding, blank(tmp_path))], layout=sent(adding, photo)))


def test_a_bad_reads_file_is_refused_before_anything_is_kept(library, adding, tmp_path):
    (reads := tmp_path / "reads.csv").write_text("17\n" * 5001)
    with pytest.raises(KarutaError, match=r"^reads\.csv: it has over 5000 lines"):
        adding.add(Order(videos=[sent(adding, blank(tmp_path))], reads=sent(adding, reads)))
    assert not list(library.root.glob("*/*.mp4"))


def test_the_enter_that_confirms_japanese_input_submits_nothing(library, adding, released, serve, visit, tmp_path):
    page = visit(serve(review_routes(library, adding)))
    page.get_by_role("button", name="Add a video").click()
    page.locator("[name=videos]").set_input_files(blank(tmp_path))
    page.get_by_label("Name A").fill("山")
    page.evaluate("() => { window.submitted = 0; addEventListener('submit', () => window.submitted++, true); }")
    keyboard = page.context.new_cdp_session(page)
    for key_code, submitted in ((229, 0), (13, 1)):  # the first is as Safari sends it
        keyboard.send(
            "Input.dispatchKeyEvent",
            {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": key_code},
        )
        assert page.evaluate("window.submitted") == submitted


def test_a_conflict_file_is_named_on_the_page_and_taken_in_there(library, adding, serve, visit, tmp_path):
    there = shutil.copytree(here := story(library.root / "final"), tmp_path / "there")
    decide(there, 10, "taker", "A")
    shutil.copy(there / "decisions.jsonl", here / "decisions-LAPTOP.jsonl")
    page = visit(serve(review_routes(library, adding)))
    page.get_by_role("link", name="Aoi").first.click()
    expect(page.locator("body")).to_contain_text("decisions-LAPTOP.jsonl")
    page.get_by_role("button", name="Take them in").click()
    expect(page.locator("body")).not_to_contain_text("decisions-LAPTOP.jsonl")
    assert open_match(here)["rounds"][2]["taker"] == "A"


@pytest.mark.parametrize("can_hear", [True, False])
def test_an_empty_library_offers_the_sample_match(opened, visit, monkeypatch, can_hear):
    monkeypatch.setattr("karuta.web.adding.sample.at_hand", lambda hearing: can_hear)
    page = visit(opened.url, "ja", phone=True)
    page.get_by_role("button", name="サンプルの試合を判定する").dblclick()
    expect(page.locator("a.match")).to_contain_text("サンプルの試合")
    (job,) = opened.asked
    assert job.videos[0].read_bytes() == DEMO.with_name("endgame.mp4").read_bytes()
    assert (job.options.reads is None) == can_hear
    expect(page.locator("#sample")).to_have_count(0)


def test_the_wheel_ships_the_sample_where_it_is_looked_for():
    root = DEMO.parents[1]
    shipped = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    for name in (sample.VIDEO, sample.READS):
        assert root / shipped["force-include"][f"sample_videos/{name}"] == sample.PLACES[0] / name


def test_marked_corners_are_fitted_with_the_match_s_own_sizes_and_not_kept_if_refused(library, judge, released):
    released.set()
    (settings := library.root.parent / "narrow.yaml").write_text("field:\n  width_mm: 840\n")
    fitted = []

    def refusing(job, *others):
        if not job.options.calibration:
            return judge(job, *others)
        fitted.append(read_calibration(job.options.calibration))
        return Outcome("refused", "No.")

    with closing(Adding(library, refusing)) as adding:
        adding.add(
            Order(videos=[sent(adding, blank(library.root.parent, size=(640, 480)))], config=sent(adding, settings))
        )
        job, before = ended(adding), kept(library)
        client = TestClient(make_app(review_routes(library, adding)), "http://localhost", client=("::1", 1))
        corners = [[100, 400], [540, 400], [540, 130], [100, 130]]
        answer = client.post(f"/api/matches/{job['id']}/corners", json={"corners_px": corners})
        assert answer.status_code == 200, answer.text
        assert ended(adding)["state"] == "failed"
    assert [each.half_width_mm for each in fitted] == [420]
    assert kept(library) == before
