"""What is seen after a gap is kept apart from the round before it."""

import math
import os
from threading import Event

import pytest

from karuta.media.live.feeds import feed_named
from karuta.watch.cue import ListedCue
from karuta.watch.journal import OUTAGE_S
from referee.events import Doubt, Layout, Reading, Spread, Turned
from simulator.turn_games import play_bozu
from tests.karuta.playing import hurried
from tests.karuta.watch import test_games
from tests.karuta.web import test_live
from tests.karuta.web.test_live import judging, phone, until

video, truth, played_to, relay = test_live.video, test_live.truth, test_live.played_to, test_games.relay


def read(live, played, late_s=0.0):
    until(lambda: live.buffer.duration_s > late_s + played["onset_s"])
    live.judge.announce(ListedCue(late_s + played["onset_s"], 0.3, played["poem"]))
    until(lambda: any(each["poem"] == played["poem"] for each in live.writer.match()["rounds"]))


def about_the_outage(live):
    """The events up to it, and those after it."""
    events = sorted([*live.journal.events, *live.journal.proposed], key=lambda event: event.time_s)
    [at] = [at for at, event in enumerate(events) if isinstance(event, Doubt) and event.code == "outage"]
    return events[:at], events[at + 1 :]


def assert_the_second_round_is_nobodys(live, rounds):
    first, missed, third = (played["poem"] for played in rounds)
    before, after = about_the_outage(live)
    assert [[each.poem for each in events if isinstance(each, Reading)] for events in (before, after)] == [
        [first],
        [third],
    ]
    assert all(missed in {card.poem for card in each.cards} for each in before if isinstance(each, Layout | Spread))
    assert not after[0].deal and not {first, missed} & {card.poem for card in after[0].cards}


def stretches(truth, back):
    _, second, third = truth["rounds"]
    (at_once := Event()).set()
    return (0, second["onset_s"] - 1.5, at_once), (third["onset_s"] - 2.5, math.inf, back)


def test_a_round_that_is_played_while_the_camera_is_away(video, truth, tmp_path):
    first, missed, third = truth["rounds"]
    _, (resumed_s, *_) = parts = stretches(truth, back := Event())
    with phone(video, parts) as address, judging(feed_named(address), out=tmp_path, poems="tap") as (live, _):
        read(live, first)
        until(lambda: not live.capture.connected)
        lost_s = live.buffer.duration_s
        live.judge.announce(ListedCue(lost_s + OUTAGE_S + 1, 0.3, missed["poem"]))
        until(lambda: any(f"Poem {missed['poem']}," in warning for warning in live.warnings))
        until(lambda: live.capture.now_s() > lost_s + OUTAGE_S + 1)
        back.set()
        until(lambda: live.buffer.duration_s > lost_s)
        read(live, third, next(live.buffer.key_stills(lost_s + 0.01, math.inf)).time_s - resumed_s)
    assert_the_second_round_is_nobodys(live, truth["rounds"])


def test_a_round_that_is_played_while_karuta_is_stopped(video, truth, tmp_path):
    first, _, third = truth["rounds"]
    before, after = stretches(truth, back := Event())
    back.set()
    for stretch, played in (before, first), (after, None), (after, third):  # a second restart is still the one outage
        for path in tmp_path.glob("video-*"):
            os.utime(path, (0, path.stat().st_mtime - 60))
        with phone(video, [stretch]) as address, judging(feed_named(address), out=tmp_path, poems="tap") as (live, _):
            if played:
                read(live, played, next(live.buffer.key_stills(0, math.inf)).time_s - stretch[0])
    assert_the_second_round_is_nobodys(live, truth["rounds"])


def test_in_a_game_for_many_hands(relay, played_to, tmp_path):
    video, truth, _ = relay
    first, missed, third = truth["rounds"]
    played_to[0] = missed["onset_s"] - 1
    with judging(hurried(video, lambda: played_to[0]), out=tmp_path, game="genpei", poems="tap") as (live, _):
        read(live, first)
        live.judge.interrupt(played_to[0], third["onset_s"] - 2, live.setting_up.afresh)
        played_to[0] = third["onset_s"] + 4
        read(live, third)
    assert_the_second_round_is_nobodys(live, truth["rounds"])


@pytest.mark.slow
def test_in_a_game_with_no_reader(played_to, tmp_path):
    played = play_bozu(test_games.scene(24, 10), players=3, pack=test_games.PACK, turns=5)
    video, truth, options = test_games.filmed(played, tmp_path, test_games.PACK)
    poems, onsets_s = zip(*((each["poem"], each["onset_s"]) for each in truth["rounds"]), strict=True)
    played_to[0] = (onsets_s[2] + onsets_s[3]) / 2
    feed = hurried(video, lambda: played_to[0])
    with judging(feed, out=tmp_path / "match", game="bozu", players=3, **options) as (live, running):
        until(lambda: live.buffer.duration_s > played_to[0] - 0.2)
        live.judge.interrupt(live.buffer.duration_s, live.buffer.duration_s + 0.1, live.setting_up.afresh)
        played_to[0] = math.inf
        running.join()
        live.finish()
    before, after = ([each.poem for each in events if isinstance(each, Turned)] for events in about_the_outage(live))
    assert (before, after) == (list(poems[:3]), list(poems[3:]))
