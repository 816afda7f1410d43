"""Cameras on each system, behind stand-ins that do as FFmpeg's avfoundation.m, dshow.c and v4l2.c do."""

import errno
from contextlib import closing
from fractions import Fraction
from itertools import islice
from threading import Event
from types import SimpleNamespace

import av
import av.logging
import numpy as np
import pytest

from karuta.errors import KarutaError
from karuta.media.live import cameras, capture
from karuta.media.live.capture import Capture
from karuta.media.live.feeds import feed_named

OPEN = av.open
REFUSED = av.error.OSError(errno.EIO, "Input/output error")


def plug(monkeypatch, driver, names, opened):
    def listed(_):
        devices = names.items() if isinstance(names, dict) else enumerate(names)
        return [SimpleNamespace(name=str(at), description=name, media_types=["video"]) for at, name in devices]

    monkeypatch.setattr(cameras, "DRIVER", driver)
    monkeypatch.setattr(av, "enumerate_input_devices", listed)
    monkeypatch.setattr(av, "open", lambda *a, **k: opened(*a, **k) if k.get("format") == driver else OPEN(*a, **k))


def granted(height, fps, **more):
    film = SimpleNamespace(codec_context=SimpleNamespace(width=1280, height=height), average_rate=fps)
    return SimpleNamespace(streams=SimpleNamespace(video=[film]), close=lambda: None, **more)


@pytest.fixture
def linux(monkeypatch):
    def opened(address, format, options):
        height = int(options["video_size"].partition("x")[2])
        return granted(height, min(int(options["framerate"]), 60 if height == 720 else 30))

    names = {"/dev/video0": "FaceTime HD Camera", "/dev/video2": "Logicool BRIO Camera"}
    plug(monkeypatch, "v4l2", names, opened)
    return names


@pytest.mark.parametrize("typed", ["1", "１", "brio", " ＢＲＩＯ "])
def test_a_camera_is_found_by_its_number_or_name(linux, typed):
    assert feed_named(typed).name == "Logicool BRIO Camera"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("camera", "more than one"),
        ("7", "no file or camera"),
        ("file:///a.mp4", "not a stream's address"),
        ("srt://127.0.0.1:9", "Set the phone's app to RTSP"),
    ],
)
def test_a_source_that_is_not_there_is_refused(linux, typed, message):
    with pytest.raises(KarutaError, match=message):
        feed_named(typed)


def test_a_camera_is_opened_in_the_best_mode_that_it_grants(linux):
    container, fps = feed_named("brio").open()
    assert (container.streams.video[0].codec_context.height, fps) == (720, 60)


def test_another_camera_is_not_opened_in_the_place_of_one_that_was_unplugged(linux):
    feed = feed_named("brio")
    linux["/dev/video2"] = "Another Camera"
    with pytest.raises(OSError, match="No such device"):
        feed.open()


@pytest.mark.parametrize("ticks", [166_666, 166_667, 166_833])
def test_windows_gets_motion_jpeg_at_the_cameras_own_best_rate(monkeypatch, ticks):
    formats = [("yuyv422", 720, 333_333), ("yuyv422", 1080, 2_000_000), ("mjpeg", 1080, 333_333), ("mjpeg", 720, ticks)]

    def opened(address, format, options):
        assert options.keys() <= {"list_options", "video_size", "framerate", "rtbufsize"}
        for codec, height, fastest in formats:
            size = f"{height * 16 // 9}x{height}"
            if "list_options" in options:
                av.logging.log(
                    av.logging.INFO, "dshow", f"  {'vcodec' if codec == 'mjpeg' else 'pixel_format'}={codec}"
                )
                av.logging.log(av.logging.INFO, "dshow", f"  min s={size} fps=5 max s={size} fps={1e7 / fastest:g}\n")
            elif options["video_size"] == size and 10**7 // Fraction(options["framerate"]) >= fastest:
                return granted(height, Fraction(options["framerate"]), codec=codec)
        raise REFUSED

    plug(monkeypatch, "dshow", {"@device_pnp_usb": "BRIO"}, opened)
    container, fps = feed_named(None).open()
    assert (container.codec, fps) == ("mjpeg", pytest.approx(1e7 / ticks))


