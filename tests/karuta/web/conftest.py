import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import sync_playwright
from send2trash import plat_other

from karuta.web.server import Server
from tests.karuta.web.opened import Opened

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert path, "The pages are tested in Chromium. Put it on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(autouse=True)
def hotspot(monkeypatch):
    """The guard takes this address for the network's, and it is on loopback. Nothing listens beyond."""
    monkeypatch.setattr("karuta.web.server._addresses", lambda: ("127.0.0.2",))


@pytest.fixture
def trash(tmp_path, monkeypatch):
    """The folder in which deleted things arrive. It is a real trash, but not the developer's."""
    monkeypatch.setattr(plat_other, "HOMETRASH_B", bytes(tmp_path / "Trash"))
    monkeypatch.setattr(plat_other, "get_dev", lambda path: 0)
    monkeypatch.setattr("karuta.store.tidying.send2trash", plat_other.send2trash)
    return tmp_path / "Trash/files"


@pytest.fixture
def serve():
    """serve(*routers) gives the address of a server on loopback that lasts for the test."""
    with ExitStack() as stack:
        yield lambda *routers: stack.enter_context(Server(*routers, port=0)).url


@pytest.fixture
def visit(browser, serve):
    """visit(url, locale="ja", phone=True) gives a page. A script error or a breach of its policy fails the test."""
    errors = []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    with ExitStack() as stack:

        def visit(url, locale="en", phone=False):
            page = stack.enter_context(browser.new_context(locale=locale, **(PHONE if phone else {}))).new_page()
            page.on("pageerror", lambda error: errors.append(error.stack or error.message))
            page.on("console", note)
            page.goto(url)
            return page

        yield visit
    assert not errors


@pytest.fixture
def opened(tmp_path, trash):
    """`karuta open` on an empty library. opened.start() restarts it."""
    with closing(Opened(tmp_path / "library").start()) as opened:
        yield opened
