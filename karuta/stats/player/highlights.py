"""The rounds of a match that a player should watch again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from karuta.stats.plays import Play, shared_sounds
from karuta.stats.report import since_decided_s
from karuta.stats.tables import kimariji
from referee.messages import Message

HOW_MANY = 3
COST = {"kara_dabu": 4, "dabu": 3, "semi_dabu": 3, None: 2, "torizon": 2, "tomo_ote": 0}  # of a fault, in the lead


@dataclass(frozen=True)
class Highlight:
    play: Play
    why: str


def highlights(own: Sequence[Play]) -> list[Highlight]:
    """The first of each kind, and then the second, so that she sees something that went well among the mistakes."""
    sure = [play for play in own if not play.in_doubt]
    kinds = _faults(sure), _takes(sure), _deciding(sure), _lost(sure)
    chosen: dict[int, Highlight] = {}
    for each in filter(None, chain.from_iterable(zip_longest(*kinds))):
        chosen.setdefault(each.play.round, each)
    return sorted(list(chosen.values())[:HOW_MANY], key=lambda each: each.play.round)


def _faults(own: Sequence[Play]) -> Iterator[Highlight]:
    faults = [play for play in own if play.faults]
    for play in sorted(faults, key=lambda play: (COST[play.fault_kind], play.round), reverse=True):
        if shared_sounds(play.poem, play.fault_card):
            yield Highlight(play, Message("A fault on its look-alike, {card}.", card=kimariji(play.fault_card)))
        else:
            yield Highlight(play, Message("A fault. What drew the hand?"))


def _takes(own: Sequence[Play]) -> Iterator[Highlight]:
    """With no times, an away take is the better, and so is a late one."""

    def speed(play: Play) -> tuple[float, bool, int]:
        time_s = play.reaction_s and since_decided_s(play.reaction_s, play.from_kimariji_s, play.kimariji)
        return float("inf") if time_s is None else time_s, play.territory != "away", -play.round

    for at, play in enumerate(sorted((play for play in own if play.took and not play.faults), key=speed)):
        fastest = play.reaction_s and not at
        yield Highlight(play, Message("The fastest take of the match.") if fastest else Message("A take to remember."))


def _deciding(own: Sequence[Play]) -> Iterator[Highlight]:
    for play in own[-1:]:
        if play.one_card_each and (play.took or play.lost or play.count_after != 1):
            yield Highlight(play, Message("The round that decided the match."))


def _lost(own: Sequence[Play]) -> Iterator[Highlight]:
    for play in sorted((play for play in own if play.lost), key=lambda p: (p.territory != "home", -p.round)):
        at_home = play.territory == "home"
        yield Highlight(play, Message("A card lost at home.") if at_home else Message("The opponent kept this card."))
