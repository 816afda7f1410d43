"""YAML and JSON that a person typed, read into dataclasses, with messages that name the line."""

import dataclasses
import difflib
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from yaml.composer import Composer
from yaml.constructor import SafeConstructor
from yaml.resolver import BaseResolver

from karuta.errors import KarutaError
from reading.lists.typed import TypedFileError, read_text
from referee.messages import Message

T = TypeVar("T")
MAX_DEPTH = 10  # twice the deepest of our formats
MAX_VALUES = 1_000_000
SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
NULLS = {"", "~", "null", "Null", "NULL"}
PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class DocumentError(ValueError):
    def __init__(self, line: int, code: str, /, **params: object) -> None:
        message = Message(code, **params)
        super().__init__(Message("line {line}: {problem}", line=line, problem=message) if line else message)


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
        loader, documents = _Loader(text, first_line), []
        while loader.check_data():  # type: ignore[no-untyped-call]
            documents.append(loader.get_data())
    except RecursionError:  # a long chain of merges
        raise _too_deep(0) from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or Message("a character that text does not contain")
        hint = Message("Check the indentation, the brackets and the space after each colon.")
        raise DocumentError(
            mark.line + first_line if mark else 0,
            "this is not YAML or JSON ({problem}). {hint}",
            problem=problem,
            hint=hint,
        ) from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise DocumentError(line_of(documents[1]), "a second document starts here. Remove the '---' above it.")
    return documents[0] if documents else None


class _Loader(Composer, SafeConstructor, BaseResolver):
    """Every value is read as text, for its field's type to convert, so that 010 is ten and no is not false."""

    yaml_constructors = {}  # noqa: RUF012 (PyYAML's table of tags, which mean nothing here)

    def __init__(self, text: str, first_line: int) -> None:
        for base in (Composer, SafeConstructor, BaseResolver):
            base.__init__(self)
        # The parser is libyaml's. Its composer is not used, since deep brackets would overflow its stack.
        parser = PARSER(text)
        self.check_event, self.peek_event, self.get_event = parser.check_event, parser.peek_event, parser.get_event
        self._first_line, self._depth, self._values = first_line, 0, 0
        self._sizes: dict[yaml.Node | None, int] = {}  # of anchored values, once they are complete

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """Within the limits."""
        event, before = self.peek_event(), self._values
        if self._depth > MAX_DEPTH:
            raise _too_deep(self._line(event))
        if not isinstance(event, yaml.AliasEvent):
            self.anchors.pop(event.anchor, None)  # YAML lets a name be used again, and PyYAML does not
        elif size := self._sizes.get(self.anchors.get(str(event.anchor))):
            self._values += size
        else:
            raise DocumentError(
                self._line(event), "*{anchor} refers to nothing above it. Write the value out.", anchor=event.anchor
            )
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth, self._values = self._depth - 1, self._values + 1
        if self._values > MAX_VALUES:
            raise DocumentError(
                self._line(event), "there are over {most} values, counting aliases. Use fewer.", most=f"{MAX_VALUES:,}"
            )
        if event.anchor:
            self._sizes.setdefault(node, self._values - before)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """The keys are checked before any is merged in."""
        node, lines = super().compose_mapping_node(anchor), dict[str, int]()
        for name, _ in node.value:
            if not isinstance(name, yaml.ScalarNode) or self.construct_scalar(name) is None:
                raise DocumentError(self._line(name), "a name is missing before the colon. Add it.")
            key = name.value = unicodedata.normalize("NFKC", name.value).strip()
            if key in lines:
                raise DocumentError(
                    self._line(name),
                    "'{name}' is given twice, also on line {line}. Remove one.",
                    name=key,
                    line=lines[key],
                )
            lines[key] = self._line(name)
        return node

    def construct_scalar(self, node: Any) -> Any:
        return None if not node.style and node.value in NULLS else node.value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        fields = Fields(self._line(node))
        fields.update(super().construct_mapping(node, deep))  # type: ignore[arg-type]
        fields.lines = {name.value: self._line(name) for name, _ in node.value}
        return fields

    def _line(self, typed: Any) -> int:
        return int(typed.start_mark.line) + self._first_line


_Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile("^<<$"), "<")


def _too_deep(line: int) -> DocumentError:
    return DocumentError(
        line, "this is nested over {most} deep. Check the brackets and the indentation.", most=MAX_DEPTH
    )


def suggestion(name: str, known: Iterable[str]) -> str:
    known = {choice.casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(name[:80].casefold(), known, n=1)
    return (
        Message("Did you mean '{name}'?", name=known[nearest[0]])
        if nearest
        else Message("Choose from: {names}.", names=", ".join(known.values()))
    )


def check_names(fields: object, known: Iterable[str], what: str, line: int = 0) -> None:
    known = list(known)
    if not isinstance(fields, Mapping):
        raise DocumentError(
            line, "{what} must be made of 'name: value' pairs, with a space after each colon.", what=what
        )
    for name in fields:
        if name not in known:
            raise DocumentError(
                line_of(fields, name),
                "'{name}' is unknown in {what}. {hint}",
                name=name[:80],
                what=what,
                hint=suggestion(name, known),
            )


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
            line_of(fields) or line, "{what} holds a number that is far too large. Correct it.", what=what
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = ".".join(map(str, first["loc"])), _problem(first)
        at = line_of(fields, str(first["loc"][0]) if first["loc"] else problem.split()[0]) or line
        if first["type"] == "missing":
            raise DocumentError(at, "{what} needs '{name}'. Add it.", what=what, name=name) from None
        if not name:
            raise DocumentError(at, "in {what}, {problem}.", what=what, problem=problem) from None
        given = Message("empty") if first["input"] is None else f"'{str(first['input'])[:40]}'"
        raise DocumentError(
            at, "in {what}, {name} is {given}, but {problem}.", what=what, name=name, given=given, problem=problem
        ) from None
    for name in types:
        if isinstance(value := getattr(built, name), float) and not math.isfinite(value):
            raise DocumentError(
                line_of(fields, name),
                "in {what}, {name} is {value}. Give an ordinary number.",
                what=what,
                name=name,
                value=value,
            )
    return built


def _problem(error: ErrorDetails) -> str:
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "literal_error":
        return Message("it should be {choices}", choices=error["ctx"]["expected"])
    return Message(error["msg"].replace("Input", "it").split(", unable")[0])


_NUMBERS = {"float", "int", "float | None", "int | None", str(float), str(int)}


def _as_number(value: object) -> object:
    return unicodedata.normalize("NFKC", value) if isinstance(value, str) else value
