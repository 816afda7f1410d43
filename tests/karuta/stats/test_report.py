import pytest

from karuta.errors import KarutaError
from karuta.stats.report import make_report
from karuta.stats.sheets import open_sheets
from karuta.store.folder import decide, undo
from tests.karuta.stories import EVENTS, story


def report(*folders, player=None):
    return make_report(open_sheets(folders, player)[0], player)


def taken(figures):
    return figures["takes"], figures["chances"]


@pytest.fixture
def match(tmp_path):
    return story(tmp_path / "2026-04-05 final")


def test_takes_at_home_and_away_leave_out_the_round_in_doubt(match):
    counted = report(match)
    aoi, ren = counted.players
    assert [taken(each) for each in (aoi, aoi["home"], aoi["away"], ren)] == [(2, 2), (1, 1), (1, 1), (0, 2)]
    assert (ren["rounds"], ren["rounds_in_doubt"], ren["takes_in_doubt"]) == (3, 1, 1)
    assert [each["round"] for each in counted.as_json()["in_doubt"]] == [3]


def test_a_fault_is_put_down_to_the_look_alike_among_the_cards_swept(match):
    aoi, ren = report(match).players
    assert (aoi["fault_rate"], ren["fault_rate"]) == (0, pytest.approx(1 / 3, abs=1e-3))
    assert ren["fault_causes"] == [{"read": 1, "touched": 79, "shared": "あき", "faults": 1}]


def test_reactions_by_card_length_and_position(match):
    aoi, ren = report(match).players
    assert aoi["reaction_s"] == 0.9
    assert {each["poem"]: each["reaction_s"] for each in aoi["by_card"]} == {17: 0.8, 1: 1.0}
    assert {each["length"]: each["reaction_s"] for each in aoi["by_kimariji_length"]} == {2: 0.8, 3: 1.0}

    def places(player):
        return [(each["territory"], each["row"], each["wing"]) for each in player["by_position"]]

    assert places(aoi) == [("away", 0, "right"), ("home", 2, "left")]
    assert places(ren) == [("home", 0, "left"), ("away", 2, "right")]
    # The card at A's far right lies at the left of its owner, B.
    assert [each["position"] for each in aoi["by_position"]] == ["敵陣左上段", "自陣左下段"]
    assert [each["position"] for each in ren["by_position"]] == ["自陣左上段", "敵陣左下段"]


def test_an_onset_typed_to_the_second_gives_no_reaction_time(tmp_path):
    typed = EVENTS.replace("time_s: 2, poem: 17", "time_s: 2, poem: 17, plus_minus_s: 1")
    aoi = report(story(tmp_path / "typed", events=typed)).players[0]
    assert (aoi["takes"], aoi["timed"], aoi["reaction_s"]) == (2, 1, 1.0)


def test_the_figures_follow_a_correction_and_its_undoing(match):
    before = report(match).as_json()
    decide(match, 10, "taker", "A")
    after = report(match)
    assert (taken(after.players[0]["away"]), after.as_json()["in_doubt"]) == ((2, 2), [])
    assert {each["poem"]: each["reaction_s"] for each in after.players[0]["by_card"]}[9] == 0.904
    undo(match)
    assert report(match).as_json() == before


def test_a_card_given_by_a_person_has_no_reaction_time(match):
    decide(match, 2, "taker", "B")
    ren = report(match).players[1]
    assert (ren["takes"], ren["reaction_s"]) == (1, None)


def test_a_player_is_followed_across_seats_and_spellings_in_order_of_date(tmp_path):
    later = story(tmp_path / "2026-05-01", ("Ren", "山田　太郎"))
    earlier = story(tmp_path / "2026-04-01 0930 cup", ("山田太郎", None))
    (yamada,) = report(later, earlier, player="山田 太郎").players
    assert [(each["date"], each["takes"]) for each in yamada["progress"]] == [
        ("2026-04-01 09:30", 2),
        ("2026-05-01 00:00", 0),
    ]
    with pytest.raises(KarutaError, match=r"called Mio\. The players are: Ren, "):
        report(later, earlier, player="Mio")


def test_players_with_no_name_are_never_taken_for_one(tmp_path):
    folders = [story(tmp_path / name, (None, None)) for name in "ab"]
    assert [player["matches"] for player in report(*folders).players] == [1] * 4


def test_two_folders_of_one_name_keep_their_rounds_in_doubt_apart(tmp_path):
    folders = [story(tmp_path / club / "2026-04-05") for club in "ab"]
    assert len(report(*folders).as_json()["in_doubt"]) == 2
