"""Text for people. It is English until it is shown, and remembers what it was made from."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Message(str):
    """`Message("{path} is empty.", path=path)` is that English text, and can still be translated.

    Its code is the template, which is gettext's msgid. A parameter is translated only if it is a message too, or an
    error that holds one. Adding to a message, or putting it in an f-string, gives mere text.
    """

    code: str
    params: dict[str, str]

    def __new__(cls, code: str, /, **params: object) -> Self:
        if isinstance(code, cls) and not params:
            return code
        values = {name: str(value) for name, value in params.items()}
        message = super().__new__(cls, fill(code, values))
        message.code, message.params = str.__str__(code), values
        return message

    def __str__(self) -> Self:
        """So that `str(error)` is still a message."""
        return self

    def to_dict(self) -> dict[str, Any]:
        params = {name: each.to_dict() if isinstance(each, Message) else each for name, each in self.params.items()}
        return {"code": self.code, "params": params}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self:
        params = dict(stored["params"]).items()
        return cls(stored["code"], **{name: cls.from_dict(v) if isinstance(v, dict) else v for name, v in params})


class BadValue(ValueError):
    """Its text is for people. It takes what `Message` takes."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(Message(code, **params))


def check_ranges(owner: object, error: type[BadValue] = BadValue, /, **ranges: tuple[float, float]) -> None:
    for name, (low, high) in ranges.items():
        if not low <= (value := getattr(owner, name)) <= high:
            shown = {"value": f"{value:g}", "low": f"{low:g}", "high": f"{high:g}"}
            raise error(Message("{name} is {value}, but must be from {low} to {high}", name=name, **shown))


def fill(template: str, values: Mapping[str, str]) -> str:
    """Unlike `str.format`, it leaves other braces alone, and is safe with a template from a file."""
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)


SENTENCES = Message("{first} {rest}")
LINES = Message("{first}\n{rest}")
LIST = Message("{first}, {rest}")
CLAUSES = Message("{first}; {rest}")


def about(subject: object, text: object) -> Message:
    """What is said of a file or a seat."""
    return Message("{subject}: {text}", subject=subject, text=text)


def join(parts: Iterable[str], pattern: Message = SENTENCES) -> str:
    """As the language joins them. Empty parts are left out."""
    kept = [part for part in parts if part]
    if half := len(kept) // 2:  # in halves, so that a long list is not nested deeply
        return Message(pattern, first=join(kept[:half], pattern), rest=join(kept[half:], pattern))
    return kept[0] if kept else ""
