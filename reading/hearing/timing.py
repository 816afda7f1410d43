"""Gives the poems of a reads file their times, from the sound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from reading.hearing.choice import NONE_OF_THESE, Candidate, Heard
from reading.hearing.onset import first_sound
from reading.hearing.track import BLOCK, SoundTrack
from reading.hearing.whisper import Samples
from reading.likeness import Half, Verse, sounds, verses
from reading.lists.listed import Entry

PRECISE_S = 0.01  # nobody types a time this fine by ear
SLIP_S = 1.0  # someone who stops a player at the sound is off by up to this, however many digits they then type
SILENCE_S = 0.3  # at the least, before an upper verse
VERSE_S = 3.0  # the stretch after a start that must be largely voice
LISTED = 20.0  # log odds: a list is seldom wrong


def is_rough(entry: Entry) -> bool:
    return entry.time_s is not None and entry.plus_minus_s > PRECISE_S


def refined(entries: Sequence[Entry], sound: Iterable[tuple[Samples, float]], verse: Half = "upper") -> Iterator[Entry]:
    """Moves each rough time to where the voice begins after a silence. It needs no speech model."""
    pieces, track = iter(sound), SoundTrack(0.0)
    for entry in entries:
        if entry.time_s is None or not is_rough(entry):
            yield entry
            continue
        while track.measured_s < entry.time_s + entry.plus_minus_s + SLIP_S + VERSE_S:
            samples, time_s = next(pieces, (np.zeros(BLOCK, np.float32), track.end_s))
            for piece in track.in_step(samples, time_s):
                track.add(piece)
        yield _nearest_start(entry, entry.time_s, track, verse)


def _nearest_start(entry: Entry, typed_s: float, track: SoundTrack, verse: Half) -> Entry:
    phrases = track.phrases()
    worth = {}
    for phrase in phrases:
        off_s, until_s = abs(phrase.start_s - typed_s), phrase.start_s + VERSE_S
        if phrase.hush_s >= SILENCE_S and off_s <= entry.plus_minus_s + SLIP_S:
            voice_s = sum(min(p.end_s, until_s) - p.start_s for p in phrases if phrase.start_s <= p.start_s < until_s)
            if voice_s > VERSE_S / 4:
                worth[phrase] = min(phrase.hush_s, 1.0) - 0.4 * off_s
    if not worth:
        return entry
    best = max(worth, key=worth.__getitem__)
    onset = first_sound(track, best.start_s, best.pause_s, sounds(verses()[Verse(entry.poem, verse)]))
    doubt_s = max(abs(rival.start_s - best.start_s) for rival in worth if worth[rival] > worth[best] - 0.2)
    return replace(entry, time_s=onset.time_s, plus_minus_s=round(max(onset.plus_minus_s, doubt_s), 3))


def aligned(entries: Sequence[Entry], heard: Sequence[Heard]) -> tuple[list[Heard], list[Entry]]:
    """Every reading that was heard, with the list's say in naming it; and the entries that were not heard."""
    readings: list[Heard] = []
    unheard: list[Entry] = []
    matcher = SequenceMatcher(None, [entry.poem for entry in entries], [one.poem for one in heard], autojunk=False)
    for _, first, last, first_heard, last_heard in matcher.get_opcodes():
        listed, rest = list(entries[first:last]), heard[first_heard:last_heard]
        for count, one in enumerate(rest):
            offered = {candidate.poem for candidate in one.candidates}
            entry = (
                listed[0] if len(listed) == len(rest) - count else next((e for e in listed if e.poem in offered), None)
            )
            if entry is None:
                readings.append(replace(one, doubtful=True))
                continue
            unheard += listed[: listed.index(entry)]
            listed = listed[listed.index(entry) + 1 :]
            readings.append(_as_listed(one, entry.poem))
        unheard += listed
    return readings, unheard


def _as_listed(heard: Heard, poem: int) -> Heard:
    own = next((candidate for candidate in heard.candidates if candidate.poem == poem), Candidate(poem, NONE_OF_THESE))
    candidates = [replace(own, upper=own.upper + LISTED), *(c for c in heard.candidates if c.poem != poem)]
    candidates.sort(key=lambda candidate: -candidate.upper - candidate.lower)
    return replace(heard, candidates=tuple(candidates), doubtful=heard.doubtful or heard.poem != poem)
