"""Rebuilds vision/cards/kana.npz from fonts: python -m training.kana

Needs Debian's fonts-ipaexfont, fonts-klee, fonts-kouzan-mouhitsu and fonts-yozvox-yozfont. It sees no real card, and
no Noto font, which the tests draw their cards in.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.cards import kana
from vision.cards.picture import Floats, Image

# Each font with its share of the lettering: decks are printed in Mincho or a tidy brush hand.
FONTS = {
    "ipaexm.ttf": 0.30,
    "KleeOne-Regular.ttf": 0.10,
    "KleeOne-SemiBold.ttf": 0.14,
    "kouzan-mouhitsu.ttf": 0.14,
    "kouzan-mouhitsu-gyosho.ttf": 0.06,
    "YOzRN_.ttf": 0.05,
    "YOzBA_.ttf": 0.05,
    "YOzREFM.ttf": 0.08,
    "ipaexg.ttf": 0.08,
}
OTHER_PRINT = "百人一首小倉競技用札取読決字大石天狗堂製歌山川月花秋春風白雲カルタセットアイウ0123456789ABKRS"
SHEETS, EPOCHS, HIDDEN, BATCH = 11000, 14, 128, 256
GLYPH_PX = 64
FINE = 2  # sheets are drawn this many times finer than they are read
SHEET_PX = 124
NO_KANA = len(kana.alphabet())
rng = np.random.default_rng(0)


@cache
def font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(next(Path("/usr/share/fonts").rglob(name)), 48)


@cache
def glyph(name: str, letter: str, weight: int) -> Floats:
    """Ink from 0 to 1, centred on its bounding box."""
    page = Pillow.new("L", (2 * GLYPH_PX, 2 * GLYPH_PX))
    ImageDraw.Draw(page).text((GLYPH_PX, GLYPH_PX), letter, 255, font(name), "mm", stroke_width=weight)
    x, y, width, height = cv2.boundingRect(np.asarray(page))
    ink = cv2.getRectSubPix(np.asarray(page), (GLYPH_PX, GLYPH_PX), (x + width / 2, y + height / 2))
    return np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.6) / 255, np.float32)


def smooth_noise(cells: int, size: int) -> Floats:
    coarse = rng.normal(size=(cells, cells)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def lettering() -> tuple[Floats, list[tuple[float, float, int]]]:
    """A sheet of bent and stretched kana in columns, and the centre and class of each."""
    size = SHEET_PX * FINE
    ink = np.zeros((size, size), np.float32)
    name = str(rng.choice(list(FONTS), p=list(FONTS.values())))
    weight = int(rng.random() < 0.35)
    em_px = rng.uniform(14.5, 21.5)
    pitch_x, pitch_y = em_px * rng.uniform(0.98, 1.4), em_px * rng.uniform(0.9, 1.25)
    lean = np.diag(rng.uniform(0.9, 1.1, 2)) + rng.normal(0, 0.045, (2, 2))
    grid = np.stack(np.meshgrid(np.arange(56.0), np.arange(56.0)), axis=-1) - 27.5
    centres = []
    for x in np.arange(15, SHEET_PX - 15, pitch_x):
        if rng.random() < 0.12:  # a card's edge in place of a column
            ink[:, int((x - 4) * FINE) : int((x + rng.uniform(0, 6)) * FINE)] = rng.uniform(0.4, 1)
            continue
        for y in np.arange(15, SHEET_PX - 15, pitch_y):
            label, kind = int(rng.integers(NO_KANA)), rng.random()
            shape = glyph(name, kana.alphabet()[label], weight)
            if kind < 0.07:
                continue
            if kind < 0.11:
                shape, label = glyph(name, str(rng.choice(list(OTHER_PRINT))), weight), NO_KANA
            elif kind < 0.2:
                shape = [shape[::-1, ::-1], shape[::-1, ::-1], shape[:, ::-1], np.rot90(shape)][rng.integers(4)]
                label = NO_KANA
            warp = (lean + rng.normal(0, 0.055, (2, 2))) * 48 / (em_px * FINE)
            source = grid @ warp.T + GLYPH_PX / 2 + 1.3 * np.stack([smooth_noise(5, 56) for _ in "xy"], axis=-1)
            bent = cv2.remap(np.ascontiguousarray(shape), source.astype(np.float32), None, cv2.INTER_LINEAR)
            left, top = round(x * FINE) - 28, round(y * FINE) - 28
            place = ink[top : top + 56, left : left + 56]
            np.maximum(place, bent, out=place)
            centres.append(((left + 27) / FINE, (top + 27) / FINE, label))
    if rng.random() < 0.3:
        ink[: int(rng.uniform(2, 7) * FINE)] = ink[-int(rng.uniform(2, 7) * FINE) :] = rng.uniform(0.4, 1)
    return np.asarray(ink ** rng.uniform(0.6, 1.8), np.float32), centres


def weave() -> Floats:
    """Bare mat, or any other texture."""
    size = SHEET_PX * FINE
    texture = np.full((size, size), 0.3)
    for _ in range(3):
        cells = np.exp(rng.uniform(np.log(8), np.log(140), 2)).astype(int)
        grain = cv2.resize(rng.normal(size=cells), (size, size), interpolation=cv2.INTER_CUBIC)
        texture += grain * rng.uniform(0, 0.14)
    ribs = np.sin(np.arange(size) * rng.uniform(0.05, 0.3))[:, None] ** 8
    texture = np.clip(texture + ribs * rng.uniform(0, 0.3), 0, 1)
    return np.asarray(np.rot90(texture, int(rng.integers(2))), np.float32)


def photographed(ink: Floats) -> Image:
    size = len(ink)
    light = 1 - ink * rng.uniform(0.6, 0.95)
    if rng.random() < 0.3:  # a practice deck's large pale kana
        for _ in range(3):
            span = int(rng.uniform(60, 150))
            large = glyph(str(rng.choice(list(FONTS))), str(rng.choice(list(kana.alphabet()))), int(rng.integers(3)))
            top, left = rng.integers(size - span, size=2)
            light[top : top + span, left : left + span] *= 1 - cv2.resize(large, (span, span)) * rng.uniform(0.1, 0.4)
    if rng.random() < 0.3:
        light *= 1 - np.clip(smooth_noise(3, size) * rng.uniform(5, 60), 0, 1) * rng.uniform(0.3, 0.75)
    px_per_mm = np.exp(rng.uniform(np.log(0.5), np.log(2.2))) * rng.uniform(0.7, 1.1, 2)
    width, height = (SHEET_PX / kana.PX_PER_MM * px_per_mm).astype(int)
    small = cv2.resize(light, (width, height), interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.2, 0.75))
    if rng.random() < 0.3:  # a phone's sharpening
        small = small + (small - cv2.GaussianBlur(small, (0, 0), 1.2)) * rng.uniform(0.3, 1.2)
    noisy = np.clip(small * rng.uniform(110, 250) + rng.normal(0, rng.uniform(0, 5), small.shape), 0, 255)
    packed = cv2.imencode(".jpg", noisy.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))])[1]
    seen = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    method = cv2.INTER_CUBIC if min(width, height) < SHEET_PX else cv2.INTER_AREA
    return np.asarray(cv2.resize(seen, (SHEET_PX, SHEET_PX), interpolation=method), np.uint8)


def examples() -> tuple[NDArray[np.float16], NDArray[np.int64]]:
    rows, labels = [], []
    for sheet in range(SHEETS):
        ink, centres = lettering() if sheet % 5 else (weave(), [])
        cells = kana.windows(kana.strokes(photographed(ink)))
        steps = np.array([centre[:2] for centre in centres]).reshape(-1, 2) / kana.STEP_PX - kana.REACH
        between = rng.uniform(0, len(cells) - 1, (22 if centres else 70, 2)).round()
        if centres:
            between = between[np.linalg.norm(between[:, None] - steps, axis=2).min(axis=1) > 2.2]
        near = np.tile(steps, (2, 1)) + rng.normal(0, 0.4, (2 * len(steps), 2))
        x, y = np.clip(np.vstack([near, between]).round().astype(int), 0, len(cells) - 1).T
        rows.append(kana.normalised(cells[y, x]).astype(np.float16))
        labels += [centre[2] for centre in centres] * 2 + [NO_KANA] * len(between)
    return np.concatenate(rows), np.array(labels)


def learn(rows: NDArray[np.float16], labels: NDArray[np.int64]) -> dict[str, Floats]:
    """Softmax regression through one hidden layer, by Adam."""
    sample = rows[::20].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std()
    shapes = [(rows.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, NO_KANA + 1), (NO_KANA + 1,)]
    weights = [rng.normal(0, 0.06, shape).astype(np.float32) for shape in shapes]
    speeds, sizes = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    hidden, hidden_bias, output, output_bias = weights
    steps = EPOCHS * len(rows) // BATCH
    for step in range(steps):
        batch = rng.integers(len(rows), size=BATCH)
        seen = (rows[batch].astype(np.float32) - mean) / spread
        layer = np.maximum(seen @ hidden + hidden_bias, 0)
        odds = layer @ output + output_bias
        error = np.exp(odds - odds.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(BATCH), labels[batch]] -= 1
        back = (error @ output.T) * (layer > 0)
        rate = 0.003 * (1 - step / steps)
        slopes = [seen.T @ back, back.sum(axis=0), layer.T @ error, error.sum(axis=0)]
        for weight, slope, speed, size in zip(weights, slopes, speeds, sizes, strict=True):
            speed += 0.1 * (slope - speed)
            size += 0.01 * (slope**2 - size)
            weight -= rate * (speed / (np.sqrt(size) + 1e-6) + 0.08 * weight)
    return {
        "hidden": hidden / spread,
        "hidden_bias": hidden_bias - mean @ hidden / spread,
        "output": output,
        "output_bias": output_bias,
    }


if __name__ == "__main__":
    learnt = {name: values.astype(np.float16) for name, values in learn(*examples()).items()}
    np.savez_compressed(Path(kana.__file__).with_name("kana.npz"), allow_pickle=False, **learnt)
