"""`karuta judge`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.options import Config, GameName, Hands, Out, Overwrite, Players, parse_hands


def judge(
    events: Annotated[Path, typer.Argument(metavar="EVENTS", help="An event file: YAML, JSON or JSON Lines.")],
    out: Out = None,
    game: GameName = None,
    players: Players = None,
    hands: Hands = None,
    config: Config = None,
    overwrite: Overwrite = False,
) -> None:
    """Rule on an event file alone, with no video."""
    from karuta.cli.table import print_match
    from karuta.run.judge import judge_event_file
    from karuta.settings import load_settings
    from karuta.store.library import named_after

    settings = load_settings(config) if config else None
    folder = out or named_after(events)
    match = judge_event_file(
        events, folder, game=game, players=players, hands=parse_hands(hands), settings=settings, overwrite=overwrite
    )
    print_match(match, folder)
