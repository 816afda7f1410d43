"""`karuta deck`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.serving import NoBrowser, Port, Share
from karuta.languages import say, spoken

FIRST_NAME = "deck"


def deck(
    photos: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PHOTO]...", help="Photos of its cards laid out, or a folder of them. With none, check it."
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The deck to make, add to or check.")
    ] = None,
    list_decks: Annotated[bool, typer.Option("--list", help="Name the stored decks, and stop.")] = False,
    no_page: Annotated[bool, typer.Option("--no-page", help="Store the proposals, and stop.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
) -> None:
    """Enrol a deck of picture cards from photos, and correct it on a page."""
    from karuta.prepare.enrolling import enrol
    from karuta.store.decks import INDEX, Deck, deck_called, deck_names, load_deck, read_deck
    from karuta.store.locks import claim
    from karuta.web.deck import deck_routes
    from karuta.web.server import Server

    def describe(each: Deck) -> None:
        counts = {"named": len(each.named), "unsure": len(each.unsure), "folder": each.folder}
        say(spoken("{name}: {named} of 100 cards, {unsure} to check. In {folder}", name=each.name, **counts))

    if list_decks:
        for stored in deck_names():
            describe(load_deck(stored))
        if not deck_names():
            say("No deck is enrolled yet.")
        return
    if photos and (name is not None or not deck_names()):
        chosen = deck_called(FIRST_NAME if name is None else name)
    else:
        chosen = load_deck(name)
    with claim(chosen.folder):
        if (chosen.folder / INDEX).exists():
            chosen = read_deck(chosen.folder)  # as it is now that nobody else can change it
        if photos:
            say("Reading the cards. A whole deck takes about half a minute.")
            chosen = enrol(chosen, photos, say)
        describe(chosen)
        if not no_page:
            with Server(deck_routes(chosen.folder), port=port, share=share) as server:
                server.announce(browser=not no_browser)
                server.wait()
