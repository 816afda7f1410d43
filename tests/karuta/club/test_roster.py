import io
import unicodedata

import pytest
from openpyxl import Workbook

from karuta.club.importing.members import import_roster
from karuta.club.results import results
from karuta.club.roster import Member, merge, open_roster, put_member, remove_member, unmerge
from karuta.club.spellings import merge_spelling, strangers
from karuta.errors import KarutaError
from karuta.store.index import summaries
from tests.karuta.club.played import stored

CLEAN = "名前,ふりがな,級,学年,利き手\n山田 花子,やまだ はなこ,A,2,右\n山﨑 蓮,やまさき れん,D,1,左\n"
MEMBERS = [
    Member("山田 花子", "やまだ はなこ", "A", "2", "right"),
    Member("山﨑 蓮", "やまさき れん", "D", "1", "left"),
]
FORMAT_1 = (
    '\ufeff"name","reading","class","year","hand","retired","same_as","karuta format 1"\r\n'
    '"山田 花子","やまだ はなこ","A","2","right","",""\r\n'
    '"やまだ","","","","","","山田 花子"\r\n'
    '"\'=1+1","","","","left","yes",""\r\n'
)


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def written(root, data):
    (root / "club").mkdir(exist_ok=True)
    (root / "club/roster.csv").write_bytes(data)
    return root / "club/roster.csv"


