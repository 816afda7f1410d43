"""The statistics as HTML: part of a page, or a record to print that needs no other file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from karuta.languages import translate, translate_reason
from karuta.stats import plots
from karuta.stats.markup import Element, as_html, tag
from karuta.stats.report import Figures, Report
from karuta.stats.tables import ReportTable, Tables, percent, seconds
from karuta.store.folder import open_match
from karuta.store.formats.record import MatchRecord
from karuta.store.localised import names_of, warnings_of

STYLE = files("karuta.stats").joinpath("record.css").read_text("utf-8")
MOST_ROWS = 12  # more cards than this are folded away
LONGEST_CELL = 14  # characters that are kept on one line


def statistics(report: Report, language: str, remarks: Sequence[str] = (), *, whole: bool = False) -> Element:
    """`whole` folds nothing away."""
    tables = Tables(report, language)
    leads = _leads(open_match(report.sheets[0].folder), tables, language) if len(report.sheets) == 1 else ()
    summaries = [_table(table, "summary") for table in tables.summaries()]
    reactions = any(player["timed"] for player in report.players)
    note = tables.t("Reaction is the median time from the first sound of the poem to the touch, over the cards taken.")
    return tag(
        "div.statistics",
        *(tag("p.notice", translate(remark, language)) for remark in remarks),
        *summaries,
        tag("p.note", note) if reactions else None,
        tag("div.figures.overview", *leads, _table(tables.in_doubt(), "in-doubt")),
        *(_player(player, tables, language, len(summaries) > 1, whole) for player in report.players),
    )


def printable(report: Report, language: str) -> bytes:
    """Of one match, it lists every round too."""
    tables, sheets = Tables(report, language), report.sheets
    body = [statistics(report, language, whole=True)]
    if len(sheets) == 1:
        title, about = tables.t("Match record"), f"{sheets[0].name} · {sheets[0].date:%Y-%m-%d}"
        key = tag("p.note", tables.t("? is still in doubt. * was decided by a person."))
        match = open_match(sheets[0].folder)
        rounds = [_table(tables.rounds(match, deal), "rounds") for deal in match["deals"]]
        notes = [translate_reason(note, language, names_of(match)) for note in match["notes"]]
        notes += [translate(warning, language) for warning in warnings_of(match)]
        notes += [tables.t("Judging was not finished.")] * (not match["finished"])
        end = (*rounds, key, _table(tables.uncounted(match), "rounds"), *(tag("p.note", note) for note in notes))
        body = [*_results(match, tables), *body, tag("div.statistics", *end)]
    else:
        title, about = tables.t("Statistics"), f"{sheets[0].date:%Y-%m-%d} - {sheets[-1].date:%Y-%m-%d}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", f"{title} · {about}"),
        tag("style", STYLE),
    )
    page = tag("html", head, tag("body.record", tag("h1", title), tag("p.note", about), *body), lang=language)
    return b"<!doctype html>\n" + as_html(page)


def _results(match: MatchRecord, tables: Tables) -> Iterator[Element]:
    for deal in match["deals"]:
        names = names_of(match, deal["number"])
        rounds = [played for played in match["rounds"] if played["deal"] == deal["number"]]
        left = rounds[-1]["cards_after"] if rounds else deal["cards"]
        sides = [
            tag("span", _who(seat, names), tag("strong", str(n)), tables.t("Winner") * (seat in deal["winners"]))
            for seat, n in left.items()
        ]
        yield tag("p.result", *sides, None if deal["winners"] else tag("span.note", tables.t("Not played to the end")))


def _who(seat: str, names: dict[str, str]) -> Element:
    name = names.get(seat, seat)
    return tag("span.who", tag(f"span.seat.{plots.seat_class(seat)}", seat), tag("bdi", name * (name != seat)))


def _leads(match: MatchRecord, tables: Tables, language: str) -> Iterator[Element]:
    for deal in match["deals"]:
        names = names_of(match, deal["number"])
        if rounds := [played for played in match["rounds"] if played["deal"] == deal["number"]]:
            race = "card_side" in rounds[0]
            title = tables.t("The lead, in cards") if race else translate(deal["tallies"][0]["label"], language)
            legend = tag("p.legend", *(_who(seat, names) for seat in rounds[-1]["cards_after"]))
            yield _figure(title, (plots.lead if race else plots.counts)(rounds, title), legend)


def _player(player: Figures, tables: Tables, language: str, with_game: bool, whole: bool) -> Element | None:
    parts = list(_progress(player, tables))
    if player["by_position"]:
        note = tag("p.note", tables.t("Reaction in seconds, and cards taken of those read there. Darker is slower."))
        parts.append(_figure(tables.t("By position"), plots.heat_map(player["by_position"], language), note))
    cards = tables.by_card(player)
    listed = [tables.by_length(player), tables.fault_causes(player), tables.progress(player)]
    parts += [drawn for table in listed if (drawn := _table(table)) is not None]
    for first in range(0, len(cards.rows) if whole else min(len(cards.rows), 1), MOST_ROWS):
        parts.append(_figure(cards.title, _grid(cards.headings, cards.rows[first : first + MOST_ROWS])))
    if not whole and (rest := cards.rows[MOST_ROWS:]):
        parts[-1].append(tag("details", tag("summary", tables.t("The other cards")), _grid(cards.headings, rest)))
    title = tag("h2", tag("bdi", tables.name(player)), tag("span.note", tables.game(player["game"]) * with_game))
    return tag("section.player", title, tag("div.figures", *parts)) if parts else None


def _progress(player: Figures, tables: Tables) -> Iterator[Element]:
    outings = player["progress"]
    shares = [each["takes"] / each["chances"] if each["chances"] and player["by_card"] else None for each in outings]
    for title, values, named in (
        (tables.t("Reaction (s)"), [each["reaction_s"] for each in outings], seconds),
        (tables.t("Share of the cards taken"), shares, percent),
        (tables.t("Fault rate"), [each["fault_rate"] for each in outings], percent),
    ):
        if len(outings) > 1 and any(values) and not player["pictures"]:
            yield _figure(title, plots.progress([each["date"] for each in outings], values, named, title))


def _figure(title: str, *children: Element, kind: str = "") -> Element:
    return tag(f"figure.{kind}" if kind else "figure", tag("figcaption", title), *children)


def _table(table: ReportTable, kind: str = "") -> Element | None:
    return _figure(table.title, _grid(table.headings, table.rows), kind=kind) if table.rows else None


def _grid(headings: list[str], rows: list[list[str]]) -> Element:
    head = tag("thead", tag("tr", *(tag("th", heading) for heading in headings)))
    body = tag(
        "tbody",
        *(tag("tr", *(tag("td.prose" if len(cell) > LONGEST_CELL else "td", cell) for cell in row)) for row in rows),
    )
    return tag("div.scrolls", tag("table", head, body))
