"""What the coach wrote to a player about a round."""

import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from karuta.club.roster import roster_or_none
from karuta.errors import KarutaError
from karuta.stats.player.stored import Stored
from karuta.stats.plays import Play
from karuta.stats.sheets import Sheet
from karuta.store.formats.decisions import SAME_ONSET_S

LONGEST = 2000  # characters


class Comment(BaseModel):
    player: str
    match: str  # its own id, which outlasts renaming
    onset_s: float  # which outlasts judging again, as a round's number does not
    text: str
    at: str = ""

    def is_on(self, sheet: Sheet, play: Play) -> bool:
        if self.match != sheet.id or abs(self.onset_s - play.onset_s) > SAME_ONSET_S:
            return False
        # Taps may come closer together than that.
        return min(sheet.plays, key=lambda each: abs(self.onset_s - each.onset_s)).round == play.round


class _File(Stored):
    FILE = "comments.json"
    comments: list[Comment] = []  # noqa: RUF012 (pydantic copies it)


@dataclass(frozen=True)
class Comments:
    """One player's, by match."""

    by_match: dict[str, list[Comment]]

    def on(self, sheet: Sheet, play: Play) -> str:
        return "\n".join(each.text for each in self.by_match.get(sheet.id, ()) if each.is_on(sheet, play))


def comments_for(root: Path, name: str) -> Comments:
    key, found = roster_or_none(root).key, dict[str, list[Comment]]()
    for each in _File.read(root).comments:
        if key(each.player) == key(name):
            found.setdefault(each.match, []).append(each)
    return Comments(found)


def comment(root: Path, name: str, sheet: Sheet, play: Play, text: str) -> None:
    """It takes the place of the one before. An empty one removes that."""
    if len(text) > LONGEST:
        raise KarutaError("That comment is over {most} characters long. Shorten it.", most=LONGEST)
    text = "".join(c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs")).strip()
    key, now = roster_or_none(root).key, datetime.now(UTC).isoformat(timespec="seconds")
    with _File.changing(root) as stored:
        stored.comments = [c for c in stored.comments if not (key(c.player) == key(name) and c.is_on(sheet, play))]
        if text:
            stored.comments.append(Comment(player=name, match=sheet.id, onset_s=play.onset_s, text=text, at=now))
