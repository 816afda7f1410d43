"""Which language a browser or a user wants."""

import ctypes
import locale
import os
import plistlib
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

Language = Literal["en", "ja", "zh"]

VARIABLE = "KARUTA_LANGUAGE"
COOKIE = "karuta-language"
LONGEST_HEADER = 1000  # characters; browsers send a few dozen

_NAMES: dict[Language, set[str]] = {
    "en": {"en", "english", "英語", "英语"},
    "ja": {"ja", "jp", "japanese", "日本語", "日语"},
    "zh": {"zh", "cn", "chinese", "中文", "简体中文", "中国語"},
}


def language_named(name: str) -> Language | None:
    """The language of a tag (`ja-JP`), a locale (`zh_CN.UTF-8`) or a name (`日本語`)."""
    stem = re.split(r"[-_.@ ]", unicodedata.normalize("NFKC", name).strip().casefold())[0]
    return next((language for language, names in _NAMES.items() if stem in names), None)


def accepted_language(header: str | None) -> Language:
    """The best of our languages by an Accept-Language header."""
    best: tuple[float, Language] = 0.0, "en"
    for wish in (header or "")[:LONGEST_HEADER].split(","):
        tag, _, weight = wish.partition(";")
        with suppress(ValueError):
            quality = float(weight.partition("=")[2]) if weight else 1.0
            if (language := language_named(tag)) and quality > best[0]:
                best = quality, language
    return best[1]


def browser_language(cookies: Mapping[str, str], headers: Mapping[str, str]) -> Language:
    """The one that was chosen on the page, or else the browser's own."""
    return language_named(cookies.get(COOKIE, "")) or accepted_language(headers.get("accept-language"))


def user_language() -> Language:
    """The language that was asked for, or else the system's."""
    return next(filter(None, map(language_named, _wishes())), "en")


def _wishes() -> Iterator[str]:
    yield os.environ.get(VARIABLE, "")
    posix = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if posix:
        if posix.partition(".")[0] not in ("C", "POSIX"):
            yield from os.environ.get("LANGUAGE", "").split(":")
        yield posix
    elif sys.platform == "win32":
        yield locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        # Terminal sets LANG, but a program started from the Finder has none.
        with suppress(OSError, plistlib.InvalidFileException):
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            yield from plistlib.loads(preferences).get("AppleLanguages", [])
