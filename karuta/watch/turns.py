"""Watches a game in which nothing is read, and players show picture cards in turn."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from karuta.errors import KarutaError
from karuta.prepare.decks import finder_of
from karuta.store.decks import load_deck
from karuta.watch.cue import Cue
from karuta.watch.seating import Circle
from karuta.watch.watcher import Setup, Sight
from referee.events import Doubt, Event, NewDeal, Played, Trail, Turned
from referee.game import Dealt, Ruled, Table
from referee.games import games
from referee.messages import Message
from vision.frame import Frame
from vision.layout.showings import Showing, Showings

STEP_S = 1 / 17  # a card that is only held up shows for a third of a second
BEHIND_S = 12.0  # further behind the camera than this, half as many frames are looked at
GAP_S = 0.7  # without a frame: long enough to hide a card
RUN_UP_S = 1.5  # before a card shows, in which its arm comes
PATIENCE_S = 60.0  # with no card seen, before the deck is called in question
SMALLEST_PX = 40  # lower cards are missed
NEARLY_OVER = 0.9  # of a deck: with so much of it seen, a card that comes again is of the next deal


@dataclass(frozen=True)
class TurnStyle:
    """How one game's cards come into view."""

    event: type[Turned] | type[Played]
    laid: bool  # a card counts once it lies on the mat, and not while it is only held
    whole_deck: bool  # a deal uses every card; otherwise those left in hand may be shown once it is over
    goes_back: Callable[[Ruled], bool] = lambda ruled: False  # to its player's hand, to be played again


