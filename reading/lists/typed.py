"""The text of a file that a person typed or saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from referee.messages import BadValue, Message

# What editors and spreadsheets write in Japan and the West. Left to guess among all, short files come out as nonsense.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "cp1252"]


class TypedFileError(BadValue):
    """The message names the cause and the remedy."""


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise TypedFileError(
            "{path} cannot be read: {error}. Check the path.", path=path, error=Message(str(error.strerror))
        ) from None
    if len(data) > max_bytes:
        raise TypedFileError(
            "{path} is over the limit of {most} MB. Is it the right file?", path=path, most=max_bytes // 2**20
        )
    return decoded(data, path)


def decoded(data: bytes, path: object) -> str:
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise TypedFileError(
            "{path} is not a text file. Save it as UTF-8 text or, from a spreadsheet, as CSV.", path=path
        )
    return str(text)
