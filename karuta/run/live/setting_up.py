"""What people may change at the table: the game, its players, the field's corners and a card's name."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import TimeoutError as Busy
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from calibration.field import BadCalibration
from karuta.errors import KarutaError
from karuta.run.live.folder import LiveWriter
from karuta.run.live.judge import Judge
from karuta.run.live.named_cards import followed, lapsed, misread, with_name
from karuta.store.formats.header import make_header
from karuta.watch.watcher import Correctable, Setup, Sight, Watcher, seen
from referee.events import Hand, Side
from vision.frame import Frame
from vision.layout.survey import NoField, survey

PATIENCE_S = 20.0  # for the judge to finish watching a round


class SettingUp:
    """Keeps the judge supplied with a watcher for the set-up as it stands, and stores what is set."""

    def __init__(self, setup: Setup, judge: Judge, writer: LiveWriter) -> None:
        self._judge, self._writer = judge, writer
        self.setup = replace(setup, stack=ExitStack())
        self._names = {player.side: player.name for player in setup.header.players}  # the command's, in any game
        self._reminded: Watcher | None = None  # the one that has been told of the cards that it could not find
        judge.amend = self._with_names
        self._adopt(setup, self._still())

    def close(self) -> None:
        self.setup.stack.close()

    def seat(self, game: str, players: str | None, hands: Mapping[Side, Hand], deck: str | None) -> None:
        made, before = make_header(game, self.setup.settings, hands, players), self.setup.header
        seats = [player.side for player in before.players]
        seated = tuple(replace(player, name=self._names.get(player.side)) for player in made.players)
        rules = before.rules if made.game == before.game else made.rules
        header = replace(before, game=made.game, rules=rules, players=seated)
        same = (header.game, [player.side for player in seated], deck) == (before.game, seats, self.setup.deck)
        if same and self.setup.journal.started:
            self._writer.amend(header)
            self.setup = replace(self.setup, header=header)
        else:
            self._change(lambda: replace(self.setup, header=header, deck=deck))

    def mark_corners(self, corners_px: Sequence[tuple[float, float]] | None) -> None:
        """With None, the field is found from the cards again."""

        def marked() -> Setup:
            if corners_px is None:
                return replace(self.setup, calibration=None)
            try:
                found = survey(self._still().image, self.setup.settings.field, np.array(corners_px))
            except (BadCalibration, NoField) as error:
                raise KarutaError("Those corners will not do: {error}.", error=error) from None
            return replace(self.setup, calibration=found.calibration)

        self._change(marked)

    def name_card(self, at_px: tuple[float, float], poem: int) -> None:
        def named() -> None:
            if not isinstance(watcher := self._judge.watcher, Correctable):
                raise KarutaError("In this game a card is corrected in its round. Choose its poem there.")
            cards = with_name(self._writer.choices.cards, self._judge.sight, at_px, poem)
            watcher.name_card(self._still(), at_px, poem)
            self._judge.sight = watcher.preview(self._still())
            if poem not in self._judge.sight.cards_px and not self.setup.journal.started:
                raise KarutaError("No card of the field lies there. Tap the middle of the card.")
            self._writer.choose(cards=cards)

        self._ask(named)

    def afresh(self) -> None:
        """On the judge's thread: a watcher that knows only what has been committed."""
        self._adopt(self.setup, None)

    def _change(self, wanted: Callable[[], Setup]) -> None:
        def changed() -> None:
            if self.setup.journal.started:
                raise KarutaError("The match has begun, so this can no longer be changed. Start a new match for that.")
            self._adopt(setup := wanted(), self._still(), store=True)
            self._writer.choose(calibration=setup.calibration and setup.calibration.to_dict())

        self._ask(changed)

    def _adopt(self, setup: Setup, still: Frame | None, *, store: bool = False) -> None:
        game = seen(setup.header.game)
        setup = replace(setup, stack=ExitStack(), misread=misread(self._writer.choices.cards))
        with ExitStack() as on_failure:
            on_failure.push(setup.stack)
            watcher = game.watcher(setup)
            # Whatever it lacks, such as a model, is found out now.
            sight = self._with_names(watcher, still, watcher.preview(still)) if still else Sight(0.0)
            if store:
                self._writer.amend(setup.header)
            on_failure.pop_all()
        self.close()
        self.setup = setup
        self._judge.take_up(watcher, sight, reads=game.verse(setup.header) is not None)

    def _with_names(self, watcher: Watcher, still: Frame, sight: Sight) -> Sight:
        """Until the deal is committed, each survey of the field reads every card anew."""
        cards = self._writer.choices.cards
        if not (cards and sight.cards_px and isinstance(watcher, Correctable)) or self.setup.journal.started:
            return sight
        for card in lapsed(cards, sight, unfound_too=watcher is not self._reminded):
            watcher.name_card(still, card.at_px, card.poem)
            sight = watcher.preview(still)
        self._reminded = watcher
        self._writer.choose(cards=followed(cards, sight))
        return sight

    def _ask(self, job: Callable[[], None]) -> None:
        answer = self._judge.ask(job)
        try:
            answer.result(PATIENCE_S)
        except Busy:
            answer.cancel()
            raise KarutaError("The judge is busy with a round. Try again in a moment.") from None

    def _still(self) -> Frame:
        assert self._judge.still
        return self._judge.still
