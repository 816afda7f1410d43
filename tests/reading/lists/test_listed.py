import pytest

from reading.lists.listed import MAX_BYTES, ReadsError, parse_listed, read_listed

READS = [(10.5, 0.1, 79), (83.2, 0.1, 17), (101.7, 0.1, 1)]
FORMS = {
    "clean": "time_s,poem\n10.5,79\n83.2,17\n101.7,1\n",
    "no header": "10.5,79\r\n83.2,17\r\n101.7,1",
    "poem first": "79,10.5\n17,83.2\n1,101.7",
    "tabs": "歌\t時刻\nあきか\t0:10.5\nちは\t1:23.2\nあきの\t0:01:41.7",
    "semicolons and decimal commas": "sep=;\nTime (s);Poem\n10,5;79\n83,2;17\n101,7;1",
    "quoted decimal commas": '"10,5",79\n"83,2",17\n"101,7",1',
    "bare decimal commas": "time,poem\n10,5,79\n83,2,17\n101,7,1",
    "spaces and decimal commas": "10,5 79\n83,2 17\n101,7 1",
    "full width": "１０．５、あきか\n１分２３．２秒　ちはやぶる　かみよもきかず\n１：４１．７，あき",
    "by hand": "0:10.5 - akika\n1m23.2s: Chihayaburu kamiyo mo\n101.7あきの",
    "one line with a space": "10.5,79\n83.2 17\n101.7,1",
    "numbered lines": "1. 10.5 秋風に\n2. 83.2 千早ぶる\n3. 101.7 秋の田の",
    "extra columns": 'No.,time,poem,memo\n1,10.5,79,"close,\nvery"\n2,83.2,17,\n3,101.7,1,12',
    "extra columns, no header": "1,10.5,79,あきか,A\n2,83.2,17,ちは,B\n3,101.7,1,あきの,A",
    "numbers under a plain heading": "番号,秒\n79,10.5\n17,83.2\n1,101.7",
    "titles": "第3回 練習会,\n2026/4/5,\n,\ntime,poem\n10.5,79\n,\n83.2,17\n101.7,1\n以上,",
    "a title and no header": "Club match 2\n2026-04-05\n10.5,79\n83.2,17\n101.7,1",
    "unknown headings": "Zeit,Gedicht\n10.5,79\n83.2,17\n101.7,1",
    "titles with numbers": "Match,3\n読み,山田\n2026/4/5,2\n場所,和室\n"
    "time,poem\n第1試合,\n10.5,79\n83.2,17\n101.7,1\n2026/4/5,",
    "dated titles, by hand": "2026/4/5 第3回\n2026.4.5 3回戦\n4/5/26 practice\n10.5 79\n83.2 17\n101.7 1\n2026年4月5日",
    "a title that quotes a poem": "ちはやふる杯\ntime,poem\n10.5,79\n83.2,17\n101.7,1",
    "words under an unknown heading": "time,Gedicht\n10.5,あきか\n83.2,ちは\n101.7,あきの",
    "a clock under an unknown heading": "Zeit,poem\n0:10.5,79\n1:23.2,17\n1:41.7,1",
    "other numbers beside": "score,番号,end,秒\n1,79,12.5,10.5\n2,17,85.1,83.2\n2,1,103.3,101.7",
    "comments": "# from the video\n10.5,79  # a close one\n\n83.2,17 // 17\n101.7,1",
    "the opening poem": "time,poem\n,序歌\n1.5,なにはづに\n10.5,79\n83.2,17\n101.7,1",
    "sorted by poem": "time,poem\n101.7,あき\n83.2,17\n10.5,あきか",
    "a Markdown table": "| time | poem |\n|---|---|\n| 10.5 | 79 |\n| 83.2 | 17 |\n| 101.7 | 1 |",
}


def listed(text):
    return [(entry.time_s, entry.plus_minus_s, entry.poem) for entry in parse_listed(text)]


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_a_file_as_people_type_it(text):
    assert listed(text) == READS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("form", ["tabs", "full width", "numbered lines", "titles"])
