"""What the players did once a round was over. It moves the cards, and can question a ruling."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from referee.competitive.doubts import doubts
from referee.competitive.hindsight.uncovered import with_hidden
from referee.competitive.mat import Mat
from referee.competitive.points import flips, mistaken_identities
from referee.competitive.settlement import Ruling, rule, settle
from referee.competitive.situation import Situation
from referee.competitive.timeline import Span
from referee.corrections.counting import Move, Reckoning, Sighting, Word, of_the_sends, reckon
from referee.events import SIDES, UNNAMED, Counts, Layout, Misplaced, Missing, NoSend, Push, Send, Side, Touch, opponent
from referee.players import NONE_EACH, ByPlayer, plus
from referee.reasons import Reason, because


@dataclass(frozen=True)
class Aftermath:
    mat: Mat
    view: Layout | Counts | None = None
    card_left: bool | None = None  # None if the mat was not seen again
    net_sent: int | None = None  # from A to B; None if neither seen nor told
    cards_sent: tuple[int, ...] = ()  # those that could be named
    kept_by: Side | None = None  # where a person has said so

    @property
    def sent(self) -> ByPlayer[int] | None:
        return None if self.net_sent is None else ByPlayer(max(self.net_sent, 0), max(-self.net_sent, 0))


def view_after(before: Mat, span: Span) -> Layout | Counts | None:
    """The last sight of the mat in a round. A bare one only shows that the cards were put away."""
    cleared = before.counts.A + before.counts.B > 1
    views = [v for v in span.views if not cleared or (v.cards if isinstance(v, Layout) else v.A + v.B)]
    return views[-1] if views else None


def seen(situation: Situation, view: Layout | Counts) -> Aftermath:
    before, poem, owner = situation.mat.as_seen, situation.poem, situation.owner
    if isinstance(view, Counts):
        left = owner is not None and view.A + view.B < before.counts.A + before.counts.B
        rest = before.without(poem) if left else before
        balanced = view.A + view.B == rest.counts.A + rest.counts.B
        return Aftermath(rest.seen(view), view, left, rest.counts.A - view.A if balanced else None)
    if owner and poem in view.unseen:
        # It was only assumed to lie where it did, and a card that has been read no longer does.
        view = replace(view, cards=tuple(card for card in view.cards if card.poem != poem))
    left = owner is not None and all(card.poem != poem for card in view.cards)
    rest = before.without(poem) if left else before
    after = rest.seen(view)
    if before.layout is None:
        return Aftermath(after, view, left)
    moved = tuple(card for card, side in after.owners.items() if rest.owners.get(card, side) != side)
    # Cards counted as sent in an earlier round, unseen, are not sent again in this one.
    net = sum(1 if after.owners[card] == "B" else -1 for card in moved) + rest.unnamed.A
    return Aftermath(after, view, left, net, moved)


def under_heads(situation: Situation, ruling: Ruling, after: Aftermath) -> Aftermath:
    """A card that is nowhere to be seen lies under a head, and what was owed was sent there."""
    view, before, owed = after.view, situation.mat, ruling.net
    if not isinstance(view, Layout) or not view.covered or before.layout is None or after.net_sent is None:
        return after
    net, shown = after.net_sent, {card.poem for card in view.cards} | {situation.poem}
    lost = [card for card in before.layout if card.poem in before.owners.keys() - shown - before.missing]
    for card in lost:
        way = 1 if card.side == "A" else -1
        sent = opponent(card.side) in view.covered and (owed - net) * way > 0 and card.poem not in before.guessed
        if sent or card.side in view.covered:
            net += way * sent
            view = with_hidden(view, card.poem, opponent(card.side) if sent else card.side)
    after = seen(situation, view)
    mat, sender = after.mat, SIDES[owed < net]
    hidden = {poem for poem in view.unseen if poem in mat.owners}
    could_go = {poem for poem in hidden if mat.owners[poem] == sender and opponent(sender) in view.covered}
    # A send that was not seen speaks against a ruling that is in doubt, or shows that the other player got the card.
    # Those of earlier rounds still stand. None is presumed merely to cancel one that was seen.
    due = max(0, owed if sender == "A" else -owed)
    lost_race = isinstance(ruling.contact, Touch) and ruling.contact.raced and net in nets_in_dispute(situation, ruling)
    presumed = due and owed != net and not lost_race and not doubts(situation, ())
    most = max(0, -before.unnamed[sender]) + (due if presumed else 0)
    for _ in range(unseen_sends := min(abs(owed - net), len(could_go), most)):
        mat, net = mat.sending(sender), net + (1 if sender == "A" else -1)
    guessed = hidden & (before.guessed | {card.poem for card in lost} | (could_go if unseen_sends else set()))
    return replace(after, mat=replace(mat, guessed=frozenset(guessed)), net_sent=net)


def told(situation: Situation, ruling: Ruling, span: Span) -> Aftermath:
    """With no sight of the mat, what is owed is taken as done, unless an event says otherwise."""
    mat = situation.mat.without(situation.poem) if ruling.taker else situation.mat
    sends = [send for send in span.of(Send) if not send.returned and send.instead_of is None]
    if not span.of(Send) and not span.of(NoSend):
        for side in SIDES:
            for _ in range(ruling.sends[side]):
                mat = mat.sending(side)
        return Aftermath(mat)
    held = mat.counts.A
    for send in sends:
        mat = mat.sending(send.player, send.poem)
    return Aftermath(mat, None, None, held - mat.counts.A, tuple(s.poem for s in sends if s.poem != UNNAMED))


def maybe_sent(mat: Mat, poem: int, span: Span) -> list[Missing | Misplaced]:
    """The cards astray that are said to be the other player's. They may have been sent in this very round, so they
    change hands after it. Not so one that was read or touched, whose place bears on the ruling."""
    in_play = {poem, *(touch.poem for touch in span.of(Touch) if touch.movement == "taking")}
    astray = (event for event in span.events if isinstance(event, Missing | Misplaced))
    return [each for each in astray if each.poem not in in_play and mat.owners.get(each.poem) == opponent(each.owner)]


def gone_astray(after: Aftermath, ruling: Ruling, events: Iterable[Missing | Misplaced]) -> Aftermath:
    for event in events:
        sender, mat = opponent(event.owner), after.mat.astray(event)
        # No layout can show such a card on its new side, so it is taken for the one that was owed.
        unseen = mat.counts[event.owner] > after.mat.counts[event.owner]
        if unseen and isinstance(after.view, Layout) and after.sent and after.sent[sender] < ruling.sends[sender]:
            net_sent = (after.net_sent or 0) + (1 if sender == "A" else -1)
            after = replace(after, net_sent=net_sent, cards_sent=(*after.cards_sent, event.poem))
        after = replace(after, mat=mat.seen(after.view) if after.view and event.time_s < after.view.time_s else mat)
    return after


def _owed(situation: Situation, ruling: Ruling, taker: Side | None) -> int:
    sends = settle(situation, taker, ruling.faults)[1]
    return sends.A - sends.B


def reckoned(situation: Situation, ruling: Ruling, after: Aftermath) -> tuple[Aftermath, Reckoning]:
    """With what people have said of the count, in this round and earlier ones."""
    said, mat, owner = situation.overrule, situation.mat, situation.owner
    ruled = Move(owner if ruling.taker else None, ruling.sends.A - ruling.sends.B)
    left = bool(ruling.taker) if after.card_left is None else after.card_left
    move = Move(owner if left else None, ruled.net if after.net_sent is None else after.net_sent)
    keeper = said.kept_by if ruling.card_side and said.kept_by != "nobody" else None
    gone = mat.as_seen.counts.A + mat.as_seen.counts.B - after.mat.as_seen.counts.A - after.mat.as_seen.counts.B
    really = None
    if said.kept_by and keeper != ruling.taker:
        really = Move(owner if keeper else None, _owed(situation, ruling, keeper))
    elif said.kept_by or (said.void and gone) or (_was_unseen(situation) and ruling.taker and not gone):
        really = ruled
    seen = Sighting(after.mat.counts, move, after.view is not None, after.cards_sent)
    reckoning = reckon(mat.books, mat.counts, ruled, seen, Word(really, said.holds, said.provisional, said.count))
    unknown = reckoning.awaited or (after.net_sent is None and reckoning.move.net == ruled.net and not said.kept_by)
    after = replace(
        after,
        mat=after.mat.counted_as(reckoning.cards, reckoning.books),
        net_sent=None if unknown else reckoning.move.net,
        cards_sent=after.cards_sent if reckoning.move.net == move.net else (),
        kept_by=keeper,
    )
    return after, reckoning


def _was_unseen(situation: Situation) -> bool:
    """A person has put the read card on a side where the camera had none, so it cannot see it go."""
    layout = situation.mat.layout or ()
    return situation.overrule.card_side in SIDES and all(card.poem != situation.poem for card in layout)


def likeliest_taker(situation: Situation, ruling: Ruling, net_sent: int | None) -> Side | None:
    """For a card that left with no take seen: whoever's take best explains the sends, or else its owner."""
    owner = situation.owner
    if owner is None or net_sent is None:
        return owner
    return min((owner, opponent(owner)), key=lambda side: abs(_owed(situation, ruling, side) - net_sent))


