"""However wildly the speech model answers, the listener gets to the end, and its readings are in order."""

import json

import numpy as np
import pytest

from karuta.models.speech import SPEECH
from reading.hearing.listener import Listener
from reading.hearing.tokens import Vocabulary
from reading.hearing.whisper import RATE
from reading.likeness import sounds, verses


class WildWhisper:
    def __init__(self, rng, vocabulary, seconds=0.0):
        self.rng, self.vocabulary, self.seconds = rng, vocabulary, seconds

    def hear(self, samples):
        return WildWhisper(self.rng, self.vocabulary, len(samples) / RATE)

    def transcript(self):
        text = sounds("".join(self.rng.choice(list(verses().values())[:12], 2)))
        return self.vocabulary.encode(text[self.rng.choice([0, 0, 6, 12]) :][: self.rng.integers(26)])

    def follow(self, tokens):
        times_s = np.sort(self.rng.uniform(*np.sort(self.rng.uniform(0, self.seconds, 2)), len(tokens)))
        return times_s.tolist(), (self.rng.random(len(tokens)) ** self.rng.choice([1, 3, 8])).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_listener_always_finishes(seed):
    rng = np.random.default_rng(seed)
    listener = Listener(WildWhisper(rng, Vocabulary(json.loads((SPEECH.fetch() / "vocabulary.json").read_bytes()))))
    heard, time_s = [], 0.0
    while time_s < 150:
        tone = np.arange(int(rng.choice([0.1, 0.4, 2, 14]) * rng.uniform(0.3, 1) * RATE)) * rng.uniform(100, 400) / RATE
        pause = np.zeros(int(rng.choice([0, 0.2, 1, 4]) * rng.random() * RATE))
        samples = np.concatenate([(tone % 1 - 0.5) * rng.uniform(0.05, 1), pause]).astype(np.float32)
        heard += listener.feed(samples, time_s)
        time_s += len(samples) / RATE
        if rng.random() < 0.1:
            listener.peek()
    onsets = [one.reading(()).time_s for one in heard + listener.finish()]
    assert onsets
    assert onsets == sorted(set(onsets))
