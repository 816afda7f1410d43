import json
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml

from karuta.errors import KarutaError
from karuta.store.formats.codec import TYPES, decode, encode
from karuta.store.formats.event_file import read_event_file
from referee.events import Counts, Event, Reading, Resumed, Touch

EVENTS = [Counts(0, 25, 25), Reading(70.5, 17, card_side="B"), Touch(71.3, "A", 17, "left")]
OBJECTS = [encode(event) for event in EVENTS]
COUNTS = "- {type: counts, time_s: 0, A: 25, B: 25}\n"
START = COUNTS + "- {type: reading, time_s: 10, poem: 17}\n"
FORMS = {
    "JSON": json.dumps({"format": 1, "events": OBJECTS}, indent="\t"),
    "a JSON list": json.dumps(OBJECTS),
    "JSON Lines": "\r\n\r\n".join(map(json.dumps, OBJECTS)),
    "YAML, out of order": """\
# 練習
events:
  - {type: Touch, time_s: 1:11.3, player: a, poem: 017, hand: Left}
  - {type: counts, time_s: 0, A: ２５, B: 25}
  - type: reading
    time_s: 1分10.5秒
    poem: ちは
    card_side: B
""",
}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "events").write_bytes(text.encode(encoding))
        return read_event_file(tmp_path / "events")

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_events(read, text, encoding):
    assert read(text, encoding).events == EVENTS


def test_json_escapes_in_a_name_are_read(read):
    assert read(json.dumps({"names": {"A": "𠮷田　花"}, "events": OBJECTS})).header.players[0].name == "𠮷田　花"


def test_the_manual_shows_every_type_of_event_and_each_survives_storage(read):
    manual = (Path(__file__).parents[4] / "docs" / "files.md").read_text(encoding="utf-8")
    competitive, others = (re.findall(r"`(\{type: .*?\})`", part) for part in manual.split("### The other games"))
    shown = read("".join(f"- {example}\n" for example in competitive)).events
    shown += [decode(yaml.safe_load(example)) for example in others]
    assert {type(event) for event in shown} == set(get_args(Event)) - {Resumed} == set(TYPES.values())
    assert [decode(json.loads(json.dumps(encode(event)))) for event in shown] == shown


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no reading"),
        ("time,poem\n10,17", "not a list of events"),
        ("event: []", "line 1: 'event' is unknown .* Did you mean 'events'"),
        ("format: 2\nseats: 4", "format 2.*Update"),
        ("game: chess", "'chess' is not a game"),
        ("hands: {A: both}", "line 1: .*'left' or 'right'"),
        ("- {type: reading, time_s: 10, poem: 17}", "line 1: no cards have been dealt"),
        (START + "- 17", "each event needs a type"),
        (START + "- {type: tuch, time_s: 11}", "line 3: .*Did you mean 'touch'"),
        (START + "- {type: touch, time: 11}", "line 3: .*Did you mean 'time_s'"),
        (START + "- {type: touch, time_s: 11, poem: 17}", "line 3: the touch needs 'player'"),
        (START + "- {type: touch, time_s: 11, player: C, poem: 17}", "line 3: .*player is 'C'"),
        (START + "- {type: touch, time_s: 11, player: A}", "line 3: .*no card is given"),
        (START + "- {type: touch, time_s: 11, player: A, poem: 101}", "line 3: '101' is not one of"),
        (START + "- {type: touch, time_s: 11, player: A, poem: 1, sure: 80}", "line 3: .*from 0 to 1"),
        (START + "- {type: touch, time_s: inf, player: A, poem: 1}", "line 3: .*ordinary number"),
        (START + "- {type: touch, time_s: 11,5, player: A, poem: 1}", "line 3: '5' is unknown"),
        (START + "- {type: over_line, time_s: 11, player: A, until_s: 9}", "line 3: .*until_s is before"),
        (START + "- {type: counts, time_s: 11, A: -1, B: 3}", "line 3: .*negative"),
        (START + "- {type: layout, time_s: 11, cards: [{poem: 1, side: A}, {poem: 1, side: B}]}", "laid twice"),
        (START + "- {type: layout, time_s: 11, cards: [{poem: 1, side: A, rwo: 1}]}", "Did you mean 'row'"),
        (START + "- {type: reading, time_s: 10, poem: 1}", "line 3: two readings"),
        (START + "- {type: touch, time_s: 11, player: A, poem: 1}\n" * 201, "line 203: .*over 200 events"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_with_its_line(read, text, message):
    with pytest.raises(KarutaError, match=message):
        read(text)
