"""The cameras plugged into this computer."""

import errno
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, pairwise
from pathlib import Path
from queue import Empty, Full, Queue
from statistics import median
from threading import Event, Thread
from typing import Any, NamedTuple

import av
import av.logging
from av.container import InputContainer

from karuta.errors import KarutaError
from karuta.media.source import MAX_FPS, coded_size


class Mode(NamedTuple):
    width: int
    height: int
    fps: Fraction | int


DRIVER = {"win32": "dshow", "darwin": "avfoundation"}.get(sys.platform, "v4l2")
# The best first. Close takes are won by frames, and 720 lines can be read.
MODES = (Mode(1280, 720, 120), Mode(1920, 1080, 60), Mode(1280, 720, 60), Mode(1920, 1080, 30), Mode(1280, 720, 30))
# USB carries these rates only compressed. macOS decompresses for itself, and Windows is asked by `_motion_jpeg`.
OPTIONS: dict[str, tuple[dict[str, str], ...]] = {
    "v4l2": ({"input_format": "mjpeg"}, {}),
    "dshow": ({"rtbufsize": "400M"},),
    "avfoundation": ({"pixel_format": "nv12"},),
}
NEARLY = 0.8  # of the rate that was asked for
MEASURED_FRAMES = 12
SILENT_S = 3.0  # a camera or a stream that sends nothing for this long has gone
POLL_S = 0.001  # macOS holds one frame, and drops it when the next comes
WAITING_FRAMES = 16
DSHOW_TICKS = 10_000_000  # in a second
_SCREEN = re.compile(r"Capture screen \d+")  # macOS lists its displays among the cameras, in every language alike
_MOTION_JPEG = re.compile(r"vcodec=mjpeg\s+min s=\S+ fps=\S+ max s=(\d+)x(\d+) fps=([\d.]+)")


@dataclass(frozen=True)
class Camera:
    name: str
    device: str


def cameras() -> list[Camera]:
    with suppress(av.FFmpegError, OSError):  # how Linux says that there are none
        films = (each for each in av.enumerate_input_devices(DRIVER) if "video" in (each.media_types or ["video"]))
        return [Camera(each.description, each.name) for each in films if not _SCREEN.fullmatch(each.description)]
    return []


def find_camera(wanted: str | None) -> Camera | None:
    """By its number in the list, its device, or any part of its name. With none named, the first."""
    present = cameras()
    if wanted is None:
        return present[0] if present else None
    typed = unicodedata.normalize("NFKC", wanted).strip().casefold()
    if typed.isdecimal() and len(typed) < 3:
        return present[int(typed)] if int(typed) < len(present) else None
    if Path(wanted).is_char_device():
        return next((camera for camera in present if camera.device == wanted), Camera(wanted, wanted))
    named = [camera for camera in present if typed and typed in unicodedata.normalize("NFKC", camera.name).casefold()]
    if len({camera.name for camera in named}) > 1:
        raise KarutaError(
            "'{wanted}' fits more than one camera. Give its number from `karuta live --list`.", wanted=wanted
        )
    return named[0] if named else None


def open_camera(camera: Camera) -> tuple[InputContainer, float]:
    """In the best mode that it grants, with that mode's frame rate."""
    slowed = None  # the first mode that was granted and not kept up, as in dim light
    for mode in _motion_jpeg(camera) + list(MODES):
        for options in OPTIONS[DRIVER]:
            asked = options | {"video_size": f"{mode.width}x{mode.height}", "framerate": str(mode.fps)}
            with suppress(av.FFmpegError):
                container = _open(camera, asked)
                stated = _stated_rate(container)
                # Linux grants the nearest mode, where the others refuse.
                if coded_size(container.streams.video[0])[1] >= mode.height:
                    if (fps := stated or _measured_rate(container)) >= NEARLY * mode.fps:
                        return container, fps
                    if not stated:
                        slowed = slowed or (asked, float(mode.fps))
                container.close()
    if slowed:
        return _open(camera, slowed[0]), slowed[1]
    # Unless it is given a rate, macOS asks for 29.97, and refuses every camera whose rate is 30.
    container = _open(camera, {"framerate": "30"} if DRIVER == "avfoundation" else {})
    return container, _stated_rate(container) or _measured_rate(container)


