"""The statistics as HTML: part of a page, or a record to print that needs no other file."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from karuta.languages import translate, translate_reason
from karuta.stats import plots, terms
from karuta.stats.markup import Element, as_html, tag
from karuta.stats.report import Figures, Report
from karuta.stats.sheets import Deal, Sheet, sheet_of
from karuta.stats.tables import MOST_ROWS, ReportTable, Tables, percent, seconds
from karuta.store.folder import open_match
from karuta.store.formats.record import MatchRecord
from karuta.store.localised import names_of, warnings_of

STYLE = files("karuta.stats").joinpath("record.css").read_text("utf-8")
LONGEST_CELL = 14  # characters that are kept on one line


def statistics(report: Report, language: str, remarks: Sequence[str] = (), *, whole: bool = False) -> Element:
    """`whole` folds nothing away."""
    tables, sheet = Tables(report, language), report.sheets[0]
    leads = _leads(open_match(sheet.folder), tables, language) if sheet.folder and not report.sheets[1:] else ()
    summaries = [table(each, "summary") for each in tables.summaries()]
    return tag(
        "div.statistics",
        *(tag("p.notice", translate(remark, language)) for remark in remarks),
        *summaries,
        reaction_note(report, tables),
        tag("div.figures.overview", *leads, table(tables.in_doubt(), "in-doubt")),
        *(_player(player, tables, len(summaries) > 1, whole) for player in report.players),
    )


def reaction_note(report: Report, tables: Tables) -> Element | None:
    note = tables.t("Reaction is the median time from the first sound of the poem to the touch, over the cards taken.")
    return tag("p.note", note) if any(player["timed"] for player in report.players) else None


def printable(report: Report, language: str) -> bytes:
    """Of one match, it has the opening layout and every round too."""
    tables, sheets = Tables(report, language), report.sheets
    body = statistics(report, language, whole=True)
    if sheets[1:] or not (folder := sheets[0].folder):
        return document(
            tables.t("Statistics"), f"{sheets[0].date:%Y-%m-%d} - {sheets[-1].date:%Y-%m-%d}", language, body
        )
    sheet, match = sheets[0], open_match(folder)
    plays = sheet_of(folder, match).plays if sheet.asked else sheet.plays  # the rounds tell of both players
    deals = [deal for deal in match["deals"] if deal["number"] in sheet.deals]
    key = tag("p.note", tables.t("? is still in doubt. * was decided by a person."))
    rounds = [
        part
        for deal in deals
        for part in (
            _opening(match, sheet.deals[deal["number"]], tables),
            table(tables.rounds(match, deal, plays), "rounds"),
        )
    ]
    notes = [translate_reason(note, language, names_of(match)) for note in match["notes"]]
    notes += [translate(warning, language) for warning in warnings_of(match)]
    notes += [tables.t("Judging was not finished.")] * (not match["finished"])
    end = (*rounds, key, table(tables.uncounted(match), "rounds"), *(tag("p.note", note) for note in notes))
    about = f"{sheet.name} · {sheet.date:%Y-%m-%d}"
    return document(
        tables.t("Match record"), about, language, *_results(match, sheet, tables), body, tag("div.statistics", *end)
    )


def document(title: str, about: str, language: str, *body: Element | None) -> bytes:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", f"{title} · {about}"),
        tag("style", STYLE),
    )
    page = tag("html", head, tag("body.record", tag("h1", title), tag("p.note", about), *body), lang=language)
    return b"<!doctype html>\n" + as_html(page)


def _results(match: MatchRecord, sheet: Sheet, tables: Tables) -> Iterator[Element]:
    for deal in sheet.deals.values():
        names = names_of(match, deal.number)
        rounds = [played for played in match["rounds"] if played["deal"] == deal.number]
        left = rounds[-1]["cards_after"] if rounds else match["deals"][deal.number - 1]["cards"]
        won = tables.t(terms.result(True, deal.margin, deal.last_cards)) if deal.margin else tables.t("Winner")
        sides = [
            tag("span", _who(seat, names), tag("strong", str(n)), won * (seat in deal.winners))
            for seat, n in left.items()
        ]
        yield tag("p.result", *sides, None if deal.winners else tag("span.note", tables.t("Not played to the end")))


def _opening(match: MatchRecord, deal: Deal, tables: Tables) -> Element | None:
    if not deal.layout:
        return None
    names = names_of(match, deal.number)
    far, near = (
        plots.laid_out(deal.layout, "B", tables.language, facing=True),
        plots.laid_out(deal.layout, "A", tables.language),
    )
    sides = tag("p.legend", _who("B", names)), far, near, tag("p.legend", _who("A", names))
    return figure(tables.t("The opening layout"), *sides, kind="opening")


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
            yield figure(title, (plots.lead if race else plots.counts)(rounds, title), legend)


def _player(player: Figures, tables: Tables, with_game: bool, whole: bool) -> Element | None:
    parts = [*own_figures(player, tables, whole), *folded(tables.progress(player), tables, whole)]
    title = tag("h2", tag("bdi", tables.name(player)), tag("span.note", tables.game(player["game"]) * with_game))
    return tag("section.player", title, tag("div.figures", *parts)) if parts else None


def own_figures(player: Figures, tables: Tables, whole: bool) -> Iterator[Element]:
    yield from folded(tables.territories(player), tables, whole)
    if player["by_position"]:
        note = tag("p.note", tables.t("Reaction in seconds, and cards taken of those read there. Darker is slower."))
        yield figure(tables.t("By position"), plots.heat_map(player["by_position"], tables.language), note)
    for listed in (tables.by_card, tables.fault_causes, tables.fault_kinds, tables.sends, tables.by_length):
        yield from folded(listed(player), tables, whole)
    outings = [each for each in player["progress"] if each["rounds"]]
    shares = [each["takes"] / each["chances"] if each["chances"] else None for each in outings]
    for title, values, named in (
        (tables.t("Reaction (s)"), [each["reaction_s"] for each in outings], seconds),
        (tables.t("Share of the cards taken"), shares, percent),
        (tables.t("Fault rate"), [each["fault_rate"] for each in outings], percent),
    ):
        if len(outings) > 1 and any(values) and not player["pictures"]:
            yield figure(title, plots.progress([each["date"] for each in outings], values, named, title))


def folded(listed: ReportTable, tables: Tables, whole: bool = False) -> Iterator[Element]:
    """A long table, with most of it folded away, or else in pieces that fill a page's columns."""
    title, headings, rows = listed.title, listed.headings, listed.rows
    note, rest = tag("p.note", listed.note) if listed.note else None, rows[MOST_ROWS:]
    more = tag("details", tag("summary", tables.t("{count} more", count=len(rest))), _grid(headings, rest))
    if rows or listed.note:
        yield figure(
            title, _grid(headings, rows[:MOST_ROWS]) if rows else None, more if rest and not whole else None, note
        )
    for first in range(0, len(rest) * whole, MOST_ROWS):
        yield figure(title, _grid(headings, rest[first : first + MOST_ROWS]))


def figure(title: str, *children: Element | None, kind: str = "") -> Element:
    return tag(f"figure.{kind}" if kind else "figure", tag("figcaption", title), *children)


def table(listed: ReportTable, kind: str = "") -> Element | None:
    return figure(listed.title, _grid(listed.headings, listed.rows), kind=kind) if listed.rows else None


def _grid(headings: list[str], rows: list[list[str]]) -> Element:
    head = tag("thead", tag("tr", *(tag("th", heading) for heading in headings)))
    body = tag(
        "tbody",
        *(tag("tr", *(tag("td.prose" if len(cell) > LONGEST_CELL else "td", cell) for cell in row)) for row in rows),
    )
    return tag("div.scrolls", tag("table", head, body))
