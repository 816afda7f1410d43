"""The route by which a person marks a recording's field, to have it judged again."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends

from calibration.field import BadCalibration
from karuta.clips.videos import open_recording
from karuta.errors import KarutaError
from karuta.media.source import MAX_HOURS
from karuta.prepare.calibrate import find_field
from karuta.store.folder import open_match
from karuta.store.formats.header import LIVE
from karuta.web.adding import Adding
from referee.games import games

Pixel = Annotated[float, Body(ge=-20_000, le=20_000)]
Point = tuple[Pixel, Pixel]


def marking_routes(folder_of: Callable[..., Path], prefix: str, adding: Adding) -> APIRouter:
    router, found = APIRouter(prefix=prefix), Depends(folder_of)

    @router.post("/corners")
    def corners(
        corners_px: Annotated[tuple[Point, Point, Point, Point], Body()],
        at_s: Annotated[float, Body(ge=0, le=MAX_HOURS * 3600)] = 0.0,
        folder: Path = found,
    ) -> None:
        match = open_match(folder)
        if not games()[match["game"]].playing_hands or any(source["kind"] == LIVE for source in match["sources"]):
            raise KarutaError("Only a competitive match that was judged from a video file can be judged again here.")
        with closing(open_recording(folder, match)) as recording:
            videos = tuple(file.path for file in recording.files)
            options = adding.options_of(folder, videos)
            try:
                field = find_field(recording, options.settings.field, min(at_s, recording.duration_s), corners_px)
            except BadCalibration as error:
                raise KarutaError("These corners will not do: {error}.", error=error) from None
        adding.judge_again(folder, videos, options, field.survey.calibration)

    return router
