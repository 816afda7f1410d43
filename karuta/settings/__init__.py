"""The settings file. Each section is a frozen dataclass that belongs to the package which uses it."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from calibration.field import FieldSizes
from karuta.errors import KarutaError
from karuta.settings.documents import DocumentError, build, check_names, line_of, parse, text_of
from reading.settings import Hearing
from referee.competitive.rules import Rules
from referee.game import Game
from referee.games import games
from referee.messages import Message, about
from vision.thresholds import Thresholds

MAX_BYTES = 2**20


@dataclass(frozen=True)
class Models:
    hand_model: Path | None = None  # a MediaPipe .task file to use in place of the downloaded one


@dataclass(frozen=True)
class Settings:
    """A new section is one more line here."""

    rules: Rules = dataclasses.field(default_factory=Rules)
    field: FieldSizes = dataclasses.field(default_factory=FieldSizes)
    touch: Thresholds = dataclasses.field(default_factory=Thresholds)
    hearing: Hearing = dataclasses.field(default_factory=Hearing)
    models: Models = dataclasses.field(default_factory=Models)
    # The other games' sections, by name. Each game brings its own.
    house_rules: dict[str, Any] = dataclasses.field(default_factory=dict, hash=False)
    # Whether they came from a file. A stored review holds a digest of the repr, which must not change.
    given: bool = dataclasses.field(default=False, repr=False, compare=False)

    def rules_of(self, game: Game) -> Any:
        return {"rules": self.rules, **self.house_rules}.get(game.section) or game.Rules()


def load_settings(path: Path | None = None) -> Settings:
    """Whatever the file leaves out keeps its default."""
    if path is None:
        return Settings()
    try:
        return _settings(parse(text_of(path, MAX_BYTES)) or {}, path.parent)
    except DocumentError as error:
        raise KarutaError(about(path, error)) from None


def _settings(document: Any, folder: Path) -> Settings:
    own = {name: kind for name, kind in get_type_hints(Settings).items() if dataclasses.is_dataclass(kind)}
    kinds: dict[str, Any] = own | {game.section: game.Rules for game in games().values()}
    _check_homes(document, None, kinds)
    check_names(document, kinds, Message("the settings"))
    sections = {}
    for name, fields in document.items():
        _check_homes(fields, name, kinds)
        section = build(kinds[name], fields or {}, f"'{name}'", line_of(document, name))
        # A path is meant from the settings file, wherever the command is run.
        paths = {key: folder / value.expanduser() for key, value in vars(section).items() if isinstance(value, Path)}
        sections[name] = dataclasses.replace(section, **paths)
    house_rules = {name: sections.pop(name) for name in list(sections) if name not in own}
    return Settings(**sections, house_rules=house_rules, given=True)


def _check_homes(fields: Any, section: str | None, kinds: dict[str, Any]) -> None:
    for name in fields if isinstance(fields, dict) else ():
        homes = [home for home, kind in kinds.items() if name in kind.__dataclass_fields__]
        if homes and section not in homes and name not in kinds:
            under = " or ".join(f"'{home}:'" for home in homes)
            raise DocumentError(
                line_of(fields, name), "'{name}' belongs under {section}. Indent it there.", name=name, section=under
            )
