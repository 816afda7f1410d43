"""Clips as files in a match folder's `clips/`."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from karuta.clips.captions import Captions
from karuta.clips.choice import choose
from karuta.clips.film import Sound, film
from karuta.clips.mp4 import RATE, is_ours, join_clips
from karuta.clips.story import Story
from karuta.clips.videos import open_recording
from karuta.media.audio.sound import sound_between
from karuta.media.footage import Footage
from karuta.store.files import patiently, writing
from karuta.store.folder import open_match
from karuta.store.formats.record import MatchRecord
from referee.deck import known_by

CLIPS, REEL = "clips", "reel.mp4"
LONGEST_NAME = 40  # characters, which at four bytes each leaves a file's name within any system's limit
# A full-width twin reads the same as the sign, and means nothing to a file system or a shell.
_TWINS = {ord(sign): ord(sign) + 0xFEE0 for sign in "<>:\"/\\|?*$`'!&;%#"}


def save_round(
    footage: Footage,
    match: MatchRecord,
    number: int,
    folder: Path,
    *,
    language: str = "en",
    crop: bool = False,
    names: bool = True,
    sound: Sound | None = None,
) -> Path:
    """It replaces any earlier clip of that round, which may show a ruling since corrected, or a name."""
    choose(match, only=[number])
    story = Story(match, number)
    captions = Captions(story, language, names)
    path = folder / CLIPS / _file_name(story, captions)
    film(footage, story, captions, crop, sound, path)
    for earlier in path.parent.glob(f"{number:03d}[-.]*mp4"):
        if not earlier.samefile(path) and is_ours(earlier):
            with writing(earlier):
                patiently(partial(earlier.unlink, missing_ok=True))
    return path


def save_clips(
    folder: Path,
    match: MatchRecord,
    numbers: Sequence[int],
    *,
    language: str = "en",
    crop: bool = False,
    names: bool = True,
    reel: bool = False,
    saved: Callable[[Path], None] = lambda path: None,
) -> list[Path]:
    """From the recording that the match was judged from."""
    paths = []
    with closing(open_recording(folder, match)) as recording:
        sound = partial(sound_between, recording.sources, RATE)
        for number in numbers:
            path = save_round(recording, match, number, folder, language=language, crop=crop, names=names, sound=sound)
            paths.append(path)
            saved(path)
    if reel and paths:
        join_clips(path := folder / CLIPS / REEL, paths)
        paths.append(path)
        saved(path)
    return paths


def save_stored_round(
    folder: Path, number: int, *, language: str = "en", crop: bool = False, names: bool = True
) -> Path:
    return save_clips(folder, open_match(folder), [number], language=language, crop=crop, names=names)[0]


def _file_name(story: Story, captions: Captions) -> str:
    """The round, the card and who took it."""
    played = story.round
    card = played.get("kimariji") or (known_by(played["poem"], story.match["verse"]) if played["poem"] else None)
    seat = played["player"] or played["taker"]
    name = "".join(filter(str.isprintable, captions.name(seat)))[:LONGEST_NAME].translate(_TWINS) if seat else ""
    return "-".join(filter(None, (f"{played['number']:03d}", card, name.strip()))) + ".mp4"
