"""Importing a roster."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from karuta.club import roster
from karuta.club.importing.lines import Line, Outcome, lines_of, refuse, sheets_of
from karuta.club.roster import Member, member_in, open_roster, save_roster
from karuta.club.tables import (
    HEADER_WITHIN,
    at_line,
    changing,
    columns_of,
    folded,
    headings,
    tidy,
)
from karuta.club.values import (
    grade_in,
    hand_in,
)
from karuta.errors import KarutaError
from karuta.store.formats.header import name_key
from reading.lists.cells import Sheet

MEMBERS = {
    **roster.COLUMNS,
    **headings(
        family="姓|氏|苗字|(?:family|last|sur)name",
        given="名|(?:given|first)name",
        family_reading="せい|セイ|姓(?:かな|カナ|ふりがな|フリガナ|よみ)",
        given_reading="めい|メイ|名(?:かな|カナ|ふりがな|フリガナ|よみ)",
    ),
}
MEMBERS = {name: MEMBERS[name] for name in sorted(MEMBERS, key=lambda name: not name.endswith("_reading"))}
BULLET = re.compile(r"^(?:\d+(?:[.．)）]|$)|[・•*-](?=\D))")
TITLE = re.compile("名簿|一覧|名单|roster|^```", re.IGNORECASE)
LONGEST_GIVEN = 4  # kana
KANA = re.compile(r"[ぁ-ゟァ-ヿ ]+")
YEAR = re.compile(r"[小中高大]\D{0,3}[1-6一二三四五六]年?生?|[1-6一二三四五六](?:年生?|回生|年级)|[1-6]")


def import_roster(root: Path, data: bytes, name: str, *, apply: bool = True) -> Outcome:
    """Adds those who are new, and updates the others. An empty cell changes nothing, and nobody is removed."""
    given = _members(sheets_of(data, name, MEMBERS), name)
    with changing(root):
        known, outcome = open_roster(root), Outcome()
        rows = {name_key(row.name): row for row in known.rows}
        for member in given:
            old = known.member(member.name)
            filled = {
                key: value for key in ("reading", "grade", "year", "hand", "retired") if (value := getattr(member, key))
            }
            new = replace(rows[name_key(old.name)], **filled) if old else member
            rows[name_key(new.name)] = new
            if new == old:
                outcome.same += 1
            elif not new.same_as:
                (outcome.changed if old else outcome.added).append(new)
        if apply and list(rows.values()) != list(known.rows):
            save_roster(root, rows.values())
    return outcome


def _members(sheets: Sequence[Sheet], name: str) -> list[Member]:
    def enough(columns: Mapping[str, list[int]]) -> bool:
        return "name" in columns or columns.keys() >= {"family", "given"}

    lines = [line for sheet in sheets for line in lines_of(sheet, name, MEMBERS, enough)]
    if not lines and not any(
        enough(columns_of(row, MEMBERS)) for sheet in sheets for row in sheet.rows[:HEADER_WITHIN]
    ):
        lines = [line for sheet in sheets[:1] for line in _unheaded(sheet, name)]
    found, problems = dict[str, Member](), list[str]()
    for line in _in_sections(lines):
        for cells in _people(line):
            try:
                member, slips = member_in(cells)
                if found.setdefault(name_key(member.name), member) != replace(
                    member, name=found[name_key(member.name)].name
                ):
                    raise KarutaError(
                        "{name} is listed twice, with other details. Remove one, or add something to tell them apart.",
                        name=member.name,
                    )
            except KarutaError as error:
                slips = [str(error)]
            problems += [at_line(line.place, line.row.line, slip) for slip in slips]
    refuse(problems)
    if not found:
        raise KarutaError("{path} has no names. Give one player a line, under a heading such as Name.", path=name)
    if len(found) > roster.MOST_MEMBERS:
        raise KarutaError("A roster holds up to {most} names. Remove some first.", most=roster.MOST_MEMBERS)
    return list(found.values())


def _people(line: Line) -> Iterator[dict[str, str]]:
    """Two lists may stand side by side. A row with a number and no name is one that was left for later."""
    for at in range(len(line.cells.get("name", [""]))):
        cells = {column: own[at] for column, own in line.cells.items() if at < len(own)}
        for whole, parts in (("name", ("family", "given")), ("reading", ("family_reading", "given_reading"))):
            if parts[0] in cells and parts[1] not in cells:  # as 苗字 beside 名前
                cells[parts[1]] = cells.pop(whole, "")
            cells[whole] = cells.get(whole) or " ".join(cells.get(part, "") for part in parts).strip()
        if "class" not in cells and re.fullmatch("[a-e]", folded(cells.get("year", ""))):  # under the heading Grade
            cells["class"] = cells.pop("year")
        if cells["name"] or any(cells.get(column) for column in ("reading", "class", "hand")):
            yield cells


def _unheaded(sheet: Sheet, name: str) -> Iterator[Line]:
    """Each cell is known by what it holds, so the words may as well be parted by spaces."""
    for row in sheet.rows:
        spaced = len(row.filled) == 1
        first, *rest = (tidy(row.filled[0]).split() if spaced else list(map(tidy, row.filled))) or [""]
        words = list(filter(None, [BULLET.sub("", first), *rest]))
        if words and not (spaced and TITLE.search(row.filled[0])):
            try:
                cells = _sorted_out(words, spaced)
            except KarutaError as error:
                raise KarutaError(at_line(name, row.line, error)) from None
            joined = {
                column: " ".join(own) if column in ("name", "reading") else own[0] for column, own in cells.items()
            }
            yield Line(name, row, {column: [cell] for column, cell in joined.items()}, "")


def _sorted_out(words: Sequence[str], spaced: bool) -> dict[str, list[str]]:
    cells = {"name": [words[0]]}
    kana = [word for word in words[1:] if _kind_of(word) == "reading"]
    for word in words[1:]:
        kind, in_name = _kind_of(word), len(cells) == 1
        if kind == "reading" and spaced and in_name and len(cells["name"]) == 1:
            # さくら is a given name in 田中 さくら, and begins the reading in 桜井蓮 さくらい れん.
            in_two = len(kana) == 2 and not kana[1].endswith(word)
            kind = kind if in_two or len(word) > LONGEST_GIVEN else ""
        if kind or (in_name and spaced):
            cells.setdefault(kind or "name", []).append(word)
        elif in_name and folded(word):
            raise KarutaError(
                "It is not clear what '{value}' is. Give one player a line, and head the columns: Name, Reading, "
                "Class, Year, Hand.",
                value=word[:40],
            )
    return cells


def _in_sections(lines: Iterable[Line]) -> Iterator[Line]:
    """A row that says only 1年生 or 【A級】 is nobody, and holds for those under it."""
    place, section = "", dict[str, str]()
    for line in lines:
        section, place = section if line.place == place else {}, line.place
        said = tidy(line.row.filled[0]).strip("【】[]<>＜＞〈〉()（）■●◆ ")
        if len(line.row.filled) == 1 and not said.isdigit() and (kind := _kind_of(said)) in ("class", "year"):
            section[kind] = said
        else:
            given = {column: [cell] for column, cell in section.items() if line["name"] and not line[column]}
            yield replace(line, cells=line.cells | given)


def _kind_of(word: str) -> str:
    for kind, read in (("class", grade_in), ("hand", hand_in)):
        try:
            if read(word):
                return kind
        except KarutaError:
            continue
    return "year" if YEAR.fullmatch(folded(word)) else "reading" if KANA.fullmatch(word) else ""
