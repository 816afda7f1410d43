"""People as tapered capsules. The body is not scripted: it leans after the hands."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from referee.events import Hand, Side
from simulator.hand import hand_joints
from simulator.scene import Array, Colour, Player
from simulator.tracks import HandTrack

UPPER_ARM_MM, FOREARM_MM = 290.0, 250.0
RIGHT: dict[Hand, float] = {"right": 1.0, "left": -1.0}
FACING: dict[Side, float] = {"A": 1.0, "B": -1.0}
TAPE: Colour = (236, 232, 222)


class Limb(NamedTuple):
    """The capsules of one arm and its hand. Each runs away from the body, and a hand's first four from its wrist."""

    arm: range
    hand: range
    right: bool


@dataclass
class Figure:
    """Capsules through time. Those of one group melt into each other over `blend_mm`."""

    ends: list[Array] = field(default_factory=list)  # each (times, 2, 4): x, y, z, radius
    looks: list[tuple[float, ...]] = field(default_factory=list)  # red, green, blue, group, blend_mm, grain, grain_mm
    bulky: list[bool] = field(default_factory=list)  # head or trunk
    shading: list[bool] = field(default_factory=list)  # large enough to throw a shadow of its own
    limbs: list[Limb] = field(default_factory=list)

    def add(self, a: Array, b: Array, look: tuple[float, ...], *, bulky: bool = False, shading: bool = True) -> None:
        self.ends.append(np.stack([a, b], 1))
        self.looks.append(look)
        self.bulky.append(bulky)
        self.shading.append(shading)

    def capsules(self) -> Array:
        """(times, capsules, 2, 4)"""
        return np.stack(self.ends, 1)


def ball(centre: Array, radius: float) -> Array:
    return np.concatenate([centre[:, :3], np.full((len(centre), 1), radius)], 1)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def _cloth(player: Player, blend_mm: float, grain: float, grain_mm: float) -> tuple[float, ...]:
    """A grain below zero is drawn as stripes."""
    return (*player.shirt, 1, blend_mm, *((-0.55, player.stripe_mm) if player.stripe_mm else (grain, grain_mm)))


def _add_towel(figure: Figure, chest: Array, across: Array, colour: Colour, edge_mm: float) -> None:
    """One round the neck, and one folded beside the knee."""
    look, up = (*colour, 9, 12, 0.1, 25), np.array([0, 10, 50])
    figure.add(ball(chest - 0.5 * across + up, 26), ball(chest + 0.5 * across + up, 26), look, shading=False)
    for sign in (-1, 1):
        end = chest + sign * 0.55 * across + [0, 70, -150]
        figure.add(ball(chest + sign * 0.5 * across + up, 24), ball(end, 22), look, shading=False)
    for x_mm in (330, 365, 400):
        near, far = (0 * chest + [x_mm, -edge_mm - behind_mm, 0] for behind_mm in (110, 260))
        figure.add(ball(near, 24), ball(far, 24), look, shading=False)


def _add_hand(figure: Figure, joints: Array, player: Player, taped: tuple[int, ...], group: int) -> None:
    skin = np.array(player.skin)
    palm = (*skin, group, 7, 0.03, 22)
    wrist = joints[:, 0]
    across = joints[:, 5] - joints[:, 17]
    for knuckle, offset in ((5, 0.22), (9, 0.07), (13, -0.1), (17, -0.27)):
        figure.add(ball(wrist + across * offset, 16 * player.size), joints[:, knuckle], palm)
    figure.add(joints[:, 1], joints[:, 2], palm)
    webs = [
        ball(joints[:, knuckle] * 0.72 + joints[:, knuckle + 1] * 0.28, 9 * player.size) for knuckle in (5, 9, 13, 17)
    ]
    for web, next_web in pairwise(webs):
        figure.add(web, next_web, palm, shading=False)
    figure.add(ball(joints[:, 2], 10), ball(joints[:, 5] * 0.75 + wrist * 0.25, 9), palm, shading=False)
    for finger in range(5):
        tip = 4 + 4 * finger
        for joint in range(max(tip - 3, 2), tip):
            flush = np.array([1, 0.97, 0.97]) ** (joint - tip + 3)
            look = (*(skin * flush), group, 4, 0.02, 13)
            if finger in taped and joint == tip - 2:
                look = (*TAPE, group + 1, 1, 0.05, 5)
            figure.add(joints[:, joint], joints[:, joint + 1], look)
        lift = np.array([0, 0, 4.0, 0])
        root, end = joints[:, tip] * 0.75 + joints[:, tip - 1] * 0.25, joints[:, tip] * 1.1 - joints[:, tip - 1] * 0.1
        nail = (*(skin * 0.65 + np.array([240, 200, 195]) * 0.35), group + 1, 1, 0, 9)
        figure.add(ball(root + lift, 4.9 * player.size), ball(end + lift, 4.6 * player.size), nail, shading=False)


