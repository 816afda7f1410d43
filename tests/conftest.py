import signal

import pytest


@pytest.fixture(autouse=True, scope="session")
def english():
    """Whatever the developer's locale, also in module fixtures and in child processes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KARUTA_LANGUAGE", "en")
        yield


@pytest.fixture(autouse=True, scope="session")
def own_index(tmp_path_factory):
    """Not the developer's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KARUTA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def english_again(monkeypatch):
    """`--language` sets the variable, and must not reach the next test."""
    monkeypatch.setenv("KARUTA_LANGUAGE", "en")


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A run that was started in the background ignores Ctrl-C, and so would the commands that we stop with it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
