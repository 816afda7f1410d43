"""Measures naming, calibration and the layout: python -m benchmarks.cards SHARED [PART...]

SHARED holds `real/` and `footage/`. The parts are faces, photos, footage, club, practice and low.
"""

import argparse
import json
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks import photos
from benchmarks.photos import Camera, Floor, Laid
from calibration.field import Calibration
from karuta.media.photo import read_photo
from karuta.media.video import Recording
from karuta.prepare.calibrate import find_field
from referee.deck import poems
from referee.events import is_nameless
from simulator import Renderer, play
from simulator.camera import low_scene
from vision.cards import find_cards
from vision.cards.picture import Floats, Image
from vision.layout.survey import NoField, survey
from vision.layout.tracker import LayoutTracker

TYPEFACES = ("brush", "mincho")
PHOTOS = {"level1": [9], "level2": [9, 31, 64], "level3": [2, 9, 31, 60, 64, 81]}
CLIPS = ("overhead", "tripod", "contests-60", "rough")


def face(shared: Path, typeface: str, poem: int) -> Image:
    return read_photo(next((shared / "real" / f"faces-{typeface}").glob(f"{poem}.*")))


@cache
def ink(shared: Path, typeface: str, poem: int) -> Floats:
    """A real face's lettering without its edge."""
    grey = cv2.resize(face(shared, typeface, poem).max(axis=2), (156, 219), interpolation=cv2.INTER_AREA)
    return np.pad(1 - grey[13:-13, 12:-12] / np.float32(255), ((13, 13), (12, 12)))


def faces(shared: Path) -> None:
    """Each face alone, cropped to the card, so that it must be found as well as named."""
    for typeface in TYPEFACES:
        for height in (60, 40):
            right = wrong = 0
            for poem in poems():
                whole = face(shared, typeface, poem)
                small = cv2.resize(
                    whole, (round(height * whole.shape[1] / len(whole)), height), interpolation=cv2.INTER_AREA
                )
                named = [card.poem for card in find_cards(np.asarray(small, np.uint8))]
                right, wrong = right + (poem in named), wrong + len(named) - (poem in named)
            print(f"{typeface} at {height} px: {right} of 100 named, {wrong} wrong")


def real_photos(shared: Path) -> None:
    for name, truth in PHOTOS.items():
        named = [card.poem for card in find_cards(read_photo(shared / "real" / "photos" / f"{name}.jpg"))]
        right = len(set(named) & set(truth))
        print(f"{name}: {right} of {len(truth)} named, {len(named) - right} invented")


def corners_mm(calibration: Calibration, truth_px: Any) -> float:
    truth = np.array(truth_px)
    px_per_mm = (np.linalg.norm(truth[0] - truth[1]) + np.linalg.norm(truth[2] - truth[3])) / 2 / 870
    return float(np.linalg.norm(calibration.corners_px - truth, axis=1).max() / px_per_mm)


def footage(shared: Path) -> None:
    """One still just before each reading, and the last frame."""
    for clip in CLIPS:
        truth = json.loads((shared / "footage" / f"{clip}.truth.json").read_text(encoding="utf-8"))
        recording = Recording([shared / "footage" / f"{clip}.mp4"])
        times = [each["onset_s"] - 0.2 for each in truth["rounds"]] + [recording.duration_s]
        start = time.process_time()
        found = find_field(recording, near_s=times[0]).survey
        finding_s = time.process_time() - start
        dealt = {(card.poem, card.side, card.row) for card in found.cards}
        tracker, right, worst_mm, costs = LayoutTracker(found.calibration), 0, 0.0, []
        for time_s, laid in zip(
            times, [truth["layout"]] + [each["layout_after"] for each in truth["rounds"]], strict=True
        ):
            image, start = recording.still(time_s).image, time.process_time()
            tracker.look(image, time_s)
            costs.append(time.process_time() - start)
            seen = {(card.poem, card.side, card.row): (card.x_mm, card.y_mm) for card in tracker.layout().cards}
            true = {(card["poem"], card["side"], card["row"]): (card["x_mm"], card["y_mm"]) for card in laid}
            right += seen.keys() == true.keys()
            worst_mm = max(
                [worst_mm, *(float(np.hypot(*np.subtract(seen[key], true[key]))) for key in seen.keys() & true)]
            )
        error_mm = corners_mm(found.calibration, truth["corners_px"])
        named = sum((card["poem"], card["side"], card["row"]) in dealt for card in truth["layout"])
        print(
            f"{clip}: {named} of {len(truth['layout'])} cards, corners {error_mm:.1f} mm "
            f"in {finding_s:.1f} CPU s; {right} of {len(times)} layouts right, within {worst_mm:.1f} mm, "
            f"median {1000 * np.median(costs):.0f} CPU ms a still"
        )


