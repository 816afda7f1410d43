"""The match page of `karuta open`, in Chromium."""

import csv
import re
import zipfile
from contextlib import closing
from urllib.parse import urljoin

import numpy as np
import pytest
from playwright.sync_api import expect

from karuta.run.judge import judge_event_file
from karuta.store.addresses import id_of
from karuta.web.adding import Adding
from karuta.web.library import Library
from karuta.web.review import review_routes
from tests.karuta.films import Kind
from tests.karuta.stories import AWKWARD, BIT_PX, BITS, LENGTH_S, numbered, story

expect.set_options(timeout=30_000)
# From 8 to 120 frames a second, as from a phone in changing light.
UNEVEN = np.cumsum([0, *np.random.default_rng(6).choice([1, 2, 4, 4, 5, 15], 380)]) / 120
STRIPES = f"""(picture) => {{
    const pen = new OffscreenCanvas({BITS * BIT_PX}, 8).getContext("2d");
    pen.drawImage(picture, 0, 0, pen.canvas.width, 8);
    const lit = (bit) => pen.getImageData((bit + 0.5) * {BIT_PX}, 4, 1, 1).data[1] > 127;
    return [...Array({BITS}).keys()].reduce((number, bit) => number + (lit(bit) << bit), 0);
}}"""


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return numbered(tmp_path_factory.mktemp("video"))[0]


@pytest.fixture
def review(tmp_path, serve, visit):
    library = Library(tmp_path / "library")
    with closing(Adding(library)) as adding:
        url = serve(review_routes(library, adding))
        yield lambda folder, **how: visit(f"{url}/matches/{id_of(folder)}", **how)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "library" / "final"


def named(time_s):
    return f"0:{time_s:06.3f}"


def expect_frame(page, times, number):
    """Both the time that the page names, and the picture itself."""
    expect(page.locator("#time")).to_have_text(named(times[number]))
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    assert page.locator("#stage canvas").evaluate(STRIPES) == number


def summary(page, row):
    return page.locator("#statistics .summary tbody tr").nth(row).locator("td")


def test_an_overrule_is_followed_by_the_sends_and_the_statistics_and_is_kept(review, folder, video):
    page = review(story(folder, videos=video))
    expect(summary(page, 0).nth(4)).to_have_text("1/1")
    page.keyboard.press("n")
    expect(page.locator(".headline")).to_have_text("Ren takes it.Unsure")
    expect(page.locator("#evidence")).to_contain_text("Between the two contacts: 4 ms ± 7 ms")
    expect(page.locator(".reasons")).to_contain_text("Article 17")
    page.locator(".contact").last.locator(".shot").last.click()
    expect_frame(page, np.arange(480) / 30, 328)

    def expect_overruled():
        expect(page.locator(".headline")).to_have_text("Aoi takes it and sends 1.Decided by a person")
        expect(page.locator("[data-what=sends] [data-seat=A] [aria-pressed=true]")).to_have_text("1")
        expect(page.locator(".as-ruled strong")).to_have_text(["0", "5"])
        expect(summary(page, 0).nth(4)).to_have_text("2/2")
        expect(page.locator(".in-doubt")).to_have_count(0)

    page.locator("[data-what=taker]").get_by_role("button", name="Aoi").click()
    expect_overruled()
    page.reload()
    expect_overruled()
    story(folder, videos=video, later_s=0.3, overwrite=True)
    page.reload()
    expect(page.locator("#evidence")).to_contain_text("0:10.300")
    expect_overruled()
    page.keyboard.press("u")
    expect(page.locator(".headline")).to_have_text("Ren takes it.Unsure")
    expect(summary(page, 0).nth(4)).to_have_text("1/1")


def test_a_corrected_poem_shortens_a_later_kimariji_on_a_japanese_phone(review, folder):
    page = review(story(folder), locale="ja", phone=True)
    page.locator("[data-round='4']").tap()
    page.locator("[data-what=poem] button").tap()
    page.get_by_role("searchbox").fill("アキカ")
    page.keyboard.press("Enter")
    expect(page.locator("[data-round='4'] > span")).to_have_text("あき")  # あきの was read in the second round
    page.locator("[data-round='2']").tap()
    page.locator("[data-what=poem] button").tap()
    page.get_by_role("searchbox").fill("87")
    page.keyboard.press("Enter")
    expect(page.locator("[data-round='4'] > span")).to_have_text("あきか")
    expect(page.locator("#statistics")).to_contain_text("お手つき")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_the_frame_shown_is_the_frame_named_at_a_variable_rate(review, folder, tmp_path):
    page = review(story(folder, videos=numbered(tmp_path, Kind(start_s=1.4), UNEVEN)[0]))
    number = int(np.searchsorted(UNEVEN, 2.8 + 1e-6)) - 1
    expect_frame(page, UNEVEN, number)
    for step in (0, 1):
        expect(page.locator(".shot small").nth(step)).to_contain_text(named(UNEVEN[number + step]))
    for key, step in [("ArrowRight", 1)] * 3 + [("Shift+ArrowLeft", -10), ("ArrowLeft", -1)]:
        page.keyboard.press(key)
        expect_frame(page, UNEVEN, number := number + step)
    for _ in range(25):  # faster than the frames come
        page.keyboard.press("ArrowRight")
    expect_frame(page, UNEVEN, number + 25)