class Turns:
    """Until the seats' letters are final, the cards so far are only proposed."""

    def __init__(self, setup: Setup, style: TurnStyle) -> None:
        self._setup, self._style, self._journal = setup, style, setup.journal
        self._game, self._deck = games()[setup.header.game], load_deck(setup.deck)
        self._finder = finder_of(self._deck, self._journal.warn)
        self._showings: Showings | None = None
        self._frames: Generator[Frame] | None = None
        setup.stack.callback(self._let_go)
        self._seen_s = self._looked_s = self._begun_s = max(self._journal.done_s, 0.0)
        self._held: list[Showing | NewDeal] = []
        self._gaps_s: list[float] = []
        self._seats = Circle(setup)
        self._cleared_s: float | None = None
        self._repeats = 0

    def find(self) -> None:
        """Stills would not do: there may never be a card lying face up."""

    def reading(self, cue: Cue, frames: Iterable[Frame]) -> None:
        """Nothing is read."""

    def revise(self, cue: Cue) -> None:
        """Nothing is read."""

    def advance(self, until_s: float) -> None:
        for frame in self._until(until_s):
            if frame.time_s - self._looked_s >= STEP_S * (1 + (until_s - frame.time_s > BEHIND_S)):
                self._look(frame)
        for advice in self._advice():
            self._journal.warn(advice)

    def preview(self, still: Frame) -> Sight:
        lying = self._showings.lying if self._showings else {}
        cards = {poem: card.corners for poem, (_, card) in lying.items()}
        return Sight(still.time_s, cards, advice=tuple(self._advice()))

    def close(self) -> None:
        for showing in self._showings.decided(np.inf) if self._showings else ():
            self._shown(showing)
        if self._held:
            self._store(final=True)
        if not self._journal.started:
            raise KarutaError(
                "No card of the deck {deck} was shown in {name}. Check that it is the deck in play, and that the "
                "camera sees the cards' faces from above.",
                deck=self._deck.name,
                name=self._setup.footage.name,
            )

    def _until(self, until_s: float) -> Iterator[Frame]:
        """One stream is kept open, since each opening decodes again from a key frame."""
        if self._seen_s >= until_s:
            return
        self._frames = self._frames or self._setup.footage.frames(self._seen_s + 1e-4 * bool(self._showings))
        for frame in self._frames:
            if self._showings and frame.time_s - self._seen_s > GAP_S:
                self._gaps_s.append(frame.time_s)
            self._seen_s = frame.time_s
            if not self._showings:
                self._begin(frame)
            yield frame
            if frame.time_s >= until_s - 1e-4:
                return
        self._let_go()

    def _let_go(self) -> None:
        if self._frames:
            self._frames.close()
        self._frames = None

    def _begin(self, frame: Frame) -> None:
        self._showings = Showings(self._finder, frame.image, frame.time_s, laid=self._style.laid)
        self._looked_s = self._begun_s = frame.time_s
        rounds = self._deal().rounds
        self._showings.shown |= {each.poem for each in rounds if each.poem and not self._style.goes_back(each)}

    def _look(self, frame: Frame) -> None:
        assert self._showings
        self._looked_s = frame.time_s
        for showing in self._showings.see(frame.image, frame.time_s):
            self._shown(showing)

    def _shown(self, showing: Showing) -> None:
        assert self._showings
        deal, poem = self._deal(), showing.card.poem
        if showing.cleared_s != self._cleared_s:
            self._cleared_s, self._repeats = showing.cleared_s, 0
        cleared_s = showing.cleared_s
        if cleared_s is not None and deal.rounds and cleared_s > deal.rounds[0].onset_s:
            out = {each.poem for each in deal.rounds if not self._style.goes_back(each)}
            self._repeats += poem in out
            if deal.standing.winners or self._repeats > (len(out) < NEARLY_OVER * len(self._deck.named)):
                self._held.append(NewDeal(cleared_s))
        elif deal.standing.winners and not self._style.whole_deck:
            return
        self._held.append(showing)
        self._store()
        if self._style.goes_back(self._deal().rounds[-1]):
            self._showings.expect_again(poem)

    def _store(self, final: bool = False) -> None:
        assert self._showings
        events = self._events()
        if not (final or self._seats.settled):
            self._journal.propose(events)
            return
        latest_s = self._held[-1].time_s
        undecided_s = self._showings.undecided_s
        self._journal.commit(events, None, min(latest_s, undecided_s - RUN_UP_S) if undecided_s else latest_s)
        self._held = []
        self._gaps_s = [time_s for time_s in self._gaps_s if time_s > latest_s]

    def _events(self) -> list[Event]:
        """Of what is held."""
        events: list[Event] = [] if self._journal.started else [*self._deck.classes(self._begun_s)]
        if shown := [each for each in self._held if isinstance(each, Showing)]:
            roots = [each.hand.root for each in shown if each.hand]
            events += self._seats.consider(roots, len(shown), shown[-1].field, self._begun_s)
        after_s = -np.inf
        for each in self._held:
            if isinstance(each, NewDeal):
                events.append(each)
                continue
            events += self._turn(each)
            if any(after_s < time_s <= each.time_s for time_s in self._gaps_s):
                events.append(
                    Doubt(each.time_s, Message("The picture broke off before this card, so one may have been missed."))
                )
            after_s = each.time_s
        return events

    def _turn(self, showing: Showing) -> Iterator[Event]:
        card, hand = showing.card, showing.hand
        player, player_sure, _ = self._seats.whose(hand.root) if hand else (None, 0.0, ())
        turn = self._style.event(showing.time_s, card.poem, player, corners_px=card.corners_px)
        yield replace(turn, sure=showing.sure, runners_up=showing.runners_up, player_sure=player_sure)
        if player and hand:
            yield Trail.through(player, hand.times, showing.field.to_px(hand.tips))

    def _deal(self) -> Dealt:
        """The latest, as the referee has it."""
        header, events = self._setup.header, [*self._journal.events, *self._events()]
        events = [event for event in events if isinstance(event, self._game.events)]
        seats = self._game.seating.found([player.side for player in header.players], events)
        return self._game.judge(events, Table(header.rules, seats)).deals[-1]

    def _advice(self) -> Iterator[str]:
        height_px = self._showings.height_px if self._showings else None
        if height_px is None and self._seen_s - self._begun_s > PATIENCE_S:
            yield Message(
                "No card of the deck {name} was seen in the first minute. Is it the deck in play?", name=self._deck.name
            )
        if height_px and height_px < SMALLEST_PX:
            yield Message(
                "The cards are under {count} pixels tall, so some will be missed. Bring the camera closer.",
                count=SMALLEST_PX,
            )
