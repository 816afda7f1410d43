"""Which camera each mat has, and which are being judged. The page that is for no mat counts as mat 0."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock, RLock
from typing import Literal

import psutil
from pydantic import BaseModel, Field, ValidationError

from karuta.errors import KarutaError
from karuta.media.live.cameras import Camera, cameras
from karuta.media.live.feeds import feed_named
from karuta.store import files
from karuta.web.live.judge import Judge, Task

CORES_EACH, BYTES_EACH = 2, 1.3e9  # as measured in docs/accuracy.md
BYTES_BESIDES = 2e9  # for the system, the browser and the pages
RESUMED_WITHIN_S = 3 * 3600  # of its start: by then any match is over


class Choice(BaseModel):
    """A camera of this computer, or else a stream's address or a video's path."""

    camera: Camera | None = None
    address: str = Field("", max_length=2000)
    poems: Literal["microphone", "reader", "tap"] | None = None

    @property
    def is_stream(self) -> bool:
        return "://" in self.address

    def discreet(self) -> "Choice":
        """Fit to be shown and stored: without a stream's password."""
        return self.model_copy(update={"address": feed_named(self.address).name}) if self.is_stream else self


class _Running(BaseModel):
    bout: str
    since: float


class _Kept(BaseModel):
    format: Literal[1] = 1
    chosen: dict[int, Choice] = {}
    running: dict[int, _Running] = {}


def most_cameras() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores // CORES_EACH, int((psutil.virtual_memory().total - BYTES_BESIDES) // BYTES_EACH)))


class Cameras:
    """With a `path`, the choices outlast a restart, and so do the matches that were being judged."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._kept, self._keeping = path, _Kept(), Lock()
        with suppress(KarutaError, ValidationError):  # they can be chosen again
            self._kept = _Kept.model_validate_json(files.contents(path) if path else b"")
        self.chosen = dict(self._kept.chosen)
        self.judges: dict[int, Judge] = {}
        self._sources: dict[int, Camera | str] = {}
        self._changing = RLock()

    def choose(self, mat: int, choice: Choice) -> None:
        if choice.camera:
            _find(choice.camera)
        elif not choice.address:
            raise KarutaError("Choose a camera, or give a stream's address.")
        with self._keeping:
            self._kept.chosen[mat] = discreet = choice.discreet()
            earlier = self.chosen.get(mat)
            if earlier and choice.address == discreet.address == earlier.discreet().address:
                choice = choice.model_copy(update={"address": earlier.address})  # the page never had its password
            self.chosen[mat] = choice
            self._keep()

    def start(self, mat: int, task: Task) -> None:
        """A second press changes nothing. What the mat's camera was judging before is ended."""
        with self._changing:
            earlier = self.judges.get(mat)
            if earlier and earlier.busy and earlier.task.bout == task.bout:
                return
            if not (choice := self.chosen.get(mat)):
                raise KarutaError("Choose a camera, or give a stream's address.")
            source = _find(choice.camera) if choice.camera else choice.address
            self._check_room(mat, source)
            if earlier:
                earlier.end()
            name = str(cameras().index(source)) if isinstance(source, Camera) else source
            options = replace(task.options, poems=choice.poems)
            self.judges[mat] = judge = Judge(name, replace(task, options=options), lambda: self._note(mat, None))
            self._sources[mat] = source
            self._note(mat, _Running(bout=task.bout, since=time.time()))
            judge.start()

    def stop(self, mat: int) -> None:
        """The match is left as it stands, to be carried on."""
        with self._changing:
            if judge := self.judges.pop(mat, None):
                judge.stop()
            self._note(mat, None)

    def resume(self, task_of: Callable[[int, str], Task]) -> None:
        """Those that a shutdown broke off. One that cannot be is left for a person to start."""
        for mat, running in dict(self._kept.running).items():
            self._note(mat, None)
            with suppress(KarutaError):
                if 0 <= time.time() - running.since < RESUMED_WITHIN_S:
                    self.start(mat, task_of(mat, running.bout))

    def close(self) -> None:
        with self._changing:
            for judge in self.judges.values():
                judge.stop()

    def _check_room(self, mat: int, source: Camera | str) -> None:
        busy = [other for other, judge in self.judges.items() if judge.busy and other != mat]
        if any(self._sources[other] == source for other in busy):
            raise KarutaError("That camera is judging another match. Choose another, or end that match first.")
        if len(busy) >= (most := most_cameras()):
            raise KarutaError(
                "This computer can judge only {most} live at once: each camera needs about two cores and 1.3 GB of "
                "memory. Score this match by tapping, or end another camera's match first.",
                most=most,
            )
        # One whose match has ended is still there only for replays, and gives up its memory.
        idle = [other for other, judge in self.judges.items() if judge.state == "ended" and other != mat]
        for other in idle[: max(0, len(busy) + len(idle) + 1 - most)]:
            self.stop(other)

    def _note(self, mat: int, running: _Running | None) -> None:
        with self._keeping, suppress(KarutaError):  # a full disk must not stop a match
            self._kept.running.pop(mat, None)
            self._kept.running |= {mat: running} if running else {}
            self._keep()

    def _keep(self) -> None:
        if self._path:
            files.replace(self._path, files.as_line(self._kept.model_dump()))


def _find(wanted: Camera) -> Camera:
    """It may have been plugged in elsewhere since it was chosen."""
    named = [camera for camera in cameras() if camera.name == wanted.name]
    if not named:
        raise KarutaError("{name} is not connected. Plug it in, or choose another camera.", name=wanted.name[:200])
    return wanted if wanted in named else named[0]
