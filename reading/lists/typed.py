"""The text of a file that a person typed or saved."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from charset_normalizer import from_bytes

from referee.messages import BadValue, Message

# What editors and spreadsheets write in Japan and the West. Left to guess among all, short files come out as nonsense.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "cp1252"]
_KANA_OR_KANJI = re.compile(rb"(?:[\x81-\x9f][\x40-\xfc]){2}")  # in Shift_JIS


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
    among = ENCODINGS
    # Left to guess, it takes a few accents in UTF-8 for Shift_JIS, and a name or two in Shift_JIS for accents.
    for encoding in ("utf_8", "cp932") if _KANA_OR_KANJI.search(data) else ("utf_8",):
        with suppress(UnicodeError):
            if "\0" not in data.decode(encoding) and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                among = [encoding]
                break
    text = from_bytes(data, cp_isolation=among, threshold=1.0, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise TypedFileError(
            "{path} is not a text file. Save it as UTF-8 text or, from a spreadsheet, as CSV.", path=path
        )
    return str(text)
