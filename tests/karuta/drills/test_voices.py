"""The sound that the reader in the browser plays."""

import io
import wave

import numpy as np
import pytest

from karuta.drills.voices import FOLDER, RATE, add_voice, check_voice, passage, voice_names
from karuta.errors import KarutaError
from tests.karuta.drills.tones import tones


def stretches(wav):
    """The lengths of sound and of silence, in turn and to a tenth of a second. Silence is negative."""
    with wave.open(io.BytesIO(wav)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
    loud = np.abs(samples[: len(samples) // 240 * 240].reshape(-1, 240)).max(axis=1) > 30
    runs = np.split(loud, np.flatnonzero(np.diff(loud)) + 1)
    return [round(len(run) * 240 / RATE * (1 if run[0] else -1), 1) for run in runs]


def test_recordings_are_read_with_one_second_between_the_verses(tmp_path):
    name = add_voice(tmp_path, "先生", tones(tmp_path / "sent", [0, 17, 87], upper_s=0.5, lower_s=0.7))
    wav, onset_s = passage(tmp_path, name, 17, 87, brief=False)
    assert stretches(wav) == [0.7, -1, 0.5] and onset_s == pytest.approx(1.7, abs=0.02)
    assert stretches(passage(tmp_path, name, 0, 17, brief=False)[0]) == [0.5, -1, 0.7, -1, 0.7, -1, 0.5]
    assert stretches(passage(tmp_path, name, 87, None, brief=False)[0]) == [0.7, -1]


def test_a_set_with_no_opening_poem_begins_with_the_first_card(tmp_path):
    name = add_voice(tmp_path, "先生", tones(tmp_path / "sent", [17]))
    assert stretches(passage(tmp_path, name, 0, 17, brief=False)[0]) == [-1, 0.2]


def test_the_chant_keeps_the_customary_pace_or_is_shortened(tmp_path):
    for brief, onset_s, length_s in ((False, 9, 15), (True, 5, 8.5)):
        wav, onset = passage(tmp_path, None, 17, 87, brief=brief)
        assert onset == onset_s and (len(wav) - 44) / 2 / RATE == length_s
        assert any(-1.1 <= length <= -1 for length in stretches(wav))


def test_a_set_that_cannot_be_read_from_is_refused_and_leaves_nothing(tmp_path):
    half = tones(tmp_path / "half", [17])[:1]
    (broken := tones(tmp_path / "broken", [17]))[1].write_text("no sound")
    (notes := tmp_path / "notes.txt").write_text("")
    for files, said in (
        (half, "^先生 has no recording of the lower verse"),
        (broken, r"^017B\.wav cannot"),
        ([notes], "001A"),
    ):
        with pytest.raises(KarutaError, match=said):
            add_voice(tmp_path, "先生", files)
    assert not list((tmp_path / FOLDER).iterdir())


def test_a_voice_replaces_no_other_and_is_checked_before_the_reading(tmp_path):
    assert [add_voice(tmp_path, "../a", tones(tmp_path / "sent", [17])) for _ in "12"] == voice_names(tmp_path)
    assert len(voice_names(tmp_path)) == 2
    for name, said in ((voice_names(tmp_path)[0], "poem 87"), ("..", "no longer in the library")):
        with pytest.raises(KarutaError, match=said):
            check_voice(tmp_path, name, [17, 87])