def club_photo(shared: Path, seed: int) -> tuple[Image, list[Laid], Camera]:
    """An untidy deal of bowed cards at a slant, under hard shadows."""
    rng = np.random.default_rng(seed)
    floor, laid = Floor(rng, weave=rng.uniform(0.04, 0.14)), photos.deal(rng, untidy_mm=rng.uniform(0.5, 1.8))
    edge_mm, edge = rng.uniform(2, 4), [photos.GREEN, (40, 60, 30), (95, 150, 70)][seed % 3]
    for each in laid:
        picture = photos.card(each.poem, ink(shared, TYPEFACES[seed % 2], each.poem), edge_mm, edge)
        floor.put(picture, each.x_mm, each.y_mm, each.turn_deg, rng.uniform(0, 1.5))
    floor.shade(rng.uniform(0.55, 0.8))
    width = int(rng.choice([1024, 1280, 1600, 2048, 4032]))
    camera = Camera(
        (width, width * 3 // 4),
        view_mm=rng.uniform(1200, 1400),
        tilt_deg=rng.uniform(25, 55),
        around_deg=rng.choice([0, 0, 90]) + rng.uniform(-25, 25),
        barrel=rng.uniform(0, 0.06),
        blur_px=rng.uniform(0.4, 0.8) * max(1, width / 1600),
        noise=rng.uniform(1, 5),
        quality=int(rng.integers(60, 92)),
        gain=rng.uniform(0.9, 1.4),
    )
    return camera.shoot(floor), laid, camera


def club(shared: Path, seeds: range = range(2000, 2030)) -> None:
    results = []
    for seed in seeds:
        image, laid, camera = club_photo(shared, seed)
        start = time.process_time()
        try:
            found = survey(image)
        except NoField:
            results.append((0, 0, np.inf, 0.0, time.process_time() - start))
            continue
        truth = camera.to_px(photos.field_corners_mm())
        # Who is A is a convention, and from a corner of the field it can fall either way.
        error, flip = min((corners_mm(found.calibration, np.roll(truth, turn, axis=0)), 1 - turn) for turn in (0, 2))
        places = {each.poem: flip * np.array([each.x_mm, each.y_mm]) for each in laid}
        right = sum(c.poem in places and np.abs(places[c.poem] - (c.x_mm, c.y_mm)).max() < 25 for c in found.cards)
        results.append(
            (right, len(found.cards) - right, error, found.calibration.error_mm, time.process_time() - start)
        )
    named, wrong, errors, claimed, costs = np.array(results).T
    print(
        f"club: {named.sum():.0f} of {50 * len(seeds)} named, {wrong.sum():.0f} wrong; "
        f"48 or more in {(named >= 48).sum()} of {len(seeds)} photos; "
        f"corners median {np.median(errors):.1f} mm, worst {errors.max():.1f}, within the "
        f"stated error in {(errors <= claimed).sum()}; median {np.median(costs):.1f} CPU s"
    )


def _clutter(rng: np.random.Generator, edge: photos.Colour) -> Iterator[tuple[Image, float, float]]:
    lines = [
        "小倉百人一首",
        "きまりじかるた",
        "はじめてのれんしゅうに",
        "よみふだ・とりふだ　かく百まい",
        "ひらがなでおぼえる",
    ]
    text = photos.printed([(line, 75, 22 + 19 * i, 9 + 9 * (i < 2)) for i, line in enumerate(lines)], (150, 120))
    yield (rng.uniform(150, 240, 3) * (1 - 0.9 * text[..., None])).astype(np.uint8), -190, 50
    yield photos.card(1, photos.lettering("れんしゅうようのとりふたてす"), edge=edge), -220, -90
    yield np.full((219, 156, 3), edge, np.uint8), -150, -90


def practice_photo(shared: Path, seed: int) -> tuple[Image, list[int]]:
    """Cards with large pale kana behind the text, at any angle, beside a printed box and a face-down card."""
    rng = np.random.default_rng(seed)
    table = [photos.STRAW, (40, 60, 90), (230, 230, 230), (120, 150, 200)][seed % 4]
    floor = Floor(rng, table, 0.1 if seed % 4 == 0 else 0.02, (900, 700))
    edge = [photos.GREEN, (170, 150, 235), (80, 200, 230), (160, 90, 40), photos.GREEN][seed % 5]
    behind = [(190, 180, 245), (175, 180, 182), (230, 200, 160), (130, 120, 235), (160, 205, 160), (150, 150, 150)][
        rng.integers(6)
    ]
    for picture, x, y in _clutter(rng, edge):
        floor.put(picture, x, y, rng.uniform(-10, 10))
    numbers, edge_mm, tidy = [int(n) + 1 for n in rng.permutation(100)[:9]], rng.uniform(2, 4), rng.random() < 0.4
    for index, poem in enumerate(numbers):
        picture = photos.card(poem, ink(shared, TYPEFACES[rng.integers(2)], poem), edge_mm, edge, behind)
        x, y = np.array([index % 3, index // 3 - 1]) * ((53, 74) if tidy else (80, 82))
        floor.put(picture, x - 20, y, rng.normal(0, 0.6) if tidy else rng.uniform(0, 360), rng.uniform(0, 1))
    width = int(rng.choice([640, 1024, 1600, 3200]))
    camera = Camera(
        (width, width * 3 // 4),
        view_mm=rng.uniform(600, 700),
        tilt_deg=rng.uniform(0, 50),
        around_deg=rng.uniform(-40, 40),
        blur_px=rng.uniform(0.4, 0.9) * max(1, width / 1200),
        quality=int(rng.integers(60, 92)),
    )
    return camera.shoot(floor), numbers


def practice(shared: Path, seeds: range = range(2000, 2030)) -> None:
    right = wrong = 0
    for seed in seeds:
        image, truth = practice_photo(shared, seed)
        named = [card.poem for card in find_cards(image)]
        right += len(set(named) & set(truth))
        wrong += len(named) - len(set(named) & set(truth))
    print(f"practice: {right} of {9 * len(seeds)} named, {wrong} invented")


def low(shared: Path, seeds: range = range(600, 616)) -> None:
    cards = survey(read_photo(shared / "real" / "photos" / "low-end.jpg")).cards
    print(f"low-end.jpg: {sum(card.x_mm < 0 for card in cards)} cards in the far wing, {len(cards)} in all")
    for seed in seeds:
        match = play(low_scene(seed), 0)
        laid = match.truth["layout"]
        try:
            found = survey(Renderer(match).still(0.5))
        except NoField as reason:
            print(f"low {seed}: {reason}")
            continue
        field = found.calibration
        off_mm = np.linalg.norm(field.to_mm(match.truth["corners_px"]) - field.corners_mm, axis=1).max()
        there = [
            [real["poem"] for real in laid if np.hypot(real["x_mm"] - card.x_mm, real["y_mm"] - card.y_mm) < 26]
            for card in found.cards
        ]
        named = [
            card.poem in poems for card, poems in zip(found.cards, there, strict=True) if not is_nameless(card.poem)
        ]
        print(
            f"low {seed}: {sum(map(bool, there))} of {len(laid)} found, {there.count([])} invented, "
            f"{len(named)} named, {named.count(False)} wrongly; "
            f"corners {off_mm:.1f} mm off, stated {field.error_mm:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"faces": faces, "photos": real_photos, "footage": footage, "club": club, "practice": practice, "low": low}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    for part in arguments.parts:
        parts[part](arguments.shared)
