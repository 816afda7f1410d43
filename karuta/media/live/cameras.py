"""The cameras plugged into this computer."""

import sys
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer

from karuta.errors import KarutaError

DRIVER = {"win32": "dshow", "darwin": "avfoundation"}.get(sys.platform, "v4l2")
# Width, height and frame rate, the best first. Close takes are won by frames, and 720 lines can be read.
MODES = ((1280, 720, 120), (1920, 1080, 60), (1280, 720, 60), (1920, 1080, 30), (1280, 720, 30))
# USB carries these rates only compressed. macOS decompresses for itself.
FORMATS: tuple[dict[str, str], ...] = {
    "v4l2": ({"input_format": "mjpeg"}, {}),
    "dshow": ({"vcodec": "mjpeg", "rtbufsize": "200M"}, {"rtbufsize": "400M"}),
    "avfoundation": ({"pixel_format": "nv12"},),
}[DRIVER]


@dataclass(frozen=True)
class Camera:
    name: str
    device: str


def cameras() -> list[Camera]:
    with suppress(av.FFmpegError, OSError):  # how Linux says that there are none
        devices = av.enumerate_input_devices(DRIVER)
        return [Camera(each.description, each.name) for each in devices if "video" in (each.media_types or ["video"])]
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
        raise KarutaError(f"'{wanted}' fits more than one camera. Give its number from `karuta live --list`.")
    return named[0] if named else None


def open_camera(camera: Camera) -> tuple[InputContainer, float]:
    """In the best mode that it grants, with that mode's frame rate."""
    # A camera that is plugged in again may come back as another device.
    same = [each.device for each in cameras() if each.name == camera.name]
    device = camera.device if camera.device in same or not same else same[0]
    address = {"dshow": f"video={device}", "avfoundation": f"{device}:none"}.get(DRIVER, device)
    for width, height, fps in MODES:
        for options in FORMATS:
            with suppress(av.FFmpegError):
                mode = {"video_size": f"{width}x{height}", "framerate": str(fps)}
                container = av.open(address, format=DRIVER, options=options | mode)
                # Linux grants the nearest mode, where the others refuse.
                if container.streams.video[0].codec_context.height >= height and _rate(container) >= 0.8 * fps:
                    return container, _rate(container)
                container.close()
    container = av.open(address, format=DRIVER)
    return container, _rate(container)


def _rate(container: InputContainer) -> float:
    stream = container.streams.video[0]
    return float(stream.average_rate or stream.guessed_rate or 0)
