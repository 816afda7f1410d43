"""Genpei. The cards lie in rows, and an arm is its team's."""

from karuta.store.formats.header import Header
from karuta.watch.crowd.rounds import Crowd
from karuta.watch.seating import Teams
from karuta.watch.watcher import Setup, Watcher
from reading.likeness import Half
from referee.games import games
from vision.cards.readers import Lettered


def verse(header: Header) -> Half | None:
    return games()[header.game].verse(header.rules)


def watcher(setup: Setup) -> Watcher:
    return Crowd(setup, Lettered(), Teams())
