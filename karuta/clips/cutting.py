"""A recording cut down to its takes: nothing is drawn on it, and it keeps its size and every frame."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av

from karuta.clips.mp4 import RATE, faded, writing_mp4
from karuta.clips.videos import open_recording
from karuta.errors import KarutaError
from karuta.media.audio.sound import sound_between
from karuta.media.encoding import BT601, Encoder, fitted, sound_frame
from karuta.media.source import MAX_SIDE_PX
from karuta.media.video import Recording
from karuta.poems.cues import cues
from karuta.poems.slow_motion import in_real_seconds
from karuta.run.by_ear import BRISK_S, with_slaps
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store.formats.record import MatchRecord, RoundRecord
from referee.corrections.wording import NOT_ENTERED

TAKES = "takes.mp4"
BEFORE_S, AFTER_S = 1.0, 1.5  # the silence before the verse, and the cards' flight
FEW_SLAPS = 0.25  # of the readings. Half are live, so with fewer the takes cannot be heard
X264 = {"preset": "veryfast", "crf": "17"}  # no loss that the eye can see
TICK = Fraction(1, 90_000)


class Heard(NamedTuple):
    onset_s: float
    take_s: float | None  # when, if that is known
    played: bool | None  # a card was taken or touched; None if only the sound could tell


def cut_video(
    videos: Sequence[Path],
    path: Path,
    reads: Path | None,
    settings: Settings,
    *,
    every: bool,
    warn: Callable[[str], None],
) -> tuple[int, int]:
    """By its sound alone. Returns how many readings were kept, and of how many."""
    recording = in_real_seconds(videos, Options(settings=settings, reads=reads))
    with closing(recording), closing(cues(recording, reads, settings, warn)) as readings:
        slaps = with_slaps(recording, readings, BRISK_S, settings.hearing.sound_offset_s)
        return _cut(
            recording, [Heard(cue.time_s, slap.time_s if slap else None, None) for cue, slap in slaps], path, every
        )


def cut_match(folder: Path, match: MatchRecord, path: Path, *, every: bool = False) -> tuple[int, int]:
    """By its rulings, and by the sound where it has none."""
    with closing(open_recording(folder, match)) as recording:
        return _cut(recording, list(map(_heard, match["rounds"])), path, every)


def _heard(played: RoundRecord) -> Heard:
    slap = played.get("slap")
    take_s = played["contact_s"] or (slap["time_s"] if slap else None)
    if played["headline"]["code"] == NOT_ENTERED:
        return Heard(played["onset_s"], take_s, None)
    eventful = played["taker"] or any(played.get("faults", {}).values()) or played["needs_review"]
    return Heard(played["onset_s"], take_s, bool(eventful) and not played["void"])


def _cut(recording: Recording, rounds: Sequence[Heard], path: Path, every: bool) -> tuple[int, int]:
    unruled = [each for each in rounds if each.played is None]
    inaudible = sum(each.take_s is not None for each in unruled) < FEW_SLAPS * len(unruled)
    kept = [each for each in rounds if every or each.played or (each.played is None and (each.take_s or inaudible))]
    if not (stretches := list(_stretches(kept, recording.duration_s))):
        raise KarutaError("No take was found in {name}. Add --all to keep every reading.", name=recording.name)
    with writing_mp4(path) as container:
        video = Encoder(container, fitted(recording.size, MAX_SIDE_PX), round(recording.fps), X264, TICK)
        video.stream.codec_context.colorspace, video.stream.codec_context.thread_type = BT601, "FRAME"
        audio = container.add_stream("aac", RATE, layout="mono", bit_rate=160_000)
        written = 0  # samples
        for start_s, end_s in stretches:
            sound = faded(sound_between(recording.sources, RATE, start_s, end_s))
            container.mux(audio.encode(sound_frame(sound, RATE, written)))
            with closing(recording.window(start_s, end_s - 0.5 / recording.fps)) as frames:
                for frame in frames:
                    ticks = round((written / RATE + max(frame.time_s - start_s, 0)) / TICK)
                    container.mux(video.encode(av.VideoFrame.from_ndarray(frame.image, "bgr24"), ticks))
            written += len(sound)
        container.mux(video.stream.encode() + audio.encode())
    return len(kept), len(rounds)


def _stretches(rounds: Sequence[Heard], duration_s: float) -> Iterator[tuple[float, float]]:
    end_s = 0.0
    for each in rounds:
        start_s = max(each.onset_s - BEFORE_S, end_s)
        # The slap that was heard may be a consonant, or a fault before the take.
        end_s = min(max((each.take_s or 0) + AFTER_S, each.onset_s + BRISK_S), duration_s)
        if start_s < end_s:
            yield start_s, end_s
