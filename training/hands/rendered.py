"""Examples from the simulator's frames, in every game and from every height."""

from collections.abc import Iterator

import cv2
import numpy as np

from simulator import Match, Renderer, play, random_scene
from simulator.crowd import play_crowd
from simulator.scene import HARD, HARDER, Array, View, pick, stream
from simulator.turn_games import play_bozu
from training.hands.examples import Example, topmost, truth_of
from vision.view.masks import VIEW_MM

REACH_MM = np.array([636, 528])
ROUNDS, FRAMES = 3, 7
VIEWS: list[View] = ["above", "above", "above", "above", "above", "side", "side", "low", "corner"]
# The view is steadied before the finder is given it.
STEADY = {"boom", "hand-held", "stabiliser", "refocusing", "knock", "memorising"}
KINDS = ["sweep", "contest", "contest", "contest", "press", "push", "cover", "double", "dead-hover", "false-start"]


def rendered(seed: int) -> Iterator[Example]:
    rng = stream(seed, "examples")
    hard = [name for name, share in (HARD | HARDER).items() if name not in STEADY and rng.random() < 1.3 * share]
    game = pick(rng, ["competitive"] * 7 + ["chirashi", "genpei", "bozu"])
    scene = random_scene(seed, camera=pick(rng, VIEWS[: 9 if game == "competitive" else 7]), hard=hard)
    match: Match
    if game == "competitive":
        match = play(scene, ROUNDS, kinds=[pick(rng, KINDS) for _ in range(ROUNDS)])
    else:
        match = play_bozu(scene, turns=ROUNDS) if game == "bozu" else play_crowd(scene, game, ROUNDS, cards=40)
    camera, renderer = match.camera_at(0), Renderer(match)
    x, y = np.meshgrid(*(np.arange(2 * reach / VIEW_MM) * VIEW_MM - reach for reach in REACH_MM))
    source = camera.project(np.dstack([x, -y, 0 * x]))[..., :2].astype(np.float32)

    def from_above(time_s: float) -> Array:
        return cv2.remap(cv2.blur(renderer.still(time_s), (2, 2)), source + 0.5, None, cv2.INTER_LINEAR)

    def to_view(px: Array) -> Array:
        return np.asarray((np.moveaxis(camera.ground(*np.moveaxis(px, -1, 0)), 0, -1) * (1, -1) + REACH_MM) / VIEW_MM)

    for played in match.truth["rounds"]:
        onset_s = played["onset_s"]
        rest = from_above(onset_s - rng.uniform(0.6, 1.2))
        moment_s = played.get("contact_s") or onset_s + 0.9 * (game != "bozu")
        offsets_s = [*rng.normal(0.01, 0.04, 3), *rng.uniform(-0.25, 0.4, FRAMES - 4), rng.uniform(-1, 2.5)]
        for time_s in np.sort(moment_s + np.array(offsets_s)).tolist():
            figures = match.figures(np.array([time_s]))
            world = np.concatenate([figure.capsules()[0] for figure in figures])
            capsules = camera.project(world[..., :3])
            capsules[..., 3] *= world[..., 3]
            top = cv2.remap(topmost(capsules, scene.size[::-1]), source, None, cv2.INTER_NEAREST)
            truth, tips = truth_of(figures, capsules, top, to_view, VIEW_MM)
            yield Example.of(from_above(time_s), rest, truth, tips, int(rng.integers(70, 97)))
