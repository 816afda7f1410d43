"""Turns a match into frames: what the lens sees, and what the sensor and a shaky stand make of it."""

from collections.abc import Iterator

import cv2
import numpy as np

from simulator import mats, raster
from simulator.camera import NEAR_MM, Camera
from simulator.faces import SHEET_MM
from simulator.match import Match
from simulator.mounting import Mounting
from simulator.raster import AREA, TILE
from simulator.scene import Array

# BT.601, video range, with black and grey at zero, so that shading is one multiplication in all three channels.
TO_YUV = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112], [112, -93.786, -18.214]], np.float32) / 255
SAMPLES = 7  # poses through one frame's exposure
BATCH = 48  # frames posed at once
SHADOW_STEP = 4  # pixels between samples of the soft shadows
METERING_S = 0.4  # how long a phone takes to follow the scene's brightness


def _tiles(planes: Array) -> Array:
    """(channels, rows, columns) to (tiles, channels, 256)."""
    channels, rows, columns = planes.shape
    # Seen as one item, a tile's line is copied in one go.
    lines = np.ascontiguousarray(planes, np.float32).view(f"V{4 * TILE}")
    split = lines.reshape(channels, rows // TILE, TILE, columns // TILE).transpose(1, 3, 0, 2)
    return np.ascontiguousarray(split).view(np.float32).reshape(-1, channels, AREA)


def _planes(tiles: Array, across: int) -> Array:
    """(..., tiles, 256) to (..., rows, columns)."""
    lines = tiles.view(f"V{tiles.itemsize * TILE}").reshape(-1, across, TILE).transpose(0, 2, 1)
    return np.ascontiguousarray(lines).view(tiles.dtype).reshape(*tiles.shape[:-2], -1, across * TILE)


class View:
    """What holds for as long as the camera stays put, and the picture of the floor as it was last drawn."""

    def __init__(self, match: Match, camera: Camera, to_yuv: Array, blur_mm: float, cards: int) -> None:
        self.camera = camera
        self.across, self.down = (-(-side // TILE) for side in camera.size)
        ground = camera.ground(*np.meshgrid(*(np.arange(n * TILE, dtype=np.float32) for n in (self.across, self.down))))
        ground = ground.astype(np.float32)
        self.ground = _tiles(ground)
        self.mat = _tiles(np.moveaxis(cv2.transform(mats.floor(match.scene, ground, blur_mm), to_yuv), -1, 0))
        self.light = _tiles(mats.light(match.scene, ground)[None])[:, 0].copy()
        self.floor = self.mat * self.light[:, None]
        self.drawn = np.full((cards, SAMPLES, 5), np.nan)
        self.boxes = np.full((cards, 4), -1)

        self.coarse_tiles = (-(-self.across // SHADOW_STEP), -(-self.down // SHADOW_STEP))
        steps = ((np.arange(n * TILE) + 0.5) * SHADOW_STEP - 0.5 for n in self.coarse_tiles)
        self.coarse = _tiles(camera.ground(*np.meshgrid(*steps)))
        centres = self.coarse.mean(2)
        self.discs = np.column_stack([centres, np.linalg.norm(self.coarse - centres[..., None], axis=1).max(1)])

    def shadow(self, capsules: Array, lamps: Array) -> Array:
        across, down = self.coarse_tiles
        tiles = np.empty((across * down, AREA), np.float32)
        raster.draw_shadows(tiles, self.coarse, self.discs, capsules, lamps)
        fine = cv2.resize(_planes(tiles, across), None, fx=SHADOW_STEP, fy=SHADOW_STEP)
        return _tiles(fine[None, : self.down * TILE, : self.across * TILE])[:, 0]

    def update_floor(self, poses: Array, faces: Array, opens: Array, length: float) -> None:
        changed = np.flatnonzero((poses != self.drawn).any((1, 2)))
        if not len(changed):
            return
        x, y, z, turn, flip = np.moveaxis(poses[..., None], 2, 0)
        wide, tall = np.array([-1, 1, 1, -1]) * SHEET_MM[0] / 2, np.array([-1, -1, 1, 1]) * SHEET_MM[1] / 2
        flat, rise = wide * np.cos(flip), wide * np.sin(flip) + np.abs(wide * np.sin(flip))
        corners = [
            x + flat * np.cos(turn) - tall * np.sin(turn),
            y + flat * np.sin(turn) + tall * np.cos(turn),
            z + rise,
        ]
        pixels = self.camera.project(np.stack(corners, -1))[..., :2]
        boxes = (np.concatenate([pixels.min((1, 2)) - 1, pixels.max((1, 2)) + 1], 1) // TILE).astype(np.int64)
        travel_px = np.linalg.norm(np.diff(pixels, axis=1), axis=-1).max((1, 2)) * length
        dirty = np.zeros((self.down, self.across), bool)
        for left, top, right, bottom in np.maximum(
            np.concatenate([boxes[changed], self.boxes[changed]]) + np.array([0, 0, 1, 1]), 0
        ):
            dirty[top:bottom, left:right] = True
        order = np.argsort(poses[:, SAMPLES // 2, 2], kind="stable")
        scenery = (self.mat, self.light, self.ground, self.camera.position)
        raster.draw_cards(
            self.floor, np.flatnonzero(dirty), *scenery, poses, boxes, travel_px, order, faces, opens, length
        )
        self.drawn, self.boxes = poses, boxes


class Renderer:
    def __init__(self, match: Match) -> None:
        self.match, self.scene = match, match.scene
        rng = self.rng = self.scene.rng("sensor")
        self.to_yuv = TO_YUV * (1 + rng.normal(0, 0.025) * np.array([1, 0, -1], np.float32))  # white balance
        px_mm = float(match.cameras[0][1].project(np.zeros(3))[3])
        self.blur_mm = rng.uniform(0.42, 0.75) / px_mm
        deck, texels_mm = match.deck(), int(np.clip(round(2 * px_mm), 2, 4))
        self.faces = np.stack(
            [deck.face(poem, texels_mm, self.blur_mm) for poem in [*(c.poem for c, _ in match.cards), 0]]
        )
        self.faces[..., :3] = self.faces[..., :3] @ self.to_yuv.T

        bearing, slope = rng.uniform(0, 2 * np.pi), rng.uniform(0.2, 0.7)
        self.sun = np.array([np.cos(bearing) * slope, np.sin(bearing) * slope, -1])
        main = (0.04, 0.4) if "sunlight" in self.scene.hard else (rng.uniform(0.14, 0.32), rng.uniform(0.14, 0.32))
        if "hard-shadows" in self.scene.hard:
            main = (0.015, 0.58)
        self.lamps = np.array([[*self.sun[:2], *main], [0, 0, 0.45, rng.uniform(0.12, 0.24)]], np.float32)

        width, height = self.scene.size
        self.grain = np.rint(rng.standard_normal(3 * width * height, np.float32) * self.scene.noise).astype(np.int8)
        self.flicker_depth, self.mains_hz = rng.uniform(0.06, 0.2), rng.normal(0, 0.03)
        jumps = np.cumsum(rng.uniform(2, 12, int(match.duration_s) + 2))
        levels = rng.uniform(0.72, 1.2, len(jumps) + 1) if "exposure" in self.scene.hard else np.ones(len(jumps) + 1)
        ramps = np.column_stack([jumps, jumps + rng.uniform(0.01, 0.3, len(jumps))])
        self.exposure = (ramps.ravel(), np.column_stack([levels[:-1], levels[1:]]).ravel())

        self.mounting = Mounting(match)
        self.margin_px = 96 if "hand-held" in self.scene.hard else 16
        self.metered: tuple[float, Array, Array] | None = None  # when, what the meter read, and what it read at first
        self.view: View | None = None

    def _gains(self, time_s: float, rows: int) -> Array:
        scene = self.scene
        gains = np.full(rows, np.interp(time_s, *self.exposure))
        for hertz in (100, 120):
            if f"flicker{hertz}" in scene.hard:
                phase = (time_s + np.linspace(-0.5, 0.5, rows) * scene.readout_s) * (hertz + self.mains_hz)
                gains *= 1 + self.flicker_depth * np.sinc(hertz * scene.exposure_s) * np.sin(2 * np.pi * phase)
        return gains.astype(np.float32)

    def _develop(self, planes: Array, camera: Camera, time_s: float) -> Array:
        """Shakes the picture, adds the sensor's noise, and packs it as I420."""
        (width, height), margin = self.scene.size, self.margin_px
        if (source := self.mounting.source_px(camera, time_s)) is None:
            luma, *chroma = planes[:, margin : margin + height, margin : margin + width]
        else:
            luma = cv2.remap(planes[0], source, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
            chroma = [
                cv2.remap(p, source, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE) for p in planes[1:]
            ]
        chroma = [cv2.resize(p, (width // 2, height // 2), interpolation=cv2.INTER_AREA) for p in chroma]
        if blur_px := self.mounting.blur_px(time_s):
            luma = cv2.GaussianBlur(luma, (5, 5), blur_px)
        if "metering" in self.scene.hard:
            luma, *chroma = self._meter([luma, *chroma], time_s)
        start = int(self.rng.integers(2 * width * height))
        grain = self.grain[start : start + width * height].reshape(height, width)
        luma = cv2.add(luma, grain, dtype=cv2.CV_8U)
        return np.concatenate([luma.ravel(), *(p.ravel() for p in chroma)]).reshape(-1, width)

    def _meter(self, planes: list[Array], time_s: float) -> list[Array]:
        """A phone keeps the middle of its picture grey, whoever leans into it."""
        read = np.array(
            [p[len(p) // 6 : -len(p) // 6 : 8, len(p[0]) // 5 : -len(p[0]) // 5 : 8].mean() for p in planes]
        )
        last_s, last, first = self.metered or (time_s, read, read)
        level = read + (last - read) * np.exp(-abs(time_s - last_s) / METERING_S)
        self.metered, gain = (time_s, level, first), (first[0] - 16) / (level[0] - 16)
        offsets = [16 * (1 - gain), *(128 * (1 - gain) + 0.8 * (first - level)[1:])]
        return [cv2.addWeighted(p, gain, p, 0, float(offset)) for p, offset in zip(planes, offsets, strict=True)]

    def _batch(self, view: View, times: Array) -> Iterator[Array]:
        scene, camera = self.scene, view.camera
        span_s = scene.exposure_s + scene.readout_s
        moments = (times[:, None] + np.linspace(-0.5, 0.5, SAMPLES) * span_s).ravel()
        length = scene.exposure_s / span_s * (SAMPLES - 1)
        opens = (np.arange(view.down) + 0.5) / view.down * (SAMPLES - 1 - length)

        cards = np.stack([card.at(moments) + np.eye(5)[0] * x_mm for card, x_mm in self.match.cards])
        cards = cards.reshape(len(cards), len(times), SAMPLES, 5)
        figures = self.match.figures(moments)
        world = np.concatenate([figure.capsules() for figure in figures], 1)
        looks = np.concatenate([np.array(f.looks) + np.eye(7)[3] * 10 * n for n, f in enumerate(figures)]).astype(
            np.float32
        )
        looks[:, :3] = looks[:, :3] @ self.to_yuv.T
        shading = np.concatenate([figure.shading for figure in figures])
        seen = camera.project(world[..., :3])
        mm_px = 1 / seen[..., 3].mean(-1)
        seen[..., 3] *= world[..., 3]
        capsules = np.concatenate([seen.reshape(len(moments), -1, 8), mm_px[..., None]], -1).astype(np.float32)
        capsules = capsules.reshape(len(times), SAMPLES, -1, 9).transpose(0, 2, 1, 3)
        lamp = camera.axes @ -self.sun / np.linalg.norm(self.sun) * [1, 1, -1]
        lamp = np.array([*lamp, view.light.mean() * 1.04], np.float32)

        tiles = np.empty((3, view.down * view.across, AREA), np.uint8)
        for frame, time_s in enumerate(times):
            view.update_floor(np.ascontiguousarray(cards[:, frame]), self.faces, opens, length)
            shadow = view.shadow(
                world[frame * SAMPLES + SAMPLES // 2, shading].reshape(-1, 8).astype(np.float32), self.lamps
            )
            ahead = capsules[frame, :, :, 2::4][..., :2].min((1, 2)) > NEAR_MM
            people = np.ascontiguousarray(capsules[frame, ahead])
            gains = np.repeat(self._gains(time_s, view.down * TILE), TILE).reshape(-1, AREA)
            raster.compose(tiles, view.floor, shadow, people, looks[ahead], lamp, gains, opens, length)
            yield self._develop(_planes(tiles, view.across), camera, time_s)

    def frames(self, times: Array) -> Iterator[Array]:
        """One I420 picture for each of the times, which must be in order. Each exposure is centred on its time."""
        for part in np.split(times, np.searchsorted(times, [start_s for start_s, _ in self.match.cameras[1:]])):
            for start in range(0, len(part), BATCH):
                camera = self.match.camera_at(part[start]).widened(self.margin_px)
                if self.view is None or self.view.camera.axes is not camera.axes:
                    self.view = View(self.match, camera, self.to_yuv, self.blur_mm, len(self.faces) - 1)
                yield from self._batch(self.view, part[start : start + BATCH])

    def still(self, time_s: float) -> Array:
        """One BGR picture."""
        return cv2.cvtColor(next(self.frames(np.array([time_s]))), cv2.COLOR_YUV2BGR_I420)
