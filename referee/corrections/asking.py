"""Each doubt as one question: what hangs on it, the moments that bear on it, and the decision that each answer is."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from zlib import crc32

from referee.corrections.answers import AS_PLAYED
from referee.corrections.wording import worded
from referee.deck import poems
from referee.events import SIDES, UNNAMED, is_nameless, opponent
from referee.game import Ruled
from referee.reasons import Ask, Reason, Reply

MOST_CARDS = 3  # that one question offers
USUAL_ROUND_S = 20.0


class Outcome(NamedTuple):
    """What an answer can change."""

    taker: str | None
    faults: Mapping[str, int]
    violators: Collection[str] = ()


def answer(doubt: str, is_so: bool, says: Reason | None = None) -> Reply:
    return Reply(says or worded("yes" if is_so else "no"), "answer", {"doubt": doubt, "is": is_so})


def whether(doubt: str, question: Reason, at_s: float, card: int = UNNAMED) -> Ask:
    return Ask(doubt, question, (answer(doubt, True), answer(doubt, False)), at_s=(at_s,), card=card or None)


def who_first(doubt: str, card: int, first: tuple[str, float], second: tuple[str, float]) -> Ask:
    """The doubt is whether `first` was. Each is a seat with its time."""
    replies = (
        answer(doubt, True, worded("seat", player=first[0])),
        answer(doubt, False, worded("seat", player=second[0])),
        answer(together(doubt), True, worded("together")),
    )
    times_s = tuple(sorted((first[1], second[1])))
    return Ask(doubt, worded("who_first", card=card), replies, (worded("take_hangs"),), times_s, card)


def together(race: str) -> str:
    return f"together:{race.partition(':')[2]}"


def with_stakes(doubt: Reason, if_so: Outcome, if_not: Outcome) -> Reason:
    if not doubt.ask or doubt.ask.stakes:
        return doubt
    stakes = []
    for word, one, other in (("so", if_so, if_not), ("not", if_not, if_so)):
        if one.taker and one.taker != other.taker:
            stakes.append(worded(f"if_{word}_takes", player=one.taker))
        stakes += [worded(f"if_{word}_fault", player=p) for p, n in one.faults.items() if n > other.faults.get(p, 0)]
        stakes += [worded(f"if_{word}_violation", player=p) for p in sorted({*one.violators} - {*other.violators})]
    return replace(doubt, ask=replace(doubt.ask, stakes=tuple(stakes or [worded("ruling_hangs")])))


def hidden_touch(doubt: Reason, at_s: float, now: Outcome, others: Sequence[Outcome]) -> Reason:
    """`others` are the outcomes of the touches that may have been hidden."""
    own, replies = id_of(doubt), list[Reply]()
    for other in others:
        if other.taker != now.taker and other.taker:
            replies.append(Reply(worded("player_took", player=other.taker), "taker", other.taker))
        faulters = [player for player, count in other.faults.items() if count > now.faults.get(player, 0)]
        replies += [Reply(worded("player_faulted", player=p), "faults", dict(other.faults)) for p in faulters]
    offered = (answer(own, False), *{reply.says.text: reply for reply in replies}.values())
    cards = doubt.params["poems"]
    card = cards[0] if isinstance(cards, tuple) else None
    return replace(
        doubt, ask=Ask(own, worded("hidden_touch"), offered, (worded("ruling_hangs"),), (at_s,), int(card or 0))
    )


def one_each(doubts: Iterable[Reason]) -> tuple[Reason, ...]:
    """The first of those that come to the same question."""
    first: dict[str, Reason] = {}
    for doubt in doubts:
        first.setdefault(doubt.ask.id if doubt.ask else doubt.text, doubt)
    return tuple(first.values())


def id_of(doubt: Reason) -> str:
    """It outlasts other corrections, and judging again, so it holds no time and no chance."""
    params = doubt.params
    kind = params.get("kind") or ("text" in params and crc32(str(params["text"]).encode()))
    hidden = "hidden" if doubt.code == "observed" and params.get("poems") else None
    return ":".join(map(str, filter(None, (doubt.code, params.get("player"), kind, hidden))))


@dataclass(frozen=True)
class Context:
    """The round that a doubt is about."""

    ruled: Ruled
    keys: tuple[str, ...]  # those who keep a score
    offered: Collection[str]  # the `what`s that this game decides
    expected: Mapping[str, int]  # the count that its row gives
    earlier_s: float | None  # the onsets either side
    later_s: float | None

    @property
    def card(self) -> int:
        return self.ruled.poem or UNNAMED


def joined(cards: Mapping[str, int]) -> str:
    return "-".join(map(str, cards.values()))


def seen_or_settled(context: Context) -> Reason:
    ruled = context.ruled
    replies = Reply(worded("camera_wrong"), "kept_by", ruled.taker), answer(AS_PLAYED, True, worded("players_settled"))
    question = worded("seen_or_settled", now=joined(ruled.counted or ruled.after.cards))
    return replace(question, ask=Ask(AS_PLAYED, question, replies, (worded("count_hangs"),)))


def asked(doubt: Reason, context: Context) -> Reason:
    """With a question, for a doubt that did not come with its own."""
    if doubt.ask:
        return doubt
    kind = str(doubt.params.get("kind")) if doubt.code == "observed" else doubt.code
    ask = _ASKERS.get(kind, _whether_it_stands)(doubt, context)
    ruled = context.ruled
    at_s = () if ask.stakes[0].code in ("count_hangs", "result_hangs") else (ruled.contact_s or ruled.onset_s,)
    return replace(doubt, ask=replace(ask, at_s=at_s, card=ruled.poem))


def _cards(doubt: Reason) -> tuple[int, ...]:
    listed = doubt.params.get("poems")
    return tuple(map(int, listed)) if isinstance(listed, tuple) else ()


def _whether_it_stands(doubt: Reason, _: Context) -> Ask:
    own = id_of(doubt)
    return Ask(own, worded("does_it_stand"), (answer(own, True),), (worded("ruling_hangs"),))


def _which_poem(doubt: Reason, context: Context) -> Ask:
    own, read = id_of(doubt), "taker" in context.offered

    def name(poem: int) -> Reason:
        return worded("card", card=poem) if read else worded("poet", poet=poems()[poem].poet)

    others = _cards(doubt) or context.ruled.details.get("runners_up", ())
    replies = (
        *([answer(own, True, name(context.card))] if context.card else []),
        *(Reply(name(poem), "poem", poem) for poem in others[:MOST_CARDS] if poem != context.card),
        Reply(worded("another"), "poem"),
    )
    return Ask(own, worded("which_poem" if read else "which_card"), replies, (worded("ruling_hangs"),))


def _seats(what: str, seats: Sequence[str]) -> tuple[Reply, ...]:
    return tuple(Reply(worded("seat", player=seat), what, seat) for seat in seats)


def _who_took(doubt: Reason, context: Context) -> Ask:
    replies = (*_seats("taker", context.keys), Reply(worded("nobody"), "taker"))
    return Ask(
        "who_took", worded("who_took", card=context.card), replies, (worded("take_hangs"),), settled_by=("taker",)
    )


def _where_it_lay(doubt: Reason, context: Context) -> Ask:
    if "card_side" not in context.offered:
        return _whether_it_stands(doubt, context)
    sides = (Reply(worded("on_side", player=side), "card_side", side) for side in SIDES)
    replies = (*sides, Reply(worded("on_neither"), "card_side"))
    question = worded("where_lay", card=context.card)
    return Ask("where_lay", question, replies, (worded("ruling_hangs"),), settled_by=("card_side",))


def _whose_card(doubt: Reason, context: Context) -> Ask:
    missed = [Reply(worded("one_missed"), "missed")] * (doubt.code == "out_of_turn")
    replies = (*_seats("player", context.keys), *missed)
    return Ask("whose_card", worded("whose_card"), replies, (worded("ruling_hangs"),), settled_by=("player",))


def _what_became(doubt: Reason, context: Context) -> Ask:
    own, cards, ruled = id_of(doubt), _cards(doubt), context.ruled
    between_s = round((ruled.onset_s + (context.later_s or ruled.onset_s + 2 * USUAL_ROUND_S)) / 2, 3)

    def replies(card: int) -> Iterator[Reply]:
        if context.card and not ruled.details.get("card_side") and not ruled.void and card != context.card:
            yield Reply(worded("was_read_card", card=card), "card", {"was": card, "is": context.card})
        yield Reply(worded("was_missed", card=card), "round", None if is_nameless(card) else card, between_s)
        yield Reply(worded("was_no_card", card=card), "card", {"was": card, "is": None})

    kept = [Reply(worded("still_in_play"), "count", dict(context.expected))] * (context.expected != ruled.after.cards)
    offered = (*replies(cards[0]), *kept, answer(own, True, worded("out_of_play")))
    return Ask(own, worded("what_became", poems=cards), offered, (worded("count_hangs"),), settled_by=("count",))


def _count_right(doubt: Reason, context: Context) -> Ask:
    own, now = id_of(doubt), context.ruled.after.cards
    other = [Reply(worded("count_is", now=joined(context.expected)), "count", dict(context.expected))]
    replies = (answer(own, True), *other * (context.expected != now))
    return Ask(own, worded("count_right", now=joined(now)), replies, (worded("count_hangs"),), settled_by=("count",))


def _sent_otherwise(doubt: Reason, context: Context) -> Ask:
    ask, faults = seen_or_settled(context).ask, context.ruled.details["faults"]
    assert ask
    faults, missed = dict(faults if isinstance(faults, Mapping) else vars(faults)), []
    if (sender := doubt.params.get("player")) and not faults[other := opponent(SIDES[sender == "B"])]:
        missed = [Reply(worded("player_faulted", player=other), "faults", faults | {other: 1})]
    settled_by = ("taker", "faults", "sends", "kept_by", "count")
    return replace(ask, replies=(*ask.replies, *missed), settled_by=settled_by)


def _who_won(doubt: Reason, context: Context) -> Ask:
    replies = _seats("winner", context.keys)
    return Ask("who_won", worded("who_won"), replies, (worded("result_hangs"),), settled_by=("winner",))


def _which_missed(doubt: Reason, context: Context) -> Ask:
    own, onset_s = id_of(doubt), context.ruled.onset_s
    # Early in the gap, so that there is room for the rest.
    earlier_s = onset_s - USUAL_ROUND_S if context.earlier_s is None else context.earlier_s
    at_s = round(earlier_s + (onset_s - earlier_s) / (len(_cards(doubt)) + 1), 3)
    replies = (
        *(Reply(worded("card", card=c), "round", c, at_s) for c in _cards(doubt)),
        answer(own, True, worded("leave_it")),
    )
    return Ask(own, worded("add_missed"), replies, (worded("count_hangs"),), settled_by=("count",))


_BY_ASKER: dict[Callable[[Reason, Context], Ask], tuple[str, ...]] = {
    _which_poem: (
        "unsure_poem", "unsure_poem_or", "still_there", "turned_up", "unseen_card", "unsure_card", "unsure_card_or",
        "unnamed_card", "seen_twice",
    ),
    _who_took: (
        "no_taker", "unseen_take", "unseen_hand", "unsettled_tie", "pushes_unclear", "push_overtaken", "too_close",
    ),
    _where_it_lay: (
        "side_unknown", "side_empty", "read_while_hidden", "read_after_vanishing", "field_unseen", "short_row",
        "never_seen", "waits_on_a_name",
    ),
    _whose_card: ("unseen_seat", "unsure_seat", "out_of_turn"),
    _what_became: ("vanished",),
    _count_right: ("appeared", "count_changed"),
    _sent_otherwise: ("unexplained_send", "players_disagree", "unclear"),
    _who_won: ("final_send", "winning_send"),
    _which_missed: ("rounds_missed",),
}  # fmt: skip
_ASKERS: dict[str, Any] = {code: asker for asker, codes in _BY_ASKER.items() for code in codes}