def _add_arm(figure: Figure, shoulder: Array, wrist: Array, right: float, player: Player, group: int) -> None:
    size = player.size
    line = wrist - shoulder
    length = np.linalg.norm(line, axis=1, keepdims=True)
    upper, fore = UPPER_ARM_MM * size, FOREARM_MM * size
    along = np.minimum((length**2 + upper**2 - fore**2) / (2 * length), length * 0.56)
    outward = np.array([right * 0.6, -0.8, -0.25])
    bend = _unit(outward - line * (line @ outward)[:, None] / length**2)
    elbow = shoulder + line / length * along + bend * np.sqrt(np.maximum(upper**2 - along**2, 0) + 400)
    skin, cloth = (*player.skin, group, 9, 0.025, 60), _cloth(player, 22, 0.13, 55)
    chain = [ball(shoulder, 45 * size), ball(elbow, 36 * size), ball(wrist, 23.5 * size)]
    loose = np.array([0, 0, 0, 9])
    if player.sleeve < 1:
        cuff = chain[0] + (chain[1] - chain[0]) * (player.sleeve - 0.15)
        figure.add(cuff, chain[1], skin)
        figure.add(chain[0] + loose, cuff + loose, cloth)
    else:
        figure.add(chain[0] + loose, chain[1] + loose, cloth)
        figure.add(chain[1] + loose, chain[1] + (chain[2] - chain[1]) * (player.sleeve - 1.06) + loose, cloth)
    figure.add(chain[1], chain[2], skin)


def _add_trunk(figure: Figure, shoulders: list[Array], hips: Array, head: Array, player: Player) -> None:
    size, cloth = player.size, _cloth(player, 40, 0.11, 90)
    chest = (shoulders[0] + shoulders[1]) / 2
    down = _unit(hips - chest)
    across = (shoulders[1] - shoulders[0]) / 2
    figure.add(ball(shoulders[0], 54 * size), ball(shoulders[1], 54 * size), cloth, bulky=True)
    for sign in (-1, 1):
        top = chest + down * 70 + across * 0.42 * sign
        figure.add(ball(top, 102 * size), ball(hips + across * 0.3 * sign, 105 * size), cloth, bulky=True)
    figure.add(ball(chest, 50 * size), ball(head, 46 * size), (*player.skin, 2, 14, 0.02, 60), bulky=True)
    crown = _unit(head - chest)
    hair = (*player.hair, 3, 12, 0.16, 47)
    figure.add(ball(head - crown * 10, 77 * size), ball(head + crown * 28, 79 * size), hair, bulky=True)
    chin = head + np.array([0, -20, -75]) * size
    figure.add(ball(head + np.array([0, 12, -26]), 66 * size), ball(chin, 42), (*player.skin, 2, 14, 0, 60), bulky=True)
    if player.long_hair:
        knot = head - crown * 50 + np.array([0, 0, 70])
        figure.add(ball(knot, 34), ball(chest + np.array([15, 30, 85]), 24), hair, bulky=True, shading=False)


