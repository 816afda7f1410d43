"""`karuta calibrate`."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.options import Config
from karuta.errors import KarutaError
from karuta.languages import say

Field = Annotated[
    int, typer.Option("--field", min=1, metavar="N", help="With several matches in view: 1 is the most central.")
]
_CORNERS = "The field's corners in pixels: A's left, A's right, the far right, the far left."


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
    found, sides = survey.calibration, [card.side for card in survey.cards]
    say(f"Cards named: {len(sides)} (A {sides.count('A')}, B {sides.count('B')}).")
    say(
        f"The field is {2 * found.half_width_mm:.0f} x {2 * found.half_depth_mm:.0f} mm, with a gap of "
        f"{found.gap_mm:.0f} mm and {found.row_gap_mm:.0f} mm between rows."
    )
    say(f"Estimated error at its corners: {found.error_mm:.1f} mm.")
    for warning in survey.warnings:
        say(f"Warning: {warning}")
    say(f"Wrote {CALIBRATION}, {LAYOUT} and {PICTURE} in {typer.format_filename(folder)}. Look at the picture.")


def _corner(text: str) -> tuple[float, float]:
    number = r"\s*(-?\d{1,6}(?:\.\d+)?)\s*"
    match = re.fullmatch(rf"[(\[]*{number}[,、]{number}[)\]]*[,;]?", unicodedata.normalize("NFKC", text))
    if match is None:
        raise KarutaError(f"--corners: '{text[:40]}' is not a point. Give four, such as 421,868 with no space inside.")
    return float(match[1]), float(match[2])
