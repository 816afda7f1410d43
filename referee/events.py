"""What was seen and heard. Events are facts with their uncertainty, never verdicts.

Times are seconds from the recording's start. The true time lies within `plus_minus_s` about 19 times in 20.
A `..._sure` field is the chance, 0 to 1, that the fact beside it is right.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

Side = Literal["A", "B"]
Hand = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("A", "B")
OUTAGE = "outage"  # the code of the doubt that marks when sight of the match was lost
UNSEEN = "unseen"  # and of the one that each round has, in a video whose cards cannot be made out
UNCLEAR = "unclear"  # and of the one that each round has, in a view too poor to outweigh what the players then did
UNNAMED = 0  # in place of a poem's number, for a card known only by its side
NAMELESS = 1000  # a camera numbers the cards that it sees and cannot read from above this, afresh in each deal


def is_nameless(card: int) -> bool:
    return card > NAMELESS


def opponent(side: Side) -> Side:
    return "B" if side == "A" else "A"


def other_hand(hand: Hand) -> Hand:
    return "left" if hand == "right" else "right"


@dataclass(frozen=True)
class PlacedCard:
    poem: int
    side: Side
    row: int  # 0 is next to the gap
    x_mm: float
    y_mm: float


@dataclass(frozen=True)
class Reading:
    """A poem's upper verse began. It opens a round: the events that follow belong to it, up to the next reading."""

    time_s: float
    poem: int
    plus_minus_s: float = 0.0
    sure: float = 1.0
    runners_up: tuple[int, ...] = ()
    syllable_s: float | None = None  # the reader's pace over the opening words, if it was measured
    broke_off_after: int | None = None  # kana spoken, if the reader stopped short
    void: bool = False  # the chief referee annulled it
    card_side: Side | None = None  # where the read card lay, for when no layout says
    watched_for: int | None = None  # the poem whose card a camera waited for, if it was another


@dataclass(frozen=True)
class Layout:
    """The cards that lay on the mat, at rest: the deal, or what was left once a round was settled."""

    time_s: float
    cards: tuple[PlacedCard, ...]
    unseen: tuple[int, ...] = ()  # those of `cards` that were covered, and are taken to lie where they last did
    deal: bool = False  # a new match starts here
    covered: tuple[Side, ...] = ()  # territories in which a card could have been laid out of sight
    settled: bool = False  # a camera saw it once the players had made every send that they meant to

    @property
    def named(self) -> Self:
        cards = tuple(card for card in self.cards if not is_nameless(card.poem))
        return replace(self, cards=cards, unseen=tuple(card for card in self.unseen if not is_nameless(card)))


@dataclass(frozen=True)
class Counts:
    """How many cards each player held: a layout without the names."""

    time_s: float
    A: int
    B: int
    deal: bool = False


@dataclass(frozen=True)
class AlreadyRead:
    """Poems read before the recording began. They shorten the kimariji of the rest."""

    time_s: float
    poems: tuple[int, ...]


@dataclass(frozen=True)
class Touch:
    """First contact of one hand with one card that was still inside the boundary."""

    time_s: float
    player: Side
    poem: int = UNNAMED
    hand: Hand | None = None  # None: not seen, so taken to be the playing hand
    plus_minus_s: float = 0.0
    part: Literal["hand", "arm"] = "hand"  # "arm": forearm, sleeve or knee
    movement: Literal["taking", "tidying"] = "taking"
    sure: float = 1.0  # that there was contact at all, by a hand, in the taking movement
    player_sure: float = 1.0
    hand_sure: float = 1.0
    side: Side | None = None  # the card's territory, for when no layout says
    unmoved: bool = False  # the card was not seen to move: the hand was seen to strike there
    alone: bool = False  # the other player's hand was not seen to come near the card
    raced: bool = False  # the other player's hand reached the card's place too


@dataclass(frozen=True)
class Push:
    """A hand drove a card through other cards. `through` is the card that it touched, at `time_s`."""

    time_s: float
    player: Side
    poem: int
    through: int = UNNAMED
    hand: Hand | None = None
    plus_minus_s: float = 0.0
    distance_mm: float = 0.0  # from the touched card to the driven one
    direction_deg: float = 0.0  # 0 is A's right, 90 is towards B
    sure: float = 1.0
    player_sure: float = 1.0
    hand_sure: float = 1.0
    part: Literal["hand", "arm"] = "hand"
    side: Side | None = None  # the territory of `through`, for when no layout says


