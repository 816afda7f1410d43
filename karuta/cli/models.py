"""`karuta models`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.errors import KarutaError
from karuta.languages import say, spoken


def models(
    export: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Also write the models to one file.")
    ] = None,
    import_: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Take them from such a file, with no network.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", help="Fetch them afresh, in place of damaged ones.")] = False,
) -> None:
    """Fetch the models ahead of time, or carry them to a laptop with no network."""
    from karuta.models.bundle import export_models, import_models
    from karuta.models.catalogue import MODELS

    if export and import_:
        raise KarutaError("--export and --import do not go together. Export on one computer, and import on the other.")
    if import_:
        import_models(MODELS, import_)
    elif export:
        export_models(MODELS, export)
        say("Wrote {path}. On the other computer, give it to `karuta models --import`.", path=export)
    else:
        for model in MODELS:
            model.fetch(again)
    for model in MODELS:
        say(f"{model.name} ({spoken(model.purpose)}): {model.folder if model.present else spoken('missing')}")