def given_to(situation: Situation, ruling: Ruling, after: Aftermath) -> Side | None:
    """Whose take the players settled it as, where the sends show that."""
    if after.kept_by or not after.card_left:
        return after.kept_by
    fitting = [side for side in SIDES if _owed(situation, ruling, side) == after.net_sent]
    return fitting[0] if len(fitting) == 1 else None


def remarks(situation: Situation, ruling: Ruling, after: Aftermath, span: Span) -> Iterator[Reason]:
    for send in span.of(Send):
        if send.returned or send.instead_of is not None:
            yield because("send_returned" if send.returned else "send_final", player=send.player)
    receiver = given_to(situation, ruling, after)
    if receiver and receiver != ruling.taker:
        yield because("given_otherwise", player=receiver)
        yield of_the_sends(after.net_sent or 0)
    elif sent := after.sent:
        for side in SIDES:
            if sent[side] != (owed := ruling.sends[side]):
                yield because(
                    "send_lapsed" if sent[side] < owed else "send_stands", player=side, count=sent[side], owed=owed
                )


def questions(situation: Situation, ruling: Ruling, after: Aftermath, arrears: int) -> Iterator[Reason]:
    """`arrears` is what the last round left unsent, from A to B."""
    before, poem = situation.mat, situation.poem
    if ruling.taker and after.card_left is False and not situation.overrule.kept_by:
        yield because("still_there")
    if isinstance(after.view, Layout) and before.layout is not None:
        if vanished := before.owners.keys() - after.mat.owners.keys() - {poem}:
            yield because("vanished", poems=tuple(sorted(vanished)))
        if appeared := after.mat.owners.keys() - before.owners.keys() - before.vanished.keys():
            yield because("appeared", poems=tuple(sorted(appeared)))
    if lacked := _lacked_for_a_send(situation, ruling):
        yield because("vanished", poems=lacked)
    if isinstance(after.view, Counts) and after.net_sent is None:
        expected = before.as_seen.counts.A + before.as_seen.counts.B - bool(ruling.taker)
        if expected != after.view.A + after.view.B:
            yield because("count_changed", count=after.view.A + after.view.B, expected=expected)
    owed, sent = ruling.sends.A - ruling.sends.B, after.net_sent
    if sent is None or sent in (owed, owed + arrears):
        return
    # Players forget sends, and give close takes to the wrong side. Neither means that we missed anything.
    plausible = [0, owed, *nets_in_dispute(situation, ruling)]
    if not min(plausible) <= sent <= max(plausible):
        yield because("unexplained_send", player="A" if sent > 0 else "B", count=abs(sent))
    elif _faint_fact_explains(situation, ruling, sent):
        yield because("players_disagree")


