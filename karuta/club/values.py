"""Names, dates, classes and numbers, as people write them in a cell."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from karuta.club.tables import folded, tidy
from karuta.errors import KarutaError
from karuta.store.formats.header import LONGEST_NAME
from referee.events import Hand

GRADES = "ABCDE"
NOTHING = re.compile(r"|ー|なし|無し?|不明|未定|none|na|unknown|无|未知")
# Ranks go with classes: a class is open to those of its rank.
RANKS = {"A": "[四五六七八九十4-9]段", "B": "[三参3]段", "C": "[二弐2]段", "D": "[初1]段", "E": "無段|无段"}
UNGRADED = re.compile(r"初心者?|入門|無級|未経験|beginner|f級?")
HANDS: dict[Hand, re.Pattern[str]] = {
    "right": re.compile(r"右(?:手|利き?|きき|撇子)?|みぎ|ミギ|r|right(?:hand(?:ed)?)?"),
    "left": re.compile(r"左(?:手|利き?|きき|撇子)?|ひだり|ヒダリ|l|left(?:hand(?:ed)?)?"),
}
ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
EXCEL_DAY_0 = date(1899, 12, 30)
EARLIEST, LATEST = date(1950, 1, 1), date(2199, 12, 31)
_SEP = r"\s*[-/.年月]\s*"
_WEEKDAY = re.compile(r"\(.{1,9}\)|[月火水木金土日]曜日?|(?:星期|周).|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,]?")
_TIME = re.compile(r"[t ]\s*\d\d?:\d\d.*")
_YEAR_FIRST = re.compile(rf"(?:(令和|平成|r|h)\.?\s*(\d\d?|元)|(\d{{4}})){_SEP}(\d\d?){_SEP}(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(rf"(\d\d?){_SEP}(\d\d?)(?:{_SEP}(\d{{4}}|\d\d))?日?")

Order = Literal["ymd", "mdy", "dmy"]


def name_in(cell: str) -> str:
    if len(name := tidy(cell)) > LONGEST_NAME:
        raise KarutaError("That name is over {most} characters long. Shorten it.", most=LONGEST_NAME)
    if not name:
        raise KarutaError("A name is missing. Add it.")
    return name


def grade_in(cell: str) -> str:
    words = folded(cell)
    if found := re.fullmatch(r"(?:class|grade)?([a-e])(?:[級级].{0,3}|class|クラス|kyu|.段)?|.段([a-e])[級级]?", words):
        return (found[1] or found[2]).upper()
    if grade := next((grade for grade, rank in RANKS.items() if re.fullmatch(rank, words)), None):
        return grade
    if NOTHING.fullmatch(words) or UNGRADED.fullmatch(words):
        return ""
    raise KarutaError("'{value}' is not a class. Give A to E, or leave it empty.", value=cell[:40])


def hand_in(cell: str) -> Hand | None:
    words = folded(cell)
    if (hand := next((hand for hand, said in HANDS.items() if said.fullmatch(words)), None)) or NOTHING.fullmatch(
        words
    ):
        return hand
    if re.fullmatch(r"両(?:手|方|利き?)?|both|either", words):
        return None
    raise KarutaError("'{value}' is not a playing hand. Give right or left, or leave it empty.", value=cell[:40])


@lru_cache(1024)
def number_in(cell: str, most: int, least: int = 0) -> int | None:
    """With any unit, as in 第2回戦 or 5枚差."""
    if NOTHING.fullmatch(folded(cell)):
        return None
    text = unicodedata.normalize("NFKC", cell).strip()
    text = re.sub("[一二三四五六七八九十]+", lambda kanji: _in_digits(kanji[0]), text)
    if (found := re.fullmatch(r"[^\d-]{0,8}(\d{1,4})(?:[.,]0+)?\D{0,8}", text)) and least <= int(found[1]) <= most:
        return int(found[1])
    raise KarutaError(
        "'{value}' is not a number from {least} to {most}. Correct it.", value=cell[:40], least=least, most=most
    )


def _in_digits(kanji: str) -> str:
    digits = kanji.translate(str.maketrans("一二三四五六七八九", "123456789"))
    tens, ten, ones = digits.partition("十")
    return (tens or "1") + (ones or "0") if ten else digits


def _bare_date(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).casefold()
    return re.sub("[‐‑–−ー]", "-", _TIME.sub("", _WEEKDAY.sub(" ", text))).strip(" ',")


def date_within(text: str) -> date | None:
    """One that begins with its year, as in a title."""
    if found := _YEAR_FIRST.search(_bare_date(text)):
        era, reign, year, month, day = found.groups()
        with suppress(ValueError):
            return date(ERAS[era] + int(reign.replace("元", "1")) if era else int(year), int(month), int(day))
    return None


def dates_in(cell: str, until: date) -> dict[Order, date]:
    """Each way that it can be read. With no year, it is the last such day up to `until`."""
    text, found = _bare_date(cell), dict[Order, date]()
    ways: dict[Order, tuple[str | None, str, str]] = {}
    if whole := date_within(text):
        found["ymd"] = whole
    elif re.fullmatch(r"\d{5}(?:\.\d+)?", text):  # a date in a cell that is formatted as a number
        found["ymd"] = EXCEL_DAY_0 + timedelta(int(text[:5]))
    elif re.fullmatch(r"\d{8}", text):
        ways["ymd"] = text[:4], text[4:6], text[6:]
    elif named := [n for n, month in enumerate(MONTHS, 1) if re.search(rf"(?<![a-z]){month}", text)]:
        if 0 < len(numbers := re.findall(r"\d+", text)) <= 2:
            numbers = numbers[::-1] if len(numbers[0]) == 4 else numbers
            ways["ymd"] = [*numbers, None][1], str(named[0]), numbers[0]
    elif parts := _YEAR_LAST.fullmatch(text):
        first, second, last = parts.groups()
        if "月" in text:
            ways["ymd"] = (first, second, last) if last else (None, first, second)
        else:
            ways = {"mdy": (last, first, second), "dmy": (last, second, first)}
            if last and len(last) == len(first) == 2:
                ways["ymd"] = first, second, last
    for order, (year, month, day) in ways.items():
        for full in (until.year, until.year - 1) if year is None else [int(year) + 2000 * (len(year) == 2)]:
            with suppress(ValueError, OverflowError):
                if date(full, int(month), int(day)) <= until or year:
                    found.setdefault(order, date(full, int(month), int(day)))
    return {order: day for order, day in found.items() if EARLIEST <= day <= LATEST}


def orders_of(cells: Iterable[str], until: date) -> set[Order]:
    """The ways in which a whole column can be read, of those that need a choice."""
    orders: set[Order] = {"ymd", "mdy", "dmy"}
    cells = [cell for cell in set(cells) if "月" not in cell and _YEAR_LAST.fullmatch(_bare_date(cell))]
    for cell in cells:
        ways = dates_in(cell, until)
        past = {order for order, day in ways.items() if day <= max(until, date.today())}
        orders = orders & (past or set(ways)) or orders
    # With no year, 4/5 is in April to anyone in Japan or China.
    return {"mdy"} if "mdy" in orders and all(len(re.findall(r"\d+", _bare_date(c))) == 2 for c in cells) else orders


def date_in(cell: str, orders: set[Order], until: date) -> date:
    ways = dates_in(cell, until)
    days = {day for order, day in ways.items() if order in orders} or set(ways.values())
    if not days:
        raise KarutaError("'{value}' is not a date. Write it as 2025/4/12.", value=cell[:40])
    if len(days) > 1:
        raise KarutaError(
            "'{value}' could be {first} or {second}. Write the dates with the year first, as 2025/4/12.",
            value=cell[:40],
            first=min(days),
            second=max(days),
        )
    return days.pop()
