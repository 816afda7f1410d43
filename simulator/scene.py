"""Everything that a seed decides before play starts: the room, the deck, the players and the camera."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from referee.events import SIDES, Hand, Side

Array = NDArray[Any]
Colour = tuple[float, float, float]
Rng = np.random.Generator
View = Literal["above", "side", "low", "corner"]
T = TypeVar("T")

CARD_WIDTH_MM = 52.0
CARD_HEIGHT_MM = 73.0
HALF_FIELD_MM = 435.0
NEIGHBOUR_MM = 1180.0  # between the middles of two fields in a crowded room

# Each hard condition, with the share of random scenes that have it: guesses at club footage.
HARD = {
    "side": 0.25,
    "endgame": 0.15,
    "memorising": 0.1,
    "walkers": 0.12,
    "long-sleeves": 0.35,
    "tape": 0.2,
    "collisions": 0.4,
    "tumbling": 0.4,
    "strays": 0.12,
    "neighbour": 0.15,
    "exposure": 0.15,
    "flicker100": 0.08,
    "flicker120": 0.08,
    "rolling": 0.5,
    "knock": 0.08,
    "sunlight": 0.1,
    "noisy": 0.2,
}
# These have a stream of their own, so that a seed keeps the match that it had without them.
HARDER = {
    "boom": 0.2,
    "hand-held": 0.15,
    "stabiliser": 0.08,
    "refocusing": 0.2,
    "metering": 0.4,
    "chat-app": 0.12,
    "leaning": 0.35,
    "stripes": 0.3,
    "towels": 0.25,
    "hard-shadows": 0.15,
    "light-presses": 0.5,
    "low": 0.0,
    "corner": 0.0,
    "hall": 0.0,
}
VIEWS: dict[View, set[str]] = {"above": set(), "side": {"side"}, "low": {"side", "low"}}
VIEWS["corner"] = {*VIEWS["low"], "corner"}
FRAME_RATES = {15.0: 0.03, 25.0: 0.05, 30000 / 1001: 0.15, 30.0: 0.2, 50.0: 0.13, 60.0: 0.39, 120.0: 0.04, 240.0: 0.01}
MATS = {"new-tatami": 0.42, "old-tatami": 0.38, "carpet": 0.12, "table": 0.08}
SKINS = np.array([(244, 208, 188), (228, 182, 150), (205, 158, 120), (160, 110, 78), (92, 60, 44)], float)
SHIRTS = [(232, 232, 235), (28, 28, 32), (34, 46, 92), (160, 34, 40), (40, 110, 66), (176, 156, 112), (128, 130, 134)]
HAIRS = [(20, 17, 17), (24, 20, 22), (34, 24, 20), (72, 46, 28), (150, 148, 145), (168, 130, 80)]
TOWELS = [(236, 234, 228), (232, 190, 180), (120, 160, 214), (226, 206, 110)]
EDGES = [(44, 112, 56), (30, 84, 52), (70, 130, 70), (38, 96, 84), (52, 104, 44), (120, 44, 48), (44, 56, 104)]


class SimulatorError(ValueError):
    """The film that was asked for cannot be made."""


@dataclass(frozen=True)
class Player:
    hand: Hand
    skin: Colour
    shirt: Colour
    trousers: Colour
    hair: Colour
    long_hair: bool
    sleeve: float  # 0 to 1 along the upper arm, 1 to 2 along the forearm
    taped: tuple[int, ...]  # fingers of the playing hand; 1 is the index
    size: float
    crouch_mm: float  # height of the shoulders
    forward_mm: float  # how far the waiting head leans past the bottom row
    lean: float  # share of a reach that the body follows
    stroke_s: float
    aside_mm: float = 0.0  # how far the waiting head is held over one wing
    stripe_mm: float = 0.0  # 0 for a plain shirt
    towel: Colour | None = None


@dataclass(frozen=True)
class Scene:
    seed: int
    size: tuple[int, int]
    fps: float
    hard: frozenset[str]
    players: dict[Side, Player]
    mat: str
    gap_mm: float
    row_gap_mm: float
    friction: float
    exposure_s: float
    readout_s: float  # top row to bottom row; 0 is a global shutter
    noise: float  # grey levels
    card_px: float | None  # height of a card from above; None leaves it to the seed

    @property
    def edge_mm(self) -> float:
        """From the middle of the gap to the outer edge of a bottom row."""
        return self.gap_mm / 2 + 3 * CARD_HEIGHT_MM + 2 * self.row_gap_mm

    @property
    def neighbour_mm(self) -> float:
        """Where along x the next match is, if there is one. A side camera looks towards it."""
        return NEIGHBOUR_MM if self.seed % 2 and "side" not in self.hard else -NEIGHBOUR_MM

    def rng(self, purpose: str) -> Rng:
        """A stream for one purpose alone, so that changing the camera, say, leaves the match as it was."""
        return stream(self.seed, purpose)


def stream(seed: int, purpose: str) -> Rng:
    return np.random.default_rng([seed, *purpose.encode()])


def pick(rng: Rng, options: Iterable[T]) -> T:
    listed = list(options)
    return listed[rng.integers(len(listed))]


def weighted(rng: Rng, weights: dict[T, float]) -> T:
    chances = np.array(list(weights.values()))
    return list(weights)[rng.choice(len(chances), p=chances / chances.sum())]


def tint(rng: Rng, colour: Iterable[float], spread: float) -> Colour:
    red, green, blue = np.clip(np.array(list(colour)) * (1 + rng.normal(0, spread, 3)), 5, 250)
    return red, green, blue


def random_player(rng: Rng, hard: frozenset[str]) -> Player:
    tone = rng.uniform(0, 2) if rng.random() < 0.65 else rng.uniform(2, 4)
    short, long = rng.uniform(0.45, 0.9), rng.uniform(1.7, 2.0)
    fingers = pick(rng, [(2,), (1, 2), (2, 3), (1, 2, 3)])
    return Player(
        hand="left" if rng.random() < 0.18 else "right",
        skin=tint(rng, [np.interp(tone, range(5), channel) for channel in SKINS.T], 0.015),
        shirt=tint(rng, pick(rng, SHIRTS), 0.05),
        trousers=tint(rng, pick(rng, [(30, 30, 36), (36, 44, 78), (84, 84, 90), (80, 28, 40)]), 0.1),
        hair=tint(rng, pick(rng, HAIRS[:4] * 3 + HAIRS[4:]), 0.04),
        long_hair=rng.random() < 0.4,
        sleeve=long if "long-sleeves" in hard else short,
        taped=fingers if "tape" in hard else (),
        size=rng.uniform(0.9, 1.06),
        crouch_mm=rng.uniform(350, 450),
        forward_mm=rng.uniform(-60, 50),
        lean=rng.uniform(0.42, 0.66),
        stroke_s=rng.uniform(0.17, 0.25),
    )


def _with_habits(player: Player, rng: Rng, hard: frozenset[str]) -> Player:
    # A head may come as far as its player's own front row (Article 13).
    forward_mm, stripe_mm, towel = rng.uniform(90, 200), rng.uniform(30, 130), tint(rng, pick(rng, TOWELS), 0.05)
    return replace(
        player,
        forward_mm=forward_mm if "leaning" in hard else player.forward_mm,
        aside_mm=rng.uniform(-190, 190) * ("leaning" in hard),
        stripe_mm=stripe_mm * ("stripes" in hard),
        towel=towel if "towels" in hard else None,
    )


def random_scene(
    seed: int,
    *,
    camera: View | None = None,
    size: tuple[int, int] = (1280, 720),
    fps: float | None = None,
    hard: Iterable[str] | None = None,
    card_px: float | None = None,
) -> Scene:
    """What is left as None is drawn from the seed. `hard=()` asks for no hard condition."""
    if seed < 0:
        raise SimulatorError("The seed must be 0 or more.")
    if any(side % 2 or not 160 <= side <= 4096 for side in size):
        raise SimulatorError("Width and height must be even numbers from 160 to 4096, such as 1280x720.")
    if fps is not None and not 5 <= fps <= 480:
        raise SimulatorError("The frame rate must be from 5 to 480.")
    rng = stream(seed, "scene")
    drawn = {name for name, share in HARD.items() if rng.random() < share}
    if "flicker100" in drawn:
        drawn.discard("flicker120")
    more = stream(seed, "harder")
    drawn |= {name for name, share in HARDER.items() if more.random() < share}
    chosen = drawn if hard is None else set(hard)
    if unknown := chosen - (known := HARD | HARDER).keys():
        raise SimulatorError(f"Unknown condition {', '.join(sorted(unknown))}. Choose from: {', '.join(known)}.")
    if camera:
        chosen = chosen - VIEWS["corner"] | VIEWS[camera]
    if "stabiliser" in chosen:
        chosen.add("hand-held")
    conditions = frozenset(chosen)
    drawn_fps = weighted(rng, FRAME_RATES)
    fps = fps or drawn_fps
    gap_mm, row_gap_mm = (30.0, 10.0) if rng.random() < 0.4 else (round(rng.uniform(39, 45)), rng.integers(12, 15))
    return Scene(
        seed=seed,
        size=size,
        fps=fps,
        hard=conditions,
        players={side: _with_habits(random_player(rng, conditions), more, conditions) for side in SIDES},
        mat=weighted(rng, MATS),
        gap_mm=float(gap_mm),
        row_gap_mm=float(row_gap_mm),
        friction=rng.uniform(0.35, 0.55),
        exposure_s=min(rng.uniform(1 / 250, 1 / 50), rng.uniform(0.4, 0.9) / fps),
        readout_s=min(rng.uniform(0.008, 0.025), 0.9 / fps) * ("rolling" in conditions),
        noise=rng.uniform(1.0, 2.2) * (2.2 if "noisy" in conditions else 1),
        card_px=card_px,
    )
