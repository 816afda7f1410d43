"""What users stored with a released version opens whole."""

import json
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import karuta
from karuta.settings import Settings, load_settings
from karuta.store.addresses import id_of
from karuta.store.calibration import read_calibration
from karuta.store.decks import load_deck
from karuta.store.folder import decide, undo
from karuta.web.adding import Adding
from karuta.web.app import make_app
from karuta.web.library import Library
from karuta.web.review import review_routes
from referee.games import games
from tests.karuta.command import karuta as command

RELEASE = Path(__file__).parent / "47a6fe6"
SAMPLES = Path(__file__).parents[2] / "sample_videos"
MATCHES = sorted(path.name for path in (RELEASE / "matches").iterdir())
RULED = ("onset_s", "poem", "taker", "player", "faults", "sends", "cards_after", "decisions")


def copied(name, tmp_path):
    return shutil.copytree(RELEASE / "matches" / name, tmp_path / name, copy_function=shutil.copy)


def stored(name):
    return json.loads((RELEASE / "matches" / name / "match.json").read_bytes())


def rulings(match):
    return [{name: played.get(name) for name in RULED} for played in match["rounds"]]


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_there_is_a_match_of_every_game():
    assert {stored(name)["game"] for name in MATCHES} == games().keys()


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_opens_as_it_was_stored_and_is_not_written_to(name, tmp_path):
    folder = copied(name, tmp_path)
    assert karuta.open_match(folder).record == stored(name)
    assert command("stats", folder, "--record", tmp_path / "record.html", "--csv", tmp_path / "plays.csv")[0] == 0
    library = Library(tmp_path)
    pages = TestClient(make_app(review_routes(library, Adding(library))), "http://localhost", client=("::1", 1))
    assert pages.get("/api/matches").json()[0]["rounds"] == len(stored(name)["rounds"])
    for route in ("", "/about", "/film", "/rounds/1"):
        assert pages.get(f"/api/matches/{id_of(folder)}{route}").status_code == 200
    assert held(folder) == held(RELEASE / "matches" / name)


@pytest.mark.parametrize("name", MATCHES)
def test_its_observations_and_decisions_mean_what_they_meant(name, tmp_path):
    decide(folder := copied(name, tmp_path), stored(name)["rounds"][0]["onset_s"], "poem", 3)
    match = undo(folder)
    assert (rulings(match), match["players"]) == (rulings(stored(name)), stored(name)["players"])
    assert not match["unmatched_decisions"]


def test_a_live_recording_still_gives_a_clip(tmp_path):
    assert command("clips", folder := copied("live", tmp_path), "--round", 1)[0] == 0
    assert [path.name for path in (folder / "clips").iterdir()] == ["001-かぜお-Aoi.mp4"]


def test_an_unfinished_review_carries_on(tmp_path):
    match = karuta.review(SAMPLES / "demo.mp4", copied("unfinished", tmp_path), reads=SAMPLES / "demo.reads.csv")
    truth = json.loads((SAMPLES / "demo.truth.json").read_bytes())
    for played, true in zip(match.rounds, truth["rounds"], strict=True):
        assert played.poem == true["poem"] and (played.taker == true["taker"] or played.needs_review)
    assert rulings(match.record)[:2] == rulings(stored("unfinished")) and match.players[1].name == "Ren"


def test_a_deck_opens():
    deck = load_deck(str(RELEASE / "decks/club"))
    assert (sorted(deck.faces()), deck.unsure, deck.named[17].on_dais) == ([1, 9, 17], [17], True)


def test_a_calibration_opens():
    calibration = read_calibration(RELEASE / "calibration")
    truth = json.loads((SAMPLES / "endgame.truth.json").read_bytes())
    assert [pytest.approx(corner, abs=6) for corner in truth["corners_px"]] == list(map(list, calibration.corners_px))


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_settings_open(game):
    settings = load_settings(RELEASE / "settings" / f"{game.section.replace('rules', 'default')}.yaml")
    assert (settings.rules_of(game), settings.touch) == (game.Rules(), Settings().touch)
