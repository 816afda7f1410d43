"""The recording that a stored match was judged from."""

from pathlib import Path

from karuta.errors import KarutaError
from karuta.media.pace import Pace
from karuta.media.video import Recording
from karuta.store.formats.record import MatchRecord, SourceRecord
from karuta.store.identity import find_video


def videos_of(match: MatchRecord) -> list[SourceRecord]:
    return [source for source in match["sources"] if source["kind"] == "video"]


def open_recording(folder: Path, match: MatchRecord) -> Recording:
    """On the match's own clock. Close it."""
    sources, paths = videos_of(match), []
    if not sources:
        raise KarutaError("{folder} was judged without a video. Give a match that was filmed.", folder=folder)
    for source in sources:
        if (path := find_video(folder, source)) is None:
            raise KarutaError(
                "The video {path} is no longer there. Put it in or beside {folder}, or find it again with `karuta "
                "open`.",
                path=source["path"],
                folder=folder,
            )
        paths.append(path)
    paces = [Pace(each["slowed"], tuple((played, real) for played, real in each.get("pace", ()))) for each in sources]
    return Recording(paths, offsets_s=[source["offset_s"] for source in sources], paces=paces)
