"""The one kind of error that users see."""

import os
from pathlib import Path
from typing import Any

from referee.messages import Message


class KarutaError(Exception):
    """Bad input. The message names the cause and the remedy."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(Message(code, **params))


def cause(error: Any) -> Message:
    """Of an OSError, or of one of FFmpeg's."""
    return Message(str(error.strerror))


def missing_runtime(error: Exception) -> str:
    """For a compiled library that does not load. A fresh Windows lacks MSVCP140.dll, which several of ours need."""
    return Message(
        "A system library is missing ({error}). On Windows, install the Microsoft Visual C++ Redistributable, from "
        "https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist and try again.",
        error=error,
    )


def by_name(message: str, *folders: Path) -> str:
    """Users know their files by name, and not by where our copies lie."""
    if isinstance(message, Message):
        return Message(message.code, **{name: by_name(each, *folders) for name, each in message.params.items()})
    for folder in folders:
        message = message.replace(f"{folder}{os.sep}", "")
    return message