def test_a_file_as_programs_save_it(tmp_path, encoding, form):
    path = tmp_path / "読み.csv"
    path.write_bytes(FORMS[form].encode(encoding))
    assert [(entry.time_s, entry.plus_minus_s, entry.poem) for entry in read_listed(path)] == READS


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ("10 0:29 1分", [(10, 1), (29, 1), (60, 1)]),
        ("10.563 29.04 48.2 67.591", [(10.563, 0.001), (29.04, 0.001), (48.2, 0.001), (67.591, 0.001)]),
        ("10.563 29 48.232", [(10.563, 0.001), (29, 1), (48.232, 0.001)]),
        ("10.560 29.1 48.232", [(10.56, 0.001), (29.1, 0.1), (48.232, 0.001)]),
        ("10.563000000000001", [(10.563, 0.001)]),
        ("1.0563E+01", [(10.563, 0.001)]),
        ("23:50 24:10:00 24:31:00", [(1430, 1), (1450, 1), (1471, 1)]),
        ("59:40 1:00:00 1:00:21", [(3580, 1), (3600, 1), (3621, 1)]),
        ("990.5 1,010.5 1,031", [(990.5, 0.1), (1010.5, 0.1), (1031, 1)]),
        ("1分23秒4 1時間2分3秒", [(83.4, 0.1), (3723, 1)]),
    ],
)
def test_a_time_is_uncertain_by_its_last_digit(times, expected):
    text = "time\tpoem\n" + "".join(f"{time}\t{poem}\n" for poem, time in enumerate(times.split(), 40))
    assert [entry[:2] for entry in listed(text)] == expected


def test_milliseconds_are_read_when_the_header_says_so():
    assert listed("time_ms,poem\n10563,79") == [(10.563, 0.001, 79)]


@pytest.mark.parametrize(
    "text",
    [
        "79\n17\n1",
        "poem\nあきか\nちは\nあき",
        "1,79\n2,17\n3,1",
        "1. あきか\n2. ちは\n3. あきの",
        "time,poem\n,79\n,17\n,1",
        "poem,score\n79,10\n17,20\n1,30",
        "歌,残り枚数\n79,24\n17,24\n1,23",
        "poem,reaction time\n79,0.41\n17,0.38\n1,0.5",
        "poem,whatever\n79,3\n17,1\n1,2",
    ],
)
def test_poems_may_be_listed_without_times(text):
    assert listed(text) == [(None, 0, 79), (None, 0, 17), (None, 0, 1)]


