"""Sakasama. It looks like chirashi, with the cards of an enrolled picture deck."""

from karuta.prepare.decks import finder_of
from karuta.store.decks import load_deck
from karuta.store.formats.header import Header
from karuta.watch.crowd.rounds import Crowd
from karuta.watch.seating import Circle
from karuta.watch.watcher import Setup, Watcher
from reading.likeness import Half
from vision.cards.readers import Enrolled


def verse(header: Header) -> Half:
    return "lower"


def watcher(setup: Setup) -> Watcher:
    return Crowd(setup, Enrolled(finder_of(load_deck(setup.deck), setup.journal.warn)), Circle(setup))
