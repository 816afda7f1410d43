"""Draws the hand tracking on filmed hands from other table games: python -m benchmarks.hands SHARED OUT

The clips have no labels and no karuta cards, so a field is laid over each at the scale of its hands.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from calibration.field import Calibration
from karuta.media.video import Recording
from karuta.models.hands import hand_model
from vision.contact.later.handedness import Handedness
from vision.contact.measurements import Evidence
from vision.hands.landmarks import MediaPipeHands
from vision.thresholds import Thresholds
from vision.view.segments import Bout
from vision.view.top import Array, Shot, TopView, bounds

# The middle of the field in pixels, millimetres a pixel, and a pale place in pixels that stands in for a card.
CLIPS = {"board-game": ((960, 1130), 0.29, (1250, 950)), "card-duel": ((640, 360), 1.05, (600, 268))}
CARD = np.array([[-26, -36.5], [26, -36.5], [26, 36.5], [-26, 36.5]])
BOUT_S = 2.0
COLOURS = {"A": (0, 0, 255), "B": (255, 255, 0)}


def track(video: Path, finder: MediaPipeHands) -> list[Array]:
    centre, mm_per_px, card_px = CLIPS[video.stem]
    recording = Recording([video])
    corners = centre + np.array([[-435, 254], [435, 254], [435, -254], [-435, -254]]) / mm_per_px
    field = Calibration.from_corners(corners, recording.size)
    top = TopView(field, {1: field.to_mm(card_px) + CARD})
    frames = [frame for n, frame in enumerate(recording.frames()) if n % max(1, round(recording.fps / 15)) == 0]
    shots = [top.take(frame) for frame in frames]
    # In the duel the table is never free of hands, so its picture at rest is the median.
    empty = shots[0].view if video.stem == "board-game" else np.median([s.view for s in shots[::5]], axis=0)
    rest = Shot(0.0, empty.astype(np.uint8), shots[0].faces, np.zeros(2))
    handedness, pictures = Handedness(finder), []
    for start_s in np.arange(0, recording.duration_s - 1, BOUT_S):
        part = [shot for shot in shots if start_s <= shot.time_s < start_s + BOUT_S]
        ends = [Shot(part[-1].time_s + n, rest.view, rest.faces, rest.shake_mm) for n in (1, 2)]
        bout = Bout([rest], part + ends, {frame.time_s: frame for frame in frames}, cleared=True)
        bout.sharp = {shot.time_s: bout.sharp[shot.time_s] for shot in part}
        seen = Evidence(top, bout, Thresholds(), handedness.skins)
        hands = {s: Handedness(finder).of(seen, s.player, s, s.times[0])[0] or "?" for s in seen.strokes}
        for index in range(7, len(part), 15):
            picture = part[index].view.copy()
            for label, colour in enumerate(COLOURS.values(), 1):
                shape = (seen.owners[index] == label).astype(np.uint8)
                cv2.drawContours(picture, cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, colour)
            for stroke in (each for each in seen.strokes if each.unseen_s(part[index].time_s) < 1e-3):
                x, y = top.to_view(stroke.tip_at(part[index].time_s)).astype(int).tolist()
                cv2.circle(picture, (x, y), 3, (0, 255, 0), -1)
                cv2.putText(picture, hands[stroke], (x + 5, y), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (0, 255, 0))
            pictures.append(picture[bounds(top.visible)])
    return pictures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    finder = MediaPipeHands(hand_model())
    for name in CLIPS:
        pictures = track(args.shared / "real" / "hands" / f"{name}.mp4", finder)
        pictures += [np.zeros_like(pictures[0])] * (-len(pictures) % 4)
        sheet = np.vstack([np.hstack(pictures[start : start + 4]) for start in range(0, len(pictures), 4)])
        (args.out / f"{name}.png").write_bytes(cv2.imencode(".png", sheet)[1].tobytes())


if __name__ == "__main__":
    main()
