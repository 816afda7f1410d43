"""The words of a clip: the counts above the picture, and the poem and the ruling below it."""

import math
from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np

from karuta.clips.lettering import GOLD, GREY, INK, WHITE, Colour, chip, line, paste
from karuta.clips.story import FirstContact, Story
from karuta.languages import translate, translate_reason
from karuta.store.formats.record import ReasonRecord
from karuta.store.localised import departures_of, names_of
from referee.deck import poems
from referee.messages import Message
from vision.frame import Image

TOP_PX, BOTTOM_PX, MARGIN_PX = 64, 176, 20
# The pages' colours for the seats, brightened to show on a mat.
SEAT_COLOURS = (
    (40, 60, 215), (205, 110, 25), (70, 140, 35), (180, 75, 140), (5, 110, 180), (145, 130, 10), (130, 55, 200),
    (115, 100, 90),
)  # fmt: skip


class Captions:
    def __init__(self, story: Story, language: str, names: bool) -> None:
        self._story, self._language = story, language
        self._names = names_of(story.match, story.round["deal"]) if names else {}

    def name(self, seat: str) -> str:
        return self._names.get(seat, seat)

    @staticmethod
    def colour(seat: str) -> Colour:
        """A team shares one."""
        return SEAT_COLOURS[ascii_uppercase.index(seat[0]) % len(SEAT_COLOURS)]

    def top(self, width: int, ruled: bool) -> Image:
        played, strip = self._story.round, _strip(width, TOP_PX)
        deciding, *others = (played if ruled else self._story.before)["tallies"]
        title = [(translate("Round {number}", self._language, number=played["number"]), WHITE)]
        title += [(f"   {self._say(each['label'])} {each['value']}", GREY) for each in others if not each["values"]]
        paste(strip, heading := line(title, 26, width // 3), MARGIN_PX, 14)
        counts = deciding["values"] or {}
        room, right = (width - heading.shape[1] - 3 * MARGIN_PX) // max(len(counts), 1), width - MARGIN_PX
        for seat, count in reversed(counts.items()):
            name, colour = self.name(seat), self.colour(seat)
            number = chip(str(count), 32, colour, room // 2)
            named = line([(name, WHITE)], 24, min(room - number.shape[1] - 12, 300), margin=8)
            paste(strip, number, right - number.shape[1], 10)
            paste(strip, named, right := right - number.shape[1] - named.shape[1], 16)
            right -= 12
        return strip

    def bottom(self, width: int, ruled: bool) -> Image:
        played, strip, room = self._story.round, _strip(width, BOTTOM_PX), width - 2 * MARGIN_PX
        paste(strip, line(list(self._poem()), 28, room), MARGIN_PX, 8)
        if ruled:
            flags = [(Message("To review"), played["needs_review"]), (Message("Provisional"), played["provisional"])]
            flag = "".join(f"［{self._say(word)}］" for word, raised in flags if raised)
            paste(strip, line([(flag, GOLD), (self._reason(played["headline"]), WHITE)], 38, room), MARGIN_PX, 50)
            for row, grounds in zip(range(2), self._grounds(), strict=False):
                paste(strip, line([grounds], 22, room), MARGIN_PX, 106 + 31 * row)
        return strip

    def gap(self) -> str:
        """What the freeze says."""
        story, language = self._story, self._language
        if (rivals := story.rivals) and story.freeze_s in (rivals[0].time_s, rivals[1].time_s):
            first, second = rivals
            return translate(
                _race(first, second),
                language,
                player=self.name(first.player),
                other=self.name(second.player),
                gap=_ms(second.time_s - story.onset_s) - _ms(first.time_s - story.onset_s),  # as the labels show
                error=_ms(math.hypot(first.plus_minus_s, second.plus_minus_s)),
            )
        if not story.match["verse"] or story.freeze_s is None:
            return ""
        return translate(
            "First contact, {gap} ms after the verse began", language, gap=_ms(story.freeze_s - story.onset_s)
        )

    def slowed(self, times: int) -> str:
        return translate("Replay at 1/{times} speed", self._language, times=times)

    def _poem(self) -> Iterator[tuple[str, Colour]]:
        """The verse that was read, with its kimariji in gold."""
        played, verse = self._story.round, self._story.match["verse"]
        if not played["poem"]:
            return
        poem = poems()[played["poem"]]
        yield f"{poem.number}  ", GREY
        if verse == "upper":
            yield f"【{played.get('kimariji') or poem.kimariji}】", GOLD
        elif not verse:
            yield f"{poem.poet}  ", GOLD
        yield f"{poem.upper_kana}  ", GREY if verse == "lower" else WHITE
        yield poem.lower_kana, WHITE if verse == "lower" else GREY

    def _grounds(self) -> Iterator[tuple[str, Colour]]:
        """What the count needs, then doubts. Reasons that only repeat the headline or keep the books go last."""
        played = self._story.round
        if departures := departures_of(played):
            yield " ".join(map(self._reason, departures)), WHITE
        yield from ((self._reason(doubt), GOLD) for doubt in played["doubts"] if played["needs_review"])
        yield from ((self._reason(call), WHITE) for call in played["calls"])
        reasons = sorted(played["reasons"], key=lambda reason: reason["code"] in ("sends", "hand_fixed"))
        yield from ((self._reason(each), GREY) for each in reasons if each not in (*played["calls"], *departures))

    def _reason(self, reason: ReasonRecord) -> str:
        return translate_reason(reason, self._language, self._names)

    def _say(self, words: str) -> str:
        return translate(words, self._language)


def _race(first: FirstContact, second: FirstContact) -> str:
    """The first hand down is not always the taker's, so it says what that hand did."""
    if first.pushed:
        return Message("{player} began a push {gap} ms before {other}'s contact (±{error})")
    if not first.for_read_card:
        return Message("{player} touched an unread card {gap} ms before {other}'s contact (±{error})")
    if second.pushed or not second.for_read_card:
        return Message("{player} reached the read card {gap} ms before {other} touched another (±{error})")
    return Message("{player} reached the read card {gap} ms before {other} (±{error})")


def _strip(width: int, height: int) -> Image:
    return np.full((height, width, 3), INK, np.uint8)


def _ms(seconds: float) -> int:
    return round(1000 * seconds)
