"""What the picture cards show. Who is a lady or a monk is the same in every deck; hats and daises are not."""

import unicodedata
from collections.abc import Iterable

from referee.deck import poems
from referee.events import DeckClass, Event
from referee.messages import Message

TENJI, JITO = 1, 2
HATS = ("crown", "archer", "tall_cap", "folded_cap")
DAIS = "dais"
LABELS = {
    "man": Message("Man"),
    "lady": Message("Lady"),
    "monk": Message("Monk"),
    "semimaru": Message("Semimaru"),
    "emperor": Message("Emperor"),
    "tenji": Message("Tenji"),
    "jito": Message("Jitō"),
    "crown": Message("Court crown"),
    "archer": Message("Archer"),
    "tall_cap": Message("Upright cap"),
    "folded_cap": Message("Folded cap"),
    DAIS: Message("On a dais"),
}
_ALSO_CALLED = {
    "man": "殿 男",
    "lady": "姫 女 woman",
    "monk": "坊主 僧",
    "semimaru": "蝉丸 蟬丸",
    "emperor": "天皇",
    "tenji": "天智 天智天皇",
    "jito": "持統 持統天皇 jitō empress",
    "crown": "青冠 court_crown",
    "archer": "矢五郎",
    "tall_cap": "縦烏帽子 立烏帽子 upright_cap",
    "folded_cap": "横烏帽子",
    DAIS: "台 台座 台付き on_a_dais",
}
_GUARDS = (11, 17, 18, 30, 39, 50, 51, 52, 63, 94)  # officers of the palace guards, whom artists arm


def class_named(text: str) -> str | None:
    """By its name here, its label or its Japanese name."""
    typed = "_".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").split())
    return next((name for name, others in _ALSO_CALLED.items() if typed in (name, *others.split())), None)


def figure_of(poem: int) -> str:
    return {TENJI: "tenji", JITO: "jito"}.get(poem) or poems()[poem].picture_class


def wears_a_hat(poem: int) -> bool:
    return figure_of(poem) in ("man", "emperor")


def customary_hat(poem: int) -> str | None:
    """What a man of that poet's rank is usually drawn in. It is only a guess at any one deck."""
    if not wears_a_hat(poem):
        return None
    poet = poems()[poem].poet
    if poem in _GUARDS:
        return "archer"
    if "入道" in poet:
        return "tall_cap"
    titles = ("朝臣", "大臣", "納言", "参議", "大夫", "位", "公", "家", "王", "皇", "院")
    return "crown" if any(title in poet for title in titles) else "folded_cap"


def customary_dais(poem: int) -> bool:
    return figure_of(poem) in ("tenji", "jito", "emperor")


class Artwork:
    """One deck's hats and daises, as far as its `DeckClass` events give them. The rest are as is customary."""

    def __init__(self, events: Iterable[Event]) -> None:
        listed = [(class_named(event.picture_class), event) for event in events if isinstance(event, DeckClass)]
        self._hats = {poem: (name, event.sure) for name, event in listed if name in HATS for poem in event.poems}
        daises = [event.poems for name, event in listed if name == DAIS]
        self._daises = {poem for each in daises for poem in each} if daises else None

    def hat(self, poem: int) -> str | None:
        return self._hats[poem][0] if poem in self._hats and wears_a_hat(poem) else customary_hat(poem)

    def checked(self, poem: int) -> bool:
        return not wears_a_hat(poem) or (poem in self._hats and self._hats[poem][1] >= 1)

    def on_dais(self, poem: int) -> bool:
        return customary_dais(poem) if self._daises is None else poem in self._daises
