"""Measures the hand tracker on filmed hands from other table games: python -m benchmarks.hands SHARED OUT

hands.csv is model-labelled: the leading fingertips of each hand in evenly spaced frames, and whether the hand is whole
or cut by the picture's edge. Nothing is learnt from these clips. What was found is drawn into OUT.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from calibration.field import Calibration, Points
from karuta.media.video import Recording
from vision.hands.tracker import track
from vision.view.masks import VIEW_MM, Array, bounds
from vision.view.steady import MARGIN_MM
from vision.view.top import TopView

# The clips have no karuta cards, so a field is laid over each at the scale of its hands.
MM_A_PIXEL = {"chess": 1.45, "card-duel": 1.05, "board-game": 0.29}
ON_THE_FINGERS_MM = 45.0
ON_THE_HAND_MM = 100.0
Labels = dict[int, list[tuple[Points, bool]]]


def labels_of(clip: str) -> Labels:
    labels: Labels = defaultdict(list)
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        for row in (row for row in csv.DictReader(file) if row["clip"] == clip):
            hands = [(np.array([row["x_px"], row["y_px"]], float), row["whole"] == "1")] if row["x_px"] else []
            labels[int(row["frame"])] += hands
    return labels


def tips_in(video: Path, labels: Labels) -> Iterator[tuple[int, Points, Array]]:
    """For each labelled frame, the fingertips in pixels, and a drawing."""
    recording = Recording([video])
    reach_px = np.array([[-435, 254], [435, 254], [435, -254], [-435, -254]]) / MM_A_PIXEL[video.stem]
    field = Calibration.from_corners(np.array(recording.size) / 2 + reach_px, recording.size)
    top, every = TopView(field, MARGIN_MM, VIEW_MM), max(1, round(recording.fps / 30))
    views = {n: (frame.time_s, top.of(frame.image)) for n, frame in enumerate(recording.frames()) if n % every == 0}
    # The board game's hand never leaves once it has come.
    empty = views[0][1] if video.stem == "board-game" else np.median([v for _, v in views.values()][::5], axis=0)
    tracked = track(top, empty.astype(np.uint8), list(views.values()))
    for number in labels:
        time_s, picture = views[number]
        tips = np.array([each.tip_at(time_s) for each in tracked.tracks if each.unseen_s(time_s) < 1e-3]).reshape(-1, 2)
        person = tracked.people[number // every].person.repeat(2, 0).repeat(2, 1).view(np.uint8)
        cv2.drawContours(picture, cv2.findContours(person, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, (0, 0, 255))
        for x, y in top.to_view(tips).astype(int).tolist():
            cv2.circle(picture, (x, y), 4, (0, 255, 0), -1)
        yield number, field.to_px(tips), picture[bounds(top.visible)]


def score(tips_px: Points, hands: list[tuple[Points, bool]], mm_a_pixel: float) -> Counter[str]:
    apart_mm = np.linalg.norm(tips_px - np.array([at for at, _ in hands]).reshape(-1, 1, 2), axis=2) * mm_a_pixel
    counts = Counter({"frames": 1, "with a false tip": int((apart_mm > ON_THE_HAND_MM).all(axis=0).any())})
    for (_, whole), found in zip(hands, (apart_mm < ON_THE_FINGERS_MM).any(axis=1), strict=True):
        kind = "whole hands" if whole else "cut hands"
        counts.update({kind: 1, f"{kind} found": int(found)})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for clip, mm_a_pixel in MM_A_PIXEL.items():
        labels, counts, pictures = labels_of(clip), Counter[str](), []
        for number, tips_px, picture in tips_in(args.shared / "real" / "hands" / f"{clip}.mp4", labels):
            counts.update(score(tips_px, labels[number], mm_a_pixel))
            pictures.append(picture)
        print(clip, dict(sorted(counts.items())))
        across = 10 if len(pictures) % 10 == 0 else 4
        sheet = np.vstack([np.hstack(pictures[at : at + across]) for at in range(0, len(pictures), across)])
        (args.out / f"{clip}.png").write_bytes(cv2.imencode(".png", sheet)[1].tobytes())


if __name__ == "__main__":
    main()
