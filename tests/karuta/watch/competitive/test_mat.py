"""A club room, rendered a still at a time. The cards are followed for real; the touches are the true ones."""

from copy import copy
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest

from calibration.field import FieldSizes
from karuta.errors import KarutaError
from karuta.media.video import prefetched
from karuta.run.driver import drive
from karuta.store.formats.header import Header
from karuta.store.writer import MatchWriter
from karuta.watch.competitive import rounds
from karuta.watch.competitive.mat import MatKeeper, without_read
from karuta.watch.competitive.preview import Preview
from karuta.watch.competitive.window import Watched
from karuta.watch.cue import ListedCue
from karuta.watch.journal import Journal
from karuta.watch.window import opens_s
from referee.events import Layout, PlacedCard, Touch
from simulator import Renderer, play, random_scene
from vision.thresholds import Thresholds


class Stills:
    """Stands in for a recording. `cover` paints over a picture."""

    def __init__(self, match, cover=lambda time_s, image: None):
        self.renderer, self.cover = Renderer(match), cover
        self.size, self.fps, self.duration_s = match.scene.size, 60, match.duration_s
        self.name = "room.mp4"

    def still(self, time_s):
        image = self.renderer.still(time_s)
        self.cover(time_s, image)
        return SimpleNamespace(time_s=time_s, image=image)

    def roughly(self, slack_s):
        return copy(self)

    def key_stills(self, start_s, end_s):
        return (self.still(float(time_s)) for time_s in np.arange(np.ceil(start_s), end_s))

    def window(self, start_s, end_s):
        return (self.still(time_s) for time_s in [start_s])


@pytest.fixture
def follow(tmp_path, monkeypatch):
    def judged(match, cover=lambda time_s, image: None, early=()):
        def watch(frames, cue, *_):
            real = [t for played in match.truth["rounds"] if played["onset_s"] == cue.time_s for t in played["touches"]]
            return Watched([Touch(t["t_s"], t["player"], t["poem"], t["hand"]) for t in real], cue.time_s + 1.5)

        monkeypatch.setattr(rounds, "watch", watch)
        recording, journal = Stills(match, cover), Journal(MatchWriter(tmp_path, Header()), lambda _: None)
        keeper = MatKeeper(recording, FieldSizes(), None, 1, journal.warn)
        cues = [ListedCue(each["onset_s"], 0.001, each["poem"]) for each in [*early, *match.readings]]
        watcher = rounds.Rounds(recording, journal, keeper, lambda: None, {}, Thresholds())
        watcher.find()
        drive(watcher, recording, cues, journal.done_s, lambda *_: None, lambda: None)
        return journal.finish()

    return judged


def room(seed, rounds, hard=(), size=(960, 540), **how):
    return play(random_scene(seed, size=size, fps=30, hard=hard), rounds, mistakes=0, **how)


def sides(layout):
    return {(card["poem"], card["side"]) for card in layout}


def assert_followed(judged, truth):
    assert sides(judged["layout"]) == sides(truth["layout"])
    assert [(r["poem"], r["cards_after"]) for r in judged["rounds"]] == [
        (r["poem"], r["cards_after"]) for r in truth["rounds"]
    ]


def doubts(played):
    return {doubt["params"].get("kind") or doubt["code"] for doubt in played["doubts"]} - {"no_taker"}


def paint_over(match, image, card):
    x, y = match.camera_at(0).project(np.array([card["x_mm"], card["y_mm"], 0]))[:2].astype(int)
    image[y - 32 : y + 32, x - 26 : x + 26] = (20, 18, 18)


@pytest.mark.slow
def test_two_matches_beside_one_whose_cards_are_there_before_them_and_between_them(follow):
    match = room(16, 1, ["neighbour"], (1280, 720), kinds=["sweep:B"], cards=(8, 1), club=["laying", "rematch"])
    del match.truth["hall"][0]
    judged = follow(match)
    assert_followed(judged, match.truth)
    assert [(sides(deal["layout"]), deal["winner"]) for deal in judged["deals"]] == [
        (sides(deal["layout"]), "B") for deal in match.truth["deals"]
    ]
    assert any("not judged" in warning for warning in judged["warnings"])
    assert judged["calibrations"][-1]["start_s"] > match.truth["hall"][-1]["onset_s"]


def test_a_match_that_is_gathered_up_without_its_last_send_is_won_by_the_ruling(follow):
    match = room(12, 1, kinds=["double:A"], cards=(1, 6))
    match.duration_s += 5
    bare = Renderer(room(12, 0, cards=(1, 6), club=["laying"])).still(1.0)

    def gathered(time_s, image):
        if time_s > match.truth["rounds"][0]["onset_s"] + 2.5:
            image[:] = bare

    judged = follow(match, gathered)
    assert judged["winner"] == "A" == match.truth["winner"] and judged["rounds"][0]["layout_after"] is None


@pytest.mark.slow
def test_a_full_deal_laid_a_little_off_the_last_one_is_a_new_match(follow):
    match = room(18, 1, kinds=["sweep"], club=["rematch"])
    match.truth["hall"] = []
    judged = follow(match)
    assert_followed(judged, match.truth)
    assert sides(judged["deals"][1]["layout"]) == sides(match.truth["deals"][1]["layout"])


def test_practising_alone_with_a_poem_read_before_the_cards_are_laid(follow):
    match = room(13, 2, kinds=["sweep", "dead"], cards=(9, 1), club=["solo", "laying"])
    judged = follow(match, early=[{"onset_s": 1.5, "poem": 1}])
    assert_followed(judged, match.truth)
    assert judged["winner"] is None and any("reading at 2 s was not judged" in each for each in judged["warnings"])


