"""The computer's microphone."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from karuta.errors import KarutaError
from karuta.media.audio.tracks import Samples
from karuta.media.live.clock import Lag
from referee.messages import Message

OTHERWISE = Message("Or choose another way to know the poems with --poems.")


@contextmanager
def microphone(rate: int, hear: Callable[[Samples, float], None]) -> Iterator[None]:
    """`hear` gets mono pieces, each with the time of its first sample by `time.monotonic`."""
    try:
        import sounddevice
    except OSError:
        raise KarutaError(
            "A microphone needs PortAudio. On Linux, install libportaudio2. {otherwise}", otherwise=OTHERWISE
        ) from None
    lag, counted = Lag(), 0

    def arrived(samples: Samples, count: int, *_: object) -> None:
        nonlocal counted
        start_s, counted = counted / rate, counted + count
        hear(samples[:, 0].copy(), start_s + lag.note(time.monotonic(), counted / rate))

    try:
        stream = sounddevice.InputStream(rate, rate // 10, channels=1, dtype="float32", callback=arrived)
    except sounddevice.PortAudioError as error:
        raise KarutaError(
            "No microphone can be used ({error}). Connect one. {otherwise}", error=error, otherwise=OTHERWISE
        ) from None
    with stream:
        yield
