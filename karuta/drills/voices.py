"""The sound of the reader in the browser: the synthetic chant, or a set of recordings in the library."""

import io
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import numpy as np

from karuta.errors import KarutaError, by_name
from karuta.media.audio.recordings import Recordings
from karuta.media.audio.speaker import wav_in
from karuta.store import files
from karuta.store.library import first_free, folder_name
from reading.aloud import HELD_S, SILENCE_S, Voice, opening_verses, synthetic
from reading.chant import SAMPLE_RATE, ChantError, Samples
from reading.likeness import OPENING, Verse

FOLDER = Path("club", "voices")
RATE = SAMPLE_RATE // 2  # ample for a voice, and half as much for the Wi-Fi
BRIEF_LOWER_S, BRIEF_UPPER_S = HELD_S + 1, 3.5  # the held sound that players time by, and past the longest kimariji
FADE_S = 0.2

_chanting = Lock()  # Open JTalk has one engine


def voice_names(root: Path) -> list[str]:
    with suppress(OSError):
        return sorted(path.name for path in (root / FOLDER).iterdir() if path.is_dir() and path.name[0] != ".")
    return []


def add_voice(root: Path, name: str, recordings: Sequence[Path]) -> str:
    """Moves the files into a new set, once all of its verses have been played. Gives the set's name."""
    with files.writing(root / FOLDER):
        (root / FOLDER).mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=root / FOLDER, prefix=".", ignore_cleanup_errors=True) as scratch:
            (staged := Path(scratch, folder_name(name))).mkdir()
            for path in recordings:
                files.patiently(partial(shutil.move, path, staged / path.name))
            try:
                verses = Recordings(staged)
                verses.check(verses.poems or [1])
            except KarutaError as error:
                raise KarutaError(by_name(str(error), staged, staged.parent)) from None
            target = first_free(root / FOLDER / staged.name, Path.exists)
            files.patiently(lambda: staged.rename(target))
    return target.name


def check_voice(root: Path, name: str | None, poems: Sequence[int]) -> None:
    """Before the reading, rather than in the middle of it."""
    if name:
        try:
            _recordings(root, name).require(poems)
        except KarutaError as error:
            raise KarutaError(by_name(str(error), root / FOLDER)) from None
    else:
        _chanted(Verse(OPENING, "lower"))


def passage(root: Path, name: str | None, after: int | None, poem: int | None, *, brief: bool) -> tuple[bytes, float]:
    """A WAV file of one poem's lower verse, the silence, and the next one's upper verse, and when that begins.

    They are one file so that no browser and no network can lengthen the silence. The opening poem is read whole.
    """
    voice: Voice = _chanted
    if name:
        recordings = _recordings(root, name)
        voice = partial(_recorded, recordings)
        after = None if after == OPENING and not recordings.has_opening else after
    verses = [] if after is None else [voice(Verse(after, "lower"))]
    if brief:
        verses = [_shortened(verse[::-1], BRIEF_LOWER_S)[::-1] for verse in verses]
    elif after == OPENING:
        verses = [*opening_verses(voice), *verses]
    lead = [np.pad(verse, (0, round(SILENCE_S * RATE))) for verse in verses or [np.zeros(0, np.float32)]]
    upper = voice(Verse(poem, "upper")) if poem else np.zeros(0, np.float32)
    samples = np.concatenate([*lead, _shortened(upper, BRIEF_UPPER_S) if brief else upper], dtype=np.float32)
    with wav_in(file := io.BytesIO(), RATE) as play:
        play(samples)
    return file.getvalue(), sum(map(len, lead)) / RATE


def _recordings(root: Path, name: str) -> Recordings:
    if name not in voice_names(root):
        raise KarutaError("That voice is no longer in the library. Choose another.")
    return Recordings(root / FOLDER / name)


def _recorded(recordings: Recordings, verse: Verse) -> Samples:
    if verse.poem != OPENING:
        recordings.require([verse.poem])
    return _halved(recordings(verse))


@cache  # 70 MB for the whole deck, which a club's phones share
def _chanted(verse: Verse) -> Samples:
    with _chanting:
        try:
            return _halved(synthetic(verse)).astype(np.float16)
        except ChantError as error:
            raise KarutaError("{error} Or add your own recordings as a voice.", error=error) from None


def _halved(samples: Samples) -> Samples:
    from scipy.signal import resample_poly  # which takes half a second to import

    return np.asarray(resample_poly(samples, RATE, SAMPLE_RATE), np.float32)


def _shortened(samples: Samples, seconds: float) -> Samples:
    kept = samples[: round(seconds * RATE)]
    return np.asarray(kept * np.minimum(np.arange(len(kept), 0, -1) / (FADE_S * RATE), 1), np.float32)
