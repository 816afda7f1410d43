"""The plots, as SVG that takes its colours from the page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil

from karuta.languages import translate
from karuta.stats.layouts import Dealt
from karuta.stats.markup import Element, tag
from karuta.stats.report import Figures
from karuta.stats.tables import ROWS, WINGS, kimariji, seconds
from karuta.stats.terms import own_place_name, owners_side, place_name
from karuta.store.formats.record import RoundRecord

WIDTH, HEIGHT = 440, 170
LEFT, RIGHT, TOP, BOTTOM = 38, WIDTH - 14, 10, HEIGHT - 24
MOST_LABELS = 10  # along the bottom
FAST, SLOW, UNTIMED = (255, 246, 214), (226, 104, 66), "#ece9df"
LEAST_SPREAD_S = 0.2  # a smaller difference between places is chance, and does not get the whole range of colour
COLOURS = 8


def seat_class(seat: str) -> str:
    return f"seat-{(ord(seat[0]) - ord('A')) % COLOURS}"


def _svg(label: str, *children: Element, height: int = HEIGHT) -> Element:
    return tag("svg.plot", *children, viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=label)


class _Axes:
    def __init__(self, labels: Sequence[str], ticks: Sequence[float], named: Callable[[float], str]) -> None:
        self._low, self._high, self.step = ticks[0], ticks[-1], (RIGHT - LEFT) / len(labels)
        self.drawn = tag("g.axes")
        for tick in ticks:
            self.drawn.append(tag("line", x1=LEFT, x2=RIGHT, y1=self.y(tick), y2=self.y(tick)))
            self.drawn.append(tag("text", named(tick), x=LEFT - 5, y=self.y(tick) + 4, text_anchor="end"))
        for n in range(0, len(labels), ceil(len(labels) / MOST_LABELS)):
            self.drawn.append(tag("text", labels[n], x=self.x(n), y=HEIGHT - 6, text_anchor="middle"))

    def x(self, n: int) -> float:
        return LEFT + (n + 0.5) * self.step

    def y(self, value: float) -> float:
        return BOTTOM - (value - self._low) / (self._high - self._low) * (BOTTOM - TOP)

    def line(self, values: Sequence[float | None], seat: str, dots: bool = False) -> Element:
        points = [(self.x(n), self.y(value)) for n, value in enumerate(values) if value is not None]
        path = tag("polyline", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points))
        return tag(f"g.{seat_class(seat)}", path, *(tag("circle", cx=x, cy=y, r=3) for x, y in points * dots))


def lead(rounds: Sequence[RoundRecord], label: str) -> Element:
    """A's lead upwards and B's downwards, in a race to be rid of one's cards. Rounds in doubt are pale."""
    leads = [played["cards_after"]["B"] - played["cards_after"]["A"] for played in rounds]
    step = max(1, ceil(max(map(abs, leads)) / 2))
    axes = _Axes([str(p["number"]) for p in rounds], range(-2 * step, 2 * step + 1, step), lambda n: f"{abs(n):g}")
    bars = [
        tag(
            f"rect.{seat_class('A' if ahead > 0 else 'B' if ahead else 'H')}{'.pale' * played['needs_review']}",
            x=axes.x(n) - 0.4 * axes.step,
            width=0.8 * axes.step,
            y=axes.y(max(ahead, 0)) - 1,
            height=axes.y(0) - axes.y(abs(ahead)) + 2,
        )
        for n, (played, ahead) in enumerate(zip(rounds, leads, strict=True))
    ]
    return _svg(label, axes.drawn, *bars)


def counts(rounds: Sequence[RoundRecord], label: str) -> Element:
    step = max(1, ceil(max(n for played in rounds for n in played["cards_after"].values()) / 4))
    axes = _Axes([str(played["number"]) for played in rounds], range(0, 4 * step + 1, step), str)
    series = {seat: [played["cards_after"].get(seat) for played in rounds] for seat in rounds[-1]["cards_after"]}
    return _svg(label, axes.drawn, *(axes.line(values, seat, len(rounds) == 1) for seat, values in series.items()))


def progress(
    dates: Sequence[str], values: Sequence[float | None], named: Callable[[float], str], label: str
) -> Element:
    step = max(1, ceil(max(value or 0 for value in values) / 4 / 0.05)) * 0.05
    axes = _Axes([date[5:10] for date in dates], [n * step for n in range(5)], named)
    return _svg(label, axes.drawn, axes.line(values, "C", dots=True))


@dataclass(frozen=True)
class Patch:
    """One place of the heat map."""

    down: int
    across: int
    name: str
    colour: str
    time: str
    taken: str


def patches(places: Sequence[Figures], language: str) -> Iterator[Patch]:
    """The field as the player sees it, with their own territory at the bottom."""
    known: Mapping[tuple[str, int, str], Figures] = {(p["territory"], p["row"], p["wing"]): p for p in places}
    times = [place["reaction_s"] for place in places if place["timed"]] or [0]
    spread_s = max(max(times) - min(times), LEAST_SPREAD_S)
    for (down, (territory, row)), (across, wing) in product(enumerate(ROWS), enumerate(WINGS)):
        place, colour, time = known.get((territory, row, wing)), UNTIMED, ""
        if place and place["timed"]:
            slowness, time = (place["reaction_s"] - min(times)) / spread_s, seconds(place["reaction_s"])
            colour = "#" + bytes(round(a + slowness * (b - a)) for a, b in zip(FAST, SLOW, strict=True)).hex()
        name = translate(place_name(territory, row, owners_side(territory, wing)), language)
        yield Patch(down, across, name, colour, time, f"{place['takes']}/{place['chances']}" if place else "")


def heat_map(places: Sequence[Figures], language: str) -> Element:
    wide, tall, gap = WIDTH / 3, 46, 10
    drawn = []
    for patch in patches(places, language):
        x, y = patch.across * wide, patch.down * tall + gap * (patch.down > 2)
        middle = {"x": x + wide / 2, "text_anchor": "middle"}
        drawn += [
            tag("rect", x=x + 1.5, y=y, width=wide - 3, height=tall - 3, rx=4, fill=patch.colour),
            tag("text.place", patch.name, y=y + 15, **middle),
            tag(
                "text", tag("tspan.strong", f"{patch.time}  ") if patch.time else None, patch.taken, y=y + 35, **middle
            ),
        ]
    return _svg(translate("By position", language), tag("g.heat", *drawn), height=6 * tall + gap)


def laid_out(cards: Sequence[Dealt], seat: str, language: str, *, facing: bool = False) -> Element:
    """One territory, or only its cards if their places are not known. `facing` draws it as the opponent sees it."""
    own, way = sorted((each for each in cards if each.seat == seat), key=lambda each: each.rank), -1 if facing else 1

    def drawn(row: int | None, side: str | None) -> Element:
        lying = (each.poem for each in own if (each.row, each.side) == (row, side))
        return tag("div.cards", *(tag("span.fuda", kimariji(poem), data_poem=poem) for poem in lying), lang="ja")

    def tier(row: int) -> Iterator[Element]:
        for wing, side in zip(WINGS, WINGS[::way], strict=True):
            label, lying = tag("small", translate(own_place_name(row, side), language)), drawn(row, side)
            yield tag(f"div.to-{wing}{'.bare' * (not len(lying))}", label, lying, data_place=f"{side}-{row}")

    tiers = [tag("div.tier", *tier(row)) for row in range(3)[::way] if not own or any(each.side for each in own)]
    return tag(f"div.territory{'.facing' * facing}", *tiers, loose if len(loose := drawn(None, None)) else None)
