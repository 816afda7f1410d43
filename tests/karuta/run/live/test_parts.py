import time
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest

from karuta.errors import KarutaError
from karuta.media.audio.sound import sound
from karuta.media.live.feeds import feed_named
from karuta.models.speech import speech_model
from karuta.run.live import reader as reading_aloud
from karuta.run.live.folder import LIVE, LiveWriter
from karuta.run.live.frame_rate import FrameRate
from karuta.run.live.hearing import SYNCS, Announcer
from karuta.run.live.judge import Judge
from karuta.run.live.options import LiveOptions
from karuta.run.live.poems import Tapped
from karuta.run.live.reader import BuiltInReader
from karuta.run.live.threads import Threads
from karuta.settings import Settings
from karuta.store import files
from karuta.store.carrying_on import Run
from karuta.store.folder import open_match
from karuta.store.formats.header import Header, Source
from karuta.watch.cue import ListedCue
from karuta.watch.watcher import Sight
from reading.hearing.listener import Listener
from referee.events import Layout, PlacedCard, Reading, Touch


def test_a_camera_that_slows_in_dim_light_is_noticed():
    rate = FrameRate()
    for fps in [60] * 6 + [20, 60, 60] + [30] * 4:
        rate.note(fps, 0)
        assert rate.advice is None
    rate.note(30, 0)
    assert "30 frames a second in place of 60" in rate.advice
    rate.note(60, 0)
    assert rate.advice is None


@pytest.mark.parametrize(
    ("file", "has_sound", "way"), [(None, True, "sound"), (None, False, "microphone"), ("a.mp4", False, "tap")]
)
def test_the_poems_come_from_whatever_can_be_heard(file, has_sound, way):
    assert LiveOptions().way(SimpleNamespace(file=file), has_sound) == way


def test_rounds_that_a_full_disk_refuses_are_ruled_and_saved_later(tmp_path, monkeypatch):
    def full(*_, **__):
        raise KarutaError("No space left")

    run = Run("live", LiveOptions(), Header(sources=(Source("camera", kind=LIVE),)))
    writer = LiveWriter(tmp_path, run.header, run, (warnings := []).append)
    writer.begin()
    writer.commit([Layout(0, tuple(PlacedCard(n, "AB"[n % 2], 0, 60.0 * n, 50) for n in range(1, 5)), deal=True)], {})
    with monkeypatch.context() as patch:
        patch.setattr(files, "append", full)
        writer.commit([Reading(10, 1), Touch(11, "B", 1, "right")], {})
        assert [played["taker"] for played in writer.match()["rounds"]] == ["B"]
        assert (open_match(tmp_path)["rounds"], writer.behind, bool(warnings)) == ([], True, True)
    writer.catch_up()
    assert [played["taker"] for played in open_match(tmp_path)["rounds"]] == ["B"]
    writer.finish()
    with pytest.raises(KarutaError, match="--resume"):
        run.earlier(tmp_path)


def test_the_reader_waits_for_the_players_and_for_whoever_holds_it(monkeypatch):
    monkeypatch.setattr(reading_aloud, "SETTLED_S", 0.0)
    monkeypatch.setattr(reading_aloud, "SILENCE_S", 0.05)
    cues, tidy, ticks = [], [False], []

    def play(samples):
        ticks.append(len(samples))
        time.sleep(0.001)

    def read_after(count):
        ticks.clear()
        while len(ticks) < count and reader.state != "done":
            time.sleep(0.001)
        return len(cues)

    def announce(cue):
        cues.append(cue)
        tidy[0] = False

    reader = BuiltInReader(
        SimpleNamespace(announce=announce),
        lambda verse: np.ones(100, np.float32),
        opening=True,
        verse="upper",
        read=range(1, 98),
        now_s=lambda: 0.0,
        ready=lambda: tidy[0],
    )
    reader.begin(play, ExitStack(), Threads())
    try:
        assert read_after(200) == 0
        tidy[0] = True
        assert read_after(200) == 1
        reader.hold(True)
        tidy[0] = True
        assert (read_after(200), reader.state) == (1, "held")
        reader.hold(False)
        assert read_after(200) == 2
    finally:
        reader.close()
    assert len({cue.poem for cue in cues} & {98, 99, 100}) == 2


def test_a_poem_is_announced_while_it_is_still_being_read():
    told, voices, now_s = [], [], 0.0
    judge = SimpleNamespace(announce=lambda cue: told.append((now_s, cue)), revise=lambda cue: None)
    listener = Listener(speech_model(Settings().hearing))
    announcer = Announcer(judge, listener, SYNCS["file"], pytest.fail, lambda cue: voices.append((now_s, cue.time_s)))
    for samples, now_s in sound([feed_named("sample_videos/endgame.mp4").file], 16_000):
        if now_s < 28:
            announcer.feed(samples, now_s)
    [(told_s, cue)] = told
    assert (cue.poem, cue.time_s) == (70, pytest.approx(21.546, abs=0.06))
    assert told_s < cue.time_s + 4.5
    assert any(abs(start_s - cue.time_s) < 0.2 and at_s < cue.time_s + 1.2 for at_s, start_s in voices)


@pytest.mark.parametrize("tapped_s", [4.5, 8.0], ids=["before the take", "after it"])
def test_a_tapped_poem_is_dated_by_the_hands(tapped_s):
    cues = []
    tapped = Tapped(SimpleNamespace(announce=cues.append))
    for time_s in np.arange(0, 12, 0.1).round(1):
        image = np.full((360, 640, 3), 120, np.uint8)
        image[: round(np.clip(time_s - 5, 0, 0.3) * 1000), 200:300] = 220
        tapped.glimpse(SimpleNamespace(time_s=time_s, image=image))
        if time_s == tapped_s:
            tapped.tap(17)
    [cue] = cues
    assert (cue.poem, cue.time_s) == (17, pytest.approx(4.4, abs=0.11))


def test_a_head_start_gives_way_to_a_named_poem_but_not_to_the_last_ones_confirmation():
    done = []

    def expect(cue, frames, enough):
        frames.close()
        judge.revise(ListedCue(10, 0, 1))
        done.append(enough(30.5))
        judge.announce(ListedCue(30, 0, 2))
        done.append(enough(30.5))
        judge.end()

    buffer = SimpleNamespace(size=(64, 48), duration_s=31, frames=lambda start_s: (frame for frame in ()))
    watcher = SimpleNamespace(
        expect=expect,
        preview=lambda still: Sight(0, tidy=True),
        revise=lambda cue: done.append(("revised", cue.poem)),
        reading=lambda cue, frames: done.append(("watched", cue.poem)),
        advance=lambda until_s: None,
    )
    judge = Judge(buffer, SimpleNamespace(done_s=-10))
    judge.take_up(watcher, Sight(0), reads=True)
    judge.still = SimpleNamespace(time_s=29, image=np.zeros((48, 64, 3), np.uint8))
    judge.preview()
    judge.expect(ListedCue(30, 0, 0))
    judge.run()
    assert done == [False, True, ("revised", 1), ("watched", 2)]