def test_whole_seconds_are_told_from_poems_by_rising():
    assert listed("79,10\n17,29\n1,48") == listed("10,79\n29,17\n48,1") == [(10, 1, 79), (29, 1, 17), (48, 1, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no poems"),
        ("time,poem\n", "lists no poems"),
        ("time,poem\n10.5,79\n29.1,101", "line 3: '101' is not one of the hundred"),
        ("10.5,あきお\n29.1,17\n48.1,1", "line 1: 'あきお' is not"),
        ("10.5,nonsense", "line 1: 'nonsense' is not"),
        ("あきお\nちは\nむ", "line 1: 'あきお' is not"),
        ("10.5,79\n29.1,17\n48.1,Banana", "line 3: 'Banana' is not"),
        ("10.5,あき\n29.1,17", r"line 1: 'あき' could be any of あきの \(1\), あきか \(79\)"),
        ("10.5,79\n29.1,0", "line 2: there is no poem 0"),
        ("10.5,79\n29.1,\n48.1,1", "line 2: '29.1' has no poem"),
        ("time,poem\nsoon,79\n29.1,17", "line 2: 'soon' is not a time"),
        ("time,poem\n#N/A,79\n29.1,17", "line 2: '#N/A' is not a time"),
        ("1O.5,79\n29.1,17\n48.1,1", "line 1: '1O.5' is not a time"),
        ("10.5,79\n1:75,17\n148.1,1", "line 2: '1:75' is not a time"),
        ("time,poem\n-10.5,79\n29.1,17", "line 2: '-10.5' is not a time"),
        ("time,poem\n10.5,79\n29.1.3,17", "line 3: '29.1.3' is not a time"),
        ("time,poem\n10.5,79\n29.1,1.7", "line 3: '1.7' is not"),
        ("time,poem\n10.5,79\n29.1,-17", "line 3: '-17' is not"),
        ("time,score\n10.5,24\n29.1,23", "line 1: no column is headed as the poem, and 'score'"),
        ("time score\n10.5 24\n29.1 23", "line 1: no column is headed as the poem"),
        ("round,time\n1,10.5\n2,29.1", "line 1: no column is headed as the poem, and 'round'"),
        ("No.,時刻\n1,10.5\n2,29.1", "line 1: no column is headed as the poem"),
        ("time,lane\n10.5,7\n29.1,3", "line 1: no column is headed as the poem"),
        ("round,score\n4,24\n9,23", "line 1: no column is headed as the poem"),
        ("poem,money\n79,10.5\n17,29.1", "line 1: no column is headed as the time, and 'money'"),
        ("10.5 79\n1 23 48\n148.1 1", "line 2: in '1 23 48' it is not clear which is the poem"),
        ("10.5,79\n29.1,17\n48,1,かぜお", "line 3: .* not clear"),
        ("0.10,79\n0.29,17", "line 2: .* leaves no time .*1:23"),
        ("10.5,79\n10.5,79", "line 2: .* repeated line"),
        ("10563,79\n29049,17\n48232,1", "hours apart"),
        ("10,17\n30,42", "which is the time and which the poem.*time,poem"),
        ("10.5,17,あきの\n30.5,42,む", "which is the poem"),
        ("17\n" * 5001, "over 5000 lines"),
        ("1" * 3000, "over 2000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_named_with_its_line(tmp_path, text, message):
    path = tmp_path / "reads.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(ReadsError, match=f"reads.csv.*{message}"):
        read_listed(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [(None, "cannot be read"), (b"PK\x03\x04\x14\0\0\0\x08\0\x81\xff!", "as CSV"), (b"1" * (MAX_BYTES + 1), "limit")],
    ids=["missing", "a workbook", "huge"],
)
def test_a_file_that_is_no_list_is_refused(tmp_path, data, message):
    if data:
        (tmp_path / "reads").write_bytes(data)
    with pytest.raises(ReadsError, match=message):
        read_listed(tmp_path / "reads")


@pytest.mark.parametrize("slip", ["21.8.35", "1/2/30", "2026/10/5", "start", "約20秒", "?", "l0.5", "3回"])
@pytest.mark.parametrize("poem", ["48", "かぜお", "風をいたみ"])
@pytest.mark.parametrize("header", ["", "time,poem\n"])
@pytest.mark.parametrize("between", [",", "\t"])
def test_a_first_or_last_row_with_a_mistyped_time_is_refused_with_its_line(slip, poem, header, between):
    sound, first = "40.5,79\n83.2,17\n101.7,1\n", 1 + bool(header)
    for text, line in ((f"{header}{slip},{poem}\n{sound}", first), (f"{header}{sound}{slip},{poem}", first + 3)):
        with pytest.raises(ValueError, match=f"line {line}: "):
            parse_listed(text.replace(",", between))


@pytest.mark.parametrize("row", ["21.8.35 かぜお", "21.8.35 48", "21.8.35,48"])
@pytest.mark.parametrize("rest", ["time,poem\n40.5,79\n83.2,17", "40.5,79\n83.2,17", "40.5 79\n83.2 17"])
def test_so_is_one_above_the_header_or_laid_out_otherwise(row, rest):
    with pytest.raises(ValueError, match="line 1: "):
        parse_listed(f"{row}\n{rest}")


def test_a_first_row_with_no_time_is_kept():
    assert [entry[2] for entry in listed("time,poem\n,風をいたみ\n40.5,79\n83.2,17\n,嵐吹く")] == [48, 79, 17, 69]
