"""Chirashi. The taking cards lie at any angle, with the players all round."""

from karuta.store.formats.header import Header
from karuta.watch.crowd.rounds import Crowd
from karuta.watch.seating import Circle
from karuta.watch.watcher import Setup, Watcher
from reading.likeness import Half
from vision.cards.readers import Lettered


def verse(header: Header) -> Half:
    return "upper"


def watcher(setup: Setup) -> Watcher:
    return Crowd(setup, Lettered(), Circle(setup))
