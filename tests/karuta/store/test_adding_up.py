"""Random matches of every game, with random decisions and undos. Whatever is decided, the record adds up."""

import csv
import os
import random
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from karuta.stats.export import as_csv
from karuta.stats.record import printable
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheet
from karuta.store.folder import DECISIONS, decide, log_at, open_match, undo
from karuta.store.formats.decisions import standing
from karuta.store.formats.header import make_header
from karuta.store.writer import MatchWriter
from karuta.web.matches import shown
from referee import events as e
from referee.games import games

SEEDS = int(os.environ.get("KARUTA_SEEDS", "3"))


def filmed(game, chance):
    """As a camera that errs sees players who err."""
    competitive, teams = game.name == "competitive", game.seating.teams or game.name == "competitive"
    seats = ("A1", "A2", "B1", "B2") if game.seating.teams else "AB" if competitive else "ABCD"
    poems = chance.sample(range(1, 101), 12)
    mat = {poem: "AB"[at % 2] if teams else None for at, poem in enumerate(poems[: chance.randint(4, 9)])}

    def view(time_s):
        if competitive:
            return e.Layout(time_s, tuple(e.PlacedCard(p, side, 0, 8.0 * p - 400, 50.0) for p, side in mat.items()))
        return e.Spread(time_s, tuple(e.LyingCard(poem, side) for poem, side in mat.items()))

    yield view(0)
    for number, poem in enumerate(chance.sample(poems, 9), 1):
        onset_s, taker = 20.0 * number, chance.choice(seats)
        if chance.random() < 0.9:
            yield e.Reading(onset_s, poem, sure=chance.choice([1, 1, 1, 0.6]))
        touched = [(taker, poem)] * (poem in mat)
        touched += [(chance.choice(seats), card) for card in mat if chance.random() < 0.15]
        for seat, card in touched:
            unsure = {name: chance.choice([1, 1, 1, 0.7, 0.3]) for name in ("sure", "player_sure")}
            time_s = onset_s + 0.8 + chance.random() / 50
            yield (e.Touch if competitive else e.HandOn)(time_s, seat, card, plus_minus_s=0.01, **unsure)
        if poem in mat and chance.random() < 0.9:
            side = mat.pop(poem)
            if not competitive:
                yield e.CarriedOff(onset_s + 3, chance.choice([taker, taker, *seats]), poem)
            own = [card for card, lies in mat.items() if teams and lies == taker[0]]
            for card in own[: chance.choice([0, 1, 2]) if chance.random() < 0.2 else int(side != taker[0])]:
                mat[card] = e.opponent(mat[card])
        if chance.random() < 0.1:
            yield e.Doubt(onset_s + 5, "The picture stopped.", code=e.OUTAGE)
        if chance.random() < 0.9:
            yield view(onset_s + 18)


def tapped(game, chance):
    two_sides = game.seating.teams or game.name == "competitive"
    if two_sides:
        yield e.Counts(0, chance.randint(2, 6), chance.randint(2, 6))
    for number in range(1, 9):
        seats = "AB" if two_sides else "ABCD"
        taker, faults = chance.choice([*seats, None]), tuple(seat for seat in seats if chance.random() < 0.15)
        yield e.Take(3.1 * number, taker, side=(taker and two_sides and chance.choice(seats)) or None, faults=faults)


def turned(game, chance):
    for number, poem in enumerate(chance.sample(range(1, 101), 10), 1):
        unsure = {name: chance.choice([1, 1, 0.6]) for name in ("sure", "player_sure")}
        yield game.openers[0](4.0 * number, poem, chance.choice([None, None, *"ABCD"]), **unsure)


def decision(match, chance):
    played = chance.choice(match["rounds"])
    asks = [each for each in (played["contradiction"], *played["doubts"]) if each]
    if asks and chance.random() < 0.6:
        reply = chance.choice(chance.choice(asks)["replies"])
        chosen = reply["value"] or chance.randint(1, 100) if reply["what"] in ("poem", "missed") else reply["value"]
        return reply["onset_s"] or played["onset_s"], reply["what"], chosen
    question = chance.choice([each for each in match["corrections"] if each["kind"] not in ("answer", "play")])
    poems, values = (
        [card["poem"] for card in match["layout"]] or [1, 2],
        [each["value"] for each in question["choices"]],
    )
    counts = {key: chance.randint(0, min(question["most"], 6)) for key in values}
    value = {
        "poem": chance.choice([*poems, chance.randint(1, 100)]),
        "round": chance.choice([*poems, None]),
        "choice": chance.choice(values or [None]),
        "counts": counts | ({chance.choice(values): 0} if question["one_only"] else {}),
        "card": {"was": (was := chance.choice(poems)), "is": chance.choice([None, played["poem"], 100 - was or 1])},
        "confirm": None,
    }[question["kind"]]
    if question["kind"] == "card" and value["is"] == was:
        value["is"] = None
    return played["onset_s"] + (question["kind"] == "round") * chance.uniform(1.51, 1.59), question["what"], value


