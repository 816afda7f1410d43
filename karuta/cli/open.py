"""`karuta open`."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.serving import NoBrowser, Port, Share
from karuta.languages import say


def open_(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Match folders, or folders of them, to show beside the library."),
    ] = None,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
) -> None:
    """Open the library in the browser: add videos, review and correct matches, and see statistics."""
    from karuta.store.addresses import id_of
    from karuta.store.folder import library, open_match
    from karuta.store.library import matches_in
    from karuta.web.home import served_at, serving
    from karuta.web.library import Library

    # The icon was double-clicked again.
    if not (folders or port is not None or no_browser or share) and (url := served_at(library())):
        say("karuta is running already. Its page is at {url}", url=url)
        webbrowser.open(url)
        return
    opened = matches_in(folders or ())
    if len(opened) == 1:
        open_match(opened[0])  # a damaged folder is refused here, where the command was typed
    with serving(Library(library(), opened), port=port, share=share) as server:
        server.announce(f"/matches/{id_of(opened[0])}" if len(opened) == 1 else "/", browser=not no_browser)
        server.wait()
