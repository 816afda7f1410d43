"""What the drills ask, and what is kept of them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from karuta.drills.history import FOLDER, Run, add_run, history, summary
from karuta.drills.piles import to_flip, to_read
from karuta.drills.quiz import quiz
from karuta.drills.sweeps import places
from karuta.drills.weak import missed_in_quizzes, weak_cards
from karuta.errors import KarutaError
from referee.deck import poems

SEEDS = range(20)
NO_MATCHES = SimpleNamespace(slow=[], never_taken=[])
AKINO, AKIKA, CHIHA, MU = 1, 79, 17, 87
FORMAT_1 = """\
{"format": 1, "name": "山田 花子"}
{"at": "2026-05-01T16:30:00+09:00", "id": "a", "drill": "flip", "seconds": 4.5, "poems": [17, 1, 87], \
"times_s": [3.0, 0.8, 0.7], "missed": [1]}
{"at": "2026-05-01T16:40:00+09:00", "id": "b", "drill": "sweep", "seconds": 60.0, "poems": [17, 1, 17], \
"times_s": [], "missed": []}
"""


def run(id="a", drill="flip", times_s=(1, 1, 1), missed=()):
    return Run(id=id, drill=drill, seconds=sum(times_s), poems=[AKINO, CHIHA, MU], times_s=times_s, missed=missed)


@pytest.mark.parametrize(("count", "weak"), [(100, []), (100, [AKINO, CHIHA]), (25, [*range(1, 11)]), (0, [AKINO, MU])])
def test_weak_cards_are_flipped_three_times_and_never_twice_running(count, weak):
    for seed in SEEDS:
        pile = to_flip(count, weak, Random(seed))
        assert len(set(pile)) == (count or len(weak)) and all(one != other for one, other in pairwise(pile))
        assert {poem: times for poem, times in Counter(pile).items() if times > 1} == dict.fromkeys(weak, 3)


def test_the_dead_cards_are_the_look_alikes_of_those_chosen():
    for seed in SEEDS:
        assert sorted(to_read({AKINO, MU}, 2, 1, Random(seed))) == [AKINO, AKINO, AKIKA, MU, MU]
    assert to_read({MU}, 3, 0, Random(0)) == [MU] * 3
    assert sorted(to_read({MU}, 1, 100, Random(0))) == sorted(poems())


@pytest.mark.parametrize("count", [1, 10, 20])
def test_a_quizs_answer_is_the_shortest_opening_that_no_unread_poem_shares(count):
    verses = {number: poem.spoken.replace(" ", "") for number, poem in poems().items()}
    changed = []
    for seed in SEEDS:
        unread = set(verses)
        for question in quiz(count, {}, [], Random(seed)):
            assert question.read and {*question.read, question.poem} <= unread
            unread -= set(question.read)
            fitting = [
                option
                for option in question.options
                if [poem for poem in unread if verses[poem].startswith(option)] == [question.poem]
            ]
            assert question.answer == min(fitting, key=len) and len(question.options) >= 3
            unread.remove(question.poem)
            changed.append(question.answer != poems()[question.poem].kimariji)
    assert 0.3 < sum(changed) / len(changed) < 0.9


def test_a_quiz_asks_for_her_faults_and_offers_the_card_that_she_touched():
    for seed in SEEDS:
        asked = {question.poem: question for question in quiz(10, {MU: 57, AKINO: None}, [CHIHA], Random(seed))}
        assert [asked[poem].why for poem in (MU, AKINO, CHIHA)] == ["fault", "fault", "missed"]
        gone = any(57 in (each.poem, *each.read) for each in asked.values())
        assert gone or "め" in asked[MU].options


def test_a_card_is_weak_until_she_has_learned_it():
    slow, missed = run(times_s=(3, 1, 1)), run(missed=[MU])
    assert weak_cards(NO_MATCHES, [slow]) == {AKINO: "drill"}
    assert weak_cards(NO_MATCHES, [slow, missed]) == {MU: "drill"}
    assert weak_cards(NO_MATCHES, [slow, missed, run()]) == {}
    assert len(weak_cards(NO_MATCHES, [run(), run(times_s=(3, 3, 3))])) == 3
    assert missed_in_quizzes([run(drill="quiz", missed=[MU]), run(drill="quiz", missed=[CHIHA]), missed]) == [CHIHA]


def test_no_source_of_weak_cards_crowds_out_the_others():
    weak = weak_cards(SimpleNamespace(slow=[*range(20, 60)], never_taken=[20, 70]), [run(missed=[MU])])
    assert len(weak) == 10 and (weak[20], weak[70], weak[MU]) == ("slow", "never_taken", "drill")


@pytest.mark.parametrize("layout", [{}, {(2, "right"): [2, 3, 4, CHIHA]}])
def test_each_position_has_cards_of_its_own_and_hers_are_her_usual_ones(layout):
    laid = places(layout, [CHIHA, MU], Random(1))
    assert len({poem for place in laid for poem in place.poems}) == 18 * 3
    far_left, near_right = laid[0], laid[-1]
    assert (far_left.territory, far_left.side, far_left.row) == ("away", "right", 2)
    assert far_left.poems[0] == (MU if layout else CHIHA)
    assert near_right.poems[: near_right.usual] == ([CHIHA, 2, 3] if layout else [])


def test_todays_history_file_opens(tmp_path):
    (tmp_path / FOLDER).mkdir(parents=True)
    (tmp_path / FOLDER / "any.jsonl").write_text(FORMAT_1, "utf-8")
    runs = history(tmp_path, "山田 花子".__eq__)
    assert weak_cards(NO_MATCHES, runs) == {AKINO: "drill", CHIHA: "drill"}
    assert [(drill, told["runs"], len(told["best"])) for drill, told in summary(runs).items()] == [
        ("flip", 1, 1),
        ("sweep", 1, 0),
    ]
    (tmp_path / FOLDER / "any.jsonl").write_text(FORMAT_1.replace('"format": 1', '"format": 2'), "utf-8")
    with pytest.raises(KarutaError, match="Update karuta"):
        history(tmp_path, bool)


def test_runs_sent_at_once_or_twice_are_each_kept_once_inside_the_folder(tmp_path):
    with ThreadPoolExecutor(4) as phones:
        list(phones.map(lambda n: add_run(tmp_path, '../<b>"CON', run(str(n % 10))), range(20)))
    (file,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert file.parent == tmp_path / FOLDER and len(file.read_bytes().splitlines()) == 11
    file.with_name("copy.jsonl").write_bytes(file.read_bytes().replace(b'"id": "3"', b"damaged"))
    assert len(history(tmp_path, bool)) == 10


def test_the_best_run_has_the_fewest_mistakes_and_then_the_best_pace(tmp_path):
    for each in (run("slow", times_s=(2, 2, 2)), run("quick"), run("careless", times_s=(0.1,) * 3, missed=[MU])):
        add_run(tmp_path, "Aoi", each)
    told = summary(history(tmp_path, bool))["flip"]
    assert [line["id"] for line in told["best"] + told["latest"]] == ["quick", "careless", "quick", "slow"]


def test_a_day_holds_only_so_many_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("karuta.drills.history.MOST_A_DAY", 1)
    add_run(tmp_path, "Aoi", run("a"))
    with pytest.raises(KarutaError, match="in a day"):
        add_run(tmp_path, "ＡＯＩ", run("b"))
