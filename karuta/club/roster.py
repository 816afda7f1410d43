"""The club's members, and the other spellings of their names."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from karuta.club.tables import FOLDER, Entry, at_line, changing, folded, headings, read_own, tidy, write_own
from karuta.club.values import grade_in, hand_in, name_in
from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.header import name_key
from referee.events import Hand

ROSTER = "roster.csv"
MOST_MEMBERS = 5000
LONGEST_DETAIL = 200
_WHOSE = "(?:選手|部員|生徒|会員|学生|选手|player|student|member|full)?"
_SOUND = "(?:ふりがな|フリガナ|振り?仮名|よみ(?:がな|かた)?|ヨミ(?:ガナ)?|読み(?:がな|方|仮名)?|かな|カナ)"
COLUMNS = headings(
    name=f"{_WHOSE}(?:names?|氏名|お?名前|なまえ|姓名|名字)(?:漢字)?|(?:選手|部員|生徒|会員)名?|选手|player|student|member",
    reading=f"(?:氏名|名前)?{_SOUND}|(?:カナ|かな)氏名|reading|furigana|kana|yomi|pronunciation|读音|拼音|注音",
    **{"class": "(?:所属|出場|現在の?)?(?:級|階級|級位)|級段位?|段級位?|等?级别?|class|kyu|level"},
    year="学年|年|年次|回生|年级|(?:school)?year|grade",
    hand="利き?[手腕]|きき手|(?:有効|払い|競技|取り)?手|左右|(?:playing|dominant)?hand(?:edness)?|惯用手|有效手",
    retired="retired|引退|退部|卒業|已?退出",
    same_as="sameas",
)


@dataclass(frozen=True)
class Member:
    name: str
    reading: str = ""
    grade: str = ""  # the class, A to E
    year: str = ""  # as the school counts it: 2, 高1
    hand: Hand | None = None
    retired: bool = False  # their results stay, and they are not offered
    same_as: str = ""  # whose other spelling this is. The rest is kept, for when they are unmerged
    notes: Mapping[str, str] = field(default_factory=dict, compare=False)
    unread: Mapping[str, str] = field(default_factory=dict, compare=False)  # cells that made no sense, by column


@dataclass(frozen=True)
class Roster:
    rows: Sequence[Member] = ()
    problems: Sequence[str] = ()
    unread: Sequence[Entry] = ()  # rows that made no sense, and are written back as they were

    @cached_property
    def _by_key(self) -> dict[str, Member]:
        rows = {name_key(row.name): row for row in self.rows}
        found = {}
        for key, row in rows.items():
            passed = [row]
            while (row := rows.get(name_key(row.same_as), row)) not in passed:
                passed.append(row)
            # The last is its own successor, unless someone has typed a circle into the file.
            found[key] = min(passed[passed.index(row) :], key=lambda each: each.name)
        return found

    @cached_property
    def members(self) -> list[Member]:
        """Each person once, in the file's order."""
        return [row for row in self.rows if self.member(row.name) is row]

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {member.name: [member.name] for member in self.members}
        for row in self.rows:
            if (name := self.name_of(row.name)) != row.name:
                found[name].append(row.name)
        return found

    def member(self, spelling: str) -> Member | None:
        return self._by_key.get(_key(spelling))

    def name_of(self, spelling: str) -> str:
        """As the roster has it. Anyone else's stays as it is."""
        return member.name if (member := self.member(spelling)) else spelling

    def key(self, spelling: str) -> str:
        """The same for every spelling of one person."""
        return _key(self.name_of(spelling))

    def hand_of(self, spelling: str | None) -> Hand | None:
        return member.hand if (member := self.member(spelling or "")) else None

    def spellings_of(self, spelling: str) -> list[str]:
        """The name, and then those that were merged into it."""
        return self._spellings.get(self.name_of(spelling), [spelling])


_key = lru_cache(2**14)(name_key)


def open_roster(root: Path) -> Roster:
    path = root / FOLDER / ROSTER
    return _read(path, files.contents(path))


def roster_or_none(root: Path) -> Roster:
    """An empty one if it cannot be read, for what must work all the same. The roster's own page says why."""
    with suppress(KarutaError):
        return open_roster(root)
    return Roster()


