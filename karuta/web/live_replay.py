"""The routes that replay a live match's last take, and save it as a clip."""

from collections import OrderedDict
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Body, Response
from fastapi.responses import FileResponse

from karuta.clips import save_round
from karuta.clips.mp4 import RATE
from karuta.errors import KarutaError
from karuta.run.live.match import LiveMatch
from karuta.run.live.replay import GONE, Replay, last_take, moment_s, replay_of
from karuta.web.app import Speaks

KEPT = 2  # one may still be on a phone while the laptop asks for the next


def replay_routes(live: LiveMatch) -> APIRouter:
    router = APIRouter(prefix="/api/live/replay")
    replays: OrderedDict[int, Replay] = OrderedDict()
    clips: dict[int, Path] = {}
    working = Lock()  # one at a time, so that the judge keeps a core

    @router.get("")
    def replay(number: int | None = None) -> dict[str, Any]:
        match = live.writer.match()
        played = next((each for each in match["rounds"] if each["number"] == number), None) or last_take(match)
        if played is None:
            raise KarutaError("No round has been played yet, so there is nothing to replay.")
        with working:
            made = replays.pop(played["number"], None)
            if not made or made.moment_s != moment_s(played):
                corners = [each["corners_px"] for each in match["calibrations"] if each["start_s"] <= played["onset_s"]]
                made = replay_of(live.buffer, played, np.array(corners[-1]) if corners else None)
            replays[made.number] = made
            if len(replays) > KEPT:
                replays.popitem(last=False)
        return {"number": made.number, "moment_s": made.moment_s, "times_s": made.times_s}

    @router.get("/{number}/frames/{index}")
    def frame(number: int, index: int) -> Response:
        if (made := replays.get(number)) is None or not 0 <= index < len(made.jpegs):
            raise KarutaError(GONE)
        return Response(made.jpegs[index], media_type="image/jpeg")

    @router.post("/{number}/clip")
    def save(
        number: int,
        language: Speaks,
        crop: Annotated[bool, Body()] = False,
        names: Annotated[bool, Body()] = True,
    ) -> dict[str, str]:
        match = live.writer.match()
        played = next((each for each in match["rounds"] if each["number"] == number), None)
        if played is None or not live.buffer.holds(played["onset_s"], moment_s(played)):
            raise KarutaError(GONE)
        sound = partial(live.track.between, RATE)
        with working:
            clips[number] = save_round(
                live.buffer, match, number, live.folder, language=language, crop=crop, names=names, sound=sound
            )
        return {"name": clips[number].name}

    @router.get("/{number}/clip")
    def download(number: int) -> FileResponse:
        if number not in clips or not clips[number].is_file():
            raise KarutaError(GONE)
        return FileResponse(clips[number], filename=clips[number].name)

    return router
