"""Names that have played and are not on the roster, and whose spellings they may be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from karuta.club.results import Result, results
from karuta.club.roster import Roster, merge, open_roster
from karuta.errors import KarutaError
from karuta.store.formats.header import GAME, name_key
from karuta.store.index import Summary, originals

# The forms of one kanji that family names are written with. Katakana goes with hiragana.
_FORMS = (
    "高髙 崎﨑嵜 辺邊邉 斉齊斎齋 沢澤 浜濱濵 島嶋嶌 吉𠮷 桜櫻 広廣 "
    "国國 徳德 柳栁 恵惠 瀬瀨 滝瀧 真眞 富冨 竜龍 黒黑 栄榮 けヶ"
)
_PLAIN = {code: chr(code - 0x60) for code in range(ord("ァ"), ord("ヶ"))}
_PLAIN |= {ord(form): forms[0] for forms in _FORMS.split() for form in forms}
HONORIFICS = ("さん", "くん", "君", "ちゃん", "先輩", "先生", "選手")


@dataclass(frozen=True)
class Stranger:
    name: str
    matches: int
    like: str | None  # the one member whom it resembles. It is for a person to say


def strangers(roster: Roster, listed: Iterable[Result], found: Sequence[Summary]) -> list[Stranger]:
    names = [name for result in listed for name in result.names]
    names += [name for summary in originals(found) if summary.game != GAME for name in summary.players]
    spelled = {roster.key(name): name for name in names if roster.key(name) and not roster.member(name)}
    counts = Counter(map(roster.key, names))
    ways = {member.name: (_plain(member.name), _plain(member.reading)) for member in roster.members}
    return [Stranger(name, counts[key], _like(name, ways)) for key, name in sorted(spelled.items())]


def _plain(name: str) -> str:
    plain = name_key(name).translate(_PLAIN)
    return next((plain.removesuffix(title) for title in HONORIFICS if plain.endswith(title)), plain)


def _like(name: str, ways: dict[str, tuple[str, str]]) -> str | None:
    plain = _plain(name)
    same = [member for member, own in ways.items() if plain in own]
    part = [member for member, own in ways.items() if any(w.startswith(plain) or w.endswith(plain) for w in own)]
    return (same or part)[0] if plain and len(same or part) == 1 else None


def merge_spelling(root: Path, spelling: str, into: str) -> None:
    key = open_roster(root).key
    both = {key(spelling), key(into)}
    for result in results(root) if len(both) == 2 else ():
        if result.over and set(map(key, result.names)) == both:
            raise KarutaError(
                "{a} and {b} played each other on {date}, so they are two people. If not, correct that match first.",
                a=spelling,
                b=into,
                date=result.day,
            )
    merge(root, spelling, into)