def told_change(match, played, before):
    """What a reader makes of the words of a row, knowing on which side the card lay."""
    change, said = dict.fromkeys(before, 0), [played["headline"], *played["departures"]]
    codes = {each["code"]: each["params"] for each in said}
    if "sends" in played:
        gone = ("left_lying" not in codes) if played["taker"] else "gone_untaken" in codes
        if gone:
            change[played["players_did"]["taken_from"]] -= 1
            assert played["card_side"] in (None, played["players_did"]["taken_from"])
        sends = dict.fromkeys("AB", 0) if codes.keys() & {"players_sent", "nothing_sent"} else dict(played["sends"])
        for each in said:
            if each["code"] in ("players_sent", "send_lapsed", "send_stands", "sent_instead"):
                sends[each["params"]["player"]] = each["params"]["count"]
        for side, count in sends.items():
            change[side] -= count
            change[e.opponent(side)] += count
    elif match["verse"]:
        holder = (codes.get("given_otherwise") or codes.get("seen_to_keep", {})).get(
            "player", None if "left_lying" in codes else played["taker"]
        )
        change |= {holder: 1} if holder else {}
    elif match["game"] == "aokanmuri":
        change |= {played["player"]: -1} if played["role"] and not played["taken_back"] else {}
    elif played["player"]:
        code, count = played["headline"]["code"], played["headline"]["params"].get("count", 0)
        change[played["player"]] = 1 + (-count if code == "monk" else count)
    for each in said:
        if each["code"] in ("counted_more", "counted_fewer"):
            change[each["params"]["player"]] += each["params"]["count"] * (1 if "more" in each["code"] else -1)
    return change


class Rows(HTMLParser):
    """Those of the record's tables of rounds."""

    def __init__(self, page):
        super().__init__()
        self.rows, self._listing, self._in_a_cell = [], False, False
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self._listing = dict(attributes).get("class") == "rounds" if tag == "figure" else self._listing
        self._in_a_cell = self._listing and tag == "td"
        self.rows += [[]] * (self._listing and tag == "tr")
        if self._in_a_cell:
            self.rows[-1].append("")

    def handle_data(self, data):
        if self._in_a_cell:
            self.rows[-1][-1] += data


def check_the_counts(match):
    for deal in match["deals"]:
        before = deal["cards"]
        for played in (each for each in match["rounds"] if each["deal"] == deal["number"]):
            change = told_change(match, played, before)
            assert played["cards_after"] == {key: count + change[key] for key, count in before.items()}, played
            assert played["tallies"][0]["values"] == played["cards_after"]
            assert all(doubt["question"]["text"] and doubt["stakes"] and doubt["replies"] for doubt in played["doubts"])
            said = {each["what"]: each["value"] for each in played["decisions"]}
            assert played["cards_after"].items() >= said.get("count", {}).items()
            if "winner" in said:
                assert deal["winners"] and said["winner"] in (None, *deal["winners"])
                assert played is [each for each in match["rounds"] if each["deal"] == deal["number"]][-1]
            before = played["cards_after"]
        codes = {each["code"] for p in match["rounds"] if p["deal"] == deal["number"] for each in p["reasons"]}
        if deal["winner"] and "win" in codes:
            assert before[deal["winner"]] == 0


def check_the_exports(folder, match):
    report = make_report([open_sheet(folder)])
    rows = [row for row in Rows(printable(report, "en")).rows if row and row[0].isdigit()]
    for row, played in zip(rows, match["rounds"], strict=True):
        assert row[-2] == "-".join(map(str, played["cards_after"].values()))
        assert row[-3].startswith(" ".join(each["text"] for each in (played["headline"], *played["departures"])))
    for row in csv.DictReader(as_csv(report).decode("utf-8-sig").splitlines()):
        played = match["rounds"][int(row["round"]) - 1]
        assert int(row["count_after"]) == played["cards_after"].get(
            row["seat"], played["cards_after"].get(row["seat"][0])
        )
        assert bool(row["as_played"]) == bool(played["departures"])
    assert report.as_json()["matches"][0]["winners"] == match["deals"][-1]["winners"]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", games())
def test_whatever_is_decided_the_record_adds_up(name, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    game, chance = games()[name], random.Random(f"{name} {seed}")
    header = make_header(name, players=game.seating.usual if name == "competitive" else 4)
    if name == "aokanmuri":
        header = replace(header, rules=replace(header.rules, cards_each=3))
    events = turned if game.verse(header.rules) is None else tapped if seed % 3 == 2 else filmed
    writer = MatchWriter(tmp_path, header)
    writer.commit(events(game, chance))
    first = match = writer.finish()
    check_the_counts(shown(match, "en", tmp_path))
    for _ in range(10):
        if standing(log_at(tmp_path / DECISIONS)) and (chance.random() < 0.2 or not match["rounds"]):
            match = undo(tmp_path)
        elif match["rounds"]:
            how = {"only": chance.random() < 0.7, "holds": chance.random() < 0.1}
            match = decide(tmp_path, *decision(match, chance), **how)
        check_the_counts(shown(match, "en", tmp_path))
    check_the_exports(tmp_path, shown(open_match(tmp_path), "en", tmp_path))
    while standing(log_at(tmp_path / DECISIONS)):
        match = undo(tmp_path)
    assert match | {"derived_from": None} == first | {"derived_from": None}
