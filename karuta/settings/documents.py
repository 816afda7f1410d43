"""YAML and JSON that a person typed, read into dataclasses, with messages that name the line."""

import dataclasses
import difflib
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from karuta.errors import KarutaError
from reading.lists.typed import TypedFileError, read_text

T = TypeVar("T")
MAX_DEPTH = 10  # twice the deepest of our formats
MAX_VALUES = 1_000_000
SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
NULLS = {"", "~", "null", "Null", "NULL"}
# Every value is read as text and converted by its field's type, so that 010 is ten, and no is not false by accident.
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class DocumentError(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"line {line}: {message}" if line else message)


class Fields(dict[str, Any]):
    """A mapping that remembers where it and its keys were typed."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}


def line_of(fields: object, key: str = "") -> int:
    return fields.lines.get(key, fields.line) if isinstance(fields, Fields) else 0


def text_of(path: Path, max_bytes: int) -> str:
    try:
        return read_text(path, max_bytes)
    except TypedFileError as error:
        raise KarutaError(str(error)) from None


def parse(text: str, first_line: int = 1) -> Any:
    """Lists, `Fields`, strings and None."""
    # Tabs and Japanese spaces look like indentation, and word processors curl quotes.
    text = re.sub(r"(?m)^[ \t\u3000\u00a0]+", lambda indent: indent[0].replace("\u3000", "\t").expandtabs(2), text)
    text = re.sub(r"(?m)^([ -]*\w+)(?:：|:\u3000)\u3000?", r"\1: ", text.replace("\u00a0", " "))
    text = text.translate(str.maketrans("“”‘’", "\"\"''")) if '"' not in text else text
    # JSON escapes a rare kanji as two halves, which YAML does not allow.
    text = SURROGATE_PAIR.sub(lambda pair: str(json.loads(f'"{pair[0]}"')), text)
    try:
        events = yaml.parse(text, Loader=LOADER)
        documents = [_Builder(events, first_line).value(next(events), 0) for event in events if _starts(event)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "a character that text does not contain"
        hint = "Check the indentation, the brackets and the space after each colon."
        raise DocumentError(
            mark.line + first_line if mark else 0, f"this is not YAML or JSON ({problem}). {hint}"
        ) from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise DocumentError(line_of(documents[1]), "a second document starts here. Remove the '---' above it.")
    return documents[0] if documents else None


def _starts(event: yaml.Event) -> bool:
    return isinstance(event, yaml.DocumentStartEvent)


class _Builder:
    def __init__(self, events: Iterator[yaml.Event], first_line: int) -> None:
        self.events, self.first_line = events, first_line
        self.anchors: dict[str | None, tuple[Any, int]] = {}
        self.values = 0

    def value(self, event: Any, depth: int) -> Any:
        line, before = event.start_mark.line + self.first_line, self.values
        value: Any
        if depth > MAX_DEPTH:
            raise DocumentError(line, f"this is nested over {MAX_DEPTH} deep. Check the brackets and the indentation.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise DocumentError(line, f"*{event.anchor} refers to nothing above it. Write the value out.")
            value, size = self.anchors[event.anchor]
            self.values += size
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in NULLS else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        else:
            value = self._fields(line, depth)
        self.values += 1
        if self.values > MAX_VALUES:
            raise DocumentError(line, f"there are over {MAX_VALUES:,} values, counting aliases. Use fewer.")
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _fields(self, line: int, depth: int) -> Fields:
        fields, merged = Fields(line), Fields(line)
        for event in self._until(yaml.MappingEndEvent):
            key, at = self.value(event, depth + 1), event.start_mark.line + self.first_line
            if not isinstance(key, str):
                raise DocumentError(at, "a name is missing before the colon. Add it.")
            key, value = unicodedata.normalize("NFKC", key).strip(), self.value(next(self.events), depth + 1)
            if key in fields:
                raise DocumentError(at, f"'{key}' is given twice, also on line {fields.lines[key]}. Remove one.")
            if key == "<<" and isinstance(value, Fields):
                merged = value
            else:
                fields[key], fields.lines[key] = value, at
        fields.update({key: value for key, value in merged.items() if key not in fields})
        return fields


def suggestion(name: str, known: Iterable[str]) -> str:
    known = {choice.casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(name[:80].casefold(), known, n=1)
    return f"Did you mean '{known[nearest[0]]}'?" if nearest else f"Choose from: {', '.join(known.values())}."


def check_names(fields: object, known: Iterable[str], what: str, line: int = 0) -> None:
    known = list(known)
    if not isinstance(fields, Mapping):
        raise DocumentError(line, f"{what} must be made of 'name: value' pairs, with a space after each colon.")
    for name in fields:
        if name not in known:
            raise DocumentError(line_of(fields, name), f"'{name[:80]}' is unknown in {what}. {suggestion(name, known)}")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], fields: Any, what: str, line: int = 0) -> T:
    """A dataclass from typed fields. `what` names it in messages."""
    assert dataclasses.is_dataclass(kind)
    types = {field.name: str(field.type) for field in dataclasses.fields(kind)}
    check_names(fields, types, what, line)
    plain = {name: _as_number(value) if types[name] in _NUMBERS else value for name, value in fields.items()}
    try:
        built: T = _adapter(kind).validate_python(plain)
    except OverflowError:
        raise DocumentError(
            line_of(fields) or line, f"{what} holds a number that is far too large. Correct it."
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        at = line_of(fields, str(first["loc"][0]) if first["loc"] else problem.split()[0]) or line
        if first["type"] == "missing":
            raise DocumentError(at, f"{what} needs '{name}'. Add it.") from None
        if not name:
            raise DocumentError(at, f"in {what}, {problem}.") from None
        given = "empty" if first["input"] is None else f"'{str(first['input'])[:40]}'"
        problem = problem.replace("Input", "it").split(", unable")[0]
        raise DocumentError(at, f"in {what}, {name} is {given}, but {problem}.") from None
    for name in types:
        if isinstance(value := getattr(built, name), float) and not math.isfinite(value):
            raise DocumentError(line_of(fields, name), f"in {what}, {name} is {value}. Give an ordinary number.")
    return built


_NUMBERS = {"float", "int", "float | None", "int | None", str(float), str(int)}


def _as_number(value: object) -> object:
    return unicodedata.normalize("NFKC", value) if isinstance(value, str) else value
