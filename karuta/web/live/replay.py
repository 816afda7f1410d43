"""The routes that replay a round of a live match, and save it as a clip."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response, params
from fastapi.responses import FileResponse

from karuta.clips import save_round
from karuta.clips.film import Sound
from karuta.clips.mp4 import RATE
from karuta.clips.videos import open_recording, videos_of
from karuta.errors import KarutaError
from karuta.media.audio.sound import sound_between
from karuta.media.footage import Footage
from karuta.run.live.match import LiveMatch
from karuta.run.live.replay import AFTER_S, BEFORE_S, CLIP_S, GONE, Replay, check_within, last_take, moment_s, replay_of
from karuta.store.formats.decisions import SAME_ONSET_S
from karuta.store.formats.record import MatchRecord, RoundRecord
from karuta.web.app import Speaks

KEPT = 4  # phones and the laptop may each be showing another

Seconds = Annotated[float | None, Query(allow_inf_nan=False)]


def replay_routes(live: LiveMatch, same_match: params.Depends) -> APIRouter:
    router = APIRouter(prefix="/api/live/replay")
    # Both go by time, since a round's number changes when an earlier round is added or struck out.
    replays: OrderedDict[float, tuple[float, Replay]] = OrderedDict()  # by the moment, each with its round's onset
    clips: dict[float, Path] = {}  # by the onset
    working = Lock()  # one at a time, so that the judge keeps a core

    @router.get("")
    def replay(number: int | None = None, at_s: Seconds = None) -> dict[str, Any]:
        match = live.writer.match()
        played = last_take(match) if number is None else _round(match, number)
        if played is None:
            raise KarutaError("No round has been played yet, so there is nothing to replay.")
        if at_s is None:
            at_s = moment_s(played)
        else:
            check_within(match, played, at_s)
        with working:
            if kept := replays.pop(at_s, None):
                made = kept[1]
            else:
                with _footage(live, match, at_s - BEFORE_S, at_s + AFTER_S) as (footage, _):
                    made = replay_of(footage, match, at_s)
            replays[at_s] = played["onset_s"], made
            if len(replays) > KEPT:
                replays.popitem(last=False)
        return {"number": played["number"], "onset_s": played["onset_s"], "moment_s": at_s, "times_s": made.times_s}

    @router.get("/{number}/frames/{index}")
    def frame(number: int, index: int, at: Seconds = None) -> Response:
        kept = replays.copy()
        if at is None:
            onset_s = _round(live.writer.match(), number)["onset_s"]
            at = next((moment for moment, (of_s, _) in reversed(kept.items()) if of_s == onset_s), None)
        if at is None or at not in kept or not 0 <= index < len(jpegs := kept[at][1].jpegs):
            raise KarutaError("That frame is not of a recent replay. Ask for the replay again.")
        return Response(jpegs[index], media_type="image/jpeg")

    @router.post("/{number}/clip", dependencies=[same_match])
    def save(
        number: int,
        language: Speaks,
        onset_s: Seconds = None,
        crop: Annotated[bool, Body()] = False,
        names: Annotated[bool, Body()] = True,
    ) -> dict[str, str]:
        match = live.writer.match()
        played = _round(match, number, onset_s)
        with working, _footage(live, match, played["onset_s"], moment_s(played)) as (footage, sound):
            clips[played["onset_s"]] = path = save_round(
                footage, match, played["number"], live.folder, language=language, crop=crop, names=names, sound=sound
            )
        return {"name": path.name}

    @router.get("/{number}/clip")
    def download(number: int, onset_s: Seconds = None) -> FileResponse:
        path = clips.get(_round(live.writer.match(), number, onset_s)["onset_s"])
        if not path or not path.is_file():
            raise KarutaError("That round has no clip. Save it as a clip first.")
        return FileResponse(path, filename=path.name)

    return router


def _round(match: MatchRecord, number: int, onset_s: float | None = None) -> RoundRecord:
    """An onset outranks the number."""
    for played in match["rounds"]:
        if played["number"] == number if onset_s is None else abs(played["onset_s"] - onset_s) <= SAME_ONSET_S:
            return played
    raise KarutaError("This match has no round {number}. Reload the page.", number=number)


@contextmanager
def _footage(live: LiveMatch, match: MatchRecord, start_s: float, end_s: float) -> Iterator[tuple[Footage, Sound]]:
    """What is still in memory, or else the match's own recording."""
    if live.buffer.holds(max(start_s, 0.0), end_s):
        yield live.buffer, partial(live.track.between, RATE)
        return
    # A file that is still being written is read through to be opened, so only those of this stretch are.
    videos = [each for each in videos_of(match) if each["offset_s"] <= end_s]
    first = max((at for at, each in enumerate(videos) if each["offset_s"] <= start_s - CLIP_S), default=0)
    if not videos:
        raise KarutaError(GONE)
    with closing(open_recording(live.folder, match | {"sources": videos[first:]})) as recording:
        if not any(each.offset_s < end_s and start_s < each.end_s for each in recording.sources):
            raise KarutaError(GONE)
        yield recording, partial(sound_between, recording.sources, RATE)
