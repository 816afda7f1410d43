"""`karuta review`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.calibrate import Field
from karuta.cli.options import Config, Deck, GameName, Hands, LayoutPhoto, Out, Overwrite, Players, Resume, parse_hands
from karuta.languages import say, spoken
from referee.messages import Message


def review(
    videos: Annotated[
        list[Path], typer.Argument(metavar="VIDEO...", help="Several files are one recording, in order.")
    ],
    out: Out = None,
    reads: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A file of the poems read, or a match that had the same reader.")
    ] = None,
    hands: Hands = None,
    game: GameName = None,
    players: Players = None,
    deck: Deck = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FILE", help="From `karuta calibrate`, in place of finding the field.")
    ] = None,
    layout: LayoutPhoto = None,
    field: Field = 1,
    capture_fps: Annotated[
        float | None, typer.Option(metavar="FPS", help="For slow motion: the rate at which the camera really filmed.")
    ] = None,
    config: Config = None,
    overwrite: Overwrite = False,
    resume: Resume = False,
) -> None:
    """Judge a recorded match. If it is interrupted, the same command carries on."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    from karuta.cli.table import print_match
    from karuta.run.review import review_recording
    from karuta.settings import load_settings
    from karuta.settings.options import Options
    from karuta.store.carrying_on import unfinished
    from karuta.store.library import folder_for

    options = Options(
        game=game,
        players=players,
        hands=parse_hands(hands),
        deck=deck,
        settings=load_settings(config),
        reads=reads,
        calibration=calibration,
        layout=layout,
        field_number=field,
        capture_fps=capture_fps,
        overwrite=overwrite,
        resume=resume,
    )
    folder = out or folder_for(videos, field)
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (spoken("Judging"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=None)

    def progress(done_s: float, total_s: float) -> None:
        bar.start()  # not before, or it would fight a model's download for the line
        bar.update(task, completed=done_s, total=total_s)
        if not console.is_terminal:
            say("Judging: {done} of {total} s", done=f"{done_s:.0f}", total=f"{total_s:.0f}", err=True)

    # A shutdown or a plain `kill` stops it as Ctrl-C does.
    on_kill = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        match = review_recording(
            videos,
            folder,
            options,
            progress=progress,
            warn=lambda warning: console.print(spoken("Warning: {warning}", warning=warning)),
            resuming=lambda kept: say(
                "Carrying on the unfinished review in {folder}. Rounds kept: {count}.",
                folder=folder,
                count=kept,
                err=True,
            ),
        )
    except KeyboardInterrupt:
        command = Message("the same command without --overwrite") if overwrite else Message("the same command again")
        kept = Message(
            "The rounds judged so far are in {folder}. To carry on, run {command}.", folder=folder, command=command
        )
        console.print(
            spoken("Stopped. {more}", more=kept if unfinished(folder) else Message("No round had been judged yet."))
        )
        raise typer.Exit(130) from None
    finally:
        if bar.live.is_started:
            bar.stop()
        signal.signal(signal.SIGTERM, on_kill)
    print_match(match, folder)
