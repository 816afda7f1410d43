import io
import shutil
from datetime import date

import pytest
from PIL import Image

from karuta.club.bouts import Bout, add_bouts
from karuta.club.roster import Member, merge, save_roster, unmerge
from karuta.errors import KarutaError
from karuta.stats.player.career import Fault, Practice, career_of, practice
from karuta.stats.player.comments import comment
from karuta.stats.player.highlights import highlights
from karuta.stats.player.page import OwnPage
from karuta.stats.player.picture import picture
from karuta.stats.player.usual import edited, move
from karuta.store.folder import decide, match_id, open_match
from tests.karuta.stats.matches import eventful, played, tapped, whole
from tests.karuta.stories import AWKWARD, story


def record(root, name="Aoi"):
    figures = career_of(root, name).figures
    return figures["wins"], figures["losses"], figures["unfinished"], figures["chances"]


def kept(root, name="Aoi", match=None):
    return OwnPage.of(root, career_of(root, name), match, "en").file().decode()


def test_a_typed_result_counts_for_wins_and_a_video_of_it_adds_only_takes(tmp_path):
    add_bouts(tmp_path, [Bout(date(2026, 4, 5), "Ren", "Aoi", 1, winner="A", margin=1, faults=(None, 2))])
    add_bouts(tmp_path, [Bout(date(2026, 4, 5), "Mio", "Aoi", 2, winner="B", margin=7)])
    add_bouts(
        tmp_path, [Bout(date(2026, 4, 5), "Yui", "Aoi", 3), Bout(date(2026, 4, 6), "Aoi", "Yui", unfinished=True)]
    )
    assert record(tmp_path) == (1, 1, 1, 0)
    shutil.copytree(eventful(tmp_path / "2026-04-05 filmed"), tmp_path / "2026-04-05 filmed (copy)")
    assert record(tmp_path) == (1, 1, 1, 7)
    career = career_of(tmp_path, "Aoi")
    assert [each.deal.result(each.seat) for each in career.outings] == [
        "No result",
        "Won by 7",
        "Lost by 1, from one card each",
    ]
    assert career.figures["mean_margin"] == 3 and career.outing(None) is career.outings[-1]


def test_the_page_follows_a_correction(tmp_path):
    folder = story(tmp_path / "match")
    assert record(tmp_path) == (0, 0, 1, 2)
    decide(folder, 10, "winner", "A")
    assert record(tmp_path)[:3] == (1, 0, 0)


def test_merged_spellings_are_one_person_until_they_are_unmerged(tmp_path):
    eventful(tmp_path / "2026-04-05", ("髙橋", "Ren"))
    tapped(tmp_path / "2026-04-06", ("高橋", "Ren"))
    save_roster(tmp_path, [Member("高橋"), Member("髙橋")])
    [outing] = career_of(tmp_path, "髙橋").outings
    comment(tmp_path, "髙橋", outing.sheet, outing.plays[3], "Lower.")
    move(tmp_path, "髙橋", career_of(tmp_path, "髙橋").learned(), 99, "middle-0")
    merge(tmp_path, "髙橋", "高橋")
    assert record(tmp_path, "高橋") == record(tmp_path, "髙橋") == (1, 1, 0, 9)
    assert "Lower." in kept(tmp_path, "高橋") and practice(tmp_path, "高橋").layout[0, "middle"] == [99]
    unmerge(tmp_path, "髙橋")
    assert record(tmp_path, "高橋") == (1, 0, 0, 2)
    assert "Lower." not in kept(tmp_path, "高橋") and "Lower." in kept(tmp_path, "髙橋")


def test_what_to_practise(tmp_path):
    eventful(tmp_path / "match")
    found = practice(tmp_path, "Aoi")
    assert (found.slow, found.never_taken) == ([22, 87], [17, 18])
    assert found.layout == {(1, "right"): [1], (2, "right"): [17], (0, "left"): [18], (1, "left"): [22]}
    assert practice(tmp_path, "Ren").faults == [Fault(79, 1, 1, [1])]
    assert practice(tmp_path, "Nobody") == Practice()


