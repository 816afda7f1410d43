"""A reader's recordings, in which each verse is a short tone."""

import numpy as np

from karuta.media.audio.speaker import wav_file

RATE = 16_000


def tones(folder, poems, upper_s=0.2, lower_s=0.2):
    """Each has silence at its ends, as real recordings do."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for poem in poems:
        for half, length_s in (("A", upper_s), ("B", lower_s)):
            paths.append(folder / f"{poem:03}{half}.wav")
            with wav_file(paths[-1], RATE) as play:
                play(np.pad(0.5 * np.sin(np.arange(length_s * RATE) / 5), RATE // 4))
    return paths
