"""Whisper on CTranslate2: a few seconds of sound, as kana."""

import json
from collections.abc import Sequence
from functools import cache
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reading.hearing.tokens import Vocabulary

Samples = NDArray[np.float32]

RATE = 16_000
HOP, WINDOW = 160, 400  # of the spectrogram that Whisper was trained on, in samples
# Whisper was trained on 30 s padded with silence. It needs only enough of that to hear that the words have ended.
SILENCE_AFTER_S = 0.4
SHORTEST_S = 6
KANA_PER_S = 9  # faster than anyone reads, so more than this is the model repeating itself
MOST_TOKENS = 26  # a verse, and enough of the next to show that there is one
PROMPT = ("<|startoftranscript|>", "<|ja|>", "<|transcribe|>", "<|notimestamps|>")


class SpeechModelError(ValueError):
    """The folder holds no Whisper that knows Japanese."""


class Whisper:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        try:
            listed = folder / "vocabulary.txt"
            if listed.exists():
                tokens = listed.read_text(encoding="utf-8").split("\n")[:-1]
            else:
                tokens = json.loads((folder / "vocabulary.json").read_bytes())
            self.vocabulary = Vocabulary(tokens)
            self.prompt = [self.vocabulary.controls[token] for token in PROMPT]
            # One thread: a second gains little, and the pictures need it.
            self.model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        except (OSError, RuntimeError, ValueError, KeyError, TypeError, MemoryError) as error:
            raise SpeechModelError(str(error)) from None

    def hear(self, samples: Samples) -> "Excerpt":
        return Excerpt(self, samples)


class Excerpt:
    """Sound that has been through the encoder, which is most of the cost. Questions about it are cheap."""

    def __init__(self, whisper: Whisper, samples: Samples) -> None:
        from ctranslate2 import StorageView

        self._whisper, self._seconds = whisper, len(samples) / RATE
        features = _log_mel(samples, whisper.model.n_mels)
        self._encoded = whisper.model.encode(StorageView.from_array(features))

    def transcript(self) -> list[int]:
        whisper = self._whisper
        found = whisper.model.generate(
            self._encoded,
            [whisper.prompt],
            beam_size=1,
            max_length=2 * min(MOST_TOKENS, 4 + round(KANA_PER_S * self._seconds)),  # half is kept for a prompt
            no_repeat_ngram_size=3,
            suppress_tokens=whisper.vocabulary.unwanted,
        )
        return list(found[0].sequences_ids[0])

    def follow(self, tokens: Sequence[int]) -> tuple[list[float], list[float]]:
        """Supposing that these were said: when each began, and how likely each is."""
        whisper = self._whisper
        frames = max(16, round(self._seconds * RATE / HOP))
        found = whisper.model.align(self._encoded, whisper.prompt[:-1], [list(tokens)], frames)[0]
        starts = dict(reversed(found.alignments))
        return [starts.get(index, 0) * 2 * HOP / RATE for index in range(len(tokens))], found.text_token_probs


def _log_mel(samples: Samples, bands: int) -> Samples:
    samples = samples * (0.05 / max(float(samples.std()), 1e-6))  # a reader far from the camera is as loud as any
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2), WINDOW)[::HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    heard = np.log10(np.einsum("bf,tf->bt", _mel_filters(bands), power) + 1e-10)
    # In whole seconds, since CTranslate2 keeps a plan in memory for every length that it has met.
    length = max(ceil(len(samples) / RATE + SILENCE_AFTER_S), SHORTEST_S) * RATE // HOP
    features = np.full((1, bands, length), heard.max() - 8, np.float32)
    features[0, :, : heard.shape[1]] = np.maximum(heard, heard.max() - 8)
    return np.asarray((features + 4) / 4, np.float32)


@cache
def _mel_filters(bands: int) -> Samples:
    """Slaney's scale: linear up to 1 kHz, and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))[:, None]
    hz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    rising, falling = (hz - edges[:-2]) / (edges[1:-1] - edges[:-2]), (edges[2:] - hz) / (edges[2:] - edges[1:-1])
    return np.asarray(np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2]), np.float32)
