"""What the players try to do in each kind of round. A try that the physics turns into something else is made again."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from referee.deck import poems
from referee.events import SIDES, Hand, Side
from simulator.action import Action, Hands, perform, spheres
from simulator.body import FACING
from simulator.ruler import OTHER, Verdict, rule
from simulator.scene import HALF_FIELD_MM, Array, Rng, pick
from simulator.strokes import Arm
from simulator.table import Table
from simulator.tracks import CardTrack, HandTrack

GRAZE_MM = (2.0, 7.0)
PRESS_MM = 0.8  # a card that goes further was not just pressed
EARLIEST_S = 1.0  # before the onset: no hand leaves its place sooner


@dataclass
class Try:
    """One attempt at a round. `player` has the leading part."""

    table: Table
    rng: Rng
    poem: int
    onset_s: float
    player: Side
    gap_ms: float
    stray: CardTrack | None = None
    arms: dict[tuple[Side, Hand], Arm] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rival = OTHER[self.player]
        self.owner = self.table.owners.get(self.poem)
        # Players move once they have heard enough syllables, or think that they have.
        self.at_s = self.onset_s + 0.3 + 0.15 * min(len(poems()[self.poem].kimariji), 5) + self.rng.uniform(0.05, 0.4)

    def new_arm(self, side: Side, hand: Hand, rng: Rng) -> Arm:
        waiting = self.table.hands[side][hand]
        track = HandTrack(tuple(waiting.home), waiting.resting, self.onset_s - EARLIEST_S)
        self.arms[side, hand] = Arm(track, self.table.players[side], rng)
        return self.arms[side, hand]

    def arm(self, side: Side) -> Arm:
        hand = self.table.players[side].hand
        return self.arms.get((side, hand)) or self.new_arm(side, hand, self.rng)

    def spot(self, side: Side, poem: int, scatter_mm: float = 7) -> Array:
        """A place on a card's face, in that player's frame."""
        centre = self.table.cards[poem].pose[:2] * FACING[side]
        return np.asarray(centre + np.clip(self.rng.normal(0, scatter_mm, 2), -16, 16))

    def decoy(self, territory: Side | None = None) -> int:
        cards = [p for p, owner in self.table.owners.items() if territory in (None, owner) and p != self.poem]
        return pick(self.rng, cards or self.table.owners)

    def sweep(self, side: Side, poem: int, at_s: float, arm: Arm | None = None) -> None:
        spot = self.spot(side, poem)
        (arm or self.arm(side)).sweep(spot - [np.sign(spot[0]) * 6, 0], at_s, np.sign(spot[0]))

    def strike(self, side: Side, poem: int, at_s: float) -> None:
        if self.rng.random() < 0.8:
            self.sweep(side, poem, at_s)
        else:
            self.arm(side).press(self.spot(side, poem), at_s, light="light-presses" in self.table.scene.hard)

    def react(self, side: Side) -> None:
        """The player without a part sits still, twitches, or sets off too late."""
        if any(key[0] == side for key in self.arms):
            return
        chance, late_s = self.rng.random(), self.at_s + self.rng.uniform(0.03, 0.25)
        if chance < 0.35 and self.owner:
            arm = self.arm(side)
            spot = arm.track.home + (self.spot(side, self.poem) - arm.track.home) * self.rng.uniform(0.5, 0.9)
            arm.hover(spot, late_s + 0.05, 0.1, self.rng.uniform(25, 60))
        elif chance < 0.7:
            self.arm(side).twitch(late_s)

    def perform(self) -> tuple[Action, Verdict]:
        for side in SIDES:
            self.react(side)
        for arm in self.arms.values():
            if arm.track.keys[-1][2] > 0:
                arm.withdraw()
        hands: Hands = {name: arm.track for name, arm in self.arms.items()}
        action = perform(self.table, hands, self.poem, self.onset_s, self.rng, self.stray)
        return action, rule(action.facts)

    def expect(self, how: str | None, faults: tuple[int, int] = (0, 0), violation: str | None = None) -> Action | None:
        """The round as performed, if it came out so. `faults` are the leading player's and the rival's."""
        action, verdict = self.perform()
        made = (verdict.how, verdict.faults[self.player], verdict.faults[self.rival], verdict.violations)
        by_player = verdict.contact is None or verdict.contact.player == self.player
        return action if by_player and made == (how, *faults, [(self.player, violation)] if violation else []) else None


def sweep(t: Try) -> Action | None:
    t.sweep(t.player, t.poem, t.at_s)
    return t.expect("touch")


def push(t: Try) -> Action | None:
    wing = t.table.wings[t.table.wing_of(t.poem)]
    if not (inner := wing[wing.index(t.poem) + 1 :][:3]):
        return None
    spot = t.spot(t.player, pick(t.rng, inner), 4)
    run_mm = max(HALF_FIELD_MM - abs(t.spot(t.player, t.poem, 0)[0]), 50) * t.rng.uniform(0.6, 1.3)
    t.arm(t.player).sweep(spot, t.at_s, np.sign(spot[0]), run_mm)
    return t.expect("push")


def press(t: Try, least_mm: float = 0.0) -> Action | None:
    t.arm(t.player).press(t.spot(t.player, t.poem, 4), t.at_s, light="light-presses" in t.table.scene.hard)
    action = t.expect("touch")
    return action if action and least_mm <= action.moved_mm(t.poem) <= PRESS_MM else None


def cover(t: Try) -> Action | None:
    spot, seconds = t.spot(t.player, t.poem), t.rng.uniform(0.3, 0.6)
    early_s = min(t.at_s, t.onset_s + 0.8)
    t.arm(t.player).hover(spot - [np.sign(spot[0]) * 22, 0], early_s, seconds, t.rng.uniform(12, 25))
    t.arm(t.player).sweep(spot, early_s + seconds + 0.06, np.sign(spot[0]))
    return t.expect("touch")


def _collide(t: Try, after_s: float) -> None:
    times = after_s + np.arange(0, 0.08, 0.002)
    first, second = (spheres(t.table, *name, arm.track.at(times)) for name, arm in t.arms.items())
    apart = np.linalg.norm(first[:, :, None, :3] - second[:, None, :, :3], axis=-1)
    met = (apart < first[:, :, None, 3] + second[:, None, :, 3]).any((1, 2))
    if met.any():
        for arm in t.arms.values():
            outward = np.sign(arm.track.tip[0])
            arm.rebound(times[met.argmax()], np.array([outward * t.rng.uniform(0.2, 1), -t.rng.uniform(0.3, 0.9)]))


def contest(t: Try) -> Action | None:
    seeds, late_s = t.rng.integers(2**32, size=2), t.gap_ms / 1000
    colliding = "collisions" in t.table.scene.hard
    # Each player's fingers land on the half of the card that is nearer them, unless they are to meet.
    spots = [t.spot(side, t.poem, 4) - [0, 4 if colliding else 17] for side in (t.player, t.rival)]
    for _ in range(3):
        t.arms.clear()
        for side, seed, spot, at_s in zip((t.player, t.rival), seeds, spots, (t.at_s, t.at_s + late_s), strict=True):
            arm = t.new_arm(side, t.table.players[side].hand, np.random.default_rng(seed))
            arm.sweep(spot, at_s, np.sign(spot[0]))
        if colliding:
            _collide(t, t.at_s + late_s + 0.006)
        action = t.expect("touch")
        if not action or len(action.arrivals) < 2:
            return None
        error_s = action.arrivals[t.rival] - action.arrivals[t.player] - t.gap_ms / 1000
        if abs(error_s) < 0.0006:
            return action
        late_s -= error_s
    return None


def wrong_card(t: Try) -> Action | None:
    """The rival goes for another card of the same territory, which is no fault."""
    decoy = t.decoy(t.owner)
    if t.table.wing_of(decoy) == t.table.wing_of(t.poem):
        return None
    t.sweep(t.player, t.poem, t.at_s)
    t.strike(t.rival, decoy, t.at_s + t.rng.uniform(-0.12, 0.12))
    return t.expect("touch")


def _take_and_fault(t: Try, territory: Side) -> Action | None:
    if t.owner != territory:
        return None
    t.sweep(t.player, t.poem, t.at_s)
    t.strike(t.rival, t.decoy(OTHER[territory]), t.at_s + t.rng.uniform(-0.1, 0.1))
    return t.expect("touch", (0, 1))


def wrong_hand(t: Try) -> Action | None:
    other: Hand = "left" if t.table.players[t.player].hand == "right" else "right"
    t.sweep(t.player, t.poem, t.at_s, t.new_arm(t.player, other, t.rng))
    return t.expect("awarded", violation="wrong_hand")


def false_start(t: Try) -> Action | None:
    arm = t.arm(t.player)
    early_s = t.rng.uniform(0.12, 0.45)
    arm.hover(arm.track.home + t.rng.uniform([-40, 90], [40, 190]), t.onset_s - early_s, early_s + 0.15, 35)
    t.sweep(t.player, t.poem, t.at_s)
    return t.expect("awarded", violation="false_start")


def dead_hover(t: Try) -> Action | None:
    t.arm(t.player).hover(t.spot(t.player, t.decoy()), t.at_s, t.rng.uniform(0.15, 0.6))
    return t.expect(None)


def dead_slap(t: Try) -> Action | None:
    t.arm(t.player).slap(t.rng.uniform([-220, -170], [220, 130]), t.at_s)
    return t.expect(None)


def dead_graze(t: Try) -> Action | None:
    decoy, seed, wanted_mm = t.decoy(), t.rng.integers(2**32), t.rng.uniform(*GRAZE_MM)
    spot, depth_mm = t.spot(t.player, decoy), 0.08
    for _ in range(4):
        t.new_arm(t.player, t.table.players[t.player].hand, np.random.default_rng(seed)).graze(spot, t.at_s, depth_mm)
        if not (action := t.expect(None, (1, 0))):
            return None
        moved_mm = action.moved_mm(decoy)
        if GRAZE_MM[0] <= moved_mm <= GRAZE_MM[1] and abs(moved_mm - wanted_mm) < 1.5:
            return action
        depth_mm *= min(wanted_mm / (moved_mm + 0.01), 10) ** 0.36
    return None


def dead_fault(t: Try) -> Action | None:
    t.strike(t.player, t.decoy(), t.at_s)
    return t.expect(None, (1, 0))


def dead_double(t: Try) -> Action | None:
    first, at_s = pick(t.rng, SIDES), min(t.at_s, t.onset_s + 0.9)
    t.sweep(t.player, t.decoy(first), at_s)
    t.strike(t.player, t.decoy(OTHER[first]), at_s + t.rng.uniform(0.42, 0.55))
    return t.expect(None, (2, 0))


def dead_both(t: Try) -> Action | None:
    t.strike(t.player, t.decoy(), t.at_s)
    t.strike(t.rival, t.decoy(), t.at_s + t.rng.uniform(0.02, 0.15))
    return t.expect(None, (1, 1))


# Each kind, with its weight in a random match. Rare rounds are commoner than in real play, so that they get measured.
KINDS: dict[str, tuple[Callable[[Try], Action | None], float]] = {
    "sweep": (sweep, 16),
    "push": (push, 8),
    "press": (press, 6),
    "cover": (cover, 4),
    "contest": (contest, 10),
    "wrong-card": (wrong_card, 4),
    "double": (lambda t: _take_and_fault(t, t.rival), 3),
    "semi-double": (lambda t: _take_and_fault(t, t.player), 3),
    "wrong-hand": (wrong_hand, 3),
    "false-start": (false_start, 3),
    "dead": (lambda t: t.expect(None), 12),
    "dead-hover": (dead_hover, 8),
    "dead-slap": (dead_slap, 5),
    "dead-graze": (dead_graze, 4),
    "dead-fault": (dead_fault, 6),
    "dead-double": (dead_double, 2),
    "dead-both": (dead_both, 3),
    "firm-press": (lambda t: press(t, least_mm=0.2), 0),
}
