"""Aokanmuri. A card counts once it lies on the mat, and a wrong answer may be taken back and played later."""

from karuta.store.formats.header import Header
from karuta.watch.turns import Turns, TurnStyle
from karuta.watch.watcher import Setup, Watcher
from referee.events import Played
from referee.game import Ruled


def verse(header: Header) -> None:
    return None


def watcher(setup: Setup) -> Watcher:
    return Turns(setup, TurnStyle(Played, laid=True, whole_deck=False, goes_back=_is_no_answer))


def _is_no_answer(ruled: Ruled) -> bool:
    return ruled.details["answers"] is False
