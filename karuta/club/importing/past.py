"""Importing past results."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from karuta.club import bouts
from karuta.club.bouts import BROKEN_OFF, MOST_CARDS, MOST_FAULTS, MOST_ROUNDS, Bout, add_bouts, winner_in
from karuta.club.importing.lines import Line, Outcome, lines_of, refuse, sheets_of
from karuta.club.results import Result, results
from karuta.club.roster import Roster, open_roster
from karuta.club.tables import (
    at_line,
    changing,
    folded,
    headings,
)
from karuta.club.values import (
    ERAS,
    Order,
    date_in,
    date_within,
    dates_in,
    name_in,
    number_in,
    orders_of,
)
from karuta.errors import KarutaError
from karuta.store.formats.header import name_key
from reading.lists.cells import Sheet
from referee.events import SIDES, Side
from referee.messages import Message

_FAULTS = "(?:faults?|お手[つ付]き?(?:回?数)?|犯规|误触)"
_WINNER, _LOSER = "(?:winners?|勝者|勝ち|胜者|胜方)の?", "(?:losers?|敗者|負け|负者|负方|败者)の?"
RESULTS = {
    **{
        name: bouts.COLUMNS[name]
        for name in ("date", "winner", "margin", "faults_a", "faults_b", "player_a", "player_b")
    },
    **headings(
        round=f"{bouts.COLUMNS['round'].pattern}|roundoftheday",
        loser="loser|lost(?:by)?|敗者名?|負け|負けた人|负者|负方|败者",
        player="(?:選手|対戦者|部員)名?|氏名|名前|自分|name|player|姓名|选手",
        opponent="(?:対戦)?相手(?:名|氏名)?|opponent|vs|against|对手",
        outcome="勝敗|結果|勝ち負け|result|outcome|wl|胜负|结果",
        winner_faults=f"{_WINNER}{_FAULTS}|{_FAULTS}{_WINNER}",
        loser_faults=f"{_LOSER}{_FAULTS}|{_FAULTS}{_LOSER}",
        opponent_faults=f"(?:相手の?|opponents?|对手){_FAULTS}|{_FAULTS}相手",
        faults=_FAULTS,
    ),
}
WON = re.compile(r"[○〇◯◎⭕]|勝ち?|胜|\b(?:w|won|win|o)(?![a-z])|^\+")
LOST = re.compile(r"[×✕✖✗❌●]|負け?|敗|负|败|\b(?:l|lost|loss|x)(?![a-z])|^[-−▲]\s*(?=\d)")
PLAIN = re.compile(
    r"[\W\d]*(?:枚差?で?|[张枚]差?|by|cards?|利|北|運命戦|不戦)?[\W\d]*(?:cards?)?"
)  # beside such a mark
FORFEIT = re.compile("不戦|棄権|弃权|forfeit")
DITTO = ("〃", "同上", "同", "↑")
NO_OPPONENT = re.compile(r"読み?手?|読手|休み?|抜け番?|不戦勝?|bye|reader|轮空")


def import_results(root: Path, data: bytes, name: str, *, apply: bool = True) -> Outcome:
    """A match that is there already, typed or stored, is neither added again nor changed."""
    known = open_roster(root)
    given, outcome = _bouts(sheets_of(data, name, RESULTS), name, known), Outcome()
    with changing(root):
        there: dict[object, list[Result]] = defaultdict(list)
        for result in results(root):
            if result.bout or result.over:
                there[_meeting(result.day, result.names, known)].append(result)
        changes: list[Bout] = []
        for fits in _WAYS:
            left = []
            for bout in given:
                own = there[_meeting(bout.day, bout.names, known)]
                pairs = ((each, _facing(bout, each.names, known)) for each in own)
                if not (found := next((pair for pair in pairs if fits(*pair)), None)):
                    left.append(bout)
                    continue
                result, typed = found
                own.remove(result)
                if result.bout and not result.over:
                    filled = {key: getattr(typed, key) for key in ("winner", "margin", "faults", "unfinished")}
                    changes.append(replace(result.bout, **filled))
                elif _same(result, typed):
                    outcome.same += 1
                else:
                    outcome.remarks.append(
                        Message(
                            "{date}, {a} and {b}: another result is there already, and stays.",
                            date=bout.day,
                            a=bout.a,
                            b=bout.b,
                        )
                    )
            given = left
        outcome.added, outcome.changed = [*given], [*changes]
        if strangers := sorted({each for bout in given for each in bout.names if not known.member(each)}):
            outcome.remarks.append(
                Message(
                    "Not on the roster: {names}. You can add them there, or merge them with a member.",
                    names=", ".join(strangers[:20]) + " …" * bool(strangers[20:]),
                )
            )
        if apply:
            add_bouts(root, [*changes, *given])
    return outcome


def _meeting(day: date, names: Sequence[str], known: Roster) -> object:
    return day, frozenset(map(known.key, names))


def _facing(bout: Bout, names: Sequence[str], known: Roster) -> Bout:
    if known.key(bout.a) == known.key(names[0]):
        return bout
    winner = bout.winner and SIDES[bout.winner == "A"]
    return replace(bout, a=bout.b, b=bout.a, winner=winner, faults=bout.faults[::-1])


def _same(result: Result, bout: Bout) -> bool:
    return result.over and result.winner == bout.winner and bout.margin in (None, result.margin)


def _in_its_round(result: Result, bout: Bout) -> bool:
    return not (result.bout and result.bout.round and bout.round) or result.bout.round == bout.round


# A pair may meet twice in a day, so rows are first paired with the matches that they plainly are.
_WAYS: tuple[Callable[[Result, Bout], bool], ...] = (
    lambda result, bout: _in_its_round(result, bout) and _same(result, bout),
    _in_its_round,
    _same,
)


def _bouts(sheets: Sequence[Sheet], name: str, known: Roster) -> list[Bout]:
    def enough(columns: Mapping[str, list[int]]) -> bool:
        names = sum(len(columns.get(each, ())) for each in ("player_a", "player_b", "player", "opponent"))
        return columns.keys() >= {"winner", "loser"} or (names >= 2 and bool(columns.keys() & {"winner", "outcome"}))

    # A workbook of ours has wins and losses under such headings in its standings too.
    lines = [
        line
        for sheet in sheets
        for line in lines_of(sheet, name, RESULTS, enough)
        if not (line["winner"].isdigit() and line["loser"].isdigit())
    ]
    today, problems, days = date.today(), list[str](), dict[tuple[str, str], tuple[date, str]]()
    orders = orders_of((line["date"] for line in lines), today)
    found: list[Bout] = []
    mirrors: Counter[object] = Counter()
    for line in lines:
        try:
            day, round_ = days.get((line.place, line.above), (None, ""))
            if line["date"] and line["date"] not in DITTO:  # or it is the one above, as in a merged cell
                day, round_ = _day(line, orders, today), ""
            round_ = line["round"] if line["round"] not in ("", *DITTO) else round_
            if day := day or _titled(line.above, today):
                days[line.place, line.above] = day, round_
            if bout := _bout(line, day, number_in(round_, MOST_ROUNDS, 1), known):
                # A list by player has each match twice, once from either side.
                own, other = (_facts(each, known) for each in (bout, _facing(bout, bout.names[::-1], known)))
                if "opponent" in line.cells and mirrors[other]:
                    mirrors[other] -= 1
                else:
                    mirrors[own] += 1
                    found.append(bout)
        except KarutaError as error:
            problems.append(at_line(line.place, line.row.line, error))
    refuse(problems)
    if not found:
        raise KarutaError(
            "{path} has no results. Head its columns Date, Winner, Loser and Margin, and give one match a line.",
            path=name,
        )
    return found


def _facts(bout: Bout, known: Roster) -> object:
    return bout.day, *map(known.key, bout.names), bout.winner, bout.margin


def _last_day(titles: str, today: date) -> date:
    """Of the year that a title gives, for dates that have none. The school year ends in March."""
    if found := re.search(
        r"(?:令和(\d\d?)|(?<!\d)((?:19|20)\d\d)(?!\d))(年度)?", unicodedata.normalize("NFKC", titles)
    ):
        year = int(found[2] or ERAS["令和"] + int(found[1]))
        return min(date(year + 1, 3, 31) if found[3] else date(year, 12, 31), today)
    return today


def _day(line: Line, orders: set[Order], today: date) -> date:
    day = date_in(line["date"], orders, _last_day(line.above, today))
    if (day - today).days > 1:
        raise KarutaError("{date} is yet to come. Correct the date.", date=day)
    return day


def _titled(titles: str, today: date) -> date | None:
    """A sheet for one day may have that in its title alone."""
    short = re.search(r"\d\d?月\d\d?日", titles)
    return date_within(titles) or (dates_in(short[0], _last_day(titles, today)).get("ymd") if short else None)


def _bout(line: Line, day: date | None, round_: int | None, known: Roster) -> Bout | None:
    """None for a row of a reader, or of a pair that never played."""
    named = [name for column in ("player_a", "player", "player_b", "opponent") for name in line.cells.get(column, ())]
    by_side = len(named) >= 2
    a, b = named[:2] if by_side else (line["winner"], line["loser"])
    if not (a or b) or any(name and NO_OPPONENT.fullmatch(folded(name)) for name in (a, b, line["outcome"])):
        return None
    winner: Side | None
    names, margin = (name_in(a), name_in(b)), line["margin"]
    if known.key(a) == known.key(b):
        raise KarutaError("{name} is on both sides. Choose two players.", name=a)
    said = (line["winner"] or line["outcome"]) if by_side else a
    marks = unicodedata.normalize("NFKC", said).casefold()
    if not by_side:
        winner = "A"
    elif not said:
        if margin:
            raise KarutaError("There is a margin, but no winner. Add who won.")
        return None
    elif known.key(said) in (keys := list(map(known.key, names))):
        winner = SIDES[keys.index(known.key(said))]
    elif not line["winner"] and bool(WON.search(marks)) != bool(LOST.search(marks)):
        if any(name_key(name) in name_key(said) for name in names) or not PLAIN.fullmatch(
            LOST.sub("", WON.sub("", marks))
        ):
            raise KarutaError("'{value}' does not say who won. Give ○ or ×, or the winner's name.", value=said[:40])
        winner, margin = "A" if WON.search(marks) else "B", margin or "".join(re.findall(r"\d+", marks)[:1])
    else:
        winner = winner_in(said, names)
    if not day:
        raise KarutaError("The date is missing. Add a column headed Date.")
    first, second = line["faults_a"] or line["faults"], line["faults_b"] or line["opponent_faults"]
    if len(line.cells.get("faults", ())) == 2:
        first, second = line.cells["faults"]
    elif line["faults"] and "opponent" not in line.cells:
        first = ""  # nothing says whose they are
    if line["winner_faults"] or line["loser_faults"]:
        first, second = (line["winner_faults"], line["loser_faults"])[:: -1 if winner == "B" else 1]
    faults = number_in(first, MOST_FAULTS), number_in(second, MOST_FAULTS)
    if BROKEN_OFF.fullmatch(folded(margin)):
        winner = None
    cards = _cards(margin) if winner else None
    return Bout(day, *names, round_, winner=winner, margin=cards, faults=faults, unfinished=not winner)


def _cards(cell: str) -> int | None:
    if "運命" in cell:
        return 1
    return None if FORFEIT.search(cell) else number_in(cell.lstrip("-−－▲"), MOST_CARDS) or None