@pytest.mark.parametrize(
    ("kind", "converted"),
    [
        (Kind(sound="aac"), False),
        (Kind("hevc.mov", "libx265", "yuv420p10le", sound="aac"), True),
        (Kind("00001.MTS", sound="ac3", start_s=1.4, joins_s=(2.5,)), True),
    ],
    ids=str,
)
def test_any_video_plays_in_step_with_the_clock(review, folder, tmp_path, kind, converted):
    times = np.arange(150) / 30
    page = review(story(folder, videos=numbered(tmp_path, kind, times)[0]))
    expect(page.locator("#time")).to_contain_text("0:02.")
    page.locator("#scrubber input").fill("1.72")
    expect(page.locator("#time")).to_contain_text("0:01.7")
    page.keyboard.press(" ")
    moving = page.locator("#stage video")
    time_s, number = moving.evaluate(f"""(video) => new Promise((resolve) => {{
        const look = (_, {{ mediaTime }}) =>
            mediaTime > 2.6 ? resolve([mediaTime, ({STRIPES})(video)]) : video.requestVideoFrameCallback(look);
        video.requestVideoFrameCallback(look);
        setTimeout(() => resolve([0, -99]), 30000);
    }})""")
    assert number == pytest.approx(time_s * 30, abs=3)
    expect(page.locator("#stage canvas")).to_be_hidden()
    # A Chromium with a hardware decoder plays HEVC by itself.
    assert kind.codec == "libx265" or moving.evaluate("video => video.src.startsWith('blob:')") == converted


def test_names_cannot_be_pressed_until_the_match_has_loaded(review, folder):
    page, held = review(story(folder)), []
    expect(names := page.get_by_role("button", name="Names")).to_be_enabled()
    page.route("**/film", lambda route: held.append(route), times=1)
    page.reload()
    while not held:
        page.wait_for_timeout(20)
    expect(names).to_be_disabled(timeout=2000)
    held[0].continue_()
    names.click()
    expect(page.get_by_placeholder("Name").first).to_be_visible()


def test_an_awkward_name_stays_text(review, folder):
    page = review(story(folder))
    page.get_by_role("button", name="Names").click()
    page.get_by_placeholder("Name").first.fill(AWKWARD)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".headline")).to_contain_text(f"{AWKWARD} takes it")
    expect(summary(page, 0).first).to_have_text(AWKWARD)
    assert not page.locator("b", has_text="1+1").count()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export as a test case").click()
    with zipfile.ZipFile(saved.value.path()) as case:
        assert not any(b"1+1" in case.read(name) or b"Ren" in case.read(name) for name in case.namelist())
    page.get_by_role("link", name="Library").click()
    expect(page.locator(".match bdi").first).to_have_text(AWKWARD)
    page.get_by_role("link", name="Statistics").click()
    page.get_by_label("Player").select_option(AWKWARD)
    expect(page.locator("#statistics h2")).to_have_text([AWKWARD] * 2)
    with page.expect_download() as saved:
        page.get_by_role("link", name="CSV").click()
    assert saved.value.suggested_filename == "_b_=1+1__.._.csv"
    rows = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert {row["player"] for row in rows} == {AWKWARD}
    page.goto(page.url.replace("/statistics", "/api/statistics/record"))
    expect(page.locator(".result bdi").first).to_have_text(AWKWARD)


def test_a_moved_video_is_found_again(review, folder, tmp_path):
    videos, times = numbered(tmp_path, times=np.arange(LENGTH_S * 10) / 10)
    story(folder, videos=videos)
    (tmp_path / "disk").mkdir()
    videos[0].rename(tmp_path / "disk" / "決勝.mp4")
    page = review(folder)
    expect(page.locator(".lost")).to_contain_text("plain.mp4")
    page.locator(".lost input").fill(str(tmp_path / "disk"))
    page.keyboard.press("Enter")
    expect_frame(page, times, 28)


SPREAD = "{type: spread, time_s: 0, cards: [{poem: 17, side: A, x_mm: 90}, {poem: 9, side: B}, {poem: 1, side: A}]}"
READ = f"{SPREAD}, {{type: reading, time_s: 2, poem: 17}}, {{type: hand_on, time_s: 3, poem: 17, player: %s}}"
OTHER_GAMES = {
    **dict.fromkeys(("genpei", "relay"), READ % "A1"),
    **dict.fromkeys(("chirashi", "sakasama"), READ % "A"),
    "bozu": "{type: turned, time_s: 2, poem: 9, player: A}",
    "aokanmuri": "{type: played, time_s: 2, poem: 9, player: A}",
}


def test_every_other_game_opens_and_is_corrected(review, tmp_path):
    page = None
    for game, events in OTHER_GAMES.items():
        (tmp_path / "events.yaml").write_text(f"[{events}]")
        folder = tmp_path / "library" / game
        judge_event_file(tmp_path / "events.yaml", folder, game=game, players=4)
        if page:
            page.goto(urljoin(page.url, id_of(folder)))
        page = page or review(folder)
        expect(page.locator(".contact")).to_have_count(1)
        expect(summary(page, 0).nth(2)).to_have_text(re.compile("^1"))
        page.locator("[data-what=taker], [data-what=player]").get_by_role("button").nth(1).click()
        expect(summary(page, 0).nth(2)).to_have_text(re.compile("^0"))
