"""What `karuta live` may be pointed at: a camera, a stream's address, or a file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import av
from av.container import InputContainer

from karuta.errors import KarutaError, cause
from karuta.media.live.cameras import SILENT_S, Camera, find_camera, open_camera
from karuta.media.live.clock import Pace
from karuta.media.source import ANY_TAGS, VideoSource, open_file, probe
from referee.messages import Message

SCHEMES = ("rtsp", "rtsps", "http", "https", "rtmp", "tcp", "udp")
OPENING_S = 12.0  # how long a stream may take to begin
STREAM_OPTIONS = {
    # Not `file`: a playlist from the network must not read this computer's files.
    "protocol_whitelist": "tcp,tls,udp,rtp,srtp,crypto," + ",".join(SCHEMES),
    "rtsp_transport": "tcp",  # Wi-Fi loses packets, and each loss smears a second of picture
    "fpsprobesize": "0",
}


@dataclass(frozen=True)
class Feed:
    name: str  # fit to be shown and stored: it holds no password
    kind: Literal["camera", "stream", "file"]
    open: Callable[[], tuple[InputContainer, float]]  # with the frame rate that was asked for, or 0
    file: VideoSource | None = None
    pace: type[Pace] = Pace

    def refusal(self, error: av.FFmpegError | OSError) -> KarutaError:
        remedy = {
            "camera": Message("Close other programs that use it, and allow this one to use the camera."),
            "stream": Message("Check the address, that the phone is streaming, and that both are on the same network."),
            "file": Message("Check that it plays."),
        }[self.kind]
        return KarutaError("{name} cannot be opened ({why}). {remedy}", name=self.name, why=cause(error), remedy=remedy)


def feed_named(source: str | None) -> Feed:
    if source and "://" in source:
        return _stream(source.strip())
    if source and _is_file(Path(source)):
        return _file(Path(source))
    if camera := find_camera(source):
        return _camera(camera)
    if source is None:
        raise KarutaError("No camera is connected. Plug one in, or give a stream's address or a video file.")
    raise KarutaError(
        "There is no file or camera '{source}'. `karuta live --list` names the cameras.", source=source[:200]
    )


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_char_device()
    except OSError:
        return False


def _file(path: Path) -> Feed:
    source, *more = probe(path)
    if more or source.has_more:
        raise KarutaError("{path} is several videos joined together. Judge it with `karuta review`.", path=path)
    return Feed(str(path.resolve()), "file", lambda: (open_file(path), 0.0), source)


def _camera(camera: Camera) -> Feed:
    return Feed(camera.name, "camera", lambda: open_camera(camera))


def _stream(address: str) -> Feed:
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme == "srt":
        raise KarutaError("SRT streams cannot be received. Set the phone's app to RTSP or HTTP, and give that address.")
    if parts.scheme not in SCHEMES or not parts.hostname:
        raise KarutaError("That is not a stream's address. Copy the one that the phone shows: rtsp://… or http://…")
    name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def opened() -> tuple[InputContainer, float]:
        return av.open(parts.geturl(), "r", options=STREAM_OPTIONS, timeout=(OPENING_S, SILENT_S), **ANY_TAGS), 0.0

    return Feed(name, "stream", opened)
