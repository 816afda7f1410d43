"""The process that judges one camera for `karuta open`. It reads its order from standard input, and prints its news."""

import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from threading import Thread

from karuta.errors import KarutaError
from karuta.media.live.feeds import feed_named
from karuta.run.child import tell
from karuta.run.live.match import LiveMatch
from karuta.run.process import tune_process
from karuta.store.formats.record import MatchRecord
from karuta.store.locks import introduce
from karuta.web.live.session import judge_live
from karuta.web.server import Server
from referee.messages import Message

BEAT_S = 0.3
WINDING_DOWN_S = 8.0


class _News:
    def __init__(self, asked_by: dict[str, str]) -> None:
        self._asked_by = asked_by

    def warn(self, warning: str) -> None:
        """The page shows it."""

    def begin(self, live: LiveMatch, server: Server, *, awake: bool) -> None:
        introduce(**self._asked_by)  # this server's own address is for the parent alone
        _tell(port=server.port, folder=str(live.folder), id=live.header.id)

    def changed(self, match: MatchRecord) -> None:
        """The parent reads the folder."""

    def end(self, match: MatchRecord | None) -> None:
        _tell(ended=True)

    def linger(self) -> None:
        """The parent sees that the process is still there."""


def _tell(**news: object) -> None:
    with suppress(OSError):
        tell(**news)


def _beat() -> None:
    """Once the parent no longer listens, whether it chose to or has died, the match is broken off.

    It writes, where it might have read, because on Windows a read that waits on a pipe blocks the loading of libraries.
    """
    with suppress(OSError):
        while True:
            tell()
            time.sleep(BEAT_S)
    signal.raise_signal(signal.SIGTERM)
    time.sleep(WINDING_DOWN_S)
    os._exit(1)


def main() -> None:
    tune_process()
    Thread(target=_beat, daemon=True).start()
    source, options, asked_by = pickle.load(sys.stdin.buffer)
    try:
        judge_live(feed_named(source), options, _News(asked_by), port=0)
    except KarutaError as error:
        _tell(problem=Message(str(error)).to_dict())
    os._exit(0)  # at an ordinary exit, Python would complain of the pipe


if __name__ == "__main__":
    main()
