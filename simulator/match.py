"""Plays a match: who does what, when, and what the truth of it is. Nothing here draws."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from referee.events import SIDES, Side
from simulator import room
from simulator.action import Action
from simulator.body import Figure, Walker
from simulator.camera import Camera, field_corners, random_camera
from simulator.faces import Deck
from simulator.rounds import KINDS, Try
from simulator.ruler import OTHER, Verdict, owed, rule
from simulator.scene import Array, Rng, Scene, SimulatorError, pick, random_player, weighted
from simulator.strokes import Arm
from simulator.table import Impact, Table
from simulator.tidying import settle
from simulator.tracks import CardTrack

Pace = Literal["brisk", "natural"]
UPPER_VERSE_S, LOWER_VERSE_S, HELD_S, SILENCE_S = 5.5, 4.5, 2.5, 1.0
OPENING_S = UPPER_VERSE_S + 2 * (LOWER_VERSE_S + SILENCE_S) + HELD_S + 2 * SILENCE_S
READY_S = 1.5  # at a brisk pace, hands are back this long before an onset
TRIES = 40
SOLO_KINDS = ("sweep", "push", "press", "cover", "dead", "dead-hover", "dead-slap")
GAPS_MS = (4, 8, 12, 16, 20, 25, 33, 45, 60, 90)


@dataclass
class Match:
    scene: Scene
    pace: Pace
    tables: list[Table]  # the first is the one to be judged
    cameras: list[tuple[float, Camera]]  # each with the time from which it holds
    walkers: list[Walker] = field(default_factory=list)
    truth: dict[str, Any] = field(default_factory=dict)
    duration_s: float = 0.0

    @property
    def cards(self) -> list[tuple[CardTrack, float]]:
        """Every card, with its table's place along x."""
        return [(card, table.x_mm) for table in self.tables for card in [*table.cards.values(), *table.strays]]

    @property
    def readings(self) -> list[dict[str, Any]]:
        """The rounds, and the poems that were read for the rest of the hall."""
        return sorted(self.truth["rounds"] + self.truth.get("hall", []), key=lambda reading: reading["onset_s"])

    @property
    def impacts(self) -> list[Impact]:
        return [hit for table in self.tables for hit in table.impacts]

    def deck(self) -> Deck:
        return Deck(self.scene.rng("deck"))

    def camera_at(self, time_s: float) -> Camera:
        return next(camera for start_s, camera in reversed(self.cameras) if start_s <= time_s)

    def figures(self, times: Array) -> list[Figure]:
        passing = [w for w in self.walkers if times.min() - 3 < w.time_s < times.max() + 3]
        return [figure for table in self.tables for figure in table.figures(times)] + [w.figure(times) for w in passing]

    def hidden(self, point: Array, time_s: float) -> bool:
        """Whether a head or a trunk is between the camera and that point."""
        ends = np.concatenate([f.capsules()[0, f.bulky] for f in self.figures(np.array([time_s]))])
        balls = np.linspace(ends[:, 0], ends[:, 1], 12).reshape(-1, 4)
        sight = self.camera_at(time_s).position - point
        aside = np.linalg.norm(np.cross(balls[:, :3] - point, sight / np.linalg.norm(sight)), axis=1)
        return bool((aside < balls[:, 3]).any())


def _parse(kind: str) -> tuple[str, Side | None, float | None]:
    """`contest:B:20` is a contest that B wins by 20 ms."""
    name, *options = kind.split(":")
    gaps = [float(option) for option in options if option.isdecimal()]
    sides = [side for side in SIDES if side in options]
    if name not in KINDS or len(gaps) + len(sides) != len(options) or not all(1 <= gap <= 300 for gap in gaps):
        raise SimulatorError(
            f"Unknown kind of round {kind!r}. Choose from: {', '.join(KINDS)}. "
            "Add :A or :B for the player, and :1 to :300 for a contest's gap in ms."
        )
    return name, sides[0] if sides else None, gaps[0] if gaps else None


def _act(
    table: Table, kind: str, unread: set[int], players: Sequence[Side], onset_s: float, stray: CardTrack | None
) -> Action | None:
    rng = table.rng
    name, player, gap_ms = _parse(kind)
    choices = sorted(unread - table.owners.keys() if name.startswith("dead") else unread & table.owners.keys())
    gap_ms = gap_ms or pick(rng, GAPS_MS)
    for _ in range(TRIES if choices else 0):
        attempt = Try(table, rng, pick(rng, choices), onset_s, player or pick(rng, players), gap_ms, stray)
        if action := KINDS[name][0](attempt):
            return action
    return None


