"""Refits vision/chances.json: python -m training.chances FOLDER

Scenes are rendered into FOLDER, and kept. Each is reviewed, and everything that was given a chance is marked real or
not from the simulator's truth. One logistic regression is then fitted for each question.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks import games, simulated
from benchmarks.tally import SAME_TOUCH_S, Tally
from karuta.watch.crowd import window
from referee.events import opponent
from simulator.crowd import GAMES
from vision.chances import WEIGHTS, Features, fitted
from vision.contact import observe
from vision.contact.landings import DISPUTED_S, Landing, landings
from vision.contact.line import crossings
from vision.contact.measurements import Contact, Measurements, Scene
from vision.hands.handedness import Handedness

Truth = Mapping[str, Any]
FIRST_SEED, CONTESTS_FROM = 200_000, 100  # no benchmark uses these seeds
GAME_SEEDS, TURNS = (301, 302, 303, 304, 308), 30
TIDYING_S = 2.2  # after the onset
SAME_PRESS_S = 0.1
SPREAD = 4.0  # of the weights, before any case is seen
# Which way each measurement points is known, and rare cases must not turn it round. The rest speak for a thing.
AGAINST = {
    *("untimed", "swept_after", "beside_a_sweep", "unseen"),
    *("struck", "off_card", "far"),
    *("outside", "swept", "still", "away", "beside_the_read"),
}
# What a press that moves nothing counts for. The simulator draws one press in four so, to be hard, but a hand that
# comes down at speed seldom leaves a card of 3 g just where it lay. Nobody has measured how seldom.
MOTIONLESS = 0.1
WITHIN = 0.95


@dataclass
class Cases:
    answers: list[tuple[Features, bool]] = field(default_factory=list)
    #: By kind of contact: how far from the truth each was dated, and its sigma.
    errors_s: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, seen: Measurements, onset_s: float, truth: Truth, handedness: Handedness, taking_mm_s: float) -> None:
        real = _round_at(truth, onset_s)
        contacts = observe.contacts_in(seen)[0]
        first_s = min((each["t_s"] for each in real["touches"]), default=observe.first_of(contacts, onset_s))
        for contact in contacts:
            # The truth does not list the touches of tidying.
            timely = contact.time_s < min(first_s + seen.thresholds.follow_through_s, onset_s + TIDYING_S)
            if (
                contact.grounds
                and timely
                and observe.taking_chance(contact, first_s, onset_s, seen.thresholds, taking_mm_s) > 0.5
            ):
                self._add_contact(seen, contact, real, handedness)
        early = {each["player"] for each in real["violations"] if each["kind"] == "false_start"}
        lines = crossings(seen, onset_s)
        self.answers += [(each.grounds, each.line.player in early) for each in lines if each.grounds]

    def _add_contact(self, seen: Measurements, contact: Contact, real: Truth, handedness: Handedness) -> None:
        whether, *whose = contact.grounds
        together = (
            each.cards for each in seen.departures if contact.card in each.cards and whether.question == "sweep"
        )
        poems = [seen.places.poems[card] for card in next(together, [contact.card])]
        # A hand may stop twice on a card, and touch it once.
        slack_s = SAME_PRESS_S + 2 * contact.sigma_s if whether.question == "press" else SAME_TOUCH_S
        timely = [each for each in real["touches"] if abs(each["t_s"] - contact.time_s) < slack_s]
        on_it = [each for each in timely if each["poem"] in poems]
        own = [each for each in on_it if each["player"] == contact.player]
        self.answers.append((whether, bool(on_it if whose else own)))
        if whose and on_it:
            # The grounds speak for the likelier hand, which they may then have turned down.
            meant = opponent(contact.player) if contact.player_sure > whose[0].chance else contact.player
            self.answers.append((whose[0], on_it[0]["player"] == meant))
        if own and contact.sure >= 0.5 and whether.question != "beside":
            self.errors_s[observe.timing_of(contact)].append((contact.time_s - own[0]["t_s"], contact.sigma_s))
            if contact.stroke:
                look = handedness.measured(contact.stroke, seen.hands, seen.closeups)
                self.answers.append((look, own[0]["hand"] == "right"))

    def add_landings(self, seen: Scene, found: list[Landing], truth: Truth) -> None:
        for landing in found:
            real, poem = _round_at(truth, landing.time_s), seen.places.poems[landing.card]
            timely = [each for each in real["touches"] if abs(each["t_s"] - landing.time_s) < SAME_TOUCH_S]
            if poem != real["poem"]:
                # The hand that takes a card has others under it, and that is no fault.
                takers = {each["player"] for each in timely if each["poem"] == real["poem"]}
                self.answers.append((landing.grounds, any(each["player"] not in takers for each in timely)))
            elif landing.time_s < real["contact_s"] + DISPUTED_S:  # the truth does not list the hands that pile on
                self.answers.append((landing.grounds, landing.time_s > real["contact_s"] - SAME_PRESS_S))


def _round_at(truth: Truth, time_s: float) -> Truth:
    found: Truth = [each for each in truth["rounds"] if each["onset_s"] < time_s + 1][-1]
    return found


def _truth_of(video: Path) -> Truth:
    truth: Truth = json.loads(video.with_suffix(".truth.json").read_bytes())
    return truth


def from_match(cases: Cases, video: Path) -> None:
    truth, describe = _truth_of(video), observe.describe

    def noted(seen: Measurements, onset_s: float, handedness: Handedness, taking_mm_s: float) -> list[observe.Seen]:
        cases.add(seen, onset_s, truth, handedness, taking_mm_s)
        return describe(seen, onset_s, handedness, taking_mm_s)

    with patch.object(observe, "describe", noted):
        simulated.judge_into(Tally(), video)


def from_game(cases: Cases, folder: Path) -> None:
    truth = _truth_of(folder / "film")

    def noted(seen: Scene, card: int | None, press_mm: float) -> tuple[list[Landing], Landing | None]:
        found, kept = landings(seen, card, press_mm)
        cases.add_landings(seen, found, truth)
        return found, kept

    with patch.object(window, "landings", noted):
        games.judged(folder, told=True)


def _regress(answers: list[tuple[Features, bool]]) -> dict[str, float]:
    names = list(answers[0][0].values)
    x = np.array([[1.0, *(grounds.values[name] for name in names)] for grounds, _ in answers])
    y = np.array([real for _, real in answers], float)
    counts = np.ones(len(y))
    if answers[0][0].question == "press":
        counts[(y == 1) & (x[:, 1 + names.index("shift")] < 0.1)] = MOTIONLESS
    if answers[0][0].question in ("right_hand", "first"):
        # Neither hand, nor either player, has a head start. Changing them over turns every measurement round.
        x, y = np.vstack([x, x * (1, *[-1] * len(names))]), np.concatenate([y, 1 - y])
        counts = np.full(len(y), 0.5)

    bounds = [(None, None), *((None, 0) if name in AGAINST else (0, None) for name in names)]

    def loss(weights: Any) -> tuple[float, Any]:
        odds = x @ weights
        cost = counts @ (np.logaddexp(0, odds) - y * odds) + weights @ weights / (2 * SPREAD**2)
        return cost, x.T @ (counts * (expit(odds) - y)) + weights / SPREAD**2

    weights = minimize(loss, np.zeros(x.shape[1]), jac=True, bounds=bounds).x
    return dict(zip(["bias", *names], (weights.round(2) + 0.0).tolist(), strict=True))


def _sigmas(errors_s: list[tuple[float, float]]) -> float:
    """How many of its sigmas a contact is dated within."""
    error_s, sigma_s = np.array(errors_s).T
    beyond_s = np.sqrt(np.maximum(error_s**2 - (2 * observe.SHUTTER_S) ** 2, 0))
    return round(float(np.quantile(beyond_s / sigma_s, WITHIN)), 2)


def fit(cases: Cases) -> Iterator[tuple[str, dict[str, float]]]:
    for question in dict.fromkeys(grounds.question for grounds, _ in cases.answers):
        answers = [each for each in cases.answers if each[0].question == question]
        print(f"{question}: {sum(real for _, real in answers)} of {len(answers)} are real")
        yield question, _regress(answers)
    if cases.errors_s:
        yield "timing", {kind: _sigmas(errors_s) for kind, errors_s in sorted(cases.errors_s.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=58, help="of eight rounds each")
    parser.add_argument("--contests", type=int, default=0, help="more matches, in which every round is contested")
    parser.add_argument("--games", type=int, nargs="*", default=GAME_SEEDS, help="seeds of games for many hands")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first match")
    parser.add_argument("--questions", nargs="+", choices=list(fitted()), help="refit only these")
    args = parser.parse_args()
    cases = Cases()
    for seed in range(args.seed, args.seed + args.matches):
        from_match(cases, simulated.filmed(args.folder, seed))
    for seed in range(args.seed + CONTESTS_FROM, args.seed + CONTESTS_FROM + args.contests):
        from_match(cases, simulated.filmed(args.folder / "contests", seed, kinds=["contest"]))
    for seed in args.games:
        from_game(cases, games.rendered(GAMES[(seed - 1) % len(GAMES)], seed, args.folder / "games", TURNS))
    new = {question: weights for question, weights in fit(cases) if question in (args.questions or fitted())}
    WEIGHTS.write_text(json.dumps(fitted() | new, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
