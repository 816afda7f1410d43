"""`karuta open`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.serving import NoBrowser, Port, Share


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
    import platformdirs

    from karuta.store.addresses import id_of
    from karuta.store.folder import library, open_match
    from karuta.store.library import matches_in
    from karuta.web.adding import Adding
    from karuta.web.library import Library
    from karuta.web.links import Links
    from karuta.web.review import review_routes
    from karuta.web.server import Server

    opened = matches_in(folders or ())
    if len(opened) == 1:
        open_match(opened[0])  # a damaged folder is refused here, where the command was typed
    shown = Library(library(), opened)
    links = Links(platformdirs.user_data_path("karuta", appauthor=False) / "links.json")
    with (
        closing(Adding(shown)) as adding,
        Server(review_routes(shown, adding), port=port, share=share, links=links) as server,
    ):
        server.announce(f"/matches/{id_of(opened[0])}" if len(opened) == 1 else "/", browser=not no_browser)
        server.wait()