def _as_played(
    action: Action, verdict: Verdict, kind: str, gap_ms: int | None, mistakes: float, rng: Rng
) -> tuple[Side | None, dict[Side, int]]:
    """Who keeps the card and what is sent. Players misjudge close takes, and miss faint faults and offences."""
    keeper, faults = verdict.taker, verdict.faults
    doubtful = (gap_ms is not None and gap_ms <= 60) or verdict.how == "awarded"
    if keeper and doubtful and rng.random() < mistakes:
        keeper = OTHER[keeper]
    if rng.random() < mistakes * (0.7 if kind == "dead-graze" else 0.08):
        faults = {"A": 0, "B": 0}
    return keeper, owed(action.facts.owners, action.facts.poem, keeper, faults)


def _memorise(table: Table, until_s: float) -> None:
    """Practice swings over the cards, and slaps behind the line."""
    rng = table.rng
    for side in SIDES:
        track = table.hands[side][table.players[side].hand]
        while (at_s := max(track.end_s, 0) + rng.uniform(0.8, 3)) < until_s - 1.5:
            arm = Arm(track, table.players[side], rng)
            spot = rng.uniform([200, -230], [400, 230]) * [pick(rng, (-1, 1)), 1]
            arm.hover(spot, at_s, 0.004, rng.uniform(15, 35))
            track.key(at_s + 0.1, spot * [1.35, 1], 70, arm.shape)
            arm.withdraw()


def _set_up(scene: Scene, pace: Pace, cards: tuple[int, int] | None, solo: bool) -> Match:
    rng = scene.rng("room")
    few = (int(rng.integers(5, 11)), int(rng.integers(5, 11)))
    counts = cards or (few if "endgame" in scene.hard else (25, 25))
    if min(counts) < 1 or max(counts) > 35:
        raise SimulatorError("Each player needs from 1 to 35 cards.")
    tables = [Table(scene, scene.players, scene.rng("play"), (counts[0], 0) if solo else counts)]
    tables[0].absences += [("B", -np.inf, np.inf)] if solo else []
    if "neighbour" in scene.hard:
        others = {side: random_player(rng, scene.hard) for side in SIDES}
        tables.append(Table(scene, others, scene.rng("neighbour"), (25, 25), scene.neighbour_mm))
    if "hall" in scene.hard:
        hall = scene.rng("hall")
        further = {side: random_player(hall, scene.hard) for side in SIDES}
        tables.append(Table(scene, further, hall, (25, 25), 2 * scene.neighbour_mm))
    camera = random_camera(scene)
    truth = {
        "seed": scene.seed,
        "hard": sorted(scene.hard),
        "fps": round(scene.fps, 3),
        "mat": scene.mat,
        "hands": {side: scene.players[side].hand for side in SIDES},
        "gap_mm": scene.gap_mm,
        "row_gap_mm": scene.row_gap_mm,
        "corners_px": camera.project(field_corners(scene))[:, :2].round(1).tolist(),
        "layout": tables[0].layout(),
        "rounds": [],
        "winner": None,
    }
    return Match(scene, pace, tables, [(-np.inf, camera)], truth=truth)


def _play_next_door(table: Table, poem: int, onset_s: float, pace: float) -> None:
    if table.held("A") and table.held("B"):
        kind = "sweep" if poem in table.owners else pick(table.rng, ["dead", "dead-hover", "dead-slap"])
        if action := _act(table, kind, {poem}, SIDES, onset_s, None):
            action.commit(table)
            verdict = rule(action.facts)
            settle(table, poem, verdict.taker, verdict.sends, None, action.times[-1], pace)


