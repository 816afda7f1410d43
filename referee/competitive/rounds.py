"""One round, from its reading to the state in which the next one starts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from referee.competitive.doubts import doubts, observation
from referee.competitive.hindsight import aftermath, witness
from referee.competitive.hindsight.aftermath import Aftermath
from referee.competitive.interference import Violation
from referee.competitive.mat import Mat
from referee.competitive.points import answered
from referee.competitive.rules import Rules
from referee.competitive.settlement import Ruling, rule
from referee.competitive.situation import Overrule, Situation
from referee.competitive.timeline import Span
from referee.corrections.answers import AS_PLAYED
from referee.corrections.asking import one_each
from referee.corrections.counting import Move, as_ruled_after, of_the_card
from referee.events import (
    SIDES,
    UNCLEAR,
    AlreadyRead,
    Breach,
    Doubt,
    Event,
    Fact,
    Hand,
    Layout,
    Misplaced,
    Missing,
    PlacedCard,
    Reading,
    Side,
    opponent,
)
from referee.kimariji import covered_by, kimariji
from referee.players import NONE_EACH, ByPlayer, each, plus
from referee.reasons import Reason, because
from referee.result import emptied, result


@dataclass(frozen=True)
class State:
    mat: Mat
    as_ruled: ByPlayer[int]
    read: frozenset[int] = frozenset()
    contested: bool = True  # False when one territory was empty from the start
    winner: Side | None = None
    held: bool = False  # a side is empty, and the result waits for the players' word
    arrears: int = 0  # owed from A to B in the last round, and not sent


@dataclass(frozen=True)
class Reaction:
    """How long a player took to reach their first card."""

    from_onset_s: float
    from_kimariji_s: float  # an estimate, from the start of the deciding syllable; negative for a guess


@dataclass(frozen=True)
class Round:
    reading: Reading
    poem: int
    kimariji: str
    void: bool
    ruling: Ruling
    reasons: tuple[Reason, ...]
    doubts: tuple[Reason, ...]
    overrule: Overrule
    reactions: ByPlayer[Reaction | None]
    evidence: tuple[Fact, ...]
    given_to: Side | None
    sent: ByPlayer[int] | None
    cards_sent: tuple[int, ...]
    cards_after: ByPlayer[int]
    cards_as_ruled: ByPlayer[int]
    layout_after: tuple[PlacedCard, ...] | None
    move: Move  # what was done with the cards
    contradicts: bool  # a correction does not fit the cards that were counted
    to_move: tuple[Reason, ...]

    @property
    def needs_review(self) -> bool:
        return bool(self.doubts) and not self.overrule.settles


def noting(state: State, span: Span, later: Collection[Event] = ()) -> State:
    """The state with what a span's events say of cards astray and of poems already read."""
    mat = state.mat
    for event in span.events:
        if isinstance(event, Missing | Misplaced) and event not in later:
            mat = mat.astray(event)
    return replace(state, mat=mat, read=state.read.union(*(event.poems for event in span.of(AlreadyRead))))


def situate(
    state: State, reading: Reading, facts: list[Fact], hands: ByPlayer[Hand | None], overrule: Overrule, rules: Rules
) -> tuple[Situation, Reason | None]:
    """What the round is judged from and, if the reading does not count, why (Article 15)."""
    if overrule.poem is not None:
        side = reading.card_side if overrule.poem == reading.poem else None
        reading = replace(reading, poem=overrule.poem, sure=1.0, runners_up=(), card_side=side)
    poem, void = reading.poem, None
    # A card that is still on the mat was not really read, whatever was heard earlier.
    repeated = poem in state.read and poem not in state.mat.owners
    if repeated:
        poem = covered_by(poem, state.read) or poem
    needed = kimariji(poem, state.read)
    if overrule.void is not None:
        void = because("struck_out") if overrule.void else None
        repeated = repeated and poem != reading.poem
    elif reading.void:
        void = because("void_reading")
    elif repeated and poem == reading.poem:
        void = because("repeated", poem=poem)
    elif reading.broke_off_after is not None and reading.broke_off_after < len(needed):
        void = because("broken_reading", kimariji=needed)
    mat = state.mat
    if overrule.saw_a_take and not (overrule.card_side or reading.card_side or poem in mat.owners):
        overrule = replace(overrule, card_side=overrule.saw_a_take, side_presumed=True)
    if not void and poem not in mat.missing | mat.misplaced:
        if overrule.card_side and overrule.card_side != "neither":
            mat = _found(mat, poem, overrule.card_side)
        elif reading.card_side and not overrule.card_side:
            mat = mat.naming(poem, reading.card_side)
    return answered(Situation(rules, reading, poem, mat, hands, (), overrule, repeated).with_facts(facts)), void


