import re
from functools import reduce
from itertools import repeat
from pathlib import Path

import pytest

import karuta
from karuta.store.folder import decide
from tests.karuta.stories import story

ROOT = Path(__file__).parents[2]


def test_the_manuals_example_prints_what_it_says(capsys):
    code, printed = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/reference/python.md").read_text("utf-8"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_a_match_opens_with_its_corrections(tmp_path):
    assert karuta.open_match(story(tmp_path)).rounds[2].needs_review
    decide(tmp_path, 10, "taker", "A")
    match = karuta.open_match(str(tmp_path))
    assert [(player.seat, player.name) for player in match.players] == [("A", "Aoi"), ("B", "Ren")]
    assert (match.rounds[2].taker, match.rounds[2].needs_review) == ("A", False)


def test_a_video_is_reviewed(tmp_path):
    samples, told = ROOT / "sample_videos", []
    (reads := tmp_path / "reads.csv").write_text((samples / "demo.reads.csv").read_text().split()[1])
    match = karuta.review(
        samples / "demo.mp4", tmp_path / "match", reads=reads, progress=lambda *both: told.append(both)
    )
    assert [(played.poem, played.taker) for played in match.rounds] == [(48, "A")]
    assert match == karuta.open_match(match.folder) and told[-1][0] == told[-1][1]


@pytest.mark.parametrize(
    "call",
    [
        lambda: karuta.review([]),
        lambda: karuta.review(repeat("a.mp4"), "out"),
        lambda: karuta.review(ROOT / "sample_videos/demo.mp4", field=0),
        lambda: karuta.judge([reduce(lambda inner, _: {"type": inner}, range(5000), {})]),
        lambda: karuta.judge(repeat({"type": "doubt", "time_s": 1, "reason": "x" * 10**6})),
        lambda: karuta.open_match("nowhere"),
        lambda: karuta.judge([{"type": "tuch", "time_s": 1}]),
        lambda: karuta.judge([], hands={"A": "both"}),
    ],
)
def test_bad_input_raises_one_kind_of_error(call):
    with pytest.raises(karuta.KarutaError):
        call()


def test_the_limits_of_an_event_file_hold_for_observations_too(tmp_path):
    path = story(tmp_path / "match") / "observations.jsonl"
    touch = '{"type": "touch", "time_s": 3, "player": "A", "poem": 9}'
    path.write_text(path.read_text("utf-8") + f'{{"events": [{", ".join([touch] * 201)}]}}\n', "utf-8")
    with pytest.raises(karuta.KarutaError, match="over 200 events"):
        karuta.judge(path)
