"""The text of a file that a person typed or saved."""

from pathlib import Path

from charset_normalizer import from_bytes

# What editors and spreadsheets write in Japan and the West. Left to guess among all, short files come out as nonsense.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "cp1252"]


class TypedFileError(ValueError):
    """The message names the cause and the remedy."""


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise TypedFileError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > max_bytes:
        raise TypedFileError(f"{path} is over the limit of {max_bytes // 2**20} MB. Is it the right file?")
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise TypedFileError(f"{path} is not a text file. Save it as UTF-8 text or, from a spreadsheet, as CSV.")
    return str(text)
