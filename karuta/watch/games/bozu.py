"""Bōzu-mekuri. A card counts as soon as its face is seen, since many players only hold it up."""

from karuta.store.formats.header import Header
from karuta.watch.turns import Turns, TurnStyle
from karuta.watch.watcher import Setup, Watcher
from referee.events import Turned


def verse(header: Header) -> None:
    return None


def watcher(setup: Setup) -> Watcher:
    return Turns(setup, TurnStyle(Turned, laid=False, whole_deck=True))