def test_from_mid_match_through_a_card_left_out_and_a_knock(follow):
    match = room(14, 2, ["knock"], kinds=["push", "sweep"], cards=(14, 9), club=["mid-match", "left-out", "standing"])
    judged = follow(match)
    assert_followed(judged, match.truth)
    assert match.truth["left_out"] and [doubts(played) for played in judged["rounds"]] == [{"vanished"}, set()]
    assert np.abs(np.array(judged["calibrations"][-1]["corners_px"]) - match.truth["knock"]["corners_px"]).max() < 6


def test_covered_cards_stay_counted_and_rounds_behind_someone_are_flagged(follow):
    match = room(15, 4, kinds=["sweep", "sweep", "dead", "dead"])
    truth = match.truth
    opening = [opens_s(ListedCue(played["onset_s"], 0.001, 1)) for played in truth["rounds"]]
    read = {played["poem"] for played in truth["rounds"]}
    never_moved = next(card for card in truth["layout"] if card in truth["rounds"][-1]["layout_after"])
    assert never_moved["poem"] not in read

    def cover(time_s, image):
        if time_s > 0.5:
            paint_over(match, image, never_moved)
        if abs(time_s - opening[1]) < 0.5:
            image[:] = (40, 30, 30)
        if abs(time_s - opening[2]) < 0.5:  # over the card that was just sent, among others
            image[:, :400] = (40, 30, 30)

    judged = follow(match, cover)
    assert_followed(judged, truth)
    assert [doubts(played) for played in judged["rounds"]] == [set(), {"field_hidden"}, {"field_hidden"}, set()]


def test_poems_that_are_all_read_to_a_bare_mat_are_refused(follow, tmp_path):
    with pytest.raises(KarutaError, match="No cards lie"):
        follow(room(13, 0), lambda time_s, image: time_s > 0.2 and image.fill(90), [{"onset_s": 1.4, "poem": 1}])
    assert not list(tmp_path.iterdir())


def test_a_covered_card_that_has_been_read_is_not_kept():
    cards = tuple(PlacedCard(poem, "A", 0, 60.0 * poem, -50) for poem in (1, 2, 3))
    assert without_read(Layout(0, cards, (1, 2)), {2, 3}) == Layout(0, (cards[0], cards[2]), (1,))


def test_live_the_first_take_starts_no_survey_but_a_change_that_lasts_does(monkeypatch):
    match = room(16, 1, kinds=["sweep:B"], cards=(4, 3))
    stills, onset_s = Stills(match), match.truth["rounds"][0]["onset_s"]
    keeper = MatKeeper(stills, FieldSizes(), None, 1, pytest.fail)
    lookout = Preview(keeper)
    assert len(lookout.before_the_deal(stills.still(onset_s - 1), lambda image: []).cards_px) == 7
    monkeypatch.setattr(keeper, "prepare", prepare := Mock())
    for shown_s, time_s, surveys in [(-1, 20, 0), (2, 21, 0), (2, 26, 0), (2, 28, 1)]:
        still = SimpleNamespace(time_s=onset_s + time_s, image=stills.still(onset_s + shown_s).image)
        lookout.before_the_deal(still, lambda image: [])
        assert prepare.call_count == surveys


@pytest.mark.parametrize("surveyed_again", [False, True])
def test_a_head_start_is_gone_on_from_unless_the_field_was_surveyed_again(surveyed_again, tmp_path, monkeypatch):
    match = room(16, 1, kinds=["sweep:B"], cards=(4, 3))
    stills, cue = Stills(match), ListedCue(match.readings[0]["onset_s"], 0.001, match.readings[0]["poem"])
    monkeypatch.setattr(rounds, "watch", Mock(return_value=Watched([], cue.time_s + 1.5)))
    monkeypatch.setattr(rounds, "Measuring", measuring := Mock(wraps=rounds.Measuring))
    journal = Journal(MatchWriter(tmp_path, Header()), lambda _: None)
    keeper = MatKeeper(stills, FieldSizes(), None, 1, journal.warn)
    watcher = rounds.Rounds(stills, journal, keeper, lambda: lambda image: [], {}, Thresholds())
    watcher.preview(still := stills.still(opens_s(cue)))
    watcher.expect(cue, prefetched((each for each in [still]), stills.size), lambda time_s: True)
    if surveyed_again:
        keeper.prepare(still)
    watcher.reading(cue, afresh := iter([still]))
    assert (measuring.call_count, not list(afresh)) == (1 + surveyed_again, surveyed_again)
    assert {(card.poem, card.side) for card in journal.layout.cards} == sides(match.truth["layout"])


def test_a_preview_goes_on_from_the_last_tidy_one_until_a_card_is_put_right(monkeypatch):
    match = room(16, 2, kinds=["sweep:B"], cards=(4, 3))
    stills, (first, second) = Stills(match), match.truth["rounds"]
    keeper = MatKeeper(stills, FieldSizes(), None, 1, lambda _: None)
    keeper.start(stills.still(first["onset_s"] - 1))
    monkeypatch.setattr(keeper, "peek", peek := Mock(wraps=keeper.peek))
    lookout, tidied = Preview(keeper), stills.still(second["onset_s"] - 1)

    def preview():
        return lookout.after_a_round(tidied, {first["poem"]}, first["poem"], lambda image: [])[1]

    left = [preview() for _ in range(3)]
    lookout.forget()
    left.append(preview())
    assert [call.args[2] is None for call in peek.call_args_list] == [True, False, True]
    lying = {card["poem"] for card in match.truth["layout"]} - {first["poem"]}
    assert [each and {card.poem for card in each.cards} for each in left] == [None, lying, lying, lying]
