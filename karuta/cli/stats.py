"""`karuta stats`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karuta.errors import KarutaError
from karuta.languages import say, user_language

if TYPE_CHECKING:
    from karuta.stats.report import Report

WEAK_CARDS = 6
MOST_SENT = 25
WIDEST_NAME = 14
MOST_IN_FULL = 4  # with more players than this, each one's own tables would scroll the summary away


def stats(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[DIR]...", help="Match folders, or folders of them. By default, the library."),
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each player in each round, for a spreadsheet.")
    ] = None,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write all the figures as JSON.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a record to print, with the plots, as one HTML file.")
    ] = None,
) -> None:
    """Show takes, faults and reaction times, for one match or many."""
    from karuta.club.roster import roster_or_none
    from karuta.club.tables import FOLDER
    from karuta.stats.export import as_csv, as_json, save
    from karuta.stats.library import library_sheets
    from karuta.stats.record import printable
    from karuta.stats.report import make_report
    from karuta.stats.sheets import open_sheets
    from karuta.store.folder import library
    from karuta.store.index import summaries
    from karuta.store.library import matches_in

    if not folders and not library().is_dir():
        raise KarutaError("The library holds no match yet. Judge one with `karuta review`, or name a match folder.")
    root, *more = folders or [library()]
    others: list[str] = []
    if not more and os.path.isdir(root / FOLDER):  # noqa: PTH112 (pathlib raises on a long name)
        sheets, remarks = library_sheets(root, found := summaries(root), player)
        others = [name for each in found for name in each.players]
    else:
        sheets, remarks = open_sheets(matches_in([root, *more]), player, roster_or_none(library()).name_of)
    if not sheets and not others:
        raise KarutaError("The library holds no match yet. Judge one with `karuta review`, or name a match folder.")
    for remark in remarks:
        say(remark, err=True)
    report = make_report(sheets, player, others)
    _print(report)
    for path, make in ((csv, as_csv), (json, as_json), (record, lambda each: printable(each, user_language()))):
        if path:
            save(path, make(report))
            say("Saved as {path}", path=path)


def _print(report: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from karuta.languages.terminal import printable, terminal_language
    from karuta.stats.tables import Tables

    console, tables = Console(), Tables(report, terminal_language())

    def text(words: str) -> Text:
        return Text(printable(" ".join(words.splitlines()), console.encoding))

    shown = [(table.title, table) for table in (*tables.summaries(), tables.in_doubt())]
    for player in report.players if len(report.players) <= MOST_IN_FULL else ():
        own = (
            tables.territories(player),
            tables.by_length(player),
            tables.by_position(player),
            replace(
                cards := tables.by_card(player, WEAK_CARDS), rows=[row for row in cards.rows if row[1]][:WEAK_CARDS]
            ),
            tables.fault_causes(player),
            tables.fault_kinds(player),
            replace(sent := tables.sends(player), rows=sent.rows[:MOST_SENT]),
            tables.progress(player),
        )
        shown += [(f"{tables.name(player)}: {table.title}", table) for table in own]
    for title, table in shown:
        if table.rows:
            columns = [Column(text(heading), overflow="fold") for heading in table.headings]
            # Headings give way before a name does.
            columns[0].width = min(max(text(row[0]).cell_len for row in (table.headings, *table.rows)), WIDEST_NAME)
            drawn = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
            for row in table.rows:
                drawn.add_row(*map(text, row))
            console.print(text(title), style="bold")
            console.print(drawn, "")
    if len(report.players) > MOST_IN_FULL:
        say("Add --player NAME for one player's own tables.")
