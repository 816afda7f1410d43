"""The files that `karuta calibrate` writes."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from calibration.field import Calibration, as_pairs
from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, Fields, build, line_of, parse, text_of
from karuta.store import files
from referee.events import PlacedCard, is_nameless
from referee.messages import Message, about

FORMAT = 1
MAX_BYTES = 2**16  # a hundred times a real one
CALIBRATION, LAYOUT, PICTURE = "calibration.yaml", "layout.json", "check.png"
_HEADING = """\
# Where the field lies in the camera's picture. It holds until the camera is moved.
# corners_px: A's left, A's right, the far right, the far left. distortion: below 0 for a barrel lens.
"""


def check_replaceable(folder: Path, made_from: str) -> None:
    """A calibration may be made again from the same field of the same picture, as when its corners are corrected."""
    with suppress(DocumentError, KarutaError):
        document = parse(text_of(folder / CALIBRATION, MAX_BYTES))
        if isinstance(document, Fields) and document.get("made_from") == made_from:
            return
    for name in (CALIBRATION, LAYOUT, PICTURE):
        if os.path.lexists(folder / name):
            raise KarutaError(
                "{name} is there already, and may be another camera's. Add --overwrite to replace it, or choose "
                "another folder with --out.",
                name=folder / name,
            )


def write_calibration(path: Path, calibration: Calibration, made_from: str | None = None) -> None:
    values = {"format": FORMAT, **calibration.to_dict()} | ({"made_from": made_from} if made_from else {})
    text = yaml.safe_dump(values, sort_keys=False, default_flow_style=None)
    files.replace(path, (_HEADING + text).encode())


def write_layout(path: Path, cards: Sequence[PlacedCard]) -> None:
    def listed(name: str, records: Sequence[dict[str, Any]]) -> str:
        return f'"{name}": [\n' + ",\n".join(f"  {json.dumps(record)}" for record in records) + "\n]"

    named = [asdict(card) for card in cards if not is_nameless(card.poem)]
    nameless = [{k: v for k, v in asdict(card).items() if k != "poem"} for card in cards if is_nameless(card.poem)]
    parts = [listed("layout", named), *[listed("unnamed", nameless)] * bool(nameless)]
    files.replace(path, f"{{{', '.join(parts)}}}\n".encode())


def read_calibration(path: Path, size: tuple[int, int] | None = None) -> Calibration:
    """`path` is the file or its folder. With `size`, the result is for a picture of that size."""
    path = path / CALIBRATION if path.is_dir() else path
    try:
        calibration = _calibration(parse(text_of(path, MAX_BYTES)))
    except DocumentError as error:
        raise KarutaError(about(path, error)) from None
    if size is None or size == calibration.size:
        return calibration
    scale = np.array(size) / calibration.size
    if abs(scale[0] / scale[1] - 1) > 0.005:
        raise KarutaError(
            "{path} is for a picture of {width} x {height}, which is not the shape of this one ({w} x {h}). Run "
            "`karuta calibrate` on the video itself.",
            path=path,
            width=calibration.size[0],
            height=calibration.size[1],
            w=size[0],
            h=size[1],
        )
    return replace(calibration, size=size, corners_px=as_pairs((np.array(calibration.corners_px) + 0.5) * scale - 0.5))


def _calibration(document: Any) -> Calibration:
    if not isinstance(document, Fields) or "format" not in document:
        raise DocumentError(
            0, "this is not a calibration. Give the {name} that `karuta calibrate` wrote.", name=CALIBRATION
        )
    if (version := document.pop("format")) not in (str(FORMAT), f"{FORMAT}.0"):
        problem = Message(
            "format {found} is not {format}. Update karuta, or run `karuta calibrate` again.",
            found=str(version)[:20],
            format=FORMAT,
        )
        raise DocumentError(line_of(document, "format"), problem)
    document.pop("made_from", None)
    return build(Calibration, document, Message("the calibration"))
