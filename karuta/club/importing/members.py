"""Importing a roster."""

import re
from collections.abc import Iterator, Mapping, Sequence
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
from referee.messages import Message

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
    for line in lines:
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
        if cells["name"] or any(cells.get(column) for column in ("reading", "class", "hand")):
            yield cells


def _unheaded(sheet: Sheet, name: str) -> Iterator[Line]:
    """Each cell is known by what it holds, so the words may as well be parted by spaces."""
    wide = sum(len(row.filled) > 1 for row in sheet.rows) > len(sheet.rows) / 2
    for row in sheet.rows:
        if (
            wide
            and len(row.filled) == 1
            and row is sheet.rows[0]
            and re.search("名簿|一覧|名单|roster", row.filled[0], re.I)
        ):
            continue
        words = [tidy(cell) for cell in row.filled] if len(row.filled) > 1 else tidy(row.filled[0]).split()
        words = (
            [word for word in [re.sub(r"^(?:\d+[.．)）]?|[・•*-](?=\D))", "", words[0]), *words[1:]] if word]
            if words
            else []
        )
        if not words:
            continue
        cells: dict[str, list[str]] = {"name": words[:1]}
        for word in words[1:]:
            kind = _kind_of(word)
            if kind == "reading" and len(row.filled) == 1 and len(cells) == len(cells["name"]) == 1:
                # 田中 さくら is a name, and 田中桜 たなかさくら has its reading.
                kind = kind if len(word) > 4 or sum(_kind_of(each) == "reading" for each in words[1:]) == 2 else ""
            if kind or (len(cells) == 1 and len(row.filled) == 1):
                cells.setdefault(kind or "name", []).append(word)
            elif len(cells) == 1 and folded(word):
                raise KarutaError(
                    at_line(name, row.line, Message(
                        "It is not clear what '{value}' is. Give one player a line, and head the columns: Name, "
                        "Reading, Class, Year, Hand.",
                        value=word[:40],
                    ))
                )  # fmt: skip
        yield Line(
            name,
            row,
            {column: [" ".join(own) if column in ("name", "reading") else own[0]] for column, own in cells.items()},
            "",
        )


def _kind_of(word: str) -> str:
    for kind, read in (("class", grade_in), ("hand", hand_in)):
        try:
            if read(word):
                return kind
        except KarutaError:
            continue
    return "year" if YEAR.fullmatch(folded(word)) else "reading" if KANA.fullmatch(word) else ""
