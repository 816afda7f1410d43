"""The main path of each page, in a second browser."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from karuta.run.tapping import new_sheet
from karuta.settings import Settings
from karuta.store.addresses import id_of
from karuta.store.decks import Deck, DeckCard, read_deck
from karuta.store.folder import open_match
from karuta.web.deck import deck_routes
from karuta.web.live.page import LivePage
from karuta.web.tap import Tapping, tap_routes
from tests.karuta.films import blank
from tests.karuta.playing import hurried
from tests.karuta.stories import numbered, story
from tests.karuta.web import test_live
from tests.karuta.web.test_live import judging

pytestmark = pytest.mark.slow
played_to, truth, video = test_live.played_to, test_live.truth, test_live.video
FETCHED = Path(__file__).parents[3] / ".geckodriver/bin"
PATIENCE_S = 30
# Firefox would otherwise ask after updates, add-ons and codecs. This leaves it no name to look up.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "intl.accept_languages": "en"}


class Page:
    """Each method waits for what it needs. Things are found by a CSS selector, and a text that they contain."""

    def __init__(self, driver):
        self.driver = driver

    def go(self, url):
        self.driver.get(url)

    def until(self, condition):
        """Gives what `condition()` gives, once that is true."""
        passing = StaleElementReferenceException, ElementClickInterceptedException
        return WebDriverWait(self.driver, PATIENCE_S, 0.05, passing).until(lambda _: condition())

    def all(self, selector, text=""):
        """Those on show now."""
        found = self.driver.find_elements("css selector", selector)
        return [each for each in found if each.is_displayed() and text in each.text]

    def see(self, selector, text=""):
        return self.until(lambda: self.all(selector, text))[0]

    def gone(self, selector, text=""):
        self.until(lambda: not self.all(selector, text))

    def click(self, selector, text=""):
        self._pause()
        self.until(lambda: any(each.click() or True for each in self.all(selector, text) if each.is_enabled()))

    def press(self, text):
        """A button or a link, in the dialog if there is one."""
        self.click("dialog :is(button, a)" if self.all("dialog") else "button, a", text)

    def type(self, selector, text):
        """In place of what is there. For a file, give its path."""
        field = self.see(selector)
        field.clear()
        field.send_keys(str(text))

    def choose(self, selector, value):
        self.see(selector)
        self.until(lambda: Select(self.see(selector)).select_by_value(value) or True)

    def keys(self, keys):
        self.driver.switch_to.active_element.send_keys(keys)

    def _pause(self):
        """Or a click might be taken for the second half of a double tap."""
        self.driver.execute_async_script("setTimeout(arguments[0], 400)")


@pytest.fixture(scope="module")
def driver():
    path = os.pathsep.join([str(FETCHED), os.environ["PATH"]])
    program, geckodriver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver", path=path),
    )
    assert program and geckodriver, "These tests need Firefox and geckodriver, which `make test-slow` installs."
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with pytest.MonkeyPatch.context() as patch:
        # With both paths given, Selenium does not run its manager, which downloads drivers and sends statistics.
        for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
            patch.setenv(name, "true")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with Firefox(options, FirefoxService(geckodriver)) as driver:
            driver.set_window_size(1366, 768)
            yield driver


@pytest.fixture
def firefox(driver):
    """A `Page`. A script error or a breach of its policy fails the test."""
    errors = []
    handler = driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    yield Page(driver)
    driver.get("about:blank")
    driver.script.remove_javascript_error_handler(handler)
    # Firefox also reports the refusals that a page shows, an answer that was still arriving when the page was left,
    # and its own asking for an icon where a record allows none.
    errors = [error for error in errors if not error.startswith(("Refusal", "AbortError"))]
    assert [error for error in errors if "favicon.ico" not in error] == []


def test_the_library(firefox, opened, trash, tmp_path):
    firefox.go(opened.url)
    firefox.press("Add a video")
    firefox.type("[name=videos]", blank(tmp_path, "IMG_0001.mp4"))
    firefox.type("[name=nameA]", "山田")
    firefox.press("Judge")
    address = firefox.see("a.match", "山田").get_attribute("href")
    firefox.press("Rename")
    firefox.type("dialog input", "決勝" + Keys.ENTER)
    firefox.see("a.match", "決勝")

    opened.start()
    firefox.go(address)
    firefox.see("#title", "決勝")
    firefox.go(opened.url)
    firefox.press("Delete")
    firefox.click("dialog button", "Delete the match")
    firefox.see(".empty")
    assert len(list(trash.glob("* 決勝/IMG_0001.mp4"))) == 1


def test_the_statistics(firefox, opened):
    story(opened.root / "first")
    story(opened.root / "second", ("山田", "Ren"))
    firefox.go(opened.url)
    firefox.press("Statistics")
    firefox.see(".summary", "Aoi")
    firefox.choose("#player", "山田")
    firefox.gone(".summary", "Aoi")
    assert firefox.see("svg.plot").size["width"] > 100
    firefox.go(firefox.see("a", "Record to print").get_attribute("href"))
    assert "Ren" in firefox.see(".record").text


def test_the_deck(firefox, serve, tmp_path):
    deck = Deck(tmp_path / "deck")
    faces = [deck.keep_face(np.full((73, 52, 3), shade, np.uint8)) for shade in (100, 200)]
    deck.saved((DeckCard(faces[0], 17, 0.5), DeckCard(faces[1], 47, 0.5)))
    firefox.go(serve(deck_routes(deck.folder)))
    firefox.click("[data-poem='17'] .poet")
    firefox.type("dialog input", "tomonori" + Keys.ENTER)
    firefox.choose("[data-poem='33'] select", "tall_cap")
    firefox.gone("select.guess")
    firefox.press("Every poem is right")
    firefox.gone(".card.unsure")
    assert [(card.poem, card.sure, card.hat) for card in read_deck(deck.folder).cards] == [
        (33, 1, "tall_cap"),
        (47, 1, None),
    ]


def test_a_match_is_corrected(firefox, opened, tmp_path):
    folder = story(opened.root / "final", videos=numbered(tmp_path)[0])
    firefox.go(f"{opened.url}/matches/{id_of(folder)}")
    firefox.see("#time", "0:02.")
    firefox.press("Next in doubt")
    firefox.see(".ask .shot", "0:10.9")
    firefox.click(".ask button", "Aoi")
    firefox.see(".headline", "Aoi takes it and sends 1")
    firefox.see("#standing [data-seat=A]", "Winner")
    opened.start()
    firefox.driver.refresh()
    firefox.press("Undo")
    firefox.see(".headline", "Ren takes it")


def test_a_match_is_tapped(firefox, serve, tmp_path):
    tapping = Tapping(new_sheet(tmp_path, None, "Aoi,Ren", Settings()), tmp_path, Settings())
    firefox.go(serve(tap_routes(lambda: tapping)))
    firefox.click("[data-seat=B] button", "Fault")
    firefox.click("[data-seat=A] button", "Takes away")
    firefox.see("#latest", "Aoi takes it and sends 2")
    firefox.click("#history li button")
    firefox.click("dialog [data-what=card_side] button", "Aoi")
    firefox.see("dialog .headline", "Aoi takes it and sends 1")
    firefox.click("dialog header button")
    firefox.press("Undo")
    firefox.see("#latest", "sends 2")
    assert open_match(tmp_path)["rounds"][0]["cards_after"] == {"A": 23, "B": 26}


def test_a_live_round_is_replayed_and_overruled(firefox, serve, video, truth, played_to, tmp_path):
    first, second, _ = truth["rounds"]
    played_to[0] = first["onset_s"] - 1.2
    feed = hurried(video, lambda: played_to[0])
    with judging(feed, out=tmp_path, reads=video.with_suffix(".reads.csv")) as (live, _):
        firefox.go(serve(*LivePage(live).routers))
        firefox.see("#overlay .card")
        played_to[0] = second["onset_s"] - 1.2
        firefox.see("#board .headline", "B takes")
        firefox.press("Slow replay")
        firefox.see(".replay img")
        firefox.click("dialog header button")
        firefox.click("#overrule [data-what=taker] button")
        firefox.see("#board .headline", "A takes")
        firefox.see("#board [data-seat=A]", "8")
        firefox.go("about:blank")