def seated(player: Player, tracks: dict[Hand, HandTrack], edge_mm: float, times: Array) -> Figure:
    """A player in their own frame."""
    figure = Figure()
    keys = {hand: track.at(times) for hand, track in tracks.items()}
    # The trunk is heavy: it follows a smoothed hand.
    reach = {
        hand: np.mean([track.at(times + lag)[:, :2] for lag in (-0.16, -0.1, -0.05, 0, 0.04)], 0) - track.home
        for hand, track in tracks.items()
    }
    lean = (reach["left"] + reach["right"]) * [player.lean * 0.85, player.lean]
    lean[:, 1] = np.maximum(lean[:, 1], -60)
    joints = {}
    for hand in tracks:
        # A hand that props the body shuffles along when the body goes far to one side.
        idle = np.exp(-(reach[hand] ** 2).sum(1) / 40**2)
        keys[hand][:, 0] += idle * (lean[:, 0] - np.clip(lean[:, 0], -240, 240))
        joints[hand] = hand_joints(keys[hand], RIGHT[hand], player.size, edge_mm)
    phase = player.crouch_mm
    sway = np.stack([3 * np.sin(0.9 * times + phase), 3 * np.sin(1.3 * times + 2 * phase), 2 * np.sin(1.7 * times)], 1)
    chest = np.array([player.aside_mm, -edge_mm - 210 + player.forward_mm, player.crouch_mm]) + sway
    chest += np.column_stack([lean, -0.12 * np.hypot(*lean.T)])
    twist = np.clip((reach["right"][:, 1] - reach["left"][:, 1]) / 1300 - lean[:, 0] / 900, -0.6, 0.6)
    across = np.stack([np.cos(twist), np.sin(twist), 0 * twist], 1) * 160 * player.size
    for hand in tracks:
        line = joints[hand][:, 0, :3] - (chest + RIGHT[hand] * across)
        beyond = np.linalg.norm(line, axis=1, keepdims=True) - (UPPER_ARM_MM + FOREARM_MM) * player.size
        chest = chest + _unit(line) * np.logaddexp(0, beyond / 15) * 15 * [0.8, 0.8, 0.4]
    seat = np.array([0, -edge_mm - 680, 300])
    hips = chest + _unit((seat - chest) * [0.7, 1, 0.6]) * 470 * player.size
    head = chest + _unit((chest - hips) * [1, 1, 0] + [0, 120, 0]) * 165 * player.size + [0, 0, 55] + sway
    for sign in (-1, 1):
        knee = hips * [1, 0, 0] + [sign * 135, -edge_mm - 370, 56]
        legs = (*player.trousers, 4, 20, 0.1, 70)
        figure.add(ball(hips + np.array([sign * 70, 0, -30]), 88), ball(knee, 56), legs)
        figure.add(ball(knee, 54), ball(knee + np.array([-sign * 70, -400, -15]), 38), legs)
    for group, hand in zip((5, 7), tracks, strict=True):
        shoulder = len(figure.ends)
        _add_arm(figure, chest + RIGHT[hand] * across, joints[hand][:, 0, :3], RIGHT[hand], player, group)
        wrist = len(figure.ends)
        _add_hand(figure, joints[hand], player, player.taped if hand == player.hand else (), group)
        figure.limbs.append(Limb(range(shoulder, wrist), range(wrist, len(figure.ends)), hand == "right"))
    _add_trunk(figure, [chest - across, chest + across], hips, head, player)
    if player.towel:
        _add_towel(figure, chest, across, player.towel, edge_mm)
    return figure


@dataclass(frozen=True)
class Walker:
    """Someone who passes the end of the field, at `x_mm`, coming level with the gap at `time_s`."""

    person: Player
    time_s: float
    x_mm: float
    speed_mm_s: float  # negative: from B's side to A's

    def figure(self, times: Array) -> Figure:
        figure, person = Figure(), self.person
        y = (times - self.time_s) * self.speed_mm_s

        def point(across: float, ahead: Array | float, height: Array | float, radius: float) -> Array:
            return np.stack(np.broadcast_arrays(self.x_mm + across, y + ahead, height, radius), 1)

        legs, cloth = (*person.trousers, 4, 20, 0.1, 70), (*person.shirt, 1, 40, 0.11, 90)
        forward = np.sign(self.speed_mm_s)
        for sign in (-1, 1):
            swing = sign * np.sin(y / 190) * 190
            lift = np.maximum(sign * np.cos(y / 190), 0) * 70
            knee, ankle = (
                point(sign * 85, swing * 0.6 + forward * lift, 440, 55),
                point(sign * 85, swing, 45 + lift, 38),
            )
            figure.add(point(sign * 80, 0, 820, 82), knee, legs, bulky=True)
            figure.add(knee, ankle, legs, bulky=True)
            figure.add(ankle, point(sign * 95, swing + forward * 160, 26 + lift, 28), (*TAPE, 2, 9, 0.04, 30))
            figure.add(point(sign * 55, 0, 880, 100), point(sign * 70, 0, 1230, 105), cloth, bulky=True)
            elbow = point(sign * 205, -swing * 0.3, 1010, 42)
            figure.add(point(sign * 170, 0, 1280, 50), elbow, cloth, bulky=True)
            figure.add(elbow, point(sign * 210, -swing * 0.7, 700, 24), (*person.skin, 5, 9, 0.02, 60), bulky=True)
        figure.add(point(0, 0, 1430, 74), point(0, 10, 1480, 80), (*person.hair, 3, 12, 0.22, 21), bulky=True)
        return figure