def _play_round(
    match: Match, action: Action, kind: str, onset_s: float, mistakes: float, pace: float, club: Collection[str]
) -> None:
    table, verdict, poem = match.tables[0], rule(action.facts), action.facts.poem
    action.commit(table)
    stray = action.cards[-1] if len(action.cards) > len(action.facts.owners) else None
    table.strays += [stray] if stray else []
    gap_ms = round(abs(action.arrivals["A"] - action.arrivals["B"]) * 1000) if kind == "contest" else None
    keeper, sends = _as_played(action, verdict, kind, gap_ms, mistakes, table.rng)
    tidy_s = action.times[-1] + table.rng.uniform(0, 0.3) * pace
    if "left-out" in club and "left_out" not in match.truth and (lost := room.leave_out(table, poem)):
        match.truth["left_out"] = lost
    if "standing" in club and keeper:
        walker, tidy_s = room.stand_up(table, keeper, poem, max(tidy_s, table.busy_until_s))
        match.walkers.append(walker)
    sent = settle(table, poem, keeper, sends, stray, tidy_s, pace)
    firsts = {touch.player: touch for touch in reversed(action.facts.touches)}
    match.truth["rounds"].append(
        {
            "number": len(match.truth["rounds"]) + 1,
            "kind": kind,
            "poem": poem,
            "onset_s": onset_s,
            "card_side": verdict.card_side,
            "taker": verdict.taker,
            "how": verdict.how,
            "contact_s": verdict.contact and verdict.contact.time_s,
            "gap_ms": gap_ms,
            "faults": verdict.faults,
            "violations": [{"player": player, "kind": offence} for player, offence in verdict.violations],
            "sends": verdict.sends,
            "touches": [
                {"t_s": touch.time_s, "player": touch.player, "hand": touch.hand, "poem": touch.poem}
                for touch in action.facts.touches
            ],
            "sent": sent,
            "players_gave_it_to": keeper,
            "cards_after": {side: len(table.held(side)) for side in SIDES},
            "layout_after": table.layout(),
            "hidden": any(match.hidden(action.place(touch), touch.time_s) for touch in firsts.values()),
            "stray": stray and stray.poem,
        }
    )


def _play_deal(
    match: Match,
    rng: Rng,
    start_s: float,
    rounds: int | None,
    kinds: Sequence[str],
    mistakes: float,
    club: Collection[str],
) -> float:
    """From the opening poem to the last round. Returns when the players are done."""
    scene, table, truth = match.scene, match.tables[0], match.truth
    natural, solo = match.pace == "natural", "solo" in club
    slowness = 1.6 if natural else 0.8
    onset_s = start_s + (OPENING_S + 0.5 if natural else 2.2) + rng.uniform(0, 0.4)
    unread = set(range(1, 101))
    fixed: set[Side] = set()
    knock_after = rng.integers(max(min(rounds or 10, 10) - 1, 1))
    truth["winner"] = None

    for number in range(100 if rounds is None else rounds):
        if truth["winner"] or not table.owners:
            break
        onset_s = round(float(onset_s), 3)
        # A hand switch means nothing until a take or a fault has shown which is the playing hand.
        weights = {name: weight for name, (_, weight) in KINDS.items() if fixed or name != "wrong-hand"}
        weights = {name: weights[name] for name in SOLO_KINDS} if solo else weights
        kind = kinds[number % len(kinds)] if kinds else weighted(rng, weights)
        stray = None
        if "strays" in scene.hard and rng.random() < 0.3:
            far = [pick(rng, (-1, 1)) * 1200, rng.uniform(-500, 500), 0, rng.uniform(0, 6), 0]
            stray = CardTrack(int(rng.integers(1, 101)), np.array(far))
        seated = SIDES[:1] if solo else SIDES
        action = _act(table, kind, unread, sorted(fixed) if kind == "wrong-hand" and fixed else seated, onset_s, stray)
        if not action:
            kind, action = "sweep", _act(table, "sweep", unread, seated, onset_s, None)
        if not action:
            raise SimulatorError(f"Seed {scene.seed} has no playable round {number + 1}. Try another seed.")
        unread.remove(action.facts.poem)
        _play_round(match, action, _parse(kind)[0], onset_s, 0 if solo else mistakes, slowness, club)
        unread.discard(truth.get("left_out", 0))
        for other in match.tables[1:]:
            _play_next_door(other, action.facts.poem, onset_s, slowness)
        last = truth["rounds"][-1]
        fixed |= {
            side for side in SIDES if last["faults"][side] or (last["taker"] == side and last["how"] != "awarded")
        }
        truth["winner"] = next((side for side in SIDES if not table.held(side) and not solo), None)

        done_s = max(onset_s + (UPPER_VERSE_S + 1 if natural else 2.6), *(each.busy_until_s for each in match.tables))
        if "walkers" in scene.hard and rng.random() < 0.4:
            x_mm, speed = pick(rng, (-1, 1)) * rng.uniform(560, 720), pick(rng, (-1, 1)) * rng.uniform(800, 1200)
            match.walkers.append(
                Walker(random_player(rng, scene.hard), rng.uniform(onset_s + 3.5, done_s + 1), x_mm, speed)
            )
        if "knock" in scene.hard and number == knock_after:
            knocked = match.cameras[-1][1].knocked(rng)
            match.cameras.append((done_s - 0.5, knocked))
            corners = knocked.project(field_corners(scene))[:, :2].round(1).tolist()
            truth["knock"] = {"time_s": round(done_s - 0.5, 3), "corners_px": corners}
        start_s = done_s
        onset_s = done_s + (LOWER_VERSE_S + HELD_S + SILENCE_S if natural else READY_S) + rng.uniform(0, 0.4)
        if "standing-over" in club and number == 0:
            onset_s += room.CROSSING_S
            match.walkers.append(room.stand_over(scene, onset_s))
    return start_s