class Mac:
    """Devices go by position, with the screen last. No rate is stated, and a frame is there only now and then."""

    def __init__(self, film):
        self.names, self.film, self.opened = ["FaceTime HD Camera", "4K Webcam", "Capture screen 0"], film, []
        self.blocks = False  # as on PyAV 19, where a read waits for the next frame
        self.over = Event()

    def open(self, address, format, options):
        name = self.names[int(address.partition(":")[0])]
        if (options.get("video_size"), options["framerate"]) != ("1280x720", "30"):
            raise REFUSED
        self.opened.append(name)
        real = OPEN(str(self.film))
        packets = real.demux()

        def demux(*_):
            while name not in self.names and self.blocks and not self.over.wait(0.01):
                pass
            if name in self.names:
                yield next(packets)
            raise av.error.BlockingIOError(errno.EAGAIN, "Resource temporarily unavailable")

        streams = SimpleNamespace(video=real.streams.video, audio=())
        return SimpleNamespace(streams=streams, demux=demux, close=real.close, duration=0, size=0, format=real.format)


@pytest.fixture
def mac(monkeypatch, tmp_path):
    with OPEN(str(film := tmp_path / "camera.mkv"), "w") as out:
        stream = out.add_stream("mjpeg", 30, width=1280, height=720, pix_fmt="yuvj420p")
        frame = av.VideoFrame.from_ndarray(np.zeros((720, 1280, 3), np.uint8), "bgr24").reformat(format="yuvj420p")
        for frame.pts in range(120):
            out.mux(stream.encode(frame))
    mac = Mac(film)
    plug(monkeypatch, "avfoundation", mac.names, mac.open)
    monkeypatch.setattr(cameras, "MAX_FPS", 0)  # the file states a rate, and the camera that it stands for does not
    monkeypatch.setattr(cameras, "SILENT_S", 1.0)
    monkeypatch.setattr(capture, "RETRY_S", 0.01)
    yield mac
    mac.over.set()


def test_a_rate_of_a_million_is_measured_instead(monkeypatch):
    def opened(address, format, options):
        packets = (SimpleNamespace(pts=n * 16_667, time_base=Fraction(1, 10**6)) for n in range(99))
        container = granted(720, None, demux=lambda _: packets)
        container.streams.video[0].guessed_rate = 1_000_000
        return container

    plug(monkeypatch, "avfoundation", ["BRIO"], opened)
    assert feed_named(None).open()[1] == pytest.approx(60, abs=0.1)


def test_a_mac_camera_stays_open_while_no_frame_waits(mac):
    carried = Capture(feed_named("4k"), Event())
    with closing(carried.pictures(0.0, None)) as pictures:
        times_s = [picture.packet.time_s for picture in islice(pictures, 60)]
    assert times_s == pytest.approx(np.arange(60) / 30, abs=0.002)
    assert (mac.opened, carried.count.dropped, round(carried.asked_fps)) == (["4K Webcam"], 0, 30)


@pytest.mark.parametrize("blocks", [False, True])
def test_an_unplugged_camera_is_waited_for_by_name_and_no_screen_is_opened(mac, monkeypatch, blocks):
    assert [camera.name for camera in cameras.cameras()] == mac.names[:2]
    carried, listed, looks = Capture(feed_named("4k"), Event()), av.enumerate_input_devices, []
    pictures, mac.blocks = carried.pictures(0.0, None), blocks
    next(pictures)
    mac.names.remove("4K Webcam")

    def plugged_in_again(driver):
        looks.append(carried.connected)
        if len(looks) == 5:
            mac.names.insert(0, "4K Webcam")
        return listed(driver)

    monkeypatch.setattr(av, "enumerate_input_devices", plugged_in_again)
    assert len(list(islice(pictures, 60))) == 60
    assert (mac.opened, any(looks), carried.connected) == (["4K Webcam"] * 2, False, True)
    pictures.close()