@lru_cache(2)
def _read(path: Path, data: bytes) -> Roster:
    rows, problems, unread = dict[str, Member](), list[str](), list[Entry]()
    for entry in read_own(path, data, COLUMNS, ["name"]):
        try:
            member, slips = member_in(entry.cells)
            if name_key(member.name) in rows:
                raise _there_already(member.name)
        except KarutaError as error:
            slips = [str(error)]
            unread.append(entry)
        else:
            rows[name_key(member.name)] = replace(member, notes=entry.notes)
        problems += [at_line(path.name, entry.line, slip) for slip in slips]
    return Roster(list(rows.values()), problems, unread)


def member_in(cells: Mapping[str, str]) -> tuple[Member, list[str]]:
    """With what is wrong in the cells that a member can do without."""
    reading, year, same_as = (tidy(cells.get(name, ""))[:LONGEST_DETAIL] for name in ("reading", "year", "same_as"))
    retired = bool(cells.get("retired")) and folded(cells["retired"]) not in ("0", "no", "false", "いいえ", "否")
    member, slips, unread = Member(name_in(cells.get("name", "")), reading, "", year, None, retired, same_as), [], {}
    for column in ("class", "hand"):
        try:
            cell = cells.get(column, "")
            member = replace(member, grade=grade_in(cell)) if column == "class" else replace(member, hand=hand_in(cell))
        except KarutaError as error:
            slips.append(str(error))
            unread[column] = cell
    return replace(member, unread=unread), slips


def save_roster(root: Path, rows: Iterable[Member]) -> None:
    """In the caller's turn."""

    def entry(member: Member) -> Entry:
        cells = {"name": member.name, "reading": member.reading, "class": member.grade, "year": member.year}
        cells |= {"hand": member.hand or "", "retired": "yes" * member.retired, "same_as": member.same_as}
        return Entry({name: cell or member.unread.get(name, "") for name, cell in cells.items()}, member.notes)

    if len(entries := list(map(entry, rows))) > MOST_MEMBERS:
        raise KarutaError("A roster holds up to {most} names. Remove some first.", most=MOST_MEMBERS)
    write_own(root / FOLDER / ROSTER, COLUMNS, [*entries, *open_roster(root).unread])


def put_member(root: Path, member: Member, was: str | None = None) -> None:
    """Adds one, or changes the one who `was` so called. Their old name becomes a spelling, so their matches follow."""
    with changing(root):
        roster = open_roster(root)
        old, namesake = _found(roster, was) if was else None, roster.member(member.name)
        if namesake and namesake is not old:
            if not was and namesake == member:  # it was sent twice
                return
            raise _there_already(namesake.name)
        if not old:
            return save_roster(root, [*roster.rows, member])
        rows = [
            replace(member, notes=old.notes) if row is old else row
            for row in roster.rows
            if row is old or name_key(row.name) != name_key(member.name)
        ]
        if name_key(old.name) != name_key(member.name):
            rows.append(Member(old.name, same_as=member.name))
        save_roster(root, rows)


def remove_member(root: Path, name: str) -> None:
    """With their spellings. Their results stay."""
    with changing(root):
        roster = open_roster(root)
        if member := roster.member(name):
            save_roster(root, (row for row in roster.rows if roster.member(row.name) is not member))


def merge(root: Path, spelling: str, into: str) -> None:
    """No match and no result is rewritten, so it can be undone."""
    with changing(root):
        roster = open_roster(root)
        if roster.key(spelling) == roster.key(into):
            return
        added = [Member(name_in(name)) for name in (into, spelling) if not roster.member(name)]
        roster = Roster([*roster.rows, *added])
        merged, kept = _found(roster, tidy(spelling)), _found(roster, tidy(into))
        save_roster(root, (replace(row, same_as=kept.name) if row is merged else row for row in roster.rows))


def unmerge(root: Path, spelling: str) -> None:
    """A member of whom something is known is one again. A mere spelling leaves the roster."""
    with changing(root):
        rows = list(open_roster(root).rows)
        for at, row in enumerate(rows):
            if name_key(row.name) == name_key(spelling) and row.same_as:
                rows[at] = parted = replace(row, same_as="")
                needed = row.notes or any(name_key(other.same_as) == name_key(row.name) for other in rows)
                return save_roster(root, (r for r in rows if r is not parted or needed or r != Member(r.name)))


def _found(roster: Roster, name: str) -> Member:
    if member := roster.member(name):
        return member
    raise KarutaError("{name} is not on the roster. Reload the page.", name=name[:40])


def _there_already(name: str) -> KarutaError:
    return KarutaError(
        "{name} is on the roster already. To tell two people of one name apart, add something, such as their year.",
        name=name,
    )
