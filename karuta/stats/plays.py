"""What each player did in each round: the rows from which every figure is counted."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

from karuta.pipeline.videos import find_video, videos_of
from karuta.stats.layouts import Card, Layouts, layouts
from karuta.store.derive import MatchRecord
from karuta.store.folder import MATCH, OBSERVATIONS, open_match
from referee.kimariji import kimariji, sounds
from referee.situation import LIKELY

Record = Mapping[str, Any]
CONTACTS = ("touch", "push", "hand_on")
CHARGES = ("wrong_card", "faulted")
WING_MM = 145  # a third of the field's 870 lies within this of its middle
ROUGH_ONSET_S = 0.25  # one that is less sure, as when typed to the second, would swamp a reaction
_DATED = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ _T](\d\d):?(\d\d))?")


@dataclass(frozen=True)
class Sheet:
    """A match, with what its folder adds."""

    folder: Path
    match: MatchRecord
    date: datetime

    @property
    def name(self) -> str:
        return self.folder.resolve().name.encode(errors="replace").decode()


@dataclass(frozen=True)
class Play:
    """The fields are the columns of the CSV file."""

    match: str
    date: str
    game: str
    deal: int
    round: int
    onset_s: float
    poem: int | None
    kimariji: str | None
    player: str | None
    seat: str
    in_doubt: bool
    territory: str | None  # home, away or dead
    row: int | None  # 0 is next to the gap
    wing: str | None  # left, middle or right, as this player sees the field
    took: bool
    reaction_s: float | None
    from_kimariji_s: float | None
    faults: int
    fault_card: int | None
    picture_class: str | None
    count_after: int | None


def open_sheet(folder: Path) -> Sheet:
    match = open_match(folder)
    return Sheet(folder, match, _date(folder, match))


def _date(folder: Path, match: MatchRecord) -> datetime:
    """The folder's name outlasts copying, which a file's date often does not."""
    if named := _DATED.match(folder.resolve().name):
        with suppress(ValueError):
            return datetime.fromisoformat(f"{named[1]}T{named[2] or '00'}:{named[3] or '00'}")
    paths = [*(find_video(folder, video) for video in videos_of(match)[:1]), folder / OBSERVATIONS, folder / MATCH]
    return datetime.fromtimestamp(next(path for path in paths if path and path.exists()).stat().st_mtime)


def doubtful(played: Record) -> bool:
    return bool(played["needs_review"] or played.get("provisional"))


def plays(sheet: Sheet) -> Iterator[Play]:
    """Void rounds are left out."""
    for played, laid in zip(sheet.match["rounds"], layouts(sheet.folder, sheet.match), strict=True):
        if not played["void"]:
            yield from (_play(sheet, played, laid, player) for player in sheet.match["players"])


def _play(sheet: Sheet, played: Record, laid: Layouts, player: Record) -> Play:
    seat, poem = player["side"], played["poem"]
    side = player.get("team") or seat
    took = seat == (played.get("player") or played["taker"]) or seat == played["taker"]
    contacts = [
        event
        for event in played["evidence"]
        if event["type"] in CONTACTS and event["player"] == seat and event.get("movement") != "tidying"
        if event.get("sure", 1) >= LIKELY
    ]
    reaction_s, from_kimariji_s = _reaction(played, seat, contacts) if took else (None, None)
    faults = _faults(played, seat)
    row, wing = _place(laid.before.get(poem), side)
    return Play(
        match=sheet.name,
        date=sheet.date.isoformat(" ", "minutes"),
        game=sheet.match["game"],
        deal=played["deal"],
        round=played["number"],
        onset_s=played["onset_s"],
        poem=poem or None,
        kimariji=played.get("kimariji") or (kimariji(poem, laid.read) if poem and _by_kimariji(sheet) else None),
        player=player["name"] or None,
        seat=seat,
        in_doubt=doubtful(played),
        territory={side: "home", None: "dead"}.get(played["card_side"], "away") if "card_side" in played else None,
        row=row,
        wing=wing,
        took=took,
        reaction_s=reaction_s,
        from_kimariji_s=from_kimariji_s,
        faults=faults,
        fault_card=_fault_card(played, contacts, laid) if faults else None,
        picture_class=played.get("picture_class"),
        count_after=played["cards_after"].get(seat, played["cards_after"].get(side)),
    )


def _by_kimariji(sheet: Sheet) -> bool:
    return bool(sheet.match.get("verse", "upper") == "upper")


def _reaction(played: Record, seat: str, contacts: list[Record]) -> tuple[float | None, float | None]:
    """Of a take that the hand made. A card that was awarded, or tapped in, has no time."""
    reached_s = min((each["time_s"] for each in contacts if each.get("poem") == played["poem"]), default=None)
    if reached_s is None or reached_s <= played["onset_s"] or played.get("how") == "awarded":
        return None, None
    if (played.get("onset_plus_minus_s") or 0) > ROUGH_ONSET_S:
        return None, None
    reaction_s = reached_s - played["onset_s"]
    first = played.get("reactions", {}).get(seat)
    waited_s = first and first["from_onset_s"] - first["from_kimariji_s"]
    return round(reaction_s, 3), round(reaction_s - waited_s, 3) if first else None


def _faults(played: Record, seat: str) -> int:
    faults = played.get("faults") or {}
    if seat in faults:
        return int(faults[seat])
    # Where faults are a team's, the reasons say whose hand it was.
    charged = [each for each in played["reasons"] if each["code"] in CHARGES and each["params"].get("player") == seat]
    return min(len(charged), int(faults.get(seat[0], 0)))


def _fault_card(played: Record, contacts: list[Record], laid: Layouts) -> int | None:
    """One sweep moves several cards. The one that sounds most like the poem read is the one that it was meant for."""
    poem, side = played["poem"], played.get("card_side")
    met = [each["poem"] for each in contacts if each.get("poem") not in (None, 0, poem)]
    wrong = [card for card in met if not side or laid.before.get(card, {}).get("side") != side]
    return max(wrong, key=lambda card: len(shared_sounds(poem, card)), default=None)


def shared_sounds(poem: int | None, other: int | None) -> str:
    pairs = zip(sounds(poem), sounds(other), strict=False) if poem and other else ()
    return "".join(kana for kana, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _place(card: Card | None, side: str) -> tuple[int | None, str | None]:
    if not card or "row" not in card or not (card.get("x_mm") or card.get("y_mm")):
        return None, None
    rightward_mm = card["x_mm"] * (1 if side == "A" else -1)
    return card["row"], "middle" if abs(rightward_mm) < WING_MM else "right" if rightward_mm > 0 else "left"
