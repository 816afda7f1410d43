"""`karuta live`."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from karuta.cli.calibrate import Field
from karuta.cli.options import Config, Deck, GameName, Hands, LayoutPhoto, New, Out, Players, parse_hands
from karuta.cli.serving import NoBrowser, Port, Share
from karuta.errors import KarutaError
from karuta.languages import say

if TYPE_CHECKING:
    from karuta.run.live.match import LiveMatch
    from karuta.web.live import LivePage
    from karuta.web.server import Server

LOOK_EVERY_S = 0.2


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
    from karuta.media.live.feeds import feed_named
    from karuta.run.live.folder import folder_for
    from karuta.run.live.match import LiveMatch
    from karuta.run.live.options import LiveOptions
    from karuta.settings import load_settings
    from karuta.store.locks import claim
    from karuta.web.server import Server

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
    feed, server, back_to = feed_named(source), None, None
    with ExitStack() as serving:
        while True:
            with claim(folder := back_to or folder_for(feed, options)):
                # A port that is taken is refused before anything is stored.
                server = server or serving.enter_context(Server(port=port, share=share))
                match = LiveMatch(
                    feed, folder, options, lambda warning: say("Warning: {warning}", warning=warning, err=True)
                )
                page = _judge(match, server, browser=not no_browser)
            if not match.given_up:
                return _serve_on(page) if page else None
            back_to = match.back_to
            # Whoever goes straight back has made a slip, and wants no way to repeat it.
            left = None if back_to and not match.journal.started else folder
            options = replace(options, new=not back_to, resume=bool(back_to), left=left)


def _judge(match: "LiveMatch", server: "Server", *, browser: bool) -> "LivePage | None":
    """Returns the page of a match that has ended, unless the command was told to stop too."""
    from wakepy import keep

    from karuta.cli.commentary import Commentary
    from karuta.store.formats.record import is_over
    from karuta.web.live import LivePage

    commentary, page = Commentary(match), LivePage(match)
    with match, keep.presenting(on_fail="pass") as awake, _stopping(match.stop) as caught:
        server.show(*page.routers)
        commentary.begin(awake=awake.active is True)
        server.announce(browser=browser)
        match.run(commentary.changed)
        if signal.SIGTERM in caught:
            say(
                "Stopped. The rounds judged so far are in {folder}. To carry on, run the same command again.",
                folder=match.folder,
            )
            raise typer.Exit(128 + signal.SIGTERM)
        if match.given_up:
            if is_over(match.writer.match()):
                match.finish()
            return None
        record = match.finish()
        page.part()
    commentary.end(record)
    return page if record and not caught else None


def _serve_on(page: "LivePage") -> None:
    """The players may yet dispute the last round. With no page open, nobody is waited for."""
    with _stopping(lambda: None) as caught:
        if page.is_open:
            say("The page stays up for replays and corrections. Close it, or press Ctrl-C, to stop.")
        while page.is_open and not caught:
            time.sleep(LOOK_EVERY_S)


def _list_cameras() -> None:
    from karuta.media.live.cameras import cameras

    if not (present := cameras()):
        raise KarutaError("No camera is connected. Plug one in, or give a stream's address or a video file.")
    for number, camera in enumerate(present):
        say(f"{number}  {camera.name}")


@contextmanager
def _stopping(stopped: Callable[[], None]) -> Iterator[list[int]]:
    """Ctrl-C ends the match, and a shutdown only breaks it off. Neither cuts a write short, unless it comes twice."""
    caught: list[int] = []

    def stop(number: int, _: object) -> None:
        caught.append(number)
        signal.signal(number, signal.SIG_DFL)
        stopped()

    earlier = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield caught
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
