"""A pinhole with radial distortion. The world is in millimetres: x to A's right, y towards B, z up."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from simulator.scene import CARD_HEIGHT_MM, HALF_FIELD_MM, Array, Rng, Scene, pick, random_scene

LOW_CARD_PX, LOW_WIDTH_PX = (10, 25), (640, 1280)
NEAR_MM = 150.0  # anything nearer the lens is drawn as if it were this far


@dataclass(frozen=True)
class Camera:
    position: Array
    axes: Array  # rows: right, down, forward
    focal_px: float
    distortion: float  # relative change of scale at the picture's corner
    size: tuple[int, int]
    margin_px: int = 0  # of `size`, drawn all round the picture so that it has room to shake

    def _stretch(self, radius_squared: Array) -> Array:
        corner = sum((side - 2 * self.margin_px) ** 2 for side in self.size) / 4 / self.focal_px**2
        # Held constant well outside the picture, where the polynomial would fold back.
        stretch: Array = 1 + self.distortion * np.minimum(radius_squared / corner, 1.6)
        return stretch

    def project(self, points: Array) -> Array:
        """(..., 3) millimetres to (..., 4): column, row, depth in mm, and pixels per mm there."""
        seen = (points - self.position) @ self.axes.T
        depth = np.maximum(seen[..., 2], NEAR_MM)
        x, y = seen[..., 0] / depth, seen[..., 1] / depth
        focal = self.focal_px * self._stretch(x * x + y * y)
        return np.stack(
            [x * focal + (self.size[0] - 1) / 2, y * focal + (self.size[1] - 1) / 2, depth, focal / depth], -1
        )

    def ground(self, columns: Array, rows: Array) -> Array:
        """(2, ...): where on the mat each pixel looks."""
        bent_x = (columns - (self.size[0] - 1) / 2) / self.focal_px
        bent_y = (rows - (self.size[1] - 1) / 2) / self.focal_px
        bent = bent_x**2 + bent_y**2
        stretch = np.ones_like(bent)
        for _ in range(8):
            stretch = self._stretch(bent / stretch**2)
        x, y = bent_x / stretch, bent_y / stretch
        ray = [x * right + y * down + forward for right, down, forward in self.axes.T.tolist()]
        reach = float(self.position[2]) / np.maximum(-ray[2], 0.05)
        return np.stack([float(self.position[axis]) + ray[axis] * reach for axis in (0, 1)])

    def widened(self, margin_px: int) -> "Camera":
        return replace(self, size=(self.size[0] + 2 * margin_px, self.size[1] + 2 * margin_px), margin_px=margin_px)

    def knocked(self, rng: Rng) -> "Camera":
        turn = Rotation.from_rotvec(rng.normal(0, 1, 3) * [12 / self.focal_px, 18 / self.focal_px, 0.015])
        return replace(self, axes=turn.as_matrix() @ self.axes, position=self.position + rng.normal(0, 5, 3))


def field_corners(scene: Scene) -> Array:
    """A's left, A's right, far right, far left."""
    x, y = HALF_FIELD_MM, scene.edge_mm
    return np.array([(-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, y, 0)])


def random_camera(scene: Scene, in_view: Array | None = None) -> Camera:
    """`in_view` are points to frame, in place of the field's corners."""
    rng = scene.rng("camera")
    aim = np.array([rng.normal(0, 25), rng.normal(0, 12), 0])
    aim[0] += 0.13 * scene.neighbour_mm * ("neighbour" in scene.hard)
    if "low" in scene.hard:
        elevation = np.radians(rng.uniform(25, 40))
        bearing = pick(rng, (-1, 1)) * rng.uniform(0.35, 0.7) if "corner" in scene.hard else rng.normal(0, 0.1)
        away = [np.cos(elevation) * np.cos(bearing), np.cos(elevation) * np.sin(bearing), np.sin(elevation)]
        position, up, fill = np.array(away) * rng.uniform(1800, 2800), np.array([0, 0, 1]), rng.uniform(0.5, 0.8)
        aim[2] += 60  # people aim at the players
    elif "side" in scene.hard:
        elevation, bearing = np.radians(rng.uniform(44, 66)), rng.normal(0, 0.07)
        away = [np.cos(elevation) * np.cos(bearing), np.cos(elevation) * np.sin(bearing), np.sin(elevation)]
        position, up, fill = np.array(away) * rng.uniform(1500, 2200), np.array([0, 0, 1]), rng.uniform(0.8, 0.92)
        aim[0] += 50
    else:
        position = np.array([rng.normal(0, 130), rng.normal(0, 90), rng.uniform(1400, 2300)])
        up, fill = np.array([0, 1, 0]), rng.uniform(0.62, 0.8)
    forward = (aim - position) / np.linalg.norm(aim - position)
    right = np.cross(forward, up) / np.linalg.norm(np.cross(forward, up))
    roll = Rotation.from_rotvec([0, 0, rng.normal(0, 0.025)]).as_matrix()
    axes = roll @ np.array([right, np.cross(forward, right), forward])
    camera = Camera(position, axes, 1000.0, 0.0, scene.size)
    half = np.array(scene.size) / 2
    framed = field_corners(scene) if in_view is None else in_view
    focal_px = 1000 * fill / np.abs((camera.project(framed)[:, :2] - half) / half).max()
    if "neighbour" in scene.hard and "low" not in scene.hard:
        next_wing = camera.project(np.array([scene.neighbour_mm * 0.82, 0, 0]))[:2]
        focal_px = min(focal_px, 1000 / np.abs((next_wing - half) / half).max())
    if scene.card_px:
        focal_px = scene.card_px / CARD_HEIGHT_MM * np.linalg.norm(position)
    return replace(camera, focal_px=float(focal_px), distortion=rng.uniform(-0.07, 0.015))


def smallest_card_px(scene: Scene, camera: Camera) -> float:
    """A card's height at the field's worst corner, counted along whichever way the slant squashes more."""
    ends = field_corners(scene)[:, None] * 0.9 + np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    px = camera.project(ends)[..., :2]
    return float(np.linalg.norm(px[:, 1:] - px[:, :1], axis=2).min()) * CARD_HEIGHT_MM


def low_scene(seed: int) -> Scene:
    """From a low tripod in a crowded hall: at the end of the field or, for an odd seed, at a corner.

    The picture's size is chosen to leave the far cards too small to read.
    """
    hard = random_scene(seed).hard - {"boom", "hand-held", "stabiliser", "memorising"} | {"neighbour", "hall"}
    scene = random_scene(seed, camera="corner" if seed % 2 else "low", fps=30, hard=hard)
    wanted_px = np.exp(scene.rng("size").uniform(*np.log(LOW_CARD_PX)))
    width = np.clip(scene.size[0] * wanted_px / smallest_card_px(scene, random_camera(scene)), *LOW_WIDTH_PX)
    steps = int(np.ceil(width / 32))
    return replace(scene, size=(32 * steps, 18 * steps))
