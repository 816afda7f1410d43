"""The routes that show a match's recording, and find it again when it has moved."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response, params
from fastapi.responses import FileResponse

from karuta.clips.moved import find_again
from karuta.clips.videos import open_recording, videos_of
from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.media.audio.tracks import decodable
from karuta.media.audio.voices import Voice, voices
from karuta.media.pace import ORDINARY
from karuta.media.source import MAX_HOURS, VideoSource
from karuta.media.video import Recording
from karuta.store.folder import open_match
from karuta.store.formats.record import MatchRecord, SourceRecord
from karuta.store.identity import find_video
from karuta.store.index import kept
from karuta.web.app import ONLY_HERE, Speaks
from karuta.web.frames import Frames
from karuta.web.pieces import PIECE, piece

MOST_STEPS = 60
KEPT_PIECES = 16
KEPT_FILMS = 4  # two people, each with two takes side by side
SAME_START_S = 0.002


@dataclass(frozen=True)
class _OpenFilm:
    files: list[tuple[Path | None, int]]
    recording: Recording
    frames: Frames
    piece: Callable[[int, bool], bytes]


class Projector:
    """Keeps the recordings that were last looked at open."""

    def __init__(self) -> None:
        self._films: dict[Path, _OpenFilm] = {}  # the latest last
        self._lock = Lock()

    def load(self, folder: Path) -> _OpenFilm:
        paths = [find_video(folder, source) for source in json.loads(kept(folder, "videos-1", _videos))]
        files = [(path, path.stat().st_size if path else 0) for path in paths]
        with self._lock:
            film = self._films.pop(folder, None)
            if not film or film.files != files:
                if film:
                    film.recording.close()
                recording = open_recording(folder, open_match(folder))
                pieces = lru_cache(KEPT_PIECES)(lambda number, slow: piece(recording, number, slow=slow))
                film = _OpenFilm(files, recording, Frames(recording), pieces)
            self._films[folder] = film
            for oldest in list(self._films)[:-KEPT_FILMS]:
                self._films.pop(oldest).recording.close()
            return film

    def unload(self) -> None:
        """Windows moves no file that is open."""
        with self._lock:
            while self._films:
                self._films.popitem()[1].recording.close()


def _videos(_: Path, match: MatchRecord) -> bytes:
    """A long match takes longer to open than a frame does to decode."""
    return json.dumps(videos_of(match)).encode()


def film_routes(folder_of: Callable[..., Path], prefix: str, projector: Projector) -> APIRouter:
    router, found = viewing_routes(folder_of, prefix, projector), Depends(folder_of)

    @router.post("/find", dependencies=[ONLY_HERE])
    def find(language: Speaks, where: Annotated[str, Body(embed=True)] = "", folder: Path = found) -> dict[str, Any]:
        find_again(folder, where)
        return _described(folder, projector, language)

    return router


def viewing_routes(
    folder_of: Callable[..., Path], prefix: str, projector: Projector, dependencies: Sequence[params.Depends] = ()
) -> APIRouter:
    """Those that change nothing."""
    router, found = APIRouter(prefix=f"{prefix}/film", dependencies=dependencies), Depends(folder_of)

    @router.get("")
    def describe(language: Speaks, folder: Path = found) -> dict[str, Any]:
        return _described(folder, projector, language)

    @router.get("/frame")
    def frame(
        time_s: Annotated[float, Query(allow_inf_nan=False)],
        step: Annotated[int, Query(ge=-MOST_STEPS, le=MOST_STEPS)] = 0,
        folder: Path = found,
    ) -> Response:
        still = projector.load(folder).frames.at(time_s, step)
        return Response(still.jpeg, headers={"Frame-Time": repr(still.time_s)}, media_type="image/jpeg")

    @router.get("/piece")
    def piece_(
        number: Annotated[int, Query(ge=0, le=int(MAX_HOURS * 3600 / PIECE))], slow: bool = False, folder: Path = found
    ) -> Response:
        return Response(projector.load(folder).piece(number, slow), media_type="video/mp4")

    @router.get("/file")
    def file(folder: Path = found) -> Response:
        # Only what opens as a video is served: a folder from someone else may name any file as its source.
        return FileResponse(projector.load(folder).recording.sources[0].path, media_type="video/mp4")

    return router


def _described(folder: Path, projector: Projector, language: str) -> dict[str, Any]:
    sources = videos_of(open_match(folder))
    missing = [_name(source) for source in sources if not find_video(folder, source)]
    if missing or not sources:
        return {"missing": missing}
    try:
        recording = projector.load(folder).recording
    except KarutaError as error:
        return {"missing": [], "problem": translate(str(error), language).encode(errors="replace").decode()}
    return {
        "missing": [],
        "size": recording.size,
        "fps": recording.highest_fps(),
        "duration_s": recording.duration_s,
        "piece_s": float(PIECE),
        "direct": len(sources) == 1 and _keeps_our_clock(recording.sources[0]),
    }


def _name(source: SourceRecord) -> str:
    return PureWindowsPath(source["path"]).name.encode(errors="replace").decode()


def _keeps_our_clock(source: VideoSource) -> bool:
    """Whether a browser that can play the file itself will show the same picture at the same time, with its voice."""
    mirrored = source.display.transposed ^ source.display.flip_x ^ source.display.flip_y
    if (
        source.pace != ORDINARY
        or source.interlaced
        or source.cut_off
        or mirrored
        or abs(source.timestamp(0)) > SAME_START_S
    ):
        return False
    with source.open() as container:
        first = decodable(container)[:1]
        plain = all(track.codec_context.name == "aac" and voices(source) == (Voice(track.index),) for track in first)
        return "mp4" in container.format.name and plain and len(container.streams.video) == 1
