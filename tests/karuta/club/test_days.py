from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from karuta.club.bouts import add_bouts, open_bouts
from karuta.club.days import attend, drop_round, open_day, pair_round, set_mats, swap
from karuta.club.importing.members import import_roster
from karuta.errors import KarutaError
from tests.karuta.club.played import stored

DAY = date(2025, 4, 12)


def club(root, grades, day=DAY):
    """A player's name begins with her class."""
    names = [f"{grade}{number}" for number, grade in enumerate(grades)]
    import_roster(root, "\n".join(["name,class", *(f"{name},{name[0]}" for name in names)]).encode(), "roster")
    attend(root, day, names, True)
    return names


def pairs(root, number=None, day=DAY):
    return [frozenset(each.names) for each in open_bouts(root) if each.day == day and number in (None, each.round)]


@pytest.mark.parametrize("grades", ["AABBE", "AAAEEE", "ABCDEEE", "AAAAEEEE", "AABBBCCCCDDDDDEEEEEEE"])
def test_nobody_meets_or_reads_twice_in_a_day(tmp_path, grades):
    names, rounds = club(tmp_path, grades), range(1, 6)
    for number in rounds:
        pair_round(tmp_path, DAY, number)
        pair_round(tmp_path, DAY, number)  # a double tap
        reader = open_day(tmp_path, DAY).rounds[number].reader
        assert sorted(
            [*(name for pair in pairs(tmp_path, number) for name in pair), *filter(None, [reader])]
        ) == sorted(names)
    assert len(set(pairs(tmp_path))) == len(rounds) * (len(names) // 2)
    readers = {each.reader for each in open_day(tmp_path, DAY).rounds.values()}
    assert len(readers) == (len(rounds) if len(names) % 2 else 1)


def test_a_month_on_ten_mats_keeps_classes_close_and_repeats_few(tmp_path):
    met, apart = Counter(), []
    for day in (DAY + timedelta(7 * week) for week in range(3)):
        club(tmp_path, "AABBBCCCCDDDDDEEEEEE", day)
        for number in range(1, 5):
            pair_round(tmp_path, day, number)
        met.update(pairs(tmp_path, day=day))
        apart.append([abs(ord(a[0]) - ord(b[0])) for a, b in pairs(tmp_path, day=day)])
    assert {each.mat for each in open_bouts(tmp_path)} == {*range(1, 11)}
    assert sum(apart[0]) / 40 < 0.5 and max(map(max, apart)) <= 2
    # Of 120 matches. Only 104 pairs are within a class of each other.
    assert len(met) >= 90 and max(met.values()) <= 3


def test_with_too_few_mats_all_wait_in_turn_and_the_next_day_has_as_many(tmp_path):
    names = club(tmp_path, "ABCDEEEE")
    set_mats(tmp_path, DAY, 3)
    for number in range(1, 5):
        pair_round(tmp_path, DAY, number)
    assert sorted(name for each in open_day(tmp_path, DAY).rounds.values() for name in each.out) == sorted(names)
    assert open_day(tmp_path, DAY + timedelta(3)).mats == 3


def test_late_comers_early_leavers_and_changed_pairs(tmp_path):
    club(tmp_path, "AAEEC")
    pair_round(tmp_path, DAY, 1)
    first = pairs(tmp_path, 1)
    assert first == [{"A0", "A1"}, {"E2", "E3"}]
    attend(tmp_path, DAY, ["Guest"], True)
    pair_round(tmp_path, DAY, 1)
    assert pairs(tmp_path, 1) == [*first, {"C4", "Guest"}] and open_day(tmp_path, DAY).rounds[1].reader is None
    add_bouts(tmp_path, [replace(open_bouts(tmp_path)[0], winner="A")])
    swap(tmp_path, DAY, 1, "E2", "C4")
    assert pairs(tmp_path, 1) == [first[0], {"C4", "E3"}, {"E2", "Guest"}]
    with pytest.raises(KarutaError, match="have played"):
        swap(tmp_path, DAY, 1, "A0", "E2")
    attend(tmp_path, DAY, ["E3"], False)
    pair_round(tmp_path, DAY, 1, again=True)
    assert pairs(tmp_path, 1) == [first[0], {"E2", "Guest"}]
    swap(tmp_path, DAY, 1, "C4", "Guest")
    assert open_day(tmp_path, DAY).rounds[1].reader == "Guest"
    drop_round(tmp_path, DAY, 1)
    assert pairs(tmp_path) == first[:1]


def test_a_match_that_was_only_tapped_is_not_repeated_that_day(tmp_path):
    club(tmp_path, "AAEE")
    stored(tmp_path, f"{DAY} 0900 tapped", ("A1", "A0"))
    pair_round(tmp_path, DAY, 1)
    assert {"A0", "A1"} not in pairs(tmp_path)


def test_format_1_of_a_day_opens(tmp_path):
    (path := tmp_path / f"club/days/{DAY}.json").parent.mkdir(parents=True)
    path.write_text(
        '{"format": 1, "present": ["a", "b", "c"], "mats": 10, "rounds": {"1": {"reader": "c", "out": ["c"]}}}'
    )
    pair_round(tmp_path, DAY, 2)
    assert "c" in pairs(tmp_path)[0] and open_day(tmp_path, DAY).mats == 10
    path.write_text('{"format": 2}')
    with pytest.raises(KarutaError, match="later version"):
        attend(tmp_path, DAY, ["d"], True)
