"""The renderer's inner loops.

The picture is kept as square tiles of YUV, (tiles, 3, 256). A tile is drawn only with the things that cross it, and as
many times over the exposure as their speed needs. The loops over a tile's pixels are flat so that they vectorise.
Moving things come sampled at even times over a span that holds the exposure of every row: `opens` is where in that
span, in samples, each row of tiles starts its exposure, and `length` is how long that lasts.
"""

import math

import numpy as np
from numba import njit

from simulator.faces import SHEET_MM
from simulator.scene import Array

TILE = 16
AREA = TILE * TILE
MAX_SUBFRAMES = 20
SUBFRAME_PX = 2.5  # steps shorter than this merge into a smear
F = np.float32
ZERO, HALF, ONE, TINY, FAR = F(0), F(0.5), F(1), F(1e-4), F(1e6)
COLUMNS = np.tile(np.arange(TILE, dtype=F), TILE)
ROWS = np.repeat(np.arange(TILE, dtype=F), TILE)
SHEET_W, SHEET_H = SHEET_MM
kernel = njit(cache=True, fastmath=True, error_model="numpy")


@kernel
def _between(samples: Array, moment: float, out: Array) -> None:
    before = min(int(moment), len(samples) - 2)
    for channel in range(len(out)):
        start = samples[before, channel]
        out[channel] = start + (samples[before + 1, channel] - start) * (moment - before)


@kernel
def _paint_card(pose: Array, face: Array, back: Array, ground: Array, eye: Array, colour: Array) -> None:
    cos, sin, tilt_cos, tilt_sin = math.cos(pose[3]), math.sin(pose[3]), math.cos(pose[4]), math.sin(pose[4])
    normal_x, normal_y, normal_z = -cos * tilt_sin, -sin * tilt_sin, tilt_cos
    eye_x, eye_y, eye_z = eye[0] - pose[0], eye[1] - pose[1], eye[2] - pose[2] - 1 - abs(tilt_sin) * SHEET_W / 2
    height = eye_x * normal_x + eye_y * normal_y + eye_z * normal_z
    sheet = face if height > 0 else back
    rows, columns = sheet.shape[0], sheet.shape[1]
    scale, lit = columns / SHEET_W, 0.6 + 0.4 * abs(tilt_cos)
    for p in range(AREA):
        ray_x, ray_y = ground[0, p] - eye[0], ground[1, p] - eye[1]
        reach = height / (eye[2] * normal_z - ray_x * normal_x - ray_y * normal_y + 1e-9)
        x, y, z = eye_x + ray_x * reach, eye_y + ray_y * reach, eye_z - eye[2] * reach
        u = ((x * cos + y * sin) * tilt_cos + z * tilt_sin) * scale + (columns - 1) / 2
        v = (x * sin - y * cos) * scale + (rows - 1) / 2
        if 0 <= u < columns - 1 and 0 <= v < rows - 1:
            i, j = int(v), int(u)
            down, right = v - i, u - j
            a, b, c, d = (1 - down) * (1 - right), (1 - down) * right, down * (1 - right), down * right
            clear = 1 - (
                a * sheet[i, j, 3] + b * sheet[i, j + 1, 3] + c * sheet[i + 1, j, 3] + d * sheet[i + 1, j + 1, 3]
            )
            for k in range(3):
                ink = a * sheet[i, j, k] + b * sheet[i, j + 1, k] + c * sheet[i + 1, j, k] + d * sheet[i + 1, j + 1, k]
                colour[k, p] = colour[k, p] * clear + ink * lit


@kernel
def draw_cards(
    out: Array,
    dirty: Array,
    mat: Array,
    light: Array,
    ground: Array,
    eye: Array,
    poses: Array,
    boxes: Array,
    travel_px: Array,
    order: Array,
    faces: Array,
    opens: Array,
    length: float,
) -> None:
    """Redraws the mat and its cards in the `dirty` tiles. `boxes` are in tiles; the last face is the cards' back."""
    across = len(out) // len(opens)
    colour, total, pose = np.zeros((3, AREA), F), np.zeros((3, AREA), F), np.zeros(5)
    here = np.zeros(len(order), np.int64)
    for tile in dirty:
        row, column = tile // across, tile % across
        count, travel = 0, 0.0
        for card in order:
            if boxes[card, 0] <= column <= boxes[card, 2] and boxes[card, 1] <= row <= boxes[card, 3]:
                here[count] = card
                count, travel = count + 1, max(travel, travel_px[card])
        subframes = min(int(travel / SUBFRAME_PX * 1.5) + 1, MAX_SUBFRAMES)
        for subframe in range(subframes):
            for k in range(3):
                for p in range(AREA):
                    colour[k, p] = mat[tile, k, p]
            for index in range(count):
                _between(poses[here[index]], opens[row] + length * (subframe + 0.5) / subframes, pose)
                _paint_card(pose, faces[here[index]], faces[len(faces) - 1], ground[tile], eye, colour)
            for k in range(3):
                for p in range(AREA):
                    total[k, p] = colour[k, p] + (total[k, p] if subframe else ZERO)
        for k in range(3):
            for p in range(AREA):
                out[tile, k, p] = total[k, p] * light[tile, p] / subframes


