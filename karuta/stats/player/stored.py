"""The files in which the library keeps what people add to players' pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ValidationError

from karuta.club.tables import FOLDER
from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.locks import turn

FORMAT = 1


class Stored(BaseModel):
    FILE: ClassVar[str]
    format: int = FORMAT

    @classmethod
    def path(cls, root: Path) -> Path:
        return root / FOLDER / "players" / cls.FILE

    @classmethod
    def read(cls, root: Path) -> Self:
        path = cls.path(root)
        data = files.contents(path).removeprefix(b"\xef\xbb\xbf") or b"{}"
        try:
            if (found := Stored.model_validate_json(data).format) == FORMAT:
                return cls.model_validate_json(data)
        except ValidationError:
            raise KarutaError("{path} is damaged. Restore it from a copy, or move it away.", path=path) from None
        raise KarutaError(
            "{path} is in format {found}, and this version reads format {format}. Update karuta-referee.",
            path=path,
            found=found,
            format=FORMAT,
        )

    @classmethod
    @contextmanager
    def changing(cls, root: Path) -> Iterator[Self]:
        """One that cannot be read is never written over."""
        with turn(cls.path(root).parent):
            yield (stored := cls.read(root))
            files.replace(cls.path(root), stored.model_dump_json(indent=1).encode() + b"\n")
