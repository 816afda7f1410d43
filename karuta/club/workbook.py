"""The standings as a workbook for Excel."""

import io
from collections.abc import Iterable, Sequence
from datetime import date

from karuta.club.results import Result
from karuta.club.standings import Standing
from karuta.club.tables import tidy
from karuta.languages import translate
from referee.messages import Message

MOST_CROSSED = 200  # players in the table of each against each
NAME_WIDTH, WIDTH = 18, 13


def as_workbook(rows: Sequence[Standing], results: Sequence[Result], language: str) -> bytes:
    """Its sheet of results can be imported again."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)

    def add(title: Message, headings: Sequence[str], body: Iterable[Sequence[object]], names: Sequence[int]) -> None:
        sheet = book.create_sheet(translate(title, language))
        sheet.freeze_panes = f"{get_column_letter(names[0] + 1) if len(names) == 1 else 'A'}2"
        for column in range(1, len(headings) + 1):
            sheet.column_dimensions[get_column_letter(column)].width = NAME_WIDTH if column in names else WIDTH

        def cell(value: object, heading: str | None) -> object:
            if isinstance(value, str):
                text: Cell = WriteOnlyCell(
                    sheet, translate(value, language) if isinstance(value, Message) else tidy(value)
                )
                # Text, even if it begins as a formula does.
                text.data_type, text.number_format = "s", "@"
                if heading is None:
                    text.font = Font(bold=True)
                return text
            if isinstance(value, date) or (heading == WIN_RATE and isinstance(value, float)):
                number = WriteOnlyCell(sheet)
                number.value = value
                number.number_format = "yyyy/mm/dd" if isinstance(value, date) else "0%"
                return number
            return value

        sheet.append([cell(heading, None) for heading in headings])
        for row in body:
            sheet.append([cell(value, heading) for value, heading in zip(row, headings, strict=True)])

    add(Message("Standings"), STANDINGS, map(_standing, rows), [2])
    crossed = rows[:MOST_CROSSED]
    add(
        Message("Head to head"),
        [Message("Name"), *(r.name for r in crossed)],
        (_against(r, crossed) for r in crossed),
        [1],
    )
    add(Message("Results"), RESULTS, (_result(each) for each in results if each.counts and all(each.names)), [3, 4])
    book.save(data := io.BytesIO())
    return data.getvalue()


WIN_RATE = Message("Win rate")
STANDINGS = (
    Message("Rank"),
    Message("Name"),
    Message("Class (A to E)"),
    Message("Won"),
    Message("Lost"),
    WIN_RATE,
    Message("Mean margin"),
    Message("When winning"),
    Message("When losing"),
    Message("Faults a match"),
    Message("Rating"),
    Message("Rating change"),
)
RESULTS = (
    Message("Date"),
    Message("Round of the day"),
    Message("Won by"),
    Message("Lost by"),
    Message("Margin"),
    Message("Winner's faults"),
    Message("Loser's faults"),
)


def _standing(row: Standing) -> list[object]:
    record = row.wins, row.losses, row.wins / len(row.outcomes)
    means = row.mean_margin, row.margin_when(True), row.margin_when(False), row.mean_faults
    return [row.rank, row.name, row.grade or None, *record, *means, row.rating, row.rating_change]


def _against(row: Standing, others: Sequence[Standing]) -> list[object]:
    met = {
        name: Message("{wins} won, {losses} lost", wins=wins, losses=losses)
        for name, (wins, losses) in row.against.items()
    }
    return [row.name, *(met.get(other.name) for other in others)]


def _result(result: Result) -> list[object]:
    order = 1 if result.winner == "A" else -1
    return [
        result.day,
        result.bout and result.bout.round,
        *result.names[::order],
        result.margin,
        *result.faults[::order],
    ]
