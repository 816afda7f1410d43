"""JSON that is well formed and wrong. The match is shown, or is called damaged, and nothing else happens."""

import json
import random
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import karuta
from karuta.cli.table import print_match
from karuta.clips.choice import choose
from karuta.clips.story import Story
from karuta.store.addresses import id_of
from karuta.web.adding import Adding
from karuta.web.app import make_app
from karuta.web.library import Library
from karuta.web.review import review_routes
from tests.karuta.stories import story
from tests.released.test_released import copied

GONE = object()
WRONG = [GONE, None, "x", "", -1, 0, 101, 10**400, 1e300, 0.5, True, [], {}, [[]], ["x"], {"x": 1}, [{}], "A", "Z9"]
TRIES = 60


def places(value, seen, path=()):
    """Each kind of place once, however many rounds or cards there are."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        kind = (
            *path,
            key if isinstance(key, str) else getattr(inner, "get", str)("type") if type(inner) is dict else 0,
        )
        if kind not in seen:
            seen.add(kind)
            yield value, key
        yield from places(inner, seen, kind)


def spoil(path, chance):
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    holder, key = chance.choice([place for place in places(lines, set()) if place[0] is not lines])
    if (value := chance.choice(WRONG)) is GONE:
        del holder[key]
    else:
        holder[key] = value
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


@pytest.fixture
def pages(tmp_path):
    library = Library(tmp_path)
    app = make_app(review_routes(library, Adding(library)))
    return TestClient(app, "http://localhost", client=("::1", 1), headers={"Accept-Language": "ja"})


@pytest.mark.parametrize("name", ["match.json", "observations.jsonl", "decisions.jsonl"])
@pytest.mark.parametrize("game", ["competitive", "relay", "bozu"])
def test_nothing_fails_on_a_value_that_is_wrong(game, name, tmp_path, pages, capsys):
    path, chance, damaged = copied(game, tmp_path) / name, random.Random(game + name), 0
    whole = path.read_bytes()
    for _ in range(TRIES):
        path.write_bytes(whole)
        spoil(path, chance)
        [entry] = pages.get("/api/matches").json()
        if "problem" in entry:
            assert str(path.parent) in entry["problem"]
            damaged += 1
            continue
        match = karuta.open_match(path.parent).record
        print_match(match)
        for number in choose(match):
            assert Story(match, number).span_s and Story(match, number).cards_px() is not None
        for route in ("", "/about", "/film", "/conflicts", "/rounds/2"):
            assert pages.get(f"/api/matches/{entry['id']}{route}").status_code in (200, 400)
        assert pages.get("/api/statistics/record").status_code == 200
    assert 0 < damaged < TRIES


def test_a_damaged_match_is_listed_with_the_cause_and_the_rest_work(tmp_path, pages):
    good, bad = story(tmp_path / "good"), Path(story(tmp_path / "bad"))
    match = json.loads((bad / "match.json").read_bytes())
    del match["rounds"][0]["evidence"]
    (bad / "match.json").write_text(json.dumps(match))
    listed = {entry["id"]: entry for entry in pages.get("/api/matches").json()}
    assert "rounds.0.evidence" in listed[id_of(bad)]["problem"] and listed[id_of(good)]["rounds"] == 4
    assert "rounds.0.evidence" in pages.get("/api/statistics/part").text
    assert len(pages.get("/api/statistics/json").json()["matches"]) == 1
    (bad / "match.json").unlink()
    assert len(karuta.open_match(bad).rounds) == 4
