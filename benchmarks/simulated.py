"""Films random scenes and judges them: python -m benchmarks.simulated FOLDER --seeds 1000 1038

Videos already in FOLDER are used again, so give each set of options a folder of its own.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.tally import Record, Tally
from karuta.errors import KarutaError
from karuta.run.review import review_recording
from karuta.settings.options import Options
from simulator import film, play, random_scene
from simulator.camera import low_scene
from simulator.scene import VIEWS, View


def filmed(
    folder: Path,
    seed: int,
    rounds: int = 8,
    kinds: Sequence[str] = (),
    fps: float | None = None,
    hard: Sequence[str] | None = None,
    camera: View | None = None,
) -> Path:
    video = folder / f"s{seed:02}.mp4"
    if not video.with_suffix(".truth.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        scene = random_scene(seed, camera=camera, fps=fps, hard=None if hard is None else set(hard))
        film(play(scene, rounds, kinds=list(kinds), pace="brisk"), str(video.with_suffix("")))
    return video


def judge_into(tally: Tally, video: Path) -> tuple[Record, Record]:
    """Returns the truth and the match."""
    truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    match: Record
    try:
        match = review_recording(
            [video], video.with_suffix(""), Options(reads=video.with_suffix(".reads.csv"), overwrite=True)
        )
    except KarutaError as error:
        tally.misses.append(f"{video.stem}: {error}")
        match = {"rounds": []}
    tally.add(video.stem, truth, match)
    return truth, match


def set_up_of(truth: Record) -> tuple[str, ...]:
    """What whoever films can choose."""
    rate = "30 fps or less" if truth["fps"] < 40 else "50 or 60 fps" if truth["fps"] < 90 else "120 fps or more"
    held = next((name for name in ("hand-held", "boom") if name in truth["hard"]), "on a stand")
    heads = "leaning" if "leaning" in truth["hard"] else "upright"
    return "from the side" if "side" in truth["hard"] else "from above", rate, held, heads


def filmed_low(folder: Path, seed: int, rounds: int = 8) -> Path:
    video = folder / f"s{seed:02}.mp4"
    if not video.with_suffix(".truth.json").exists():
        film(play(low_scene(seed), rounds), str(video.with_suffix("")))
    return video


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, required=True, metavar=("FIRST", "PAST_THE_LAST"))
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--kinds", nargs="+", default=[])
    parser.add_argument("--fps", type=float)
    parser.add_argument("--hard", nargs="*")
    parser.add_argument("--camera", choices=list(VIEWS))
    parser.add_argument("--low", action="store_true", help="small cards, from a low tripod in a crowded hall")
    parser.add_argument("--film-only", action="store_true")
    args = parser.parse_args()
    tally, by_set_up = Tally(), defaultdict[str, Tally](Tally)
    for seed in range(*args.seeds):
        if args.low:
            video = filmed_low(args.folder, seed, args.rounds)
        else:
            video = filmed(args.folder, seed, args.rounds, args.kinds, args.fps, args.hard, args.camera)
        if not args.film_only:
            told = len(tally.misses)
            truth, match = judge_into(tally, video)
            for name in set_up_of(truth):
                by_set_up[name].add(video.stem, truth, match)
            for miss in tally.misses[told:]:
                print(miss, flush=True)
    print(tally)
    for name, part in sorted(by_set_up.items()):
        print(f"{name}: {part.rounds} rounds, {part.right} right, {part.flagged} flagged")


if __name__ == "__main__":
    main()
