"""Each of the other games, rendered and then judged from end to end."""

import json
from threading import Thread

import av
import pytest

from benchmarks import games, turns
from benchmarks.decks import enrol_known
from karuta.clips import save_clips
from karuta.errors import KarutaError
from karuta.run.live.match import LiveMatch
from karuta.run.live.options import LiveOptions
from karuta.run.review import review_recording
from karuta.settings.options import Options
from karuta.store.decks import Deck
from simulator import random_scene
from simulator.crowd import play_crowd
from simulator.turn_games import play_aokanmuri, play_bozu
from tests.footage import film
from tests.karuta.playing import hurried
from tests.karuta.stories import numbered

PACK = (1, 2, 8, 9, 10, 17, 19, 33, 47, 50, 60, 84)


def scene(seed, fps):
    return random_scene(seed, camera="above", fps=fps, hard=set())


def filmed(played, folder, poems=()):
    """The video, its truth, and the options that it needs."""
    video, options = film(played, folder / "film", keyframe_s=0.5), {}
    if poems:
        printed = played.deck()
        deck = enrol_known(Deck(folder / "deck"), {poem: printed.scan(poem) for poem in poems}, printed.hats)
        options["deck"] = str(deck.folder)
    return video, json.loads(video.with_suffix(".truth.json").read_text()), options


def assert_a_clip(folder, match):
    [clip] = save_clips(folder, match, [2], crop=True)
    with av.open(str(clip)) as container:
        assert sum(1 for _ in container.decode(video=0)) > 60


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    played = play_crowd(scene(21, 25), "relay", 3, cards=12, players=4, kinds=["pile", "fault", "take"])
    return filmed(played, tmp_path_factory.mktemp("relay"))


def test_a_relay_is_ruled_by_teams_also_when_it_is_cut_off_and_carried_on(relay, tmp_path):
    video, truth, _ = relay
    options = {"game": "relay", "reads": video.with_suffix(".reads.csv")}

    def cut_off(time_s, _):
        if time_s >= truth["rounds"][2]["onset_s"]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review_recording([video], tmp_path, Options(**options), progress=cut_off)
    match = review_recording([video], tmp_path, Options(**options))
    counts, misses = games.tally(truth, match)
    assert counts["right"] == counts["counts right"] == 3, misses
    assert any(played["changes"] for played in match["rounds"])
    assert_a_clip(tmp_path, match)


def test_genpei_is_judged_live(relay, tmp_path):
    video, truth, _ = relay
    options = LiveOptions(out=tmp_path, game="genpei", reads=video.with_suffix(".reads.csv"))
    with LiveMatch(hurried(video), tmp_path, options) as live:
        assert len(live.judge.sight.cards_px) == 12
        running = Thread(target=live.run)
        running.start()
        running.join()
        match = live.finish()
    assert not live.warnings
    for name in ("taker", "faults", "sends", "cards_after"):
        assert [played[name] for played in match["rounds"]] == [played[name] for played in truth["rounds"]]


@pytest.mark.parametrize(("game", "seed"), [("chirashi", 22), ("sakasama", 23)])
def test_scattered_cards_go_to_the_seat_of_the_lowest_hand(game, seed, tmp_path):
    played = play_crowd(scene(seed, 25), game, 3, cards=12, players=3, kinds=["pile", "fault", "hover"])
    video, truth, options = filmed(played, tmp_path, played.pack if game == "sakasama" else ())
    match = review_recording(
        [video], tmp_path / "match", Options(game=game, reads=video.with_suffix(".reads.csv"), **options)
    )
    counts, misses = games.tally(truth, match)
    assert counts["taker right"] == counts["counts right"] == 3, misses
    assert counts["right"] == 3, misses


@pytest.mark.parametrize("game", ["bozu", "aokanmuri"])
def test_picture_cards_are_named_as_they_are_shown(game, tmp_path):
    how = {"pack": PACK, "turns": 5}
    played = play_bozu(scene(24, 10), players=3, **how) if game == "bozu" else play_aokanmuri(scene(25, 10), **how)
    video, truth, options = filmed(played, tmp_path, PACK)
    match = review_recording([video], tmp_path / "match", Options(game=game, players=len(truth["seats"]), **options))
    counts, misses = turns.tally(truth, match)
    assert (counts["right"], counts["extra"]) == (5, 0), misses
    assert_a_clip(tmp_path / "match", match)


@pytest.mark.parametrize(("game", "message"), [("chirashi", "No cards of this game"), ("bozu", "karuta deck")])
def test_a_video_of_something_else_is_refused(game, message, tmp_path, monkeypatch):
    monkeypatch.setenv("KARUTA_DECKS", str(tmp_path / "decks"))
    with pytest.raises(KarutaError, match=message):
        review_recording(numbered(tmp_path)[0], tmp_path / "match", Options(game=game))
    assert not (tmp_path / "match").exists()
