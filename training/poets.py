"""Rebuilds vision/cards/pictures/poets.npz from fonts: python -m training.poets

Needs Debian's fonts-ipaexfont, fonts-klee, fonts-kouzan-mouhitsu and fonts-yozvox-yozfont. It sees no real card.
"""

from pathlib import Path

import cv2
import numpy as np
from scipy.linalg import eigh

from training.kana import GLYPH_PX, glyph, rng, smooth_noise
from vision.cards.kana import STEP_PX
from vision.cards.picture import Floats
from vision.cards.pictures import poets

FONTS = (
    "ipaexm.ttf", "KleeOne-Regular.ttf", "KleeOne-SemiBold.ttf", "kouzan-mouhitsu.ttf", "kouzan-mouhitsu-gyosho.ttf",
    "YOzRN_.ttf", "YOzREFM.ttf",
)  # fmt: skip
SAMPLES, AXES, SHEET_PX = 280, 110, 64


def written(letter: str, font: str) -> Floats:
    """Bent, leaning and of any size, in a box that fits it only roughly."""
    ink = glyph(font, letter, int(rng.random() < 0.3))
    _, _, *drawn = cv2.boundingRect((ink > 0.3).astype(np.uint8))
    width = rng.uniform(18, 38)
    box = np.array([width, np.clip(width * rng.uniform(0.6, 1.2), 14, 40)])
    grid = np.stack(np.meshgrid(*[np.arange(2.0 * SHEET_PX)] * 2), axis=-1) / 2 - SHEET_PX / 2
    lean = np.eye(2) + np.array([[0, rng.normal(0.06, 0.08)], [rng.normal(0, 0.06), 0]])
    source = (grid / box * np.maximum(drawn, 28) * rng.uniform(0.95, 1.2, 2)) @ lean + GLYPH_PX / 2
    source += np.dstack([smooth_noise(7, 2 * SHEET_PX) for _ in range(2)]) * 1.7
    fine = cv2.remap(ink, source.astype(np.float32), None, cv2.INTER_LINEAR)
    sheet = cv2.GaussianBlur(
        cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), rng.uniform(0.3, 1)
    )
    paper = 220 * (1 - rng.uniform(0.6, 0.9) * sheet) + rng.normal(0, 2.5, sheet.shape)
    corner = (SHEET_PX - box) / 2 + rng.normal(0, 1, 2)
    patch = np.dstack([paper.clip(0, 255).astype(np.uint8)] * 3)
    return np.asarray(poets.described(patch, np.r_[corner, box][None] / STEP_PX)[0])


def main() -> None:
    """Finds the axes along which kanji differ most, against how each one varies."""
    samples = np.array([[written(each, FONTS[n % len(FONTS)]) for n in range(SAMPLES)] for each in poets.letters()])
    means = samples.mean(axis=1)
    within = np.cov((samples - means[:, None]).reshape(-1, means.shape[1]).T)
    within += 0.3 * np.trace(within) / len(within) * np.eye(len(within))
    axes = eigh(np.cov(means.T), within)[1][:, -AXES:]
    kanji = (means - means.mean(axis=0)) @ axes
    kanji /= np.linalg.norm(kanji, axis=1, keepdims=True)
    stored = {"mean": means.mean(axis=0), "axes": axes, "kanji": kanji}
    path = Path(poets.__file__).with_suffix(".npz")
    np.savez_compressed(path, allow_pickle=False, **{name: each.astype(np.float16) for name, each in stored.items()})


if __name__ == "__main__":
    main()
