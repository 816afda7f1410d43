"""python -m simulator.samples: makes the sample videos."""

import argparse
from pathlib import Path

from simulator import Match, film, play, random_scene


def demo() -> Match:
    kinds = ["sweep:A", "dead-hover:B", "push:B", "dead-fault:A", "double:A", "wrong-hand:B"]
    return play(random_scene(153, hard=(), fps=60, card_px=66), len(kinds), kinds=kinds, pace="natural", mistakes=0)


def endgame() -> Match:
    scene = random_scene(202, hard=("side", "long-sleeves"), size=(1920, 1080), fps=30)
    kinds = ["sweep:B", "firm-press:A", "contest:B:60", "semi-double:B"]
    return play(scene, None, kinds=kinds, pace="natural", cards=(6, 4), mistakes=0)


def main() -> None:
    parser = argparse.ArgumentParser("python -m simulator.samples", description="Makes the sample videos.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path("sample_videos"))
    folder = parser.parse_args().folder
    for make, crf in ((demo, 26), (endgame, 29)):
        # Keyframes are most of the size of a film in which so little moves.
        print(film(make(), folder / make.__name__, sound=True, crf=crf, preset="veryfast", keyframe_s=8))


if __name__ == "__main__":
    main()
