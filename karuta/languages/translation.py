"""Puts messages into a language, from its gettext catalogue."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages.pofile import read_po

from referee.corrections.wording import WORDING as CORRECTIONS
from referee.games import games
from referee.messages import PLACEHOLDER, Message, fill
from referee.reasons import Reason


@cache
def words(language: str) -> dict[str, str]:
    """Every English template with its translation. The .po file is read as it is, so nothing has to be compiled."""
    if language == "en":
        return {}
    with (Path(__file__).parent / f"{language}.po").open("rb") as file:
        return {
            str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string and not entry.fuzzy
        }


def translate(text: str, language: str, /, **params: object) -> str:
    """A message, or a template with its parameters. What the catalogue lacks stays in English."""
    message = Message(text, **params)
    values = {
        name: translate(value, language) if isinstance(value, Message) else value
        for name, value in message.params.items()
    }
    return fill(words(language).get(message.code, message.code), values)


def translate_reason(reason: Mapping[str, Any], language: str, names: Mapping[str, str | None] | None = None) -> str:
    """One of match.json's headlines, reasons, doubts, calls or notes. `names` take the place of their seats."""
    params = {name: tuple(each) if isinstance(each, list) else each for name, each in reason["params"].items()}
    wordings = (*(game.wording for game in games().values()), CORRECTIONS)
    known = [Reason(reason["code"], params, wording) for wording in wordings if reason["code"] in wording]
    # Two games may give one code different words, and so may two versions. Today's then serve, if they can be filled.
    fitting = [said for said in known if set(PLACEHOLDER.findall(said.template)) <= params.keys()]
    if len({said.template for said in fitting}) > 1:
        fitting = [said for said in fitting if said.text == reason["text"]]
    if fitting:
        return translate(fitting[0].message(names or {}), language)
    return translate(reason["text"], language)
