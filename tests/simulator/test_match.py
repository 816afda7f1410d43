import numpy as np
import pytest

from simulator import HARD, KINDS, SimulatorError, play, random_scene


def only_round(kind, seed=21, **options):
    match = play(random_scene(seed, hard=()), 1, kinds=[kind], mistakes=0, **options)
    return match, match.truth["rounds"][0]


def moved_mm(match, poem, start_s, end_s):
    before, after = match.tables[0].cards[poem].at(np.array([start_s, end_s]))[:, :2]
    return np.linalg.norm(after - before)


# How it is taken and by whom, A's and B's faults, and A's offence, when A has the leading part.
OUTCOMES = {
    **dict.fromkeys(["sweep", "press", "firm-press", "cover", "contest", "wrong-card"], ("touch", "A", 0, 0, None)),
    **dict.fromkeys(["double", "semi-double"], ("touch", "A", 0, 1, None)),
    **dict.fromkeys(["dead", "dead-hover", "dead-slap"], (None, None, 0, 0, None)),
    **dict.fromkeys(["dead-graze", "dead-fault"], (None, None, 1, 0, None)),
    "push": ("push", "A", 0, 0, None),
    "wrong-hand": ("awarded", "B", 0, 0, "wrong_hand"),
    "false-start": ("awarded", "B", 0, 0, "false_start"),
    "dead-double": (None, None, 2, 0, None),
    "dead-both": (None, None, 1, 1, None),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_round_comes_out_as_named(kind):
    _, played = only_round(f"{kind}:A")
    offence = played["violations"][0]["kind"] if played["violations"] else None
    assert played["kind"] == kind
    assert (played["how"], played["taker"], *played["faults"].values(), offence) == OUTCOMES[kind]


@pytest.mark.parametrize("seed", range(21, 25))
def test_a_swept_card_starts_to_move_at_the_contact(seed):
    match, played = only_round("sweep", seed)
    first = played["touches"][0]
    assert moved_mm(match, first["poem"], 0, first["t_s"] - 0.001) < 1e-6
    assert moved_mm(match, first["poem"], 0, first["t_s"] + 0.008) > 1


def test_a_pushed_card_leaves_the_field_untouched():
    match, played = only_round("push")
    assert played["poem"] not in [touch["poem"] for touch in played["touches"]]
    assert abs(match.tables[0].cards[played["poem"]].at(np.array([played["contact_s"] + 0.7]))[0, 0]) > 435 + 26


@pytest.mark.parametrize(("kind", "least_mm", "most_mm"), [("dead-graze", 2, 7), ("firm-press", 0.2, 0.8)])
def test_light_touches_move_a_card_as_far_as_real_ones(kind, least_mm, most_mm):
    match, played = only_round(kind)
    touch = played["touches"][0]
    assert (
        least_mm
        <= moved_mm(match, played["poem"] if played["taker"] else touch["poem"], 0, touch["t_s"] + 0.9)
        <= most_mm
    )


def test_a_slap_shifts_cards_that_nobody_touched():
    match, played = only_round("dead-slap")
    assert played["touches"] == []
    assert 0.1 < max(moved_mm(match, card["poem"], 0, played["onset_s"] + 2) for card in match.truth["layout"]) < 0.8


@pytest.mark.parametrize("gap_ms", [4, 20, 90])
def test_a_contest_has_the_gap_asked_for(gap_ms):
    _, played = only_round(f"contest:B:{gap_ms}")
    assert (played["taker"], played["gap_ms"]) == ("B", gap_ms)


def test_players_can_settle_a_close_take_wrongly():
    played = play(random_scene(21, hard=()), 1, kinds=["contest:B:8"], mistakes=1).truth["rounds"][0]
    assert (played["taker"], played["players_gave_it_to"]) == ("B", "A")
    assert played["cards_after"] == {"A": 24, "B": 25}


def test_a_hard_match_is_tidy_at_every_onset_and_ends_in_a_win():
    match = play(random_scene(22, hard=HARD), None, cards=(9, 9))
    table, layout = match.tables[0], match.truth["layout"]
    for played in match.truth["rounds"]:
        times = played["onset_s"] + np.array([-1.2, 0])
        laid = {card["poem"]: card for card in layout}
        for card in [*table.cards.values(), *table.strays]:
            x, y, z, _, flip = card.at(times).T
            if card in table.strays or card.poem not in laid:
                assert ((abs(x) > 480) | (abs(y) > 320)).all()
            else:
                assert np.allclose([x, y], [[laid[card.poem]["x_mm"]], [laid[card.poem]["y_mm"]]], atol=0.1)
                assert np.allclose([z, np.cos(flip)], [[0], [1]])
        for tracks in table.hands.values():
            assert all(np.allclose(track.at(times[:1])[0, :3], [*track.home, 0]) for track in tracks.values())
        assert len(played["layout_after"]) == len(layout) - bool(played["card_side"])
        layout = played["layout_after"]
    assert match.truth["rounds"][-1]["cards_after"][match.truth["winner"]] == 0


def test_the_seed_decides_the_match_and_the_camera_does_not():
    def touches(seed, camera):
        return [played["touches"] for played in play(random_scene(seed, camera=camera, hard=()), 4).truth["rounds"]]

    assert touches(23, "above") == touches(23, "side") != touches(24, "above")


@pytest.mark.parametrize("options", [{"kinds": ["swipe"]}, {"kinds": ["contest:C"]}, {"cards": (0, 5)}, {"rounds": -1}])
def test_what_cannot_be_played_is_refused(options):
    with pytest.raises(SimulatorError):
        play(random_scene(1), **options)
