"""Times as people type them, and as spreadsheets then rewrite them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from statistics import median

FINEST_DIGITS = 3  # past the millisecond, digits are a program's rounding
LONGEST_S = 24 * 3600
# Fetching cards can take a minute or two, but no match averages five minutes a poem.
SLOWEST_ROUND_S = 300

_WHOLE = r"[0-9]{1,9}"
_SECONDS = rf"(?P<s>{_WHOLE})(?:[.,](?P<fraction>[0-9]{{0,20}}))?"
_CLOCK = re.compile(rf"(?:(?:(?P<h>{_WHOLE}):)?(?P<m>{_WHOLE}):)?{_SECONDS}")
_SPELLED = re.compile(
    rf"(?:(?P<h>{_WHOLE})(?:時間|時|时|h))?(?:(?P<m>{_WHOLE})(?:分|min|m|'|’|′))?"
    rf"(?:{_SECONDS}(?:秒(?P<after>[0-9]{{1,3}})?|s|secs?|seconds?|\"|”|′′|'')?)?"
)
_GROUPED = re.compile(r"[0-9]{1,2}(?:,[0-9]{3}\.|\.[0-9]{3},|'[0-9]{3}\.)[0-9]+")
_SCIENTIFIC = re.compile(r"[0-9]\.[0-9]+e[+-][0-9]{2}")
_COMMA_THEN_THREE = re.compile(r"[1-9][0-9]?,[0-9]{3}")


@dataclass(frozen=True)
class TypedTime:
    text: str
    seconds: float
    digits: int  # after the decimal point
    fields: int  # 1 for plain seconds, 3 for h:mm:ss

    @property
    def plus_minus_s(self) -> float:
        return round(0.1 ** min(self.digits, FINEST_DIGITS), FINEST_DIGITS)


@lru_cache(maxsize=2**14)
def parse_time(text: str) -> TypedTime | None:
    """`text` is NFKC already."""
    text = re.sub(r"(?<![0-9])\s|\s(?![0-9])|(?<=^[0-9])\s(?=[0-9]{3}[.,])", "", text.casefold().lstrip("'+"))
    if _GROUPED.fullmatch(text):
        text = re.sub("[.,']", "", text, count=1)
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text):f}"
    found = _CLOCK.fullmatch(text) or _SPELLED.fullmatch(text)
    if not text or not found:
        return None
    hours, minutes, seconds = (int(found[unit] or 0) for unit in "hms")
    if (found["h"] and minutes >= 60) or (found["m"] and seconds >= 60):
        return None
    fraction = found["fraction"] or found.groupdict().get("after") or ""
    total = round(3600 * hours + 60 * minutes + seconds + float(f"0.{fraction}0"), 6)
    return TypedTime(text, total, len(fraction), 1 + text.count(":"))


def as_a_column(times: Sequence[TypedTime]) -> list[TypedTime]:
    """Undoes what a spreadsheet does to times, where the rest of the column gives it away."""
    times = list(times)
    if any("." in time.text for time in times):
        # Beside decimal points, the comma in 1,234 groups thousands.
        times = [_thousands(time) for time in times]
    long = [time for time in times if time.fields == 3]
    if long and all(time.text.endswith(":00") for time in long) and _too_slow(times, long):
        # 25:10 was taken for hours and minutes, and saved as 25:10:00.
        times = [replace(time, seconds=time.seconds / 60) if time.fields == 3 else time for time in times]
    if times and not any(re.search(r"[.,][0-9]*0$", time.text) for time in times):
        # 67.590 was saved as 67.59. A time with no decimals may really be to the second, so it stays vague.
        usual = sorted(time.digits for time in times)[len(times) // 2]
        times = [replace(time, digits=max(time.digits, usual)) if time.digits else time for time in times]
    return times


def _thousands(time: TypedTime) -> TypedTime:
    return TypedTime(time.text, round(time.seconds * 1000), 0, 1) if _COMMA_THEN_THREE.fullmatch(time.text) else time


def _too_slow(times: Sequence[TypedTime], long: Sequence[TypedTime]) -> bool:
    earlier = [time for time in times if time.seconds < min(time.seconds for time in long)]
    return typical_gap_s([time.seconds for time in (*earlier[-1:], *long)]) > SLOWEST_ROUND_S


def typical_gap_s(seconds: Sequence[float]) -> float:
    return median([later - earlier for earlier, later in pairwise(sorted(seconds))] or [0])
