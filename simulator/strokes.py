"""The movements that a hand makes at a card. Places are in the player's own frame; `at_s` is when it means to land."""

import numpy as np

from simulator.physics import TOP_MM
from simulator.scene import Array, Player, Rng
from simulator.tracks import HandTrack, Shape


class Arm:
    """Writes one hand's strokes on to its track."""

    def __init__(self, track: HandTrack, player: Player, rng: Rng) -> None:
        self.track, self.rng = track, rng
        self.stroke_s = player.stroke_s * rng.uniform(0.85, 1.25)
        self.shape = Shape(*rng.uniform([-0.15, 0.16, 0.12, 0.1, 0.85], [0.2, 0.36, 0.3, 0.6, 1.0]))

    def _launch(self, goal: Array, arrive_s: float) -> None:
        """From wherever the hand is, up and over, to come to `goal` at `arrive_s`; the caller keys the arrival."""
        start = self.track.tip
        distance = float(np.linalg.norm(goal - start))
        seconds = min(self.stroke_s * (0.55 + distance / 900), max(arrive_s - self.track.end_s, 0.03))
        self.track.wait(arrive_s - seconds)
        if distance > 90:
            self.track.key(
                arrive_s - 0.5 * seconds, start + (goal - start) * 0.36, self.rng.uniform(35, 65), self.shape
            )

    def withdraw(self) -> None:
        self.track.wait(self.track.end_s + self.rng.uniform(0.05, 0.35))
        self.track.go_home(self.rng.uniform(0.4, 0.65))

    def sweep(self, spot: Array, at_s: float, outward: float, run_mm: float | None = None) -> None:
        """Land on `spot` at speed and brush along the row, to the right if `outward` is 1."""
        rng, track = self.rng, self.track
        speed = rng.uniform(1500, 3600) if run_mm is None else rng.uniform(2300, 3600)
        angle = rng.uniform(-0.03, 0.3) if run_mm is None else rng.uniform(-0.02, 0.05)
        run_mm = run_mm or rng.uniform(35, 110)
        way = np.array([outward * np.cos(angle), np.sin(angle)])
        # The hand curves in from the way that it came.
        came = spot - track.tip
        entry = way + 0.6 * came / (np.linalg.norm(came) + 1)
        before = spot - entry / np.linalg.norm(entry) * min(speed * 0.022, float(np.linalg.norm(came)) / 2)
        self._launch(before, at_s - 0.022)
        track.key(at_s - 0.022, before, 20, self.shape)
        track.key(at_s, spot, TOP_MM, self.shape)
        track.key(at_s + 0.004, spot + way * speed * 0.004, 0.2, self.shape)
        track.key(at_s + run_mm / speed, spot + way * run_mm, 0.2, self.shape)
        track.key(track.end_s + 0.02, track.tip + way * speed * 0.017, 14, self.shape)
        opened = self.shape._replace(pitch=0.05, spread=rng.uniform(0.4, 1), curl=rng.uniform(0.05, 0.35))
        track.key(track.end_s + 0.11, track.tip + way * speed * rng.uniform(0.025, 0.045), rng.uniform(35, 90), opened)

    def press(self, spot: Array, at_s: float, *, light: bool = False) -> None:
        """Come straight down, stop dead, and lift straight off. A light press may not move the card at all."""
        rng, track, shape = self.rng, self.track, self.shape._replace(spread=0.15)
        way = (spot - track.tip) / (np.linalg.norm(spot - track.tip) + 1)
        drift = way * (max(rng.uniform(-0.05, 0.25), 0) if light else rng.uniform(0.25, 0.7))
        self._launch(spot, at_s - 0.03)
        track.key(at_s - 0.03, spot - way * 14, 22, shape)
        track.key(at_s - 0.003, spot, 2 * TOP_MM, shape)
        track.key(at_s + 0.006, spot + drift * 0.6, 0.7, shape)
        track.key(at_s + 0.03, spot + drift, 0.7, shape)
        track.wait(track.end_s + rng.uniform(0.12, 0.45))
        track.key(track.end_s + 0.07, track.tip, 20, shape)

    def hover(self, spot: Array, at_s: float, seconds: float, height_mm: float | None = None) -> None:
        """Stop just above `spot`, and tremble there."""
        height_mm = height_mm or self.rng.uniform(7, 28)
        shape = self.shape._replace(pitch=self.rng.uniform(0, 0.25))
        self._launch(spot, at_s)
        self.track.key(at_s, spot, height_mm, shape)
        for share in (0.5, 1):
            wobble = self.rng.normal(0, 1, 3)
            self.track.key(at_s + seconds * share, spot + 2.5 * wobble[:2], height_mm + wobble[2], shape)

    def graze(self, spot: Array, at_s: float, depth_mm: float) -> None:
        """Pull out of a stroke a moment too late: one fingertip dips `depth_mm` into the card's face."""
        rng, track, shape = self.rng, self.track, self.shape._replace(level=0.0)
        way = (spot - track.tip) / (np.linalg.norm(spot - track.tip) + 1)
        velocity = way * rng.uniform(600, 1200)
        self._launch(spot - velocity * 0.035, at_s - 0.035)
        track.key(at_s - 0.035, spot - velocity * 0.04, 13, shape)
        track.key(at_s, spot, TOP_MM - depth_mm, shape)
        track.key(at_s + 0.035, spot + velocity * 0.03, 13, shape)
        track.key(at_s + 0.14, spot + velocity * 0.06, 55, shape)

    def slap(self, spot: Array, at_s: float) -> None:
        """Strike the mat with the flat of the hand."""
        track, flat = self.track, Shape(0, 0.0, 0.08, self.rng.uniform(0.3, 0.8), 1)
        above = spot + (track.tip - spot) * 0.15
        self._launch(above, at_s - 0.045)
        track.key(at_s - 0.045, above, self.rng.uniform(70, 110), flat)
        track.key(at_s - 0.003, spot, 6, flat)
        track.key(at_s + 0.001, spot, 0, flat)
        track.wait(at_s + self.rng.uniform(0.08, 0.3))
        track.key(track.end_s + 0.08, spot, 25, flat)

    def twitch(self, at_s: float) -> None:
        """Start, and think better of it."""
        spot = self.track.home + self.rng.uniform([-70, 15], [70, 130])
        self._launch(spot, at_s)
        self.track.key(at_s, spot, self.rng.uniform(25, 60), self.shape)

    def rebound(self, at_s: float, away: Array) -> None:
        """The other player's hand is in the way: this one is thrown up and aside, with its fingers buckled."""
        self.track.cut(at_s)
        buckled = Shape(*self.rng.uniform([-0.6, -0.3, 0.3, 0, 0], [0.6, 0.2, 0.8, 1.2, 0.3]))
        self.track.key(at_s + 0.03, self.track.tip + away * 30, self.rng.uniform(20, 45), buckled)
        self.track.key(at_s + 0.14, self.track.tip + away * 55, self.rng.uniform(50, 110), buckled)
