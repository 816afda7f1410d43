"""`karuta tap`."""

import signal

from karuta.cli.options import Config, GameName, New, Out, Players
from karuta.cli.serving import NoBrowser, Port, Share


def tap(
    game: GameName = None,
    players: Players = None,
    out: Out = None,
    config: Config = None,
    new: New = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
) -> None:
    """Keep the score of any game by tapping on a page, with no camera. The same command carries on."""
    from karuta.cli.table import print_carried_on, print_match
    from karuta.run.tapping import open_sheet
    from karuta.settings import load_settings
    from karuta.settings.options import Options
    from karuta.web.server import Server
    from karuta.web.tap import Tapping, tap_routes

    settings = load_settings(config)
    tapping = Tapping(open_sheet(out, Options(game=game, players=players, settings=settings), new=new), out, settings)
    # A shutdown or a plain `kill` stops it as Ctrl-C does.
    on_kill = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if tapping.carried_on:
            print_carried_on(tapping.sheet.score().match, tapping.sheet.folder, named=bool(out))
        with Server(tap_routes(lambda: tapping), port=port, share=share) as server:
            server.announce(browser=not no_browser)
            server.wait()
        if (score := tapping.sheet.score()).made:
            print_match(score.match, tapping.sheet.folder)
    finally:
        tapping.sheet.close()
        signal.signal(signal.SIGTERM, on_kill)