@dataclass(frozen=True)
class CardOut:
    """A card was wholly outside its territory."""

    time_s: float
    poem: int
    plus_minus_s: float = 0.0
    outside_force: bool = False
    sure: float = 1.0
    direction_deg: float | None = None  # the way it was going as it left
    into_other_territory: bool = False


@dataclass(frozen=True)
class OverLine:
    """A hand was inside the boundary, airspace included, from `time_s` to `until_s`."""

    time_s: float
    player: Side
    until_s: float
    hand: Hand | None = None
    plus_minus_s: float = 0.0
    sure: float = 1.0
    hand_sure: float = 1.0


@dataclass(frozen=True)
class Doubt:
    """Something kept the round from being seen or heard properly.

    With `poems`, it concerns possible unseen touches of those cards alone, and matters only where one could change
    the ruling.
    """

    time_s: float
    reason: str  # only its text is stored, so a message with parameters would not be translated
    poems: tuple[int, ...] = ()
    player: Side | None = None  # the only player who could have made those touches
    code: str = ""  # names the kind of trouble


@dataclass(frozen=True)
class HandDeclared:
    """A player said which is their playing hand."""

    time_s: float
    player: Side
    hand: Hand


@dataclass(frozen=True)
class Collision:
    """A player's hand met the opponent's.

    "deflected": it knocked that hand onto the card that it touched next. "landed": it came down on that hand while it
    was still on a card, and would have reached the cards itself. "bumped": anything else.
    """

    time_s: float
    player: Side
    effect: Literal["deflected", "landed", "bumped"] = "bumped"
    sure: float = 1.0


@dataclass(frozen=True)
class CardHitHand:
    """A card that someone else had set moving struck a player's hand."""

    time_s: float
    player: Side
    poem: int = UNNAMED
    hand: Hand | None = None
    plus_minus_s: float = 0.0
    resting: bool = False  # the hand had stayed on the mat since the ready position
    side: Side | None = None
    sure: float = 1.0
    hand_sure: float = 1.0


@dataclass(frozen=True)
class Obstruction:
    """A player held the opponent, or hindered them in a way that a referee judged to be interference."""

    time_s: float
    player: Side
    sure: float = 1.0


@dataclass(frozen=True)
class Breach:
    """A lapse of stance or conduct, with the sanction given for it. Only expulsion changes the result."""

    time_s: float
    player: Side
    what: Literal["stance", "unannounced_move", "practice_swing", "holding_the_reader", "conduct"] = "stance"
    sanction: Literal["caution", "warning", "expulsion"] = "caution"


@dataclass(frozen=True)
class Missing:
    """A card that is still in play was not on the field."""

    time_s: float
    poem: int
    owner: Side


@dataclass(frozen=True)
class Misplaced:
    """A card had been put back in the territory of its owner's opponent."""

    time_s: float
    poem: int
    owner: Side


@dataclass(frozen=True)
class Send:
    """A player let go of a card in the other territory."""

    time_s: float
    player: Side
    poem: int = UNNAMED
    returned: bool = False  # it was not owed, and came back before the lower verse
    instead_of: int | None = None  # offered in exchange for this card, which had been sent already


@dataclass(frozen=True)
class NoSend:
    """The next lower verse began with no card sent."""

    time_s: float


@dataclass(frozen=True)
class Slap:
    """A hand was heard to strike. It times a take that no camera saw, once a person has said whose that was."""

    time_s: float
    plus_minus_s: float = 0.0
    sure: float = 1.0


@dataclass(frozen=True)
class Renamed:
    """The card that the camera had as `poem` is `to`, by a person's word or a better look. Later events say `to`."""

    time_s: float
    poem: int
    to: int


# The other games. There a `player` is a seat: A, B, C and so on, or A1, A2, B1 in a game of two teams.


@dataclass(frozen=True)
class Seat:
    """Where a player sits, which is where their arm comes from."""

    time_s: float
    player: str
    bearing_deg: float  # from the middle of the cards: 0 is the bottom of the picture, and 90 its right
    at_px: tuple[float, float] | None = None  # where to write their name


