"""The reader is found however the sound was wired."""

from pathlib import Path

import numpy as np
import pytest

from karuta.media.audio.sound import sound, sound_between
from karuta.media.audio.voices import voices
from karuta.media.video import Recording
from karuta.poems.cues import cues
from karuta.settings import Settings
from tests.karuta.films import dubbed

DEMO, RATE, SECONDS = Path(__file__).parents[4] / "sample_videos/demo.mp4", 16_000, 30
VOICE = sound_between(Recording([DEMO]).sources, RATE, 0, 48)
SILENCE, NOISE = 0 * VOICE, np.random.default_rng(0).normal(0, 0.3, len(VOICE))
HUM = 0.5 * np.sign(np.sin(np.arange(len(VOICE)) * 2 * np.pi * 50 / RATE))
WIRINGS = {
    "stereo": [[VOICE, 0.7 * np.roll(VOICE, 2)]],
    "one channel": [[SILENCE, VOICE]],
    "opposed": [[VOICE, -VOICE]],
    "beside noise": [[NOISE, VOICE]],
    "beside a hum": [[VOICE, HUM]],
    "in the bass channel": [[SILENCE] * 3 + [VOICE] + [SILENCE] * 2],
    "the last of eight": [[SILENCE] * 7 + [VOICE]],
    "second track": [[SILENCE, SILENCE], [VOICE]],
    "third track, opposed": [[NOISE], [SILENCE], [-VOICE, VOICE]],
    "on every track": [[VOICE], [VOICE, VOICE]],
}


@pytest.mark.parametrize("tracks", WIRINGS.values(), ids=WIRINGS)
def test_the_voice_alone_is_heard_and_played(tmp_path, tracks):
    sources = Recording([dubbed(tmp_path / "a.mov", DEMO, SECONDS, tracks)]).sources
    heard = np.concatenate([samples for samples, _ in sound(sources, RATE)])[20 * RATE : 25 * RATE]
    assert len(voices(sources[0])) == 1
    for samples in (heard, sound_between(sources, RATE, 20, 25)):
        assert abs(np.corrcoef(samples, VOICE[20 * RATE : 25 * RATE])[0, 1]) > 0.9


def test_the_reader_is_told_from_another_voice(tmp_path):
    recording = Recording([dubbed(tmp_path / "a.mov", DEMO, 47, [[VOICE[::-1]], [VOICE]])])
    assert len(voices(recording.sources[0])) == 2
    (reads := tmp_path / "reads.csv").write_text("0:22,48\n0:40,40")
    for listed in (None, reads):
        heard = list(cues(recording, listed, Settings()))
        assert [cue.poem for cue in heard] == [48, 40]
        assert [cue.time_s for cue in heard] == pytest.approx([21.835, 40.113], abs=0.06)
