"""`karuta cards`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.options import Deck
from karuta.languages import say, spoken
from referee.deck import poems
from referee.messages import Message


def cards(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", help="Any photo of taking cards, face up.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a list of poems with their corners.")] = False,
    deck: Deck = None,
) -> None:
    """Name the cards in a photo."""
    from karuta.media.photo import read_photo
    from karuta.prepare.decks import finder_of
    from karuta.store.decks import load_deck
    from vision.cards import find_cards

    find = (
        finder_of(load_deck(deck), lambda warning: say("Warning: {warning}", warning=warning, err=True)).find
        if deck
        else find_cards
    )
    found = find(read_photo(photo))
    if as_json:
        listed = [
            {
                "poem": card.poem,
                "corners_px": [[round(x, 1), round(y, 1)] for x, y in card.corners_px],
                "sure": round(card.sure, 3),
            }
            for card in found
        ]
        typer.echo(json.dumps(listed))
        return
    for card in found:
        poem = poems()[card.poem]
        words = poem.poet if deck else poem.torifuda
        say(f"{card.poem:3}  {poem.kimariji:　<6}  {words}" + f"  {spoken('(unsure)')}" * (card.sure < 0.9))
    say(
        Message("Cards named: {count}.", count=len(found))
        if found
        else "No card was found. Cards must lie face up and in focus."
    )
