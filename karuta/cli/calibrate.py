"""`karuta calibrate`."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.options import Config
from karuta.errors import KarutaError
from karuta.languages import say
from referee.events import is_nameless
from referee.messages import Message

Field = Annotated[
    int, typer.Option("--field", min=1, metavar="N", help="With several matches in view: 1 is the most central.")
]
_CORNERS = Message("The field's corners in pixels: A's left, A's right, the far right, the far left.")


def calibrate(
    source: Annotated[Path, typer.Argument(metavar="PHOTO_OR_VIDEO", help="It must show the cards laid out.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, one in Karuta in your documents.")
    ] = None,
    corners: Annotated[tuple[str, str, str, str] | None, typer.Option(metavar="x,y x,y x,y x,y", help=_CORNERS)] = None,
    field: Field = 1,
    at: Annotated[float | None, typer.Option(metavar="SECONDS", help="Where in a video to look.")] = None,
    config: Config = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a calibration from another picture.")] = False,
) -> None:
    """Find the field and name its cards."""
    from karuta.prepare.calibrate import calibrate as find_and_write
    from karuta.settings import load_settings
    from karuta.store.calibration import CALIBRATION, LAYOUT, PICTURE
    from karuta.store.library import named_after

    folder = out or named_after(source)
    marked = [_corner(text) for text in corners] if corners else None
    survey = find_and_write(source, folder, load_settings(config).field, marked, field, at, overwrite).survey
    found, sides = survey.calibration, [card.side for card in survey.cards if not is_nameless(card.poem)]
    say("Cards named: {count} (A {a}, B {b}).", count=len(sides), a=sides.count("A"), b=sides.count("B"))
    if unread := [card.side for card in survey.cards if is_nameless(card.poem)]:
        say(
            "Cards seen and not read: {count} (A {a}, B {b}).",
            count=len(unread),
            a=unread.count("A"),
            b=unread.count("B"),
        )
    say(
        "The field is {width} x {depth} mm, with a gap of {gap} mm and {rows} mm between rows.",
        width=f"{2 * found.half_width_mm:.0f}",
        depth=f"{2 * found.half_depth_mm:.0f}",
        gap=f"{found.gap_mm:.0f}",
        rows=f"{found.row_gap_mm:.0f}",
    )
    say("Estimated error at its corners: {error} mm.", error=f"{found.error_mm:.1f}")
    for warning in survey.warnings:
        say("Warning: {warning}", warning=warning)
    say(
        "Wrote {calibration}, {layout} and {picture} in {folder}. Look at the picture.",
        calibration=CALIBRATION,
        layout=LAYOUT,
        picture=PICTURE,
        folder=typer.format_filename(folder),
    )


def _corner(text: str) -> tuple[float, float]:
    number = r"\s*(-?\d{1,6}(?:\.\d+)?)\s*"
    match = re.fullmatch(rf"[(\[]*{number}[,、]{number}[)\]]*[,;]?", unicodedata.normalize("NFKC", text))
    if match is None:
        raise KarutaError(
            "--corners: '{text}' is not a point. Give four, such as 421,868 with no space inside.", text=text[:40]
        )
    return float(match[1]), float(match[2])
