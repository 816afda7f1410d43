"""Writes a match as a video, a reads file and a truth file."""

import json
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from simulator.match import Match
from simulator.render import Renderer
from simulator.scene import Array, SimulatorError
from simulator.sound import RATE, sound_track

BEFORE_S, AFTER_S = 1.0, 2.5  # around each onset, a brisk film keeps every frame
IDLE_FPS = 6.0
CHAT_CRF = 8  # about a third of the bits
AAC_FRAME = 1024


def frame_numbers(match: Match) -> Array:
    """Which of the camera's frames are written."""
    fps = match.scene.fps
    numbers = np.arange(int(match.duration_s * fps))
    if match.pace == "natural":
        return numbers
    kept = numbers % max(round(fps / IDLE_FPS), 1) == 0
    for played in match.truth["rounds"]:
        until_s = played.get("busy_until_s", played["onset_s"] + AFTER_S)
        kept |= (numbers >= (played["onset_s"] - BEFORE_S) * fps) & (numbers <= until_s * fps)
    return np.flatnonzero(kept)


def film(
    match: Match,
    prefix: Path | str,
    *,
    sound: bool | Array = False,
    crf: float = 23,
    preset: str = "superfast",
    keyframe_s: float = 2.0,
) -> Path:
    """Writes PREFIX.mp4, PREFIX.reads.csv and PREFIX.truth.json, and returns the video's path.

    `sound` may be the track itself.
    """
    if not 0 <= crf <= 51:
        raise SimulatorError("The quality (crf) must be from 0 to 51.")
    renderer, numbers = Renderer(match), frame_numbers(match)
    samples = sound if isinstance(sound, np.ndarray) else sound_track(match) if sound else np.zeros(0, np.float32)
    path = Path(f"{prefix}.mp4")
    path.parent.mkdir(parents=True, exist_ok=True)
    rate = Fraction(match.scene.fps).limit_denominator(1001)
    crf += CHAT_CRF * ("chat-app" in match.scene.hard)
    options = {
        "crf": str(min(crf, 51)),
        "preset": preset,
        "g": str(round(rate * keyframe_s)),
        "colorspace": "smpte170m",
    }
    with av.open(path, "w", options={"movflags": "faststart"}) as container:
        video = container.add_stream("libx264", rate, options)
        assert isinstance(video, av.VideoStream)
        video.codec_context.width, video.codec_context.height = match.scene.size
        video.codec_context.pix_fmt, video.codec_context.thread_count = "yuv420p", 1
        audio = container.add_stream("aac", RATE, {"b": "40000"}, layout="mono") if len(samples) else None
        heard = 0
        for number, picture in zip(numbers, renderer.frames(numbers / match.scene.fps), strict=True):
            frame = av.VideoFrame.from_ndarray(picture, "yuv420p")
            frame.pts, frame.time_base = int(number), 1 / rate
            container.mux(video.encode(frame))
            while audio and heard < min((number + 1) / rate * RATE, len(samples)):
                piece = av.AudioFrame.from_ndarray(samples[None, heard : heard + AAC_FRAME], "fltp", "mono")
                piece.sample_rate, piece.pts, piece.time_base = RATE, heard, Fraction(1, RATE)
                container.mux(audio.encode(piece))
                heard += AAC_FRAME
        container.mux(video.encode())
        if audio:
            container.mux(audio.encode())
    reads = "".join(f"{played['onset_s']},{played['poem']}\n" for played in match.readings)
    Path(f"{prefix}.reads.csv").write_text("time_s,poem\n" + reads, encoding="utf-8")
    Path(f"{prefix}.truth.json").write_text(json.dumps(match.truth) + "\n", encoding="utf-8")
    return path
