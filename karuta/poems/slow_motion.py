"""Finds slow motion that a file does not declare, by its sound."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import isclose
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from karuta.media.audio.slowed import glimpses
from karuta.media.audio.sound import sound_between
from karuta.media.pace import ORDINARY, Pace
from karuta.media.source import MAX_FPS, VideoSource, check_not_a_time_lapse
from karuta.media.video import Recording
from karuta.models.speech import at_hand, speech_model
from karuta.settings.options import Options
from karuta.store.formats.header import find_game
from reading.hearing.scores import Ear
from reading.hearing.spotting import WINDOW_S
from reading.hearing.track import NOISE_S, voiced_s
from reading.hearing.whisper import RATE, Samples, Whisper
from reading.slowing import (
    LATER_S,
    LEAST_VOICE_S,
    MOMENT_S,
    Shifts,
    Spectra,
    best_heard,
    by_pace,
    dull_runs,
    is_deep,
    is_drawn_out,
    loud,
    possible_factors,
    spectra,
)

LOOKS = 120  # unless they would be further apart than this:
FURTHEST_APART_S = 2.0  # a slowed take plays for longer
NEAREST_S = 0.2
STEP_S = 0.02
FULL_RATE = 48_000
RAMP_S = 2.0  # of playing, at the longest
ORDINARY_S = 8.0  # beside a slowed stretch, to compare it with: enough to hold both voice and pause
EDGE_S = 30.0  # of a silence next to a slowed stretch, beyond which its end is not sought
DOUBLINGS = (2, 4, 8, 16, 32)  # cameras film at 60, 120, 240, 480 or 960
CINEMA_FPS = 24  # which is slowed 1.25 times as much as 30
TRIES = 4


def in_real_seconds(videos: Sequence[Path], options: Options) -> Recording:
    """The recording, however it was slowed. Close it."""
    recording, hearing = Recording(videos, options.capture_fps), options.settings.hearing
    if options.capture_fps:
        return recording
    # A list of poems is the way round a speech model that cannot be fetched.
    game = find_game(options.game)
    hears = game.verse(options.settings.rules_of(game)) and (not options.reads or at_hand(hearing))
    found = paces(recording, partial(speech_model, hearing) if hears else None)
    if found != [file.pace for file in recording.files]:
        recording = Recording(videos, paces=found)
    for file in recording.files:
        check_not_a_time_lapse(file.path, file.fps)
    return recording


def paces(recording: Recording, model: Callable[[], Whisper] | None) -> list[Pace]:
    """For each file. With no speech model, one that is slowed throughout passes for ordinary."""
    ear = cache(lambda: Ear(model())) if model else None
    return [
        _pace(file, ear) if file.has_sound and file.pace == ORDINARY and file in recording.sources else file.pace
        for file in recording.files
    ]


def _pace(source: VideoSource, ear: Callable[[], Ear] | None) -> Pace:
    source = replace(source, offset_s=0.0)
    apart_s = min(max(source.duration_s / LOOKS, NEAREST_S), FURTHEST_APART_S)
    times_s, moments, rate = glimpses(source, apart_s, LATER_S + MOMENT_S)
    if len(times_s) < 2 or not moments.any():
        return ORDINARY
    length = round(MOMENT_S * rate)
    looks, later = (spectra(part, rate).sum(axis=1) for part in (moments[..., :length], moments[..., -length:]))
    bounds_s = [*times_s, source.duration_s, 0.0]  # what lies past the last look, and before the first
    knots: list[tuple[float, float]] = []
    for run in dull_runs(looks):
        knots += _stretch(source, knots, *(bounds_s[at] for at in run))
    if knots or not ear:
        return Pace(knots=tuple(knots))
    cinema = 1.25 if isclose(source.fps, CINEMA_FPS, rel_tol=0.01) else 1.0
    factors = [k * cinema for k in DOUBLINGS if k * cinema * source.fps <= MAX_FPS]
    deep = is_deep(looks)
    if not (factors := possible_factors(looks, factors) if deep else factors * is_drawn_out(looks, later)):
        return ORDINARY

    def around(played_s: float, factor: float) -> Samples:
        start_s = max(min(played_s / factor - WINDOW_S / 2, source.duration_s / factor - WINDOW_S), 0.0)
        return sound_between([_at(source, Pace(factor))], RATE, start_s, start_s + WINDOW_S)

    spread = np.array_split(np.array(times_s)[loud(looks)], TRIES)
    moments_s = [float(part[len(part) // 2]) for part in spread if len(part)]
    return Pace((best_heard if deep else by_pace)(ear, around, factors, moments_s))


def _stretch(
    source: VideoSource,
    earlier: list[tuple[float, float]],
    before_s: float,
    first_s: float,
    last_s: float,
    after_s: float,
) -> list[tuple[float, float]]:
    """The knots of a stretch that sounds slowed from `first_s` to `last_s`, and ordinary at the other two times."""
    before_s, after_s = max(before_s, first_s - EDGE_S), min(after_s, last_s + EDGE_S)
    done_s, middle_s = earlier[-1][0] if earlier else 0.0, (first_s + last_s) / 2
    sides = [_moments(source, max(before_s - ORDINARY_S, done_s), before_s)[1][::-1]]
    sides.append(_moments(source, after_s, after_s + ORDINARY_S)[1])
    # The moments nearest to it may be part of a ramp.
    ordinary = np.concatenate([side[min(len(side) // 2, round(RAMP_S / 2 / STEP_S)) :] for side in sides])
    if not len(ordinary):
        return []
    shifts = Shifts(ordinary)
    core = _moments(source, max(first_s, middle_s - ORDINARY_S), min(last_s, middle_s + ORDINARY_S) + STEP_S)[1]
    if not len(core) or (factor := shifts.factor(core)) == 1 or factor * source.fps > MAX_FPS:
        return []
    into_s, into = _moments(source, max(before_s - RAMP_S, done_s), min(first_s + RAMP_S, middle_s))
    out_s, out = _moments(source, max(last_s - RAMP_S, middle_s), after_s + RAMP_S)
    starts_s = np.concatenate([into_s, [middle_s], out_s])
    slowed = np.concatenate([shifts.ramp(into, factor), [factor], shifts.ramp(out[::-1], factor)[::-1]])
    # It runs on to the end of the file, unless the ordinary speed comes back.
    starts_s, slowed = np.append(starts_s, max(source.duration_s, starts_s[-1] + STEP_S)), np.append(slowed, 1.0)
    if before_s == 0:
        starts_s[0] = 0.0
    changes = np.flatnonzero(np.diff(slowed, prepend=1.0))
    played_s = np.round(starts_s[changes], 3)
    real_s = Pace(knots=tuple(earlier)).real_s(played_s[0]) + np.append(
        0, np.cumsum(np.diff(played_s) / slowed[changes[:-1]])
    )
    rising = np.diff(played_s, prepend=done_s if earlier else -1) > 0
    knots = list(zip(played_s[rising].tolist(), np.round(real_s[rising], 6).tolist(), strict=True))
    return knots if len(knots) > 1 and _holds_a_voice(source, Pace(knots=(*earlier, *knots)), knots) else []


def _holds_a_voice(source: VideoSource, pace: Pace, knots: list[tuple[float, float]]) -> bool:
    """Wind and a knocked tripod are deep and dull too."""
    start_s = knots[0][1]
    from_s = max(start_s - NOISE_S / 2, 0.0)
    samples = sound_between([_at(source, pace)], RATE, from_s, min(knots[-1][1], start_s + NOISE_S))
    return voiced_s(samples, start_s - from_s) >= LEAST_VOICE_S


def _at(source: VideoSource, pace: Pace) -> VideoSource:
    return replace(source, pace=pace, duration_s=float(pace.real_s(source.duration_s)))


def _moments(source: VideoSource, start_s: float, end_s: float) -> tuple[NDArray[np.float64], Spectra]:
    """One for each STEP_S, with the time at which that step starts."""
    starts_s = np.arange(max(start_s, 0.0), min(end_s, source.duration_s - MOMENT_S) - STEP_S / 2, STEP_S)
    length, hop = round(MOMENT_S * FULL_RATE), round(STEP_S * FULL_RATE)
    from_s = max(start_s, 0.0) + (STEP_S - MOMENT_S) / 2
    samples = sound_between([source], FULL_RATE, from_s, from_s + len(starts_s) * STEP_S + MOMENT_S)
    return starts_s, spectra(
        np.lib.stride_tricks.sliding_window_view(samples, length)[::hop][: len(starts_s)], FULL_RATE
    )
