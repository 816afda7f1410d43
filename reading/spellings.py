"""The other ways in which people write the poems and their poets. The table is model-written."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from reading.verses import spoken_lower
from referee.deck import poems


@dataclass(frozen=True)
class Spellings:
    upper: str  # with kanji, as most editions print it
    lower: str
    spoken_lower: str
    poet: tuple[str, ...]  # how the name on the card is read, and the poet's other names


@cache
def spellings() -> Mapping[int, Spellings]:
    lines = files("reading").joinpath("spellings.tsv").read_text(encoding="utf-8").splitlines()
    rows = {int(row["number"]): row for row in csv.DictReader(lines, delimiter="\t")}
    return {
        number: Spellings(row["upper"], row["lower"], spoken_lower(poems()[number]), tuple(row["poet"].split()))
        for number, row in rows.items()
    }