def _found(mat: Mat, poem: int, side: Side) -> Mat:
    """A card that had vanished from the count comes back into it, unless a person has kept it there."""
    found = mat.naming(poem, side)
    lost = poem in mat.vanished and mat.books.offset[side] <= 0
    return found.counted_as(plus(mat.counts, side, 1), mat.books) if lost else found


def play(
    state: State,
    situation: Situation,
    void: Reason | None,
    span: Span,
    astray: Sequence[Missing | Misplaced],
    *,
    last: bool,
    weigh_doubts: bool,
) -> tuple[Round, State, Situation]:
    """`astray` are those of `maybe_sent`. `last` if nobody plays on after this round."""
    view = aftermath.view_after(situation.mat, span)
    after = aftermath.seen(situation, view) if view else None
    situation = replace(situation, card_left=bool(after and after.card_left))
    ruling = Ruling(reasons=(void,)) if void else rule(situation)
    by_camera = ruling.faults
    if after and not void:
        situation = witness.weighed(situation, after, span.of(Doubt), state.arrears)
        ruling = rule(situation)
    untaken = bool(ruling.card_side and not ruling.taker and not situation.overrule.taker)
    if untaken and after and after.card_left:
        net_sent = aftermath.under_heads(situation, ruling, after).net_sent
        ruling = rule(replace(situation, presumed_taker=aftermath.likeliest_taker(situation, ruling, net_sent)))
    after = aftermath.under_heads(situation, ruling, after) if after else aftermath.told(situation, ruling, span)
    after = aftermath.gone_astray(after, ruling, astray)
    after, reckoning = aftermath.reckoned(situation, ruling, after)
    breaches = tuple(map(breach, span.of(Breach)))
    following, ending, held = _following(state, situation, ruling, after, span, counted=not void, last=last)
    found: list[Reason] = []
    if weigh_doubts:
        found += _about_the_reading(state, situation, void)
        found += [because("no_taker")] if untaken else []
        owed = ruling.sends.A - ruling.sends.B
        observed = tuple(
            doubt
            for doubt in span.of(Doubt)
            if not (doubt.code == UNCLEAR and after.net_sent in (None, owed))
            and not witness.borne_out(doubt, owed, after)
        )
        if void:
            found += [observation(doubt) for doubt in observed if not doubt.poems]
            found += [because("vanished", poems=(situation.poem,))] if after.card_left else []
        else:
            found += doubts(situation, observed)
        found += aftermath.questions(situation, ruling, after, state.arrears)
        found += [*ruling.open_points, *_only_card_missing(following.mat)] if situation.rules.flag_open_points else []
        found += held
    reasons = (
        *_premises(situation, void),
        *[because("send_suggests")] * (ruling.faults != by_camera),
        *ruling.reasons,
        *(violation.reason for violation in breaches),
        *aftermath.remarks(situation, ruling, after, span),
        *of_the_card(situation.owner, bool(ruling.taker), reckoning.move),
        *ending,
    )
    needed = kimariji(situation.poem, state.read)
    played = Round(
        reading=situation.reading,
        poem=situation.poem,
        kimariji=needed,
        void=void is not None,
        ruling=replace(ruling, violations=ruling.violations + breaches),
        reasons=reasons,
        doubts=one_each(found),
        overrule=situation.overrule,
        reactions=each(lambda player: None if void else _reaction(situation, player, needed)),
        evidence=situation.facts,
        given_to=aftermath.given_to(situation, ruling, after),
        sent=after.sent,
        cards_sent=after.cards_sent,
        cards_after=following.mat.counts,
        cards_as_ruled=following.as_ruled,
        layout_after=after.view.cards if isinstance(after.view, Layout) else None,
        move=reckoning.move,
        contradicts=reckoning.contradicts and not void and (situation.overrule.of_the_play or situation.answered),
        to_move=reckoning.books.to_move(following.mat.owners),
    )
    return played, following, situation


