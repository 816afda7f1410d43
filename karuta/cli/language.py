"""`--language`, and help in that language."""

import os
from typing import Any

from karuta.errors import KarutaError
from karuta.languages import language_named, spoken
from karuta.languages.choice import VARIABLE

FLAG = "--language"


def choose_language(name: str | None) -> None:
    """It is kept in the environment, so that worker processes speak it too."""
    if name is None:
        return
    if not (language := language_named(name)):
        raise KarutaError(f"--language '{name[:40]}' is not known. Give en, ja or zh.")
    os.environ[VARIABLE] = language


def take_language(arguments: list[str]) -> None:
    """Takes the option out from wherever it stands, since help and usage errors come before any option is read."""
    for at, argument in enumerate(arguments):
        flag, joined, name = argument.partition("=")
        if argument == "--":
            return
        if flag == FLAG:
            choose_language(name if joined else "".join(arguments[at + 1 : at + 2]))
            del arguments[at : at + (1 if joined else 2)]
            return take_language(arguments)


def translate_help(command: Any) -> Any:
    """Into the user's language, and out of the programmer's: Typer would show each value's Python type."""
    parameters = command.get_params(command.context_class(command))
    for part in (command, *parameters):
        if part.help:
            part.help = "\n\n".join(spoken(" ".join(paragraph.split())) for paragraph in part.help.split("\n\n"))
    for parameter in parameters:
        shown = parameter.metavar if parameter.param_type_name == "option" else None
        parameter.display_type_rich = lambda ctx, shown=shown: shown
        parameter._get_number_range_help_str = lambda: None
    for inner in getattr(command, "commands", {}).values():
        translate_help(inner)
    return command