def _gather(match: Match, rng: Rng, start_s: float, first_round: int) -> float:
    """The players put the cards away, while the reader goes on for the hall."""
    apart_s = UPPER_VERSE_S + LOWER_VERSE_S + HELD_S + 2 * SILENCE_S if match.pace == "natural" else 4.0
    done_s = room.gather(match.tables[0], start_s + room.BOW_S)
    unread = sorted(set(range(1, 101)) - {played["poem"] for played in match.truth["rounds"][first_round:]})
    for poem in rng.permutation(unread)[: room.HALL_READINGS].tolist():
        start_s += apart_s
        match.truth.setdefault("hall", []).append({"onset_s": round(start_s, 3), "poem": poem})
    return max(done_s, start_s + (UPPER_VERSE_S if match.pace == "natural" else 1))


def play(
    scene: Scene,
    rounds: int | None = 8,
    *,
    kinds: Sequence[str] = (),
    pace: Pace = "brisk",
    cards: tuple[int, int] | None = None,
    mistakes: float = 0.35,
    memorising_s: float = 20.0,
    club: Collection[str] = (),
) -> Match:
    """Plays `rounds` rounds, or up to the win if that comes first or `rounds` is None.

    `kinds` are played in turn, over and over; with none, they are drawn at random. Where the cards left do not allow
    a kind, a sweep is played instead, and the truth says so. `mistakes` is the share of close calls settled wrongly.
    `club` names what else goes on in the room.
    """
    for kind in kinds:
        name, player, _ = _parse(kind)
        if "solo" in club and (name not in SOLO_KINDS or player == "B"):
            raise SimulatorError(f"A player alone is A, and plays only these kinds: {', '.join(SOLO_KINDS)}.")
    if unknown := set(club) - set(room.CLUB):
        raise SimulatorError(f"Unknown event {', '.join(sorted(unknown))}. Choose from: {', '.join(room.CLUB)}.")
    if {"laying", "mid-match"} <= set(club):
        raise SimulatorError("A film starts either before the cards are laid or in mid-match.")
    if rounds is not None and not 0 <= rounds <= 100:
        raise SimulatorError("A match has from 0 to 100 rounds.")
    if not (0 <= mistakes <= 1 and 0 <= memorising_s <= 3600):
        raise SimulatorError("The share of mistakes must be from 0 to 1, and memorising from 0 to 3600 s.")
    match = _set_up(scene, pace, cards, "solo" in club)
    table, rng, truth = match.tables[0], scene.rng("events"), match.truth
    counts = len(table.held("A")), len(table.held("B"))
    start_s = 0.0
    if "laying" in club:
        start_s = room.lay(table, room.BARE_S, at_first=True)
    if "mid-match" in club:
        start_s = _play_deal(match, rng, 0.0, 1, ["sweep"], 0, club)
        skipped_s = truth["rounds"].pop()["onset_s"] + room.SWEPT_S
        room.start_late(match.tables, skipped_s)
        match.walkers, match.cameras, start_s = [], [(-np.inf, match.cameras[-1][1])], start_s - skipped_s
        truth["corners_px"] = truth.pop("knock", truth)["corners_px"]
    truth["layout"] = table.layout()
    if "memorising" in scene.hard:
        start_s += memorising_s
        for each in match.tables:
            _memorise(each, start_s)
    start_s = _play_deal(match, rng, start_s, rounds, kinds, mistakes, club)
    if "rematch" in club:
        played = len(truth["rounds"])
        truth["deals"] = [{"first_round": 1, "layout": truth["layout"], "winner": truth["winner"]}]
        start_s = _gather(match, rng, start_s, 0)
        # To the judge, a camera that has moved a little is a field laid in another place.
        match.cameras.append((start_s, room.moved(match.cameras[-1][1], rng)))
        table.shuffle(counts)
        start_s = room.lay(table, start_s + 0.5)
        layout = table.layout()
        start_s = _play_deal(match, rng, start_s, rounds, kinds, mistakes, club)
        truth["deals"].append({"first_round": played + 1, "layout": layout, "winner": truth["winner"]})
    if "gathering" in club:
        start_s = _gather(match, rng, start_s, truth["deals"][-1]["first_round"] - 1 if "deals" in truth else 0)
    match.duration_s = start_s + 1.5
    return match
