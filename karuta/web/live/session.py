"""Judges one live match after another behind one page, until it is told to stop. It takes the process's signals."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from wakepy import keep

from karuta.errors import KarutaError
from karuta.media.live.feeds import Feed
from karuta.run.live.folder import folder_for
from karuta.run.live.match import LiveMatch
from karuta.run.live.options import LiveOptions
from karuta.store.formats.record import MatchRecord, is_over
from karuta.store.locks import claim
from karuta.web.live.page import LivePage
from karuta.web.server import Server
from referee.messages import Message, join

LOOK_EVERY_S = 0.2


class Commentator(Protocol):
    """Tells whoever began the session how it goes."""

    def warn(self, warning: str) -> None: ...

    def begin(self, live: LiveMatch, server: Server, *, awake: bool) -> None: ...

    def changed(self, match: MatchRecord) -> None: ...

    def end(self, match: MatchRecord | None) -> None: ...

    def linger(self) -> None:
        """The page is still open, after the end."""


def judge_live(
    feed: Feed, options: LiveOptions, commentator: Commentator, *, port: int | None = None, share: bool = False
) -> Path | None:
    """Returns the folder of a match that a shutdown broke off."""
    server, back_to = None, None
    with ExitStack() as serving:
        while True:
            with claim(folder := back_to or folder_for(feed, options)):
                # A port that is taken is refused before anything is stored.
                server = server or serving.enter_context(Server(port=port, share=share))
                match = LiveMatch(feed, folder, options, commentator.warn)
                page, caught = _judge(match, server, commentator)
            if signal.SIGTERM in caught:
                return folder
            if not match.given_up:
                if page and not caught:
                    _serve_on(page, commentator)
                return None
            back_to = match.back_to
            # Whoever goes straight back has made a slip, and wants no way to repeat it.
            left = None if back_to and not match.journal.started else folder
            options = replace(options, new=not back_to, resume=bool(back_to), left=left)


def _judge(match: LiveMatch, server: Server, commentator: Commentator) -> tuple[LivePage | None, list[int]]:
    """Returns the page of a match that has ended, and the signals that came."""
    page = LivePage(match)
    with match, keep.presenting(on_fail="pass") as awake, _stopping(match.stop) as caught:
        server.show(*page.routers)
        commentator.begin(match, server, awake=awake.active is True)
        match.run(commentator.changed)
        if signal.SIGTERM in caught:
            return None, caught
        if match.given_up:
            if is_over(match.writer.match()):
                match.finish()
            return None, caught
        record = match.finish()
        page.part()
    commentator.end(record)
    if record is None and match.played_out:
        advice = join(match.judge.sight.advice) or Message("Check that its reader can be heard, or give --reads.")
        raise KarutaError("No round could be judged in {name}. {advice}", name=match.feed.name, advice=advice)
    return page if record else None, caught


def _serve_on(page: LivePage, commentator: Commentator) -> None:
    """The players may yet dispute the last round. With no page open, nobody is waited for."""
    with _stopping(lambda: None) as caught:
        if page.is_open:
            commentator.linger()
        while page.is_open and not caught:
            time.sleep(LOOK_EVERY_S)


@contextmanager
def _stopping(stopped: Callable[[], None]) -> Iterator[list[int]]:
    """Ctrl-C ends the match, and a shutdown only breaks it off. Neither cuts a write short, unless it comes twice."""
    caught: list[int] = []

    def stop(number: int, _: object) -> None:
        caught.append(number)
        signal.signal(number, signal.SIG_DFL)
        stopped()

    earlier = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield caught
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
