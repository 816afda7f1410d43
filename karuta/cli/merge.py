"""`karuta merge`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.languages import say


def merge(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Match folders, or folders of them. By default, the library."),
    ] = None,
) -> None:
    """Take in the decisions that a sync tool left in conflict files and in copies of a match."""
    from karuta.errors import KarutaError
    from karuta.store.conflicts import Edition, conflicts, counted, take_in
    from karuta.store.folder import library, open_match
    from karuta.store.library import matches_in

    editions, problems, total = [], [], 0
    for folder in matches_in(folders or [library()]):
        try:
            editions.append(Edition.of(folder, open_match(folder)))
        except KarutaError as error:
            problems.append(str(error))
    for folder, copies in counted(editions).items():
        if count := take_in(folder, copies):
            say("Decisions taken into {folder}: {count}.", folder=folder, count=count)
        total += count
        problems += [conflict.message for conflict in conflicts(folder, copies)]
    if not total:
        say("There was no decision to take in.")
    for problem in problems:
        say("Left out: {error}", error=problem, err=True)
    raise typer.Exit(bool(problems))