def test_three_rounds_are_her_worst_fault_her_best_take_and_the_deciding_one(tmp_path):
    eventful(tmp_path / "match")
    chosen = highlights(career_of(tmp_path, "Aoi").outings[0].plays)
    assert [(each.play.round, each.why) for each in chosen] == [
        (1, "The fastest take of the match."),
        (2, "A fault. What drew the hand?"),
        (9, "The round that decided the match."),
    ]


def test_the_usual_layout_follows_a_new_habit_but_not_for_a_card_set_by_hand(tmp_path):
    def deal(day, place):
        played(
            tmp_path / f"2026-04-0{day}", [day + 50], [3, 9], (99, [], []), names=("Ren", "Aoi"), place=lambda _: place
        )
        return edited(tmp_path, "Aoi", career_of(tmp_path, "Aoi").learned()).places

    assert [deal(day, (2, 1)) for day in (1, 2, 3)][-1] == {(2, "right"): [3, 9]}
    learned = career_of(tmp_path, "Aoi").learned()
    assert move(tmp_path, "Aoi", learned, 9, "right-2", 0).places == {(2, "right"): [9, 3]}
    assert [deal(day, (0, -1)) for day in (4, 5, 6)][1:] == [
        {(2, "right"): [9, 3]},
        {(2, "right"): [9], (0, "left"): [3]},
    ]
    assert move(tmp_path, "Aoi", career_of(tmp_path, "Aoi").learned(), 9, None).places == {(0, "left"): [3, 9]}


def test_a_comment_outlasts_renaming_and_a_round_that_is_added_before_its_own(tmp_path):
    story(tmp_path / "match")
    [outing] = career_of(tmp_path, "Aoi").outings
    for text in ("First.", f"{AWKWARD}\nSecond."):
        comment(tmp_path, "Aoi", outing.sheet, outing.plays[3], text)
    decide((tmp_path / "match").rename(tmp_path / "final"), 12, "round", 99)
    page = kept(tmp_path)
    assert (
        "Second." in page.split("Round 5")[1].split("</article>")[0]
        and "First." not in page
        and "Second." not in kept(tmp_path, "Ren")
    )
    assert not any(markup in page for markup in ("<b>", "src=", "href=", "<script"))
    with pytest.raises(KarutaError, match="over 2000 characters"):
        comment(tmp_path, "Aoi", outing.sheet, outing.plays[3], "x" * 2001)


def test_the_files_of_format_1_open(tmp_path):
    id_ = match_id(folder := eventful(tmp_path / "match"), open_match(folder))
    (own := tmp_path / "club/players").mkdir(parents=True)
    (own / "comments.json").write_text(
        '{"format": 1, "comments": [{"player": "Aoi", "match": "ID", "onset_s": 14.0, "text": "Wait for it.", '
        '"at": "2026-04-05T03:20:00+00:00"}]}'.replace("ID", id_)
    )
    (own / "layouts.json").write_text(
        '{"format": 1, "players": [{"name": "Aoi", "placed": {"87": "right-2"}, "order": {"right-2": [87, 17]}}]}'
    )
    assert "Wait for it." in kept(tmp_path) and practice(tmp_path, "Aoi").layout[2, "right"] == [87, 17]


@pytest.mark.parametrize(("text", "said"), [('{"players": [{', "is damaged"), ('{"format": 2}', "is in format 2")])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text, said):
    (path := tmp_path / "club/players/layouts.json").parent.mkdir(parents=True)
    path.write_text(text)
    career = career_of(tmp_path, "Aoi")
    assert said in OwnPage.of(tmp_path, career, None, "en").problems[0]
    with pytest.raises(KarutaError, match=said):
        move(tmp_path, "Aoi", career.learned(), 1, "left-0")
    assert path.read_text() == text


def test_the_picture_fits_a_chat_app_however_the_match_was_recorded(tmp_path):
    name = "法性寺入道前関白太政大臣" * 6
    whole(tmp_path / "2026-04-05", 2, (name, "Ren"))
    tapped(tmp_path / "2026-04-04", (name, None))
    add_bouts(tmp_path, [Bout(date(2026, 4, 3), "Mio", name, winner="A")])
    career = career_of(tmp_path, name)
    pictures = [picture(career, each, "ja") for each in career.outings]
    (wide, full), (_, taps), (_, typed) = (Image.open(io.BytesIO(each)).size for each in pictures)
    assert wide == 1080 and typed < taps < full <= 1350 and max(map(len, pictures)) < 300_000
