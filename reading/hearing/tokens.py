"""The part of Whisper's vocabulary that spells kana.

Left to itself Whisper writes kanji, whose sound is a guess. Held to kana it writes what it hears.
"""

import re
from collections.abc import Sequence

_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
# A token spells bytes, with a stand-in letter for each one that does not print.
_BYTES = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + index): byte for index, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE)))
}
# Kana, commas and full stops. The rarer kana have no token, and are spelt as two bytes and then one.
_KANA = re.compile(rb" ?(?:\xe3[\x81-\x83][\x80-\xbf]|\xe3\x80[\x81\x82])*(?:\xe3[\x81-\x83])?|[\x80-\xbf]")


def spelling(token: str) -> bytes:
    return bytes(_BYTES.get(letter, 0) for letter in token)


def is_kana(token: str) -> bool:
    return bool(token and _KANA.fullmatch(spelling(token)))


def is_control(token: str) -> bool:
    """Timestamps are left out: they are never asked for."""
    return bool(re.fullmatch(r"<\|[a-z]+\|>", token))


class Vocabulary:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._ids = {spelling(token): index for index, token in enumerate(tokens) if is_kana(token)}
        self._spellings = {index: spelt for spelt, index in self._ids.items()}
        self.controls = {token: index for index, token in enumerate(tokens) if is_control(token)}
        allowed = {*self._spellings, self.controls["<|endoftext|>"]}
        self.unwanted = [index for index in range(len(tokens)) if index not in allowed]

    def encode(self, kana: str) -> list[int]:
        """Byte-pair encoding: the neighbours that make the earliest token are joined first."""
        parts = [letter.encode() for letter in kana]
        parts = [piece for part in parts for piece in ([part] if part in self._ids else [part[:2], part[2:]])]
        while joins := [
            (self._ids[parts[at] + parts[at + 1]], at)
            for at in range(len(parts) - 1)
            if parts[at] + parts[at + 1] in self._ids
        ]:
            at = min(joins)[1]
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [self._ids[part] for part in parts]

    def decode(self, ids: Sequence[int]) -> list[tuple[str, int]]:
        """Each letter, with the position of the token in which it ends."""
        letters: list[tuple[str, int]] = []
        spelt = b""
        for position, index in enumerate(ids):
            spelt += self._spellings.get(index, b"")
            letters += [(letter, position) for letter in spelt.decode(errors="ignore")[len(letters) :]]
        return letters