SAVED = {
    "clean": CLEAN.encode(),
    "Japanese Excel": CLEAN.replace("\n", "\r\n").encode("cp932"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
    "typed": CLEAN.replace(",", "、").replace(" ", "　").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "a form": "かるた部 名簿,,,,,,\n,,,,,,\nNo.,学年,氏名（漢字）,フリガナ,級位,有効手,電話\n"
    "1,2,山田 花子,やまだ はなこ,Ａ級,右利き,090\n"
    ",,,,,,\n2,1,山﨑 蓮,やまさき れん,初段,ﾋﾀﾞﾘ,080\n3,,,,,,\n合計,2,,,,,\n".encode(),
    "two columns a name": "姓,名,せい,めい,級,学年,利き手\n"
    "山田,花子,やまだ,はなこ,A,2,R\n山﨑,蓮,やまさき,れん,d,1,L".encode(),
    "no headings": "山田 花子\tやまだ はなこ\t2\tA級\t右\n山﨑 蓮\tやまさき れん\t1\tD\t左".encode(),
    "spaces": "1. 山田 花子 やまだ はなこ A 2 右\n2. 山﨑　蓮　やまさき　れん　D級　1　左".encode(),
    "a sheet a year": workbook(
        ("表紙", [["かるた部"]]),
        (
            "2年",
            [[], [None, "氏名", "よみ", "級", "学年", "利き手"], [None, "山田 花子", "やまだ はなこ", "A", 2, "右"]],
        ),
        ("1年", [["Name", "Reading", "Class", "Year", "Hand"], ["山﨑 蓮", "やまさき れん", "D", 1.0, "left"]]),
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_is_read_as_people_save_it(tmp_path, way):
    assert len(import_roster(tmp_path, SAVED[way], "a.csv").added) == 2
    assert open_roster(tmp_path).members == MEMBERS
    assert b"090" not in (tmp_path / "club/roster.csv").read_bytes()
    again = import_roster(tmp_path, SAVED[way], "a.csv")
    assert (again.added, again.changed, again.same) == ([], [], 2)


def test_names_alone_and_chinese_excel(tmp_path):
    import_roster(tmp_path, "田中 さくら\nAoi Smith\n".encode(), "pasted")
    import_roster(tmp_path, "姓名,级别,惯用手\n张伟,B级,左手\n".encode("gbk"), "a.csv")
    assert open_roster(tmp_path).members == [
        Member("田中 さくら"),
        Member("Aoi Smith"),
        Member("张伟", "", "B", "", "left"),
    ]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (CLEAN.replace(",D,", ",Q,").encode(), "line 3: 'Q' is not a class"),
        ((CLEAN + "山田花子,,B,,\n").encode(), "line 4: 山田花子 is listed twice"),
        ((CLEAN + ",すずき,B,,\n").encode(), "line 4: A name is missing"),
        ("山田,佐藤,鈴木\n".encode(), "not clear what '佐藤' is"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as .xlsx"),
        (SAVED["a sheet a year"][:900], "Save it as .xlsx"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"", "has no names"),
        (b"a\n" * 100_001, "over 100,000 rows"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_whole(tmp_path, data, said):
    with pytest.raises(KarutaError, match=said):
        import_roster(tmp_path, data, "a.csv")
    assert not open_roster(tmp_path).members


def test_next_years_list_updates_and_removes_nobody(tmp_path):
    import_roster(tmp_path, CLEAN.encode(), "a.csv")
    newer = "氏名,級,学年\n山﨑蓮,C,2\n佐藤 葵,,1\n".encode()
    assert len(import_roster(tmp_path, newer, "b.csv", apply=False).changed) == 1
    assert open_roster(tmp_path).members == MEMBERS
    import_roster(tmp_path, newer, "b.csv")
    assert open_roster(tmp_path).members == [
        MEMBERS[0],
        Member("山﨑 蓮", "やまさき れん", "C", "2", "left"),
        Member("佐藤 葵", year="1"),
    ]


def test_format_1_opens_and_is_what_is_written(tmp_path):
    path = written(tmp_path, FORMAT_1.encode())
    roster = open_roster(tmp_path)
    assert roster.members == [MEMBERS[0], Member("=1+1", hand="left", retired=True)]
    assert (roster.name_of("やまだ"), roster.hand_of("山田花子"), roster.name_of("Guest")) == (
        "山田 花子",
        "right",
        "Guest",
    )
    put_member(tmp_path, Member("Ren"))
    remove_member(tmp_path, "Ren")
    assert path.read_bytes() == FORMAT_1.encode()
    assert [each.read_bytes() for each in (tmp_path / "club/earlier").iterdir()] == [FORMAT_1.encode()]
    written(tmp_path, FORMAT_1.replace("format 1", "format 2").encode())
    with pytest.raises(KarutaError, match="format 2"):
        put_member(tmp_path, Member("Ren"))


def test_what_a_coach_did_in_excel_is_kept_slips_and_all(tmp_path):
    path = written(tmp_path, "メモ,name,class,karuta format 1\r\n部長,山田,Q\r\n,山田,B\r\n,佐藤,c\r\n".encode("cp932"))
    put_member(tmp_path, Member("Ren"))
    roster = open_roster(tmp_path)
    assert roster.members == [Member("山田"), Member("佐藤", grade="C"), Member("Ren")]
    assert len(roster.problems) == 2 and all(each in path.read_text("utf-8-sig") for each in ("部長", '"Q"', '"B"'))


def test_merging_is_undone_with_all_that_was_known(tmp_path):
    import_roster(tmp_path, CLEAN.encode(), "a.csv")
    merge(tmp_path, "れん", "山﨑 蓮")
    merge(tmp_path, "山﨑蓮", "山田花子")
    merge(tmp_path, "山田 花子", "れん")  # no circle is made
    assert open_roster(tmp_path).spellings_of("れん") == ["山田 花子", "山﨑 蓮", "れん"]
    unmerge(tmp_path, "山﨑 蓮")
    assert (open_roster(tmp_path).members, open_roster(tmp_path).name_of("れん")) == (MEMBERS, "山﨑 蓮")
    unmerge(tmp_path, "れん")
    assert open_roster(tmp_path).rows == MEMBERS


def test_a_new_name_keeps_the_old_ones_matches(tmp_path):
    put_member(tmp_path, Member("Aoi"))
    put_member(tmp_path, Member("Ren"))
    merge(tmp_path, "あおい", "Aoi")
    for was, name in (("Aoi", "Aoi Sato"), ("Aoi Sato", "Aoi"), ("Aoi", "あおい")):
        put_member(tmp_path, Member(name, grade="B"), was)
        assert {open_roster(tmp_path).name_of(each) for each in ("Aoi", "Aoi Sato", "あおい")} == {name}
    with pytest.raises(KarutaError, match="on the roster already"):
        put_member(tmp_path, Member("ＲＥＮ"), "あおい")


def test_a_likely_spelling_is_offered_and_opponents_are_not_merged(tmp_path):
    import_roster(tmp_path, CLEAN.encode(), "a.csv")
    stored(tmp_path, "2025-04-12 a", ("山崎蓮", "ヤマダさん"))
    stored(tmp_path, "2025-04-13 b", ("山崎蓮", "山"))
    found = strangers(open_roster(tmp_path), results(tmp_path), summaries(tmp_path))
    assert {each.name: (each.matches, each.like) for each in found} == {
        "山崎蓮": (2, "山﨑 蓮"), "ヤマダさん": (1, "山田 花子"), "山": (1, None),
    }  # fmt: skip
    merge_spelling(tmp_path, "山崎蓮", "山﨑 蓮")
    assert results(tmp_path)[0].names[0] == "山﨑 蓮"
    with pytest.raises(KarutaError, match="played each other on 2025-04-12"):
        merge_spelling(tmp_path, "ヤマダさん", "山﨑 蓮")
