"""The `karuta` command."""

import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from karuta.cli.language import choose_language, take_language, translate_help, usage_error
from karuta.errors import KarutaError, missing_runtime
from karuta.languages import say, spoken
from karuta.run.process import tune_process
from karuta.store.locks import introduce
from referee.messages import LINES, Message, join

# Each is the function of that name, or of that name and an underscore, in the module of that name.
COMMANDS = (
    "review", "live", "open", "clips", "cut", "stats", "batch", "calibrate", "cards", "deck", "judge", "tap", "read",
    "models", "merge", "launcher",
)  # fmt: skip

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for _name in COMMANDS:
    _module = vars(import_module(f"karuta.cli.{_name}"))
    app.command(_name)(_module.get(_name) or _module[f"{_name}_"])


@app.callback()
def _about(
    context: typer.Context,
    language: Annotated[
        str | None, typer.Option(metavar="en|ja|zh", help="With any command. By default, the system's language.")
    ] = None,
) -> None:
    """A camera referee for competitive karuta."""
    choose_language(language)
    introduce(command=f"karuta {context.invoked_subcommand}")


def main() -> None:
    tune_process()
    try:
        take_language(sys.argv)
        sys.exit(translate_help(typer.main.get_command(app))(prog_name="karuta", standalone_mode=False) or 0)
    except KarutaError as error:
        _fail(str(error))
    except typer.TyperException as error:
        if not error.format_message():  # `karuta` alone, which has printed its help
            sys.exit(error.exit_code)
        command = getattr(getattr(error, "ctx", None), "command_path", "karuta")
        see = Message("See `{command} --help`.", command=command)
        _fail(join([usage_error(error.format_message()), see], LINES), error.exit_code)
    except typer.Abort:
        sys.exit(1)
    except ImportError as error:
        if "DLL" in str(error):
            _fail(missing_runtime(error))
        if ".so" not in str(error):
            raise
        _fail(
            Message(
                "A system library is missing ({error}). On Debian or Ubuntu, install libgl1 and libglib2.0-0.",
                error=error,
            )
        )


def _fail(message: str, status: int = 1) -> NoReturn:
    say("karuta: " + spoken(message), err=True)
    sys.exit(status)
