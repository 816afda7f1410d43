"""`karuta stats`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karuta.errors import KarutaError
from karuta.languages import say, user_language

if TYPE_CHECKING:
    from karuta.stats.report import Report

SLOWEST_CARDS = 5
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
    from karuta.stats.export import as_csv, as_json, save
    from karuta.stats.record import printable
    from karuta.stats.report import make_report
    from karuta.stats.sheets import open_sheets
    from karuta.store.folder import library
    from karuta.store.library import matches_in

    if not folders and not library().is_dir():
        raise KarutaError("The library holds no match yet. Judge one with `karuta review`, or name a match folder.")
    sheets, remarks = open_sheets(matches_in(folders or [library()]), player)
    for remark in remarks:
        say(remark, err=True)
    report = make_report(sheets, player)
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
            tables.by_length(player),
            tables.by_position(player),
            tables.by_card(player, SLOWEST_CARDS),
            tables.fault_causes(player),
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
