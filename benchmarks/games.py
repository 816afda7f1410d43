"""Judges rendered games of genpei, relay, chirashi and sakasama from end to end: python -m benchmarks.games --help

The seed decides the room, the players, the camera and the frame rate. The referee is told the game, the poems that
were read and, for sakasama, the deck. It is not told where they sit, nor by default how many play.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.decks import enrol_known
from karuta.run.review import review_recording
from karuta.settings.options import Options
from karuta.store.decks import Deck
from referee.deck import poems
from simulator import film, random_scene
from simulator.crowd import GAMES, play_crowd
from simulator.portraits import PictureDeck

Record = Mapping[str, Any]
COLUMNS = ("turns", "right", "taker right", "counts right", "wrong, flagged", "wrong, unflagged", "right, flagged")
RULING = ("taker", "faults", "sends", "changes")


def rendered(
    game: str, seed: int, folder: Path, turns: int | None, fps: float | None = None, kinds: Sequence[str] = ()
) -> Path:
    """The folder of one film, which is kept for the next run."""
    own = folder / "-".join(str(part) for part in (game, seed, turns, fps, *kinds) if part is not None)
    if not (own / "film.truth.json").exists():
        played = play_crowd(random_scene(seed, fps=fps), game, turns, kinds=kinds)
        if isinstance(printed := played.deck(), PictureDeck):
            enrol_known(Deck(own / "deck"), {poem: printed.scan(poem) for poem in poems()})
        film(played, own / "film")
    return own


def judged(own: Path, told: bool) -> tuple[Record, Record]:
    """The truth, and the match."""
    truth = json.loads((own / "film.truth.json").read_text(encoding="utf-8"))
    deck = str(own / "deck") if (own / "deck").exists() else None
    video, reads = own / "film.mp4", own / "film.reads.csv"
    players = len(truth["seats"]) if told else None
    return truth, review_recording(
        [video], own / "match", Options(game=truth["game"], players=players, deck=deck, reads=reads, overwrite=True)
    )


def tally(truth: Record, match: Record) -> tuple[Counter[str], list[str]]:
    """A turn is right if its taker, its faults, its sends and its changes of taker all are."""
    seats = _seats(truth, match)
    counts, misses = Counter(turns=len(truth["rounds"])), []
    for turn in truth["rounds"]:
        ruled = next((each for each in match["rounds"] if abs(each["onset_s"] - turn["onset_s"]) < 1), None)
        if ruled is None:
            counts["wrong, unflagged"] += 1
            misses.append(f"{turn['number']}: not judged")
            continue
        true, said = ([_plain(each.get(name), by) for name in RULING] for each, by in ((turn, {}), (ruled, seats)))
        counts["taker right"] += true[0] == said[0]
        counts["counts right"] += _plain(turn["cards_after"], {}) == _plain(ruled["cards_after"], seats)
        if true == said:
            counts.update({"right": 1, "right, flagged": int(ruled["needs_review"])})
        else:
            kind = "wrong, flagged" if ruled["needs_review"] else "wrong, unflagged"
            counts[kind] += 1
            misses.append(f"{turn['number']} ({turn['kind']}, gap {turn['gap_ms']} ms): {said} for {true}; {kind}")
    return counts, misses


def _plain(value: Any, seats: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {seats.get(seat, seat): count for seat, count in value.items() if count}
    return seats.get(value, value) if isinstance(value, str) else value


def _seats(truth: Record, match: Record) -> dict[str, str]:
    """The true seat nearest to where each of the referee's was found, one for one. Teams need no matching."""
    ours = [player for player in match["players"] if player.get("at_px") and not player["team"]]
    apart = [[np.hypot(*np.subtract(player["at_px"], at)) for at in truth["seats"].values()] for player in ours]
    pairs = zip(*linear_sum_assignment(apart), strict=True) if ours else ()
    nobody = {player["side"]: "nobody's seat" for player in match["players"] if not player["team"]}
    return nobody | {ours[one]["side"]: list(truth["seats"])[other] for one, other in pairs}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.games", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the films are kept")
    add("--games", nargs="+", choices=GAMES, default=list(GAMES))
    add("--seeds", nargs="+", type=int, required=True, help="these are shared out among the games in turn")
    add("--turns", type=int, help="stop each film after this many; by default, a whole deal")
    add("--fps", type=float, help="by default, the seed's")
    add("--kinds", nargs="+", default=[], help="play only these kinds of round, in turn")
    add("--told", action="store_true", help="say how many play")
    add("--film-only", action="store_true")
    args = parser.parse_args()
    print("| Game | Seed | Scene |", " | ".join(COLUMNS), "| CPU s a turn |")
    for at, game in enumerate(args.games):
        total: Counter[str] = Counter()
        for seed in args.seeds[at :: len(args.games)]:
            own = rendered(game, seed, args.folder, args.turns, args.fps, args.kinds)
            if args.film_only:
                continue
            started = time.process_time()
            truth, match = judged(own, args.told)
            pace = (time.process_time() - started) / len(truth["rounds"])
            counts, misses = tally(truth, match)
            total += counts
            scene = ", ".join(
                [f"{len(truth['seats'])} players", f"{truth['fps']:.0f} fps", truth["mat"], *truth["hard"]]
            )
            print(f"| {game} | {seed} | {scene} |", *(f"{counts[name]} |" for name in COLUMNS), f"{pace:.1f} |")
            print(*(f"    {miss}\n" for miss in misses), sep="", end="", flush=True)
        print(f"| {game} | all | |", *(f"{total[name]} |" for name in COLUMNS), "|")


if __name__ == "__main__":
    main()