@dataclass(frozen=True)
class NewDeal:
    """The cards were gathered up and dealt again."""

    time_s: float
    leader: str | None = None  # who goes first


@dataclass(frozen=True)
class LyingCard:
    poem: int
    side: Side | None = None  # in a game of two teams
    x_mm: float = 0.0
    y_mm: float = 0.0
    angle_deg: float = 0.0
    corners_px: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Spread:
    """The cards that lay on the mat, at rest and at any angle."""

    time_s: float
    cards: tuple[LyingCard, ...]
    unseen: tuple[int, ...] = ()  # those of `cards` that were covered, and are taken to lie where they last did
    deal: bool = False


@dataclass(frozen=True)
class Resumed:
    """The cards as they lay when sight returned, timed with the next round. It is worked out, and never stored."""

    time_s: float
    view: Layout | Spread


@dataclass(frozen=True)
class HandOn:
    """A seat's hand came down on a card."""

    time_s: float
    player: str
    poem: int
    plus_minus_s: float = 0.0
    sure: float = 1.0  # that it touched the card at all
    player_sure: float = 1.0
    or_players: tuple[str, ...] = ()  # whose else it may have been, the likeliest first
    beneath: tuple[str, ...] = ()  # the seats whose hands were seen to lie on top of this one
    beneath_sure: float = 1.0
    side: Side | None = None  # the card's territory, for when no spread says


@dataclass(frozen=True)
class CarriedOff:
    """A seat picked a card up and kept it. That is how the players settled the round."""

    time_s: float
    player: str
    poem: int
    player_sure: float = 1.0


@dataclass(frozen=True)
class Take:
    """A whole round of a game with a reader, as a scorer saw it. It stands for a reading and its hands."""

    time_s: float
    player: str | None = None  # None: nobody took a card
    poem: int = UNNAMED
    side: Side | None = None  # where the card lay, in a game of two teams
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turned:
    """A picture card was turned face up from the stack. It opens a round."""

    time_s: float
    poem: int = UNNAMED
    player: str | None = None  # None: not seen, so taken to be whoever was due
    picture_class: str | None = None  # for a card known only by its picture
    sure: float = 1.0  # that the card is this one
    runners_up: tuple[int, ...] = ()
    player_sure: float = 1.0
    corners_px: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Played:
    """A picture card was laid face up from a player's hand. It opens a round."""

    time_s: float
    poem: int = UNNAMED
    player: str | None = None
    picture_class: str | None = None
    sure: float = 1.0
    runners_up: tuple[int, ...] = ()
    player_sure: float = 1.0
    corners_px: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Passed:
    """A player did not answer the card led at them. Where nobody says so, the next card's seat shows it."""

    time_s: float
    player: str | None = None
    sure: float = 1.0


@dataclass(frozen=True)
class DeckClass:
    """The cards that this deck's artwork puts in one class."""

    time_s: float
    picture_class: str
    poems: tuple[int, ...]
    sure: float = 1.0  # below 1 for a class that was proposed, and that nobody has checked


@dataclass(frozen=True)
class Trail:
    """The path of one hand's fingertips, in any game. It is only ever drawn, and no ruling depends on it."""

    time_s: float
    player: str
    path: tuple[tuple[int, int, int], ...]  # milliseconds after `time_s`, then x and y in pixels

    @classmethod
    def through(cls, player: str, times_s: Iterable[float], points_px: Iterable[Iterable[float]]) -> Self:
        times_s = list(map(float, times_s))
        steps = zip(times_s, points_px, strict=True)
        path = tuple((round(1000 * (t - times_s[0])), round(x), round(y)) for t, (x, y) in steps)
        return cls(times_s[0], player, path)

    @property
    def until_s(self) -> float:
        return self.time_s + max((step[0] for step in self.path), default=0) / 1000


# What the hands and cards did during a round. Each has a `sure`.
Fact = Touch | Push | CardOut | OverLine | Collision | CardHitHand | Obstruction
Competitive = (
    Reading | Layout | Counts | AlreadyRead | Fact | Doubt | HandDeclared | Breach | Missing | Misplaced | Send | NoSend
)
OfOtherGames = Seat | NewDeal | Spread | HandOn | CarriedOff | Take | Turned | Played | Passed | DeckClass
Event = Competitive | OfOtherGames | Slap | Renamed | Resumed | Trail
