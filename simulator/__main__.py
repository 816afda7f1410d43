"""python -m simulator: films one match."""

import argparse
import sys

from reading.chant import ChantError
from simulator import CLUB, HARD, KINDS, SimulatorError, film, play, random_scene
from simulator.scene import HARDER, VIEWS


def _pair(text: str) -> tuple[int, int]:
    try:
        first, second = map(int, text.lower().replace("-", "x").split("x"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two whole numbers, such as 1280x720 or 7-6") from None
    return first, second


def _words(typed: list[str]) -> list[str]:
    return " ".join(typed).replace(",", " ").split()


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m simulator", description="Films a match. The seed decides what you don't."
    )
    add = parser.add_argument
    add("--out", required=True, metavar="PREFIX", help="writes PREFIX.mp4, PREFIX.reads.csv and PREFIX.truth.json")
    add("--seed", type=int, default=0)
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--rounds", type=int, default=8, help="fewer if someone wins first (default: 8)")
    length.add_argument("--to-win", action="store_true", help="play until someone wins")
    add("--kinds", nargs="+", default=[], help=f"played in turn, as KIND[:PLAYER][:GAP_MS]: {', '.join(KINDS)}")
    add("--hard", nargs="+", help=f"exactly these conditions, or none: {', '.join(HARD | HARDER)}")
    add("--club", nargs="+", default=[], help=f"what else goes on in the room: {', '.join(CLUB)}")
    add("--camera", choices=list(VIEWS))
    add("--size", type=_pair, default=(1280, 720), metavar="WxH")
    add("--fps", type=float)
    add("--cards", type=_pair, metavar="A-B", help="cards dealt to each player")
    add("--mistakes", type=float, default=0.35, help="share of close calls that the players settle wrongly")
    add("--memorising", type=float, default=20, metavar="SECONDS", help="its length, where the scene has it")
    add("--pace", choices=["brisk", "natural"], help="brisk (the default without --sound) thins out idle frames")
    add("--sound", action="store_true", help="a reader, slaps and room noise; needs the chant extra")
    add("--crf", type=float, default=23, help="x264 quality; lower keeps more of the noise")
    args = parser.parse_args(argv)
    try:
        hard = None if args.hard is None else set(_words(args.hard)) - {"none"}
        match = play(
            random_scene(args.seed, camera=args.camera, size=args.size, fps=args.fps, hard=hard),
            None if args.to_win else args.rounds,
            kinds=_words(args.kinds),
            pace=args.pace or ("natural" if args.sound else "brisk"),
            cards=args.cards,
            mistakes=args.mistakes,
            memorising_s=args.memorising,
            club=_words(args.club),
        )
        path = film(match, args.out, sound=args.sound, crf=args.crf)
    except (SimulatorError, ChantError, OSError) as error:
        sys.exit(str(error))
    scene = match.scene
    print(
        f"{path}: {len(match.truth['rounds'])} rounds, {match.duration_s:.0f} s at {scene.fps:.4g} fps, "
        f"{', '.join([scene.mat, *sorted(scene.hard)])}"
    )


if __name__ == "__main__":
    main()
