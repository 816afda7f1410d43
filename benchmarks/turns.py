"""Judges rendered games of bōzu-mekuri and aokanmuri from end to end: python -m benchmarks.turns --help

The seed decides the room, the players, the camera and the way in which cards are shown. The referee is told the game
and the deck, and nothing else.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.decks import enrol_known
from benchmarks.pictures import read_scans
from karuta.run.review import review_recording
from karuta.settings.options import Options
from karuta.store.decks import INDEX, Deck
from referee.deck import poems
from simulator import film, random_scene
from simulator.scene import Array
from simulator.turn_games import play_aokanmuri, play_bozu

Record = Mapping[str, Any]
GAMES = {"bozu": play_bozu, "aokanmuri": play_aokanmuri}
EARLY_S, LATE_S = 1.2, 2.0  # a card is first seen on its way, or only once the hand has left it
COLUMNS = ("turns", "right", "counts right", "wrong, flagged", "wrong, unflagged", "extra", "right, flagged")


def rendered(game: str, seed: int, folder: Path, turns: int | None, fps: float, scans: dict[int, Array] | None) -> Path:
    """The folder of one film and its deck, which is kept for the next run."""
    own = folder / f"{game}-{seed}-{turns or 'all'}-{fps:g}{'-scans' * bool(scans)}"
    if not (own / "deck" / INDEX).exists():
        played = GAMES[game](random_scene(seed, fps=fps), turns=turns, scans=scans)  # type: ignore[operator]
        played.truth["hard"] = sorted(played.scene.hard)
        film(played, own / "film")
        printed = played.deck()
        enrol_known(Deck(own / "deck"), {poem: printed.scan(poem) for poem in poems()}, printed.hats)
    return own


def tally(truth: Record, match: Record) -> tuple[Counter[str], list[str]]:
    """A turn is right if its card, its seat and, for an answer, the verdict are. A missed one is flagged if the round
    in its place or the next is."""
    seats = _seats(truth, match)
    counts, faults, left = Counter(turns=len(truth["rounds"])), [], list(match["rounds"])
    for turn in truth["rounds"]:
        near = [each for each in left if -EARLY_S < each["onset_s"] - turn["onset_s"] < LATE_S]
        ruled = next((each for poem in (turn["poem"], None) for each in near if each["poem"] == poem), None)
        if ruled:
            left.remove(ruled)
        said = ruled and (ruled["poem"], seats[ruled["player"]], ruled.get("answers"))
        if ruled and said == (turn["poem"], turn["player"], turn.get("answers")):
            held = {seats[seat]: count for seat, count in ruled["cards_after"].items()}
            counts.update({"right": 1, "right, flagged": ruled["needs_review"]})
            counts["counts right"] += held == turn["cards_after"]
            continue
        shown = ruled or next((each for each in match["rounds"] if each["onset_s"] > turn["onset_s"] - EARLY_S), None)
        kind = "wrong, flagged" if shown and shown["needs_review"] else "wrong, unflagged"
        counts[kind] += 1
        faults.append(f"{turn['onset_s']} s, card {turn['poem']} by {turn['player']}: {said or 'missed'} ({kind})")
    for ruled in left:
        counts.update({"extra": 1, "wrong, unflagged": not ruled["needs_review"]})
        faults.append(f"{ruled['onset_s']} s: extra card {ruled['poem']}{' (flagged)' * ruled['needs_review']}")
    return counts, faults


def _seats(truth: Record, match: Record) -> dict[str, str]:
    """The true seats, by the referee's letters. Those may start elsewhere in the ring."""
    true, ours = list(truth["seats"]), match["players"]

    def fit(start: int) -> float:
        bearings = np.roll(list(truth["seats"].values()), -start)
        return float(sum(np.cos(np.radians(p.get("bearing_deg", 0) - b)) for p, b in zip(ours, bearings, strict=False)))

    start = max(range(len(true)), key=fit)
    return {player["side"]: true[(start + index) % len(true)] for index, player in enumerate(ours)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.turns", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the films are kept")
    add("--games", nargs="+", choices=GAMES, default=list(GAMES))
    add("--seeds", nargs="+", type=int, default=[101, 102, 103])
    add("--turns", type=int, help="stop each film after this many; by default, a whole deal")
    add("--fps", type=float, default=15)
    add("--scans", type=Path, help="a folder of 1.jpg to 100.jpg, to print in place of the simulator's own cards")
    args = parser.parse_args()
    scans = read_scans(args.scans) if args.scans else None
    print("| Game | Seed | Scene |", " | ".join(COLUMNS), "| CPU s a second |")
    for game in args.games:
        total: Counter[str] = Counter()
        for seed in args.seeds:
            own = rendered(game, seed, args.folder, args.turns, args.fps, scans)
            started = time.process_time()
            match = review_recording(
                [own / "film.mp4"], own / "match", Options(game=game, deck=str(own / "deck"), overwrite=True)
            )
            pace = (time.process_time() - started) / (match["sources"][0]["duration_s"] or 1)
            truth = json.loads((own / "film.truth.json").read_text())
            counts, faults = tally(truth, match)
            total += counts
            scene = ", ".join([f"{len(truth['seats'])} players", truth["style"], *truth["hard"]])
            print(f"| {game} | {seed} | {scene} |", *(f"{counts[name]} |" for name in COLUMNS), f"{pace:.2f} |")
            print(*(f"    {fault}\n" for fault in faults), sep="", end="", flush=True)
        print(f"| {game} | all | |", *(f"{total[name]} |" for name in COLUMNS), "|")


if __name__ == "__main__":
    main()