@kernel
def _distance(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    along = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-6), 0.0), 1.0)
    return math.sqrt((x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2)


@kernel
def draw_shadows(out: Array, ground: Array, discs: Array, capsules: Array, lamps: Array) -> None:
    """The share of light that reaches each point. A lamp is its slope in x and y, its softness, and its strength.

    A shadow is sharp, dark and near where its maker is low, so it closes on a hand as the hand lands.
    """
    cover = np.zeros(AREA, F)
    for tile in range(len(out)):
        for p in range(AREA):
            out[tile, p] = ONE
        for lamp in lamps:
            for p in range(AREA):
                cover[p] = ZERO
            for c in capsules:
                ax, ay = F(c[0] + c[2] * lamp[0]), F(c[1] + c[2] * lamp[1])
                bx, by = F(c[4] + c[6] * lamp[0]), F(c[5] + c[6] * lamp[1])
                soft_a, soft_b = F(2 + c[2] * lamp[2]), F(2 + c[6] * lamp[2])
                widest = max(c[3] + soft_a, c[7] + soft_b)
                if (
                    _distance(discs[tile, 0], discs[tile, 1], float(ax), float(ay), float(bx), float(by))
                    > discs[tile, 2] + widest
                ):
                    continue
                dx, dy, radius, taper = bx - ax, by - ay, c[3], c[7] - c[3]
                inverse = ONE / (dx * dx + dy * dy + TINY)
                for p in range(AREA):
                    x, y = ground[tile, 0, p] - ax, ground[tile, 1, p] - ay
                    t = min(max((x * dx + y * dy) * inverse, ZERO), ONE)
                    x, y, r, soft = x - t * dx, y - t * dy, radius + t * taper, soft_a + t * (soft_b - soft_a)
                    s = min(max(HALF + HALF * (r - np.sqrt(x * x + y * y)) / soft, ZERO), ONE)
                    cover[p] = max(cover[p], s * s * (F(3) - s - s) * min(F(1.5) * r / soft, ONE))
            for p in range(AREA):
                out[tile, p] -= cover[p] * lamp[3]


@kernel
def _ripple(phase: np.float32) -> np.float32:
    saw = phase - np.floor(phase) - HALF
    return np.float32(F(16) * saw * (HALF - abs(saw)))


@kernel
def _paint_capsule(c: Array, look: Array, lamp: Array, left: float, top: float, layer: Array) -> None:
    """`c` is column, row, depth and radius at each end, then mm a pixel. `layer` is YUV, alpha, depth and group."""
    ax, ay, dx, dy = F(c[0] - left), F(c[1] - top), c[4] - c[0], c[5] - c[1]
    span = np.sqrt(dx * dx + dy * dy) + TINY
    ux, uy, inverse = dx / span, dy / span, ONE / span
    depth, sink, radius, taper, mm = c[2], c[6] - c[2], c[3], c[7] - c[3], c[8]
    # Where the capsule slopes towards the lens, the sphere that shows at a pixel is not the nearest one in the picture.
    slope = sink / np.sqrt(sink * sink + (span * mm) ** 2 + TINY)
    luma, blue, red, group, blend, grain, per_px = look[0], look[1], look[2], look[3], look[4], look[5], mm / look[6]
    lamp_x, lamp_y, lamp_z, level = lamp[0], lamp[1], lamp[2], lamp[3]
    for p in range(AREA):
        x, y = COLUMNS[p] - ax, ROWS[p] - ay
        along, aside = x * ux + y * uy, y * ux - x * uy
        t = min(max(along * inverse, ZERO), ONE)
        r, past = radius + t * taper, along - t * span
        cover = min(max((r - np.sqrt(past * past + aside * aside)) * F(0.7) + HALF, ZERO), ONE)
        t = min(max((along - slope * np.sqrt(max(r * r - aside * aside, ZERO))) * inverse, ZERO), ONE)
        r = radius + t * taper
        x, y = x - t * dx, y - t * dy
        bulge = np.sqrt(max(r * r - x * x - y * y, ZERO))
        z = depth + t * sink - bulge * mm
        facing = max((x * lamp_x + y * lamp_y + bulge * lamp_z) / r, ZERO)
        u, v = along * per_px, aside * per_px
        pattern = _ripple(u + F(0.35) * _ripple(v * F(0.7))) * _ripple(v * F(0.45) + u * F(0.31))
        if grain < 0:
            pattern = min(max(F(3) * _ripple(u), -ONE), ONE)
        shade = (F(0.42) + F(0.16) * bulge / r + F(0.44) * facing) * (ONE + grain * pattern) * level
        alpha, old = layer[3 * AREA + p], layer[4 * AREA + p]
        melt = blend if layer[5 * AREA + p] == group else ONE
        front = min(max(HALF + HALF * (old - z) / melt, ZERO), ONE)
        covered = alpha + cover * (ONE - alpha)
        share = cover * (ONE - alpha * (ONE - front)) / (covered + TINY)
        layer[p] += share * (luma * shade - layer[p])
        layer[AREA + p] += share * (blue * shade - layer[AREA + p])
        layer[2 * AREA + p] += share * (red * shade - layer[2 * AREA + p])
        layer[3 * AREA + p] = covered
        layer[4 * AREA + p] = min(old, z) if cover > HALF else old
        layer[5 * AREA + p] = group if share > HALF else layer[5 * AREA + p]


@kernel
def _bin(capsules: Array, across: int, down: int) -> tuple[Array, Array, Array]:
    """For each tile: how many capsules may cross it, which, and the longest path among them in pixels."""
    counts, members = np.zeros(across * down, np.int64), np.empty((across * down, len(capsules)), np.int16)
    travel = np.zeros(across * down)
    for index in range(len(capsules)):
        path = capsules[index]
        c, roam = path[len(path) // 2], 0.0
        for s in path:
            roam = max(roam, math.hypot(s[0] - c[0], s[1] - c[1]), math.hypot(s[4] - c[4], s[5] - c[5]))
        reach = max(c[3], c[7]) + roam + 1
        top, bottom = (min(c[1], c[5]) - reach) / TILE, (max(c[1], c[5]) + reach) / TILE
        left, right = (min(c[0], c[4]) - reach) / TILE, (max(c[0], c[4]) + reach) / TILE
        for row in range(max(int(top), 0), min(int(bottom) + 1, down)):
            for column in range(max(int(left), 0), min(int(right) + 1, across)):
                if _distance((column + 0.5) * TILE, (row + 0.5) * TILE, c[0], c[1], c[4], c[5]) < reach + 0.75 * TILE:
                    tile = row * across + column
                    members[tile, counts[tile]] = index
                    counts[tile] += 1
                    # A broad smooth shape needs fewer steps than a finger does.
                    travel[tile] = max(travel[tile], 2 * roam / (1 + c[3] / 80))
    return counts, members, travel


@kernel
def compose(
    out: Array,
    under: Array,
    shadow: Array,
    capsules: Array,
    looks: Array,
    lamp: Array,
    gains: Array,
    opens: Array,
    length: float,
) -> None:
    """Draws the people over the shadowed floor, into (3, tiles, 256) bytes. `gains` are by row of tiles."""
    across = len(under) // len(opens)
    counts, members, travel = _bin(capsules, across, len(opens))
    layer, total, now = np.zeros(6 * AREA, F), np.zeros(4 * AREA, F), np.zeros(9, F)
    for tile in range(len(under)):
        row = tile // across
        top, left = float(row * TILE), float(tile % across * TILE)
        for p in range(4 * AREA):
            total[p] = ZERO
        subframes = min(int(travel[tile] * length / (capsules.shape[1] - 1) / SUBFRAME_PX) + 1, MAX_SUBFRAMES)
        for subframe in range(subframes if counts[tile] else 0):
            for p in range(6 * AREA):
                layer[p] = FAR if p >= 4 * AREA else ZERO
            for member in range(counts[tile]):
                index = members[tile, member]
                _between(capsules[index], opens[row] + length * (subframe + 0.5) / subframes, now)
                apart = _distance(left + TILE / 2, top + TILE / 2, now[0], now[1], now[4], now[5])
                if apart < max(now[3], now[7]) + 0.8 * TILE:
                    _paint_capsule(now, looks[index], lamp, left, top, layer)
            weight = F(1 / subframes)
            for p in range(AREA):
                alpha = layer[3 * AREA + p] * weight
                total[p] += layer[p] * alpha
                total[AREA + p] += layer[AREA + p] * alpha
                total[2 * AREA + p] += layer[2 * AREA + p] * alpha
                total[3 * AREA + p] += alpha
        for k in range(3):
            offset, limit = (F(128.5), F(240)) if k else (F(16.5), F(235))
            done, floor, shade, gain = out[k, tile], under[tile, k], shadow[tile], gains[row]
            colour, alphas = total[k * AREA :], total[3 * AREA :]
            for p in range(len(done)):
                value = floor[p] * shade[p] * (ONE - alphas[p]) + colour[p]
                done[p] = np.int32(min(max(value * gain[p] + offset, F(16)), limit))
