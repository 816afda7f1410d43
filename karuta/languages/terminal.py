"""Printing in the user's language."""

import re
import sys

import jaconv

from karuta.languages.choice import Language, user_language
from karuta.languages.translation import translate

# Characters that only an encoding made for the language has.
_SAMPLES = {"en": "", "ja": "お手つき読", "zh": "误触读"}
HIRAGANA = re.compile("[ぁ-ゖ]+")


def terminal_language(encoding: str | None = None) -> Language:
    """The user's language, unless the terminal would show it as question marks."""
    language = user_language()
    try:
        _SAMPLES[language].encode(encoding or getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return "en"
    return language


def printable(text: str, encoding: str | None) -> str:
    """With no control codes, which a name may hold, and nothing that the encoding lacks. Kana are then spelled out."""
    encoding = encoding or "utf-8"
    if not "あ".encode(encoding, "ignore"):
        text = HIRAGANA.sub(lambda kana: jaconv.kana2alphabet(kana[0]), text)
    shown = "".join(each if each.isprintable() or each in "\n\u3000" else "?" for each in text)
    return shown.encode(encoding, "replace").decode(encoding)


def spoken(text: str, /, **params: object) -> str:
    """A message, or a template with its parameters, in the terminal's language."""
    return translate(text, terminal_language(), **params)


def say(text: str, /, *, err: bool = False, **params: object) -> None:
    """Prints what `spoken` gives."""
    stream = sys.stderr if err else sys.stdout
    print(printable(spoken(text, **params), getattr(stream, "encoding", None)), file=stream, flush=True)
