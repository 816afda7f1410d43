import random
import sys
from itertools import groupby

import numpy as np
import pytest
from typer.testing import CliRunner

from karuta.cli import app
from karuta.errors import KarutaError
from karuta.media.audio.sound import whole_sound
from karuta.media.audio.speaker import wav_file
from karuta.models.speech import speech_model
from karuta.poems.aloud import Players, read_aloud
from reading.hearing.listener import Listener
from reading.lists.listed import read_listed
from reading.settings import Hearing

RATE = 48_000
FIRST, SECOND = random.Random(1).sample(range(1, 101), 2)


def read(*arguments):
    return CliRunner().invoke(app, ["read", "--seed", "1", *map(str, arguments)], catch_exceptions=False).output


def recordings(folder, name="{poem:03d}{half}.wav", halves="AB"):
    """Each verse is half a second at a level that names it, between silences."""
    folder.mkdir()
    for poem in (0, FIRST, SECOND):
        for sign, half in zip((1, -1), halves, strict=True):
            with wav_file(folder / name.format(poem=poem, half=half), RATE) as write:
                write(np.pad(np.full(RATE // 2, sign * (poem + 1) / 128, np.float32), RATE // 4))
    return folder


def programme(wav):
    levels = np.round(whole_sound(wav, RATE, 60)[:: RATE // 100] * 128).astype(int).tolist()
    runs = [(level, round(len(list(run)) / 100, 1)) for level, run in groupby(levels)]
    return [f"{abs(level) - 1}{'AB'[level < 0]}" if level else seconds for level, seconds in runs if seconds]


@pytest.mark.parametrize(
    ("name", "halves"),
    [("{poem:03d}{half}.wav", "AB"), ("{poem}_{half}.WAV", "上下"), ("I-{poem:03d}-{half}.wav", "12")],
)
def test_own_recordings_are_read_in_the_traditional_order(tmp_path, name, halves):
    voice, wav, out = recordings(tmp_path / "声", name, halves), tmp_path / "a.wav", tmp_path / "reads.csv"
    read("--voice", voice, "--poems", 2, "--gap", 3, "--wav", wav, "--out", out)
    opening = ["0A", 1, "0B", 1, "0B", 1]
    assert programme(wav) == [*opening, f"{FIRST}A", 3, f"{FIRST}B", 1, f"{SECOND}A", 3, f"{SECOND}B"]
    assert [entry.poem for entry in read_listed(out)] == [FIRST, SECOND]


def test_a_repeated_poem_is_listed_once_and_an_unread_one_not_at_all(tmp_path):
    wav, out, players = tmp_path / "a.wav", tmp_path / "reads.csv", Players(3, False, print)
    players.keys.put("repeat")
    players.keys.put("stop")
    read_aloud(out, players, folder=recordings(tmp_path / "voice"), count=2, seed=1, wav=wav)
    assert programme(wav)[6:] == [f"{FIRST}A", 1, f"{FIRST}A", f"{FIRST}B"]
    assert [entry.poem for entry in read_listed(out)] == [FIRST]


def test_a_pause_lasts_until_the_next_key():
    players, played = Players(1, False, print), []
    players.keys.put("pause")

    def play(samples):
        played.append(len(samples) / RATE)
        if len(played) == 300:
            players.keys.put("pause")

    assert players.wish(play) == "next"
    assert sum(played) == pytest.approx(30)


def test_the_synthetic_reader_is_understood(tmp_path):
    pytest.importorskip("pyopenjtalk")
    read("--poems", 1, "--gap", 2, "--wav", tmp_path / "a.wav", "--out", tmp_path / "reads.csv")
    listener = Listener(speech_model(Hearing()))
    heard = listener.feed(whole_sound(tmp_path / "a.wav", 16_000, 60), 0.0) + listener.finish()
    assert [(one.poem, one.time_s) for one in heard] == [(FIRST, pytest.approx(25, abs=0.06))]


def test_trouble_is_reported_before_anything_is_written(tmp_path, monkeypatch):
    voice, out = recordings(tmp_path / "voice"), tmp_path / "reads.csv"
    files = "--out", out, "--wav", tmp_path / "a.wav"
    with pytest.raises(KarutaError, match=r"no recording of the upper verse of poem 1,.*001A"):
        read("--voice", voice, *files)
    (voice / f"{SECOND:03d}B.wav").write_text("not sound")
    with pytest.raises(KarutaError, match=r"B\.wav cannot be played"):
        read("--voice", voice, "--poems", 2, *files)
    monkeypatch.setitem(sys.modules, "pyopenjtalk", None)
    with pytest.raises(KarutaError, match=r"\[chant\].*--voice"):
        read(*files)
    assert [path.name for path in tmp_path.iterdir()] == ["voice"]
    out.write_text("mine")
    with pytest.raises(KarutaError, match="--overwrite"):
        read("--voice", voice, "--poems", 1, *files)
    assert out.read_text() == "mine"
