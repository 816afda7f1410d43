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
from karuta.store.formats.header import make_header
from karuta.watch.watcher import Correctable, Setup, seen
from referee.events import Hand, Side
from vision.frame import Frame
from vision.layout.survey import NoField, survey

PATIENCE_S = 20.0  # for the judge to finish watching a round


class SettingUp:
    """Keeps the judge supplied with a watcher for the set-up as it stands."""

    def __init__(self, setup: Setup, judge: Judge, writer: LiveWriter) -> None:
        self._judge, self._writer = judge, writer
        self.setup = replace(setup, stack=ExitStack())
        self._adopt(setup)

    def close(self) -> None:
        self.setup.stack.close()

    def seat(self, game: str, players: str | None, hands: Mapping[Side, Hand], deck: str | None) -> None:
        header, before = make_header(game, self.setup.settings, hands, players), self.setup.header
        seats = [player.side for player in header.players]
        if (header.game, seats, deck) == (before.game, [player.side for player in before.players], self.setup.deck):
            declared = zip(before.players, header.players, strict=True)
            header = replace(before, players=tuple(replace(old, hand=new.hand) for old, new in declared))
            if self.setup.journal.started:
                self._writer.amend(header)
                self.setup = replace(self.setup, header=header)
                return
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
            watcher.name_card(self._still(), at_px, poem)
            self._judge.sight = watcher.preview(self._still())

        self._ask(named)

    def _change(self, wanted: Callable[[], Setup]) -> None:
        def changed() -> None:
            if self.setup.journal.started:
                raise KarutaError("The match has begun, so this can no longer be changed. Start a new match for that.")
            self._adopt(wanted(), store=True)

        self._ask(changed)

    def _adopt(self, setup: Setup, *, store: bool = False) -> None:
        game, setup = seen(setup.header.game), replace(setup, stack=ExitStack())
        with ExitStack() as on_failure:
            on_failure.push(setup.stack)
            watcher = game.watcher(setup)
            sight = watcher.preview(self._still())  # whatever it lacks, such as a model, is found out now
            if store:
                self._writer.amend(setup.header)
            on_failure.pop_all()
        self.close()
        self.setup = setup
        self._judge.take_up(watcher, sight, reads=game.verse(setup.header) is not None)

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
