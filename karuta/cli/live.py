"""`karuta live`."""

import signal
from pathlib import Path
from typing import Annotated, Literal

import typer

from karuta.cli.calibrate import Field
from karuta.cli.options import Config, Deck, GameName, Hands, LayoutPhoto, New, Out, Players, parse_hands
from karuta.cli.serving import NoBrowser, Port, Share
from karuta.errors import KarutaError
from karuta.languages import say


def live(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="SOURCE", help="A camera's name or number, a stream's address, or a video. By default, camera 0."
        ),
    ] = None,
    list_cameras: Annotated[bool, typer.Option("--list", help="Name the cameras, and stop.")] = False,
    out: Out = None,
    poems: Annotated[
        Literal["sound", "microphone", "reader", "tap"] | None,
        typer.Option(
            metavar="WAY",
            help="How the poems are known: sound, microphone, reader or tap. By default, one of the first two.",
        ),
    ] = None,
    voice: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the built-in reader: a folder of your own recordings.")
    ] = None,
    reads: Annotated[Path | None, typer.Option(metavar="FILE", help="The poems read, with their times.")] = None,
    hands: Hands = None,
    game: GameName = None,
    players: Players = None,
    deck: Deck = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FILE", help="From `karuta calibrate`, in place of finding the field.")
    ] = None,
    layout: LayoutPhoto = None,
    field: Field = 1,
    config: Config = None,
    official: Annotated[bool, typer.Option("--official", help="Show no ruling until it is asked for.")] = False,
    new: New = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a match that was finished.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
) -> None:
    """Judge at the table. If it is cut off, the same command carries on."""
    from karuta.cli.commentary import Commentary
    from karuta.media.live.feeds import feed_named
    from karuta.run.live.options import LiveOptions
    from karuta.settings import load_settings
    from karuta.web.live.session import judge_live

    if list_cameras:
        return _list_cameras()
    options = LiveOptions(
        out=out,
        game=game,
        players=players,
        deck=deck,
        hands=parse_hands(hands),
        settings=load_settings(config),
        calibration=calibration,
        layout=layout,
        field_number=field,
        poems=poems,
        reads=reads,
        voice=voice,
        resume=resume,
        new=new,
        memorise=not no_browser,
        official=official,
    )
    if folder := judge_live(feed_named(source), options, Commentary(browser=not no_browser), port=port, share=share):
        say(
            "Stopped. The rounds judged so far are in {folder}. To carry on, run the same command again.", folder=folder
        )
        raise typer.Exit(128 + signal.SIGTERM)


def _list_cameras() -> None:
    from karuta.media.live.cameras import cameras

    if not (present := cameras()):
        raise KarutaError("No camera is connected. Plug one in, or give a stream's address or a video file.")
    for number, camera in enumerate(present):
        say(f"{number}  {camera.name}")
