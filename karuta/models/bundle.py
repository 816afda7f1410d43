"""All the models in one file, for a laptop with no network."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from karuta.errors import KarutaError, cause
from karuta.models.cache import Model, staging
from karuta.store.files import replacing
from referee.messages import Message

MAX_FILE_BYTES = 4_000_000_000


def export_models(models: Sequence[Model], path: Path) -> None:
    if path.exists():
        raise KarutaError("{path} already exists. Choose another name, or delete it first.", path=path)
    folders = [model.fetch() for model in models]
    for model in models:
        if not model.works(model.folder):
            raise KarutaError("The {name} model is damaged. Run `karuta models --again` first.", name=model.name)
    try:
        with replacing(path) as scratch, ZipFile(scratch, "w") as bundle:
            for model, folder in zip(models, folders, strict=True):
                for name in model.files:
                    bundle.write(folder / name, f"{model.name}/{name}")
    except OSError as error:
        raise KarutaError(
            "{path} cannot be written ({error}). Choose another place.", path=path, error=cause(error)
        ) from None


def import_models(models: Sequence[Model], path: Path) -> list[Model]:
    """Only the files that the models name are taken out, so a stranger's archive can write nowhere else."""
    again = Message("Make it again with `karuta models --export FILE`.")
    try:
        with ZipFile(path) as bundle:
            sizes = {member.filename: member.file_size for member in bundle.infolist()}
            held = [model for model in models if all(f"{model.name}/{name}" in sizes for name in model.files)]
            if not held or max(sizes.values()) > MAX_FILE_BYTES:
                raise KarutaError("{path} holds no karuta models. {again}", path=path, again=again)
            with staging(held[0].name) as scratch:
                for model in held:
                    for name in model.files:
                        bundle.extract(f"{model.name}/{name}", scratch)
                    if not model.works(scratch / model.name):
                        raise KarutaError(
                            "The {name} model in {path} does not work, so nothing was replaced. {again}",
                            name=model.name,
                            path=path,
                            again=again,
                        )
                for model in held:
                    model.install(scratch)
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise KarutaError("{path} is damaged, or is not a file of models. {again}", path=path, again=again) from None
    except OSError as error:
        raise KarutaError(
            "{path} cannot be read ({error}). Check the name and the folder.", path=path, error=cause(error)
        ) from None
    return held