def _device(camera: Camera) -> str:
    """Where it is now. Devices are numbered by position, so its old place may be another camera's, or a screen's."""
    if camera.name == camera.device:
        return camera.device
    same = [each.device for each in cameras() if each.name == camera.name]
    if not same:
        raise FileNotFoundError(errno.ENODEV, os.strerror(errno.ENODEV))
    return camera.device if camera.device in same else same[0]


def _open(camera: Camera, options: dict[str, str]) -> InputContainer:
    device = _device(camera)
    address = {"dshow": f"video={device}", "avfoundation": f"{device}:none"}.get(DRIVER, device)
    container = av.open(address, format=DRIVER, options=options)
    if DRIVER == "avfoundation" and Camera(camera.name, device) not in cameras():  # it was unplugged just then
        container.close()
        raise FileNotFoundError(errno.ENODEV, os.strerror(errno.ENODEV))
    return container


def _motion_jpeg(camera: Camera) -> list[Mode]:
    """A Windows camera's Motion JPEG modes, the best first.

    PyAV cannot name a codec to DirectShow, which takes the first format that has the size and the rate. It compares
    rates to the tick, so that 60 is too fast for a camera whose best is 59.9999. Each is asked for as it is listed.
    """
    if DRIVER != "dshow":
        return []
    level = av.logging.get_level()
    av.logging.set_level(av.logging.INFO)
    try:
        with av.logging.Capture() as logs, suppress(av.FFmpegError):  # it lists them, and then refuses to open
            _open(camera, {"list_options": "true"}).close()
    finally:
        av.logging.set_level(level)
    listed = [
        Mode(int(width), int(height), Fraction(DSHOW_TICKS, round(DSHOW_TICKS / float(fps))))
        for width, height, fps in _MOTION_JPEG.findall("".join(message for *_, message in logs))
        if float(fps)
    ]
    listed.sort(key=lambda mode: -mode.fps)
    fitting = (mode for best in MODES for mode in listed if mode[:2] == best[:2] and mode.fps >= NEARLY * best.fps)
    return list(dict.fromkeys(fitting))


def _stated_rate(container: InputContainer) -> float:
    """0 on macOS, which states none. FFmpeg then guesses a million, from the timestamps' unit."""
    stream = container.streams.video[0]
    fps = float(stream.average_rate or stream.guessed_rate or 0)
    return fps if fps <= MAX_FPS else 0.0


def _measured_rate(container: InputContainer) -> float:
    stamps = [float(p.pts * p.time_base) for p in islice(_polled(container), MEASURED_FRAMES) if p.pts is not None]
    steps = [later - earlier for earlier, later in pairwise(stamps) if later > earlier]
    return 1 / median(steps) if steps else 0.0


def _polled(container: InputContainer) -> "Iterator[av.Packet[Any]]":
    """On PyAV 18, macOS answers that it would block whenever no frame waits, and for ever once the camera has gone."""
    latest_s = time.monotonic()
    while time.monotonic() < latest_s + SILENT_S:
        try:
            for packet in container.demux(container.streams.video[0]):
                yield packet
                latest_s = time.monotonic()
            return
        except BlockingIOError:
            time.sleep(POLL_S)


class Arrivals:
    """A camera's packets, until it falls silent. Closing this closes the camera.

    They are read on a thread of their own, so that none is dropped while another is being compressed, and because on
    PyAV 19 a read from a Mac's unplugged camera never returns.
    """

    def __init__(self, container: InputContainer) -> None:
        self._container, self._closing = container, Event()
        self._waiting: Queue[av.Packet[Any] | None] = Queue(WAITING_FRAMES)
        self._thread = Thread(target=self._read, name="camera", daemon=True)
        self._thread.start()

    def __iter__(self) -> "Iterator[av.Packet[Any]]":
        with suppress(Empty):
            while (packet := self._waiting.get(timeout=SILENT_S)) is not None:
                yield packet

    def close(self) -> None:
        self._closing.set()
        self._thread.join(SILENT_S / 3)

    def _read(self) -> None:
        with suppress(av.FFmpegError, OSError):
            for packet in _polled(self._container):
                if not self._put(packet):
                    break
        self._put(None)
        self._closing.wait()  # what is still waiting is decoded by the container's codec
        with suppress(av.FFmpegError, OSError):
            self._container.close()

    def _put(self, packet: "av.Packet[Any] | None") -> bool:
        while not self._closing.is_set():
            with suppress(Full):
                self._waiting.put(packet, timeout=0.1)
                return True
        return False
