"""One round as a test case: a zip file that a user can send, and that the tests judge again.

It holds a match folder that ends with that round, a few seconds of silent video, and the ruling that is expected.
It holds no names, paths or dates.
"""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from math import inf, log2
from pathlib import Path
from typing import Any

import av

from karuta.clips.videos import open_recording, videos_of
from karuta.errors import KarutaError
from karuta.media.encoding import Encoder, fitted
from karuta.media.video import Recording
from karuta.store import files
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at, open_match
from karuta.store.formats.codec import encode
from karuta.store.formats.decisions import onset_of, standing
from karuta.store.formats.header import Source
from karuta.store.formats.observations import Observations, header_record, read_observations
from karuta.store.identity import find_video
from referee.events import Trail
from referee.games import games

FORMAT = 1
CASE, VIDEO = "case.json", "round.mp4"
MAX_VIDEO_BYTES = 540_000  # the rest of a case grows by about 250 bytes for each earlier round
BEFORE_S, AFTER_S = 2.0, 1.5  # the cards at rest before the onset, and their flight after the last contact
SHORTEST_S, LONGEST_S = 3.0, 8.0  # after the onset
LONGEST_SIDE_PX = 1920
FINEST_CRF, COARSEST_CRF = 22, 51
CRF_TO_HALVE = 6
TICK = Fraction(1, 90_000)
RULED = ("poem", "taker", "faults", "player", "picture_class", "sends", "void")


def export_case(folder: Path, onset_s: float) -> bytes:
    match = open_match(folder)
    if not (folder / OBSERVATIONS).is_file():
        raise KarutaError(
            "{folder} is not a match folder: it has no {file}. Give the folder that --out named.",
            folder=folder,
            file=OBSERVATIONS,
        )
    played = next(each for each in match["rounds"] if each["onset_s"] == onset_s)
    deal = match["deals"][played["deal"] - 1]
    observed = read_observations(folder / OBSERVATIONS, files.contents(folder / OBSERVATIONS))
    # Readings after a win are in no round, and would be judged if the win did not stand.
    openers = games()[match["game"]].openers
    onsets = [event.time_s for event in (*observed.events, *observed.provisional) if isinstance(event, openers)]
    onsets += [each["onset_s"] for each in match["rounds"]]  # those that people added too
    until_s = min((each for each in onsets if each > onset_s), default=inf)
    parts = {}
    sources: tuple[Source, ...] = ()
    if videos_of(match) and all(find_video(folder, source) for source in videos_of(match)):
        last_s = max((event["time_s"] for event in played["evidence"]), default=onset_s)
        end_s = min(max(last_s + AFTER_S, onset_s + SHORTEST_S), onset_s + LONGEST_S, until_s)
        with closing(open_recording(folder, match)) as recording:
            if onset_s < recording.duration_s:
                start_s = recording.still(onset_s - BEFORE_S).time_s
                parts[VIDEO] = _small_video(recording, start_s, end_s)
                sources = (Source(VIDEO, start_s, size_bytes=len(parts[VIDEO])),)
    players = tuple(replace(player, name=None) for player in observed.header.players)
    lines = [
        header_record(replace(observed.header, sources=sources, players=players, id=None)),
        *[each for each in observed.calibrations if each["start_s"] <= onset_s],
        {"events": list(_events(observed, until_s))},
        {"finished": True},
    ]
    decisions = [
        {key: value for key, value in decision.items() if key != "at"}
        for decision in standing(log_at(folder / DECISIONS))
        if decision.get("what") != "name" and onset_of(decision, onsets) in [each for each in onsets if each <= onset_s]
    ]
    case = {
        "format": FORMAT,
        "onset_s": onset_s,
        "hands": {side: hand for side, hand in deal.get("hands", {}).items() if hand},
        "expected": {name: played.get(name) for name in RULED if name in played},
    }
    parts[OBSERVATIONS] = b"".join(map(files.as_line, lines))
    parts[DECISIONS] = b"".join(map(files.as_line, decisions))
    parts[CASE] = json.dumps(case, indent=1).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _events(observed: Observations, until_s: float) -> Iterator[dict[str, Any]]:
    events = (*observed.events, *observed.provisional)
    return (encode(event) for event in events if event.time_s < until_s and not isinstance(event, Trail))


def _small_video(recording: Recording, start_s: float, end_s: float) -> bytes:
    """As fine as fits. Every frame is kept, with its own time."""
    crf = FINEST_CRF
    while len(data := _video(recording, start_s, end_s, crf)) > MAX_VIDEO_BYTES and crf < COARSEST_CRF:
        crf = min(COARSEST_CRF, crf + 1 + round(CRF_TO_HALVE * log2(len(data) / MAX_VIDEO_BYTES)))
    return data


def _video(recording: Recording, start_s: float, end_s: float, crf: int) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", "mp4") as container:
        options = {"preset": "veryfast", "crf": str(crf), "g": "9999"}
        video = Encoder(container, fitted(recording.size, LONGEST_SIDE_PX), round(recording.fps), options, TICK)
        video.write(
            (round((frame.time_s - start_s) / TICK), av.VideoFrame.from_ndarray(frame.image, "bgr24"))
            for frame in recording.frames(start_s, end_s)
        )
    return file.getvalue()
