"""`karuta clips`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.languages import say, user_language


def clips(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A match folder.")],
    close: Annotated[bool, typer.Option("--close", help="Only the close calls, and the rounds in doubt.")] = False,
    faults: Annotated[bool, typer.Option("--faults", help="Only the rounds with a fault or a violation.")] = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this player's rounds, by name or by seat.")
    ] = None,
    rounds: Annotated[
        list[int] | None, typer.Option("--round", metavar="N", help="Only this round. It may be repeated.")
    ] = None,
    reel: Annotated[
        bool | None,
        typer.Option("--reel/--no-reel", help="Also join the clips into one. By default, when every round is made."),
    ] = None,
    crop: Annotated[bool, typer.Option("--crop", help="Show only the field.")] = False,
    no_names: Annotated[bool, typer.Option("--no-names", help="Leave out the players' names.")] = False,
) -> None:
    """Make an annotated clip of each round, and a reel of the match."""
    from karuta.clips import save_clips
    from karuta.clips.choice import choose
    from karuta.store.folder import open_match

    match = open_match(folder)
    if not (numbers := choose(match, close, faults, player, rounds or ())):
        say("This match has no such round, so no clip was made.")
        return
    save_clips(
        folder,
        match,
        numbers,
        language=user_language(),
        crop=crop,
        names=not no_names,
        reel=not (close or faults or player or rounds) if reel is None else reel,
        saved=lambda path: say("Saved as {path}", path=path),
    )