def _lacked_for_a_send(situation: Situation, ruling: Ruling) -> tuple[int, ...]:
    """Cards that vanished earlier and may only be hidden, if a player would have more to send with them."""
    mat = situation.mat
    if not (lost := {poem: side for poem, side in mat.vanished.items() if poem != situation.poem}):
        return ()
    whole = replace(situation, mat=replace(mat, owners={**lost, **mat.owners}))
    matters = _owed(whole, ruling, ruling.taker) != _owed(situation, ruling, ruling.taker)
    return tuple(sorted(lost)) if matters else ()


def nets_in_dispute(situation: Situation, ruling: Ruling) -> list[int]:
    """What either player's take would send, where they may have given it to either."""
    return [_owed(situation, ruling, side) for side in SIDES if _open_to_dispute(situation, ruling)]


def _open_to_dispute(situation: Situation, ruling: Ruling) -> bool:
    """Nobody claims a card that they never reached, unless they saw a touch, fault or violation that we missed."""
    contact = ruling.contact
    if contact is None or contact.player != ruling.taker:
        return bool(ruling.taker)
    if isinstance(contact, Touch) and (contact.alone or contact.raced):
        return contact.raced
    rivalled = any(isinstance(fact, Touch | Push) and fact.player != contact.player for fact in situation.facts)
    # A typed round need not list the loser's touch.
    return rivalled or not contact.plus_minus_s


def _faint_fact_explains(situation: Situation, ruling: Ruling, sent: int) -> bool:
    rules = situation.rules

    def faint(chance: float) -> bool:
        within = rules.faint_chance <= chance <= 1 - rules.faint_chance
        return within and 0 < chance < 1 and not rules.doubtful(chance)

    for _, other, _ in chain(flips(situation, faint), mistaken_identities(situation, faint)):
        would = rule(other)
        # That the players gave a contested card to the loser is no sign that the winner never touched it.
        lost_its_touch = would.taker != ruling.taker and len(other.touches) < len(situation.touches)
        if sent == would.sends.A - would.sends.B and not lost_its_touch:
            return True
    return False


def as_ruled(counts: ByPlayer[int], ruling: Ruling) -> ByPlayer[int]:
    """The count had every ruling been followed. Its sends are limited by its own cards, not by the mat's."""
    if ruling.taker and ruling.card_side:
        counts = plus(counts, ruling.card_side, -1)
    total = counts.A + counts.B
    held = min(max(counts.A - ruling.net, 0), total)
    return ByPlayer(held, total - held) if total > 0 else NONE_EACH