def breach(event: Breach) -> Violation:
    return Violation(event.player, event.sanction, because(event.what, player=event.player, sanction=event.sanction))


def _only_card_missing(mat: Mat) -> Iterator[Reason]:
    for side in SIDES:
        if mat.counts[side] == 1 and any(mat.owners[poem] == side for poem in mat.missing):
            yield because("only_card_missing", player=side)


def _following(
    state: State, situation: Situation, ruling: Ruling, after: Aftermath, span: Span, *, counted: bool, last: bool
) -> tuple[State, list[Reason], list[Reason]]:
    """The next state, the reasons for a win, and the question that stands in the way of one."""
    mat, said = after.mat, situation.overrule
    winner, ending, held = None, list[Reason](), list[Reason]()
    if state.contested:
        short = each(lambda side: max(0, ruling.sends[side] - (after.sent[side] if after.sent else 0)))
        if said.kept_by or said.count or said.answer(AS_PLAYED) or after.mat.books.owing:
            short = NONE_EACH  # the count is the players' own word, or has the send in it already
        told = last and after.sent is not None
        winner, ending, held = result(mat.counts, short.A - short.B, last=told, settled=said.settles)
    for event in span.of(Breach):
        if event.sanction == "expulsion":
            winner, held = opponent(event.player), []
            ending = [because("win_by_expulsion", player=winner, other=event.player)]
    over_as_ruled = state.contested and emptied(state.as_ruled)
    as_ruled = state.as_ruled if over_as_ruled else aftermath.as_ruled(state.as_ruled, ruling)
    following = State(
        mat=mat,
        as_ruled=as_ruled_after(as_ruled, said.count),
        read=state.read | {situation.poem}
        if counted and not (after.view and situation.poem in mat.owners)
        else state.read,
        contested=state.contested,
        winner=winner,
        held=bool(held and emptied(mat.counts)),
        arrears=0 if after.net_sent is None else ruling.sends.A - ruling.sends.B - after.net_sent,
    )
    return following, ending, held


def _premises(situation: Situation, void: Reason | None) -> Iterator[Reason]:
    for what in ("poem", "taker", "faults", "sends"):
        if getattr(situation.overrule, what) is not None:
            yield because("decided", what=what)
    if situation.overrule.card_side and not situation.overrule.side_presumed:
        yield because("side_decided")
    if void:
        return
    if situation.repeated:
        yield because("repeated_covers", repeated=situation.reading.poem, poem=situation.poem)
    mat, owner = situation.mat, situation.owner
    if owner and mat.layout is not None and mat.unnamed[owner] < 0 and not _side_is_given(situation):
        yield because("side_assumed")


def _side_is_given(situation: Situation) -> bool:
    return bool(situation.reading.card_side or situation.overrule.card_side)


def _about_the_reading(state: State, situation: Situation, void: Reason | None) -> Iterator[Reason]:
    reading, owner = situation.reading, situation.owner
    if reading.sure < situation.rules.doubtful_below:
        code = "unsure_poem_or" if reading.runners_up else "unsure_poem"
        yield because(code, percent=round(100 * reading.sure), poems=reading.runners_up)
    if void:
        return
    if situation.overrule.side_presumed:
        yield because("side_unknown")
    if not owner and (side := state.mat.vanished.get(situation.poem)):
        yield because("read_after_vanishing", side=side, other=opponent(side))
    if owner and situation.poem in state.mat.guessed and not _side_is_given(situation):
        yield because("read_while_hidden", side=owner, other=opponent(owner))
    if owner and not state.mat.counts[owner]:
        yield because("side_empty", side=owner)


def _reaction(situation: Situation, player: Side, needed: str) -> Reaction | None:
    first = next((touch for touch in situation.touches if touch.player == player), None)
    if first is None:
        return None
    reading = situation.reading
    from_onset_s = first.time_s - reading.time_s
    return Reaction(from_onset_s, from_onset_s - (len(needed) - 1) * (reading.syllable_s or situation.rules.syllable_s))
