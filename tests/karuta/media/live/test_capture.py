"""From a feed, through the buffer and the recorder, to the pictures that went in."""

from itertools import islice
from threading import Event

import av
import numpy as np
import pytest

from karuta.media.live import buffer as buffering
from karuta.media.live import recorder
from karuta.media.live.buffer import Buffer
from karuta.media.live.capture import Capture
from karuta.media.live.clock import Lag
from karuta.media.live.feeds import Feed
from karuta.media.live.recorder import Recorder
from karuta.media.live.track import RecentSound
from karuta.media.video import Recording
from tests.karuta.films import Kind, write
from tests.karuta.playing import hurried


def picture(number):
    image = np.full((96, 128, 3), 40 + number % 14 * 12, np.uint8)
    image[:24, :32] = 250
    return image


def filmed(folder, kind=Kind(), frames=90):  # noqa: B008
    return write(folder, kind, [(number / 30, picture(number)) for number in range(frames)])[0]


def unpaced(path):
    return hurried(path, frame_s=0)


def carried(feed, folder, warnings=None, frames=None):
    stop = Event()
    buffer, kept = Buffer("test"), Recorder(folder, None, pytest.fail if warnings is None else warnings.append)
    for count, each in enumerate(Capture(feed, stop).pictures(0.0, None), 1):
        buffer.add(each.packet, each.coding)
        kept.picture(*each)
        kept.settle()
        if count == frames:
            stop.set()
    buffer.end()
    kept.close()
    return buffer


def assert_pictures(frames, count=90):
    frames = list(frames)
    assert [frame.time_s for frame in frames] == pytest.approx(np.arange(count) / 30, abs=0.002)
    for number, frame in enumerate(frames):
        assert np.abs(frame.image.astype(int) - picture(number)).mean() < 6


@pytest.mark.parametrize(
    "kind", [Kind(), Kind("turned.mov", turn=90), Kind("webcam.mkv", "mjpeg", "yuvj420p", full_range=True)], ids=str
)
def test_the_buffer_and_the_recording_hold_what_was_sent(kind, tmp_path):
    buffer = carried(unpaced(filmed(tmp_path, kind)), tmp_path / "match")
    assert_pictures(buffer.frames())
    assert_pictures(Recording([tmp_path / "match/video-001.mkv"]).frames())


def test_a_camera_that_sends_raw_pictures_is_compressed(tmp_path):
    with av.open(str(path := tmp_path / "raw.nut"), "w") as out:
        stream = out.add_stream("rawvideo", 30, width=128, height=96, pix_fmt="yuyv422")
        for number in range(90):
            out.mux(stream.encode(av.VideoFrame.from_ndarray(picture(number), "bgr24")))
    buffer = carried(Feed("camera", "camera", lambda: (av.open(str(path)), 30.0)), tmp_path / "match", frames=80)
    assert_pictures(buffer.frames(), 80)
    assert (tmp_path / "match/video-001.mkv").stat().st_size < path.stat().st_size / 20


def test_a_full_disk_stops_the_recording_alone(tmp_path, monkeypatch):
    room = iter([1] * 70)
    monkeypatch.setattr(recorder, "free_bytes", lambda _: next(room, -1))
    buffer = carried(unpaced(filmed(tmp_path)), tmp_path / "match", warnings := [])
    assert warnings == ["The disk is full, so the video is not being recorded. Judging goes on."]
    assert_pictures(buffer.frames())
    assert 60 < len(list(Recording([tmp_path / "match/video-001.mkv"]).frames())) < 80


def test_the_buffer_forgets_all_but_what_it_is_asked_to_keep(tmp_path, monkeypatch):
    monkeypatch.setattr(buffering, "WHOLE_S", 2.0)
    monkeypatch.setattr(buffering, "KEYS_S", 4.0)
    buffer = Buffer("test")
    buffer.keep([(1.1, 1.4)], [])
    for each in Capture(unpaced(filmed(tmp_path, frames=300)), Event()).pictures(0.0, None):
        buffer.add(each.packet, each.coding)
    assert [buffer.holds(at_s, at_s + 0.2) for at_s in (1.1, 4.0, 6.6, 9.0)] == [True, False, False, True]
    assert [round(still.time_s) for still in buffer.key_stills(2, 7.2)] == [6, 7]


def test_glimpses_pass_over_what_came_while_they_were_not_wanted(tmp_path):
    buffer, arriving = Buffer("test"), Capture(unpaced(filmed(tmp_path)), Event()).pictures(0.0, None)
    answers = [True] * 8 + [False] * 4

    def wanted():
        for each in islice(arriving, 1 if not answers or answers[0] else 10):
            buffer.add(each.packet, each.coding)
        return answers.pop(0) if answers else True

    times_s = [frame.time_s for frame in islice(buffer.glimpses(wanted), 5)]
    assert times_s[0] == 0 and times_s[-1] > 1.6
    assert not any(0.3 < time_s < 1.6 for time_s in times_s)


def test_a_clock_that_drifts_is_followed_through_late_arrivals():
    lag, rng = Lag(), np.random.default_rng(0)
    for time_s in np.arange(0, 600, 0.1):
        lag.note(5 + time_s * 1.001 + rng.exponential(0.05), time_s)
    assert lag.seconds == pytest.approx(5.6, abs=0.02)


def test_the_sound_of_a_stretch_is_where_it_was_heard():
    track = RecentSound(16_000)
    for second in range(400):
        track.add(np.full(16_000, second in (50, 350), np.float32), second)
    sound = track.between(48_000, 349.5, 352)
    assert np.flatnonzero(sound > 0.5)[[0, -1]] / 48_000 == pytest.approx([0.5, 1.5], abs=0.001)
    assert not track.between(48_000, 49.5, 52).any()
