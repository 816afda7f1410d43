"""Where our own reader's voice goes: the loudspeaker, or a WAV file."""

import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from karuta.errors import KarutaError
from karuta.media.audio.tracks import Samples
from referee.messages import Message

Play = Callable[[Samples], object]  # returns once the sound has all but been played
NO_SPEAKER = Message("Or write the sound to a file with --wav.")


@contextmanager
def loudspeaker(rate: int, otherwise: str = NO_SPEAKER) -> Iterator[Play]:
    try:
        import sounddevice
    except OSError:
        raise KarutaError(
            "Playing sound needs PortAudio. On Linux, install libportaudio2. {more}", more=otherwise
        ) from None
    try:
        with sounddevice.OutputStream(rate, channels=1, dtype="float32") as stream:

            def play(samples: Samples) -> None:
                for first in range(0, len(samples), rate // 10):  # in pieces, so that Ctrl-C is answered
                    stream.write(samples[first : first + rate // 10])

            yield play
    except sounddevice.PortAudioError as error:
        raise KarutaError(
            "No loudspeaker can be used ({error}). Connect one. {more}", error=error, more=otherwise
        ) from None


@contextmanager
def wav_file(path: Path, rate: int) -> Iterator[Play]:
    with path.open("wb") as file, wav_in(file, rate) as play:
        yield play


@contextmanager
def wav_in(file: BinaryIO, rate: int) -> Iterator[Play]:
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        yield lambda samples: wav.writeframes((np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes())
