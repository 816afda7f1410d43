"""How the camera moves on whatever holds it: a stand that rings, a boom that nods, or a person's hands."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from simulator.action import SLAP_M_S
from simulator.camera import Camera
from simulator.match import Match
from simulator.scene import Array, Rng

GRID_PX = 16  # between the points at which a frame's bending is worked out
STEADIED_HZ = 1.0  # a stabiliser takes out what is faster than this


@dataclass(frozen=True)
class _Swings:
    """Damped sines. Each amplitude is a tilt, a pan and a roll in radians, a shift in millimetres, and a zoom."""

    starts_s: Array
    amplitudes: Array  # (swings, 7)
    hertz: Array
    lasts_s: Array

    def at(self, times: Array) -> Array:
        ages = np.maximum(times[:, None] - self.starts_s, 0)
        return np.asarray((np.exp(-ages / self.lasts_s) * np.sin(2 * np.pi * self.hertz * ages)) @ self.amplitudes)


class Mounting:
    def __init__(self, match: Match) -> None:
        scene, camera = match.scene, match.cameras[0][1]
        rng, self._scene = scene.rng("mounting"), scene
        pixel = scene.size[1] / 720 / camera.focal_px  # in radians
        ring = np.array([pixel, pixel, pixel / 2, 0, 0, 0.2, 0]) * rng.uniform(0.3, 1.1)
        hits = [(hit.time_s, hit.speed / 2) for hit in match.impacts if hit.speed > SLAP_M_S]
        hits += [(time_s, 14.0) for time_s, _ in match.cameras[1:]]
        ringing_hz = rng.uniform(7, 14)
        swings = [(time_s, size * ring * rng.normal(0, 1, 7), ringing_hz, 0.125) for time_s, size in hits]
        strokes_s = [played["onset_s"] + rng.uniform(0.4, 1.1) for played in match.truth["rounds"]]
        if "boom" in scene.hard:
            nod = np.array([4 * pixel, 2 * pixel, 2 * pixel, 1, 1, 5, 0]) * rng.normal(0, 1, 7)
            nod_hz, lasts_s = rng.uniform(1.5, 4), rng.uniform(0.4, 1.3)
            landings_s = [*strokes_s, *(hit.time_s for hit in match.impacts)]
            swings += [(time_s, nod * rng.uniform(0.2, 1), nod_hz, lasts_s) for time_s in landings_s]
        if "hand-held" in scene.hard:
            swings += _held(rng, pixel)
        self._swings = _Swings(*map(np.array, zip(*swings, strict=True))) if swings else None
        # A lens that hunts for the hands changes the picture's size, and blurs it until it has settled.
        hunts_s = [time_s - 0.2 for time_s in strokes_s if "refocusing" in scene.hard and rng.random() < 0.7]
        self._hunts = np.array([-1, *(time_s + lag_s for time_s in hunts_s for lag_s in (0, 0.25))])
        sizes = rng.uniform(-0.003, 0.003, len(hunts_s) + 1) * bool(hunts_s)
        self._zooms = np.repeat(sizes, 2)[:-1]
        self._warp = rng.normal(0, 0.35, (3, 3, 2)) * ("stabiliser" in scene.hard)

    def blur_px(self, time_s: float) -> float:
        change = np.diff(np.interp([time_s - 0.05, time_s + 0.05], self._hunts, self._zooms))[0]
        return float(min(abs(change) * 900, 1.3))

    def source_px(self, camera: Camera, time_s: float) -> Array | None:
        """For each pixel of this frame, where `camera` would have shown the same spot of the mat had it kept still."""
        width, height = self._scene.size
        columns, rows = ((np.arange(-1, side // GRID_PX + 2) + 0.5) * GRID_PX - 0.5 for side in (width, height))
        times = time_s + (rows / height - 0.5) * self._scene.readout_s
        poses = self._swings.at(times) if self._swings else np.zeros((len(times), 7))
        if "stabiliser" in self._scene.hard and self._swings:
            # It turns the whole frame back, and leaves the wobble from one row to the next.
            around = self._swings.at(time_s + np.linspace(-0.5, 0.5, 41) / STEADIED_HZ)
            poses[:, :3] -= 0.9 * (around[20] - around.mean(axis=0))[:3]
        poses[:, 6] += np.interp(time_s, self._hunts, self._zooms)
        if np.abs(poses * (2000, 2000, 1000, 1, 1, 1, 1000)).max() < 0.005:
            return None
        x, y = np.meshgrid(columns + camera.margin_px, rows + camera.margin_px)
        knots = np.array([0, len(rows) // 3, 2 * len(rows) // 3, len(rows) - 1])
        seen = np.array([camera.project(_on_mat(_posed(camera, poses[knot]), x, y))[..., :2] for knot in knots])
        weights = np.linalg.solve(np.vander(knots / len(rows)).T, np.vander(np.arange(len(rows)) / len(rows), 4).T)
        coarse = np.einsum("kr,krcx->rcx", weights, seen)
        coarse += cv2.resize(self._warp, coarse.shape[1::-1], interpolation=cv2.INTER_CUBIC) * np.sin(time_s * 2.3)
        fine = cv2.resize(coarse.astype(np.float32), None, fx=GRID_PX, fy=GRID_PX)
        return np.asarray(fine[GRID_PX : GRID_PX + height, GRID_PX : GRID_PX + width])


def _held(rng: Rng, pixel: float) -> list[tuple[float, Array, float, float]]:
    """Arms drift slowly and far, breath comes faster, and a tremor faster still."""
    size = np.array([9 * pixel, 9 * pixel, 7 * pixel, 5, 5, 7, 0]) * rng.uniform(0.5, 1.2)
    return [
        (-rng.uniform(0, 100), size * rng.normal(0, 1, 7) / (1 + (hertz / 0.25) ** 1.15), hertz, np.inf)
        for hertz in np.geomspace(0.02, 10, 14) * rng.uniform(0.85, 1.15, 14)
    ]


def _posed(camera: Camera, pose: Array) -> Camera:
    axes = Rotation.from_rotvec(pose[:3]).as_matrix() @ camera.axes
    return replace(camera, axes=axes, position=camera.position + pose[3:6], focal_px=camera.focal_px * (1 + pose[6]))


def _on_mat(camera: Camera, columns: Array, rows: Array) -> Array:
    return np.dstack([*camera.ground(columns, rows), np.zeros(columns.shape)])
