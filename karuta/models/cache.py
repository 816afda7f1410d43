"""Where models are kept, and how one gets there whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from karuta.errors import KarutaError, cause
from karuta.store.files import patiently
from karuta.store.locks import turn
from referee.messages import Message

CARRY_IT_OVER = Message(
    "Connect to the network and run `karuta models`, or run `karuta models --export FILE` on another computer and "
    "`karuta models --import FILE` on this one."
)


@dataclass(frozen=True)
class Model:
    name: str
    purpose: str
    files: tuple[str, ...]
    download: Callable[[Path], None]  # writes `files` into an empty folder, showing its progress
    works: Callable[[Path], bool]  # whether the files in this folder are this model

    @property
    def folder(self) -> Path:
        return models_folder() / self.name

    @property
    def present(self) -> bool:
        return all((self.folder / name).is_file() for name in self.files)

    def fetch(self, again: bool = False) -> Path:
        if again or not self.present:
            with staging(self.name) as scratch:
                (scratch / self.name).mkdir()
                self.download(scratch / self.name)
                self.install(scratch)
        return self.folder

    def install(self, scratch: Path) -> None:
        """From its own folder in the staging one. The model that was there stays if this one cannot be moved in."""
        aside = scratch / f"{self.name}.old"
        with turn(models_folder()):
            if self.folder.exists():
                patiently(lambda: self.folder.replace(aside))
            try:
                patiently(lambda: (scratch / self.name).replace(self.folder))
            except OSError:
                if aside.exists():
                    aside.replace(self.folder)
                raise


@contextmanager
def staging(name: str) -> Iterator[Path]:
    """A folder in which to get models ready, beside where they go."""
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=models_folder(), prefix=".partial-", ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise KarutaError(
            "The {name} model cannot be stored in {folder} ({error}). Free some space, or name another folder in the "
            "KARUTA_MODELS environment variable.",
            name=name,
            folder=models_folder(),
            error=cause(error),
        ) from None


def models_folder() -> Path:
    # Not the cache folder: a system that clears it would strand a laptop in a hall with no network.
    return Path(os.environ.get("KARUTA_MODELS") or platformdirs.user_data_path("karuta", appauthor=False) / "models")
