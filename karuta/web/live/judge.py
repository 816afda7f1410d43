"""One camera's judge, in a process of its own, so that its crash or its load leaves every other mat alone."""

import json
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event, Thread
from typing import IO, Any, Literal

from fastapi import Response

from karuta.errors import KarutaError
from karuta.run.job import NEWS
from karuta.run.live.options import LiveOptions
from karuta.store.locks import introduction
from referee.messages import Message

COMMAND = (sys.executable, "-P", "-m", "karuta.web.live.child")
# Ctrl-C would end the child's match, where stopping the server only breaks it off.
APART: dict[str, Any] = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}
LOOK_EVERY_S = 1.0
SILENT_S = 60.0  # a process that has not been heard for this long is stuck
STOPPING_S = 10.0
RESTARTS = 3
ANSWER_S = 120.0  # saving a clip is the slowest
ASKED_AT_ONCE = 6  # as many as one browser asks
PASSED_ON = ("content-type", "content-disposition")

State = Literal["starting", "judging", "ended", "stopped"]


@dataclass(frozen=True)
class Task:
    options: LiveOptions
    bout: str = ""  # the id of the one that it is for
    # Is given the match's id and folder every second, and says whether it is time to end.
    tend: Callable[[str, Path], bool] = lambda match_id, folder: False


class Judge:
    """A process that crashes in the middle of a match is started again, and carries it on."""

    def __init__(self, source: str, task: Task, done: Callable[[], None]) -> None:
        self.task, self._source, self._done = task, source, done
        self.state: State = "starting"
        self.problem: str | None = None
        self.match: tuple[str, Path] | None = None  # its id and folder
        self._port, self._heard_s, self._stop = 0, 0.0, Event()
        self._thread = Thread(target=self._run, name="judge", daemon=True)
        self._asking = ThreadPoolExecutor(ASKED_AT_ONCE, "asking")  # one that hangs holds up no other mat's requests

    @property
    def busy(self) -> bool:
        return self.state in ("starting", "judging")

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Breaks the match off, as a shutdown does."""
        self._stop.set()
        self._thread.join()

    def end(self) -> None:
        """Commits the last round, and then stops."""
        with suppress(KarutaError):
            self._ask("POST", "/api/live/end", b"{}", "en", STOPPING_S)
            until_s = time.monotonic() + STOPPING_S
            while self.busy and time.monotonic() < until_s:
                time.sleep(0.05)
        self.stop()

    def ask(self, method: str, target: str, body: bytes, language: str) -> Future[Response]:
        return self._asking.submit(self._ask, method, target, body, language, ANSWER_S)

    def _ask(self, method: str, target: str, body: bytes, language: str, within_s: float) -> Response:
        headers = {"Content-Type": "application/json", "Accept-Language": language}
        if port := self._port:
            with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, within_s)) as connection:
                connection.request(method, target, body or None, headers)
                answer = connection.getresponse()
                kept = {name: value for name in PASSED_ON if (value := answer.getheader(name))}
                return Response(answer.read(), answer.status, kept)
        raise not_judging()

    def _run(self) -> None:
        options = self.task.options
        try:
            for _ in range(1 + RESTARTS):
                status = self._judge(options)
                if not status or self._stop.is_set() or self.state == "ended":
                    return
                if not self.match:
                    break
                self.state, options = "starting", replace(options, new=False)
            advice = Message("Check the camera, and that there is memory to spare. What was judged is kept.")
            self.problem = Message(
                "The process that judged it crashed ({status}). {advice}", status=status, advice=advice
            )
        finally:
            if not self._stop.is_set():
                self._done()
            self.state = "stopped"

    def _judge(self, options: LiveOptions) -> int | str | None:
        """Returns the process's exit status."""
        try:
            child = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **APART)
        except OSError as error:
            return error.strerror
        assert child.stdin and child.stdout
        with suppress(OSError), child.stdin:  # the pipe to a child that died at once is broken
            child.stdin.write(pickle.dumps((self._source, options, introduction())))
        self._heard_s = time.monotonic()
        with ThreadPoolExecutor(1, "listening") as thread:
            listening = thread.submit(self._listen, child.stdout)
            while not wait([listening], LOOK_EVERY_S).done:
                if time.monotonic() > self._heard_s + (STOPPING_S if self._stop.is_set() else SILENT_S):
                    child.kill()
                elif self.state == "judging" and self._is_due():
                    self.ask("POST", "/api/live/end", b"{}", "en")
        self._port = 0
        with suppress(subprocess.TimeoutExpired):
            child.wait(STOPPING_S)
        child.kill()  # the match folder is whole at every instant
        return child.wait()

    def _is_due(self) -> bool:
        with suppress(KarutaError):  # the club's files may be open in Excel just now
            return self.match is not None and self.task.tend(*self.match)
        return False

    def _listen(self, lines: IO[bytes]) -> None:
        with lines:  # closing it is what stops the child
            for line in lines:
                if self._stop.is_set():
                    return
                self._heard_s = time.monotonic()
                match json.loads(line.removeprefix(NEWS)) if line.startswith(NEWS) and line.endswith(b"\n") else None:
                    case {"port": port, "id": match_id, "folder": folder}:
                        self._port, self.match = port, (match_id, Path(folder))
                        self._is_due()
                        self.state = "judging"
                    case {"ended": True}:
                        self._done()
                        self.state = "ended"
                    case {"problem": problem}:
                        self.problem = Message.from_dict(problem)


def not_judging() -> KarutaError:
    return KarutaError("The camera is not being judged just now. What was judged so far is kept.")
