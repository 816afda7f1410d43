"""`--language`, and Typer's help and refusals in that language."""

import os
import re
from typing import Any

from karuta.cli.options import GAMES_HELP
from karuta.errors import KarutaError
from karuta.languages import language_named, spoken
from karuta.languages.choice import VARIABLE
from referee.messages import Message

FLAG = "--language"
# Typer gives only the finished text of these. Of two that begin alike, the longer comes first.
USAGE_ERRORS = (
    Message("Missing argument {name}."),
    Message("Missing command."),
    Message("No such command {name}. Did you mean {names}?"),
    Message("No such command {name}."),
    Message("No such option: {name} (Possible options: {names})"),
    Message("No such option: {name}"),
    Message("Option {name} requires an argument."),
    Message("Got unexpected extra argument(s) ({name})"),
    Message("Invalid value for {name}: {problem}"),
)


def choose_language(name: str | None) -> None:
    """It is kept in the environment, so that worker processes speak it too."""
    if name is None:
        return
    if not (language := language_named(name)):
        raise KarutaError("--language '{name}' is not known. Give en, ja or zh.", name=name[:40])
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


def usage_error(text: str) -> str:
    for template in USAGE_ERRORS:
        if found := re.fullmatch(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(template)), text):
            return Message(template, **found.groupdict())
    return text


def translate_help(command: Any) -> Any:
    """Into the user's language, and out of the programmer's: Typer would show each value's Python type."""
    parameters = command.get_params(command.context_class(command))
    for part in (command, *parameters):
        if part.help == GAMES_HELP:  # Typer keeps only its text, which is no template
            part.help = spoken(GAMES_HELP)
        elif part.help:
            part.help = "\n\n".join(spoken(" ".join(paragraph.split())) for paragraph in part.help.split("\n\n"))
    for parameter in parameters:
        shown = parameter.metavar if parameter.param_type_name == "option" else None
        parameter.display_type_rich = lambda ctx, shown=shown: shown
        parameter._get_number_range_help_str = lambda: None
    for inner in getattr(command, "commands", {}).values():
        translate_help(inner)
    return command
