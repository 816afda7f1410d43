"""Which poem a person means: by number, kimariji or opening words, in any script and spelling."""

import re
import unicodedata
from collections.abc import Callable, Set
from functools import cache, lru_cache
from itertools import accumulate

import jaconv

from reading.kanji import READINGS
from reading.likeness import Half
from reading.verses import spoken_lower
from referee.deck import poems
from referee.kimariji import kimariji
from referee.messages import BadValue

OPENING_POEM = 0
OPENING_SOUNDS = "なにわずにさくやこのはなふゆごもりいまおはるべとさくやこのはな"
OPENING_NAMES = {"序歌", "じょか", "序", "空読み", "joka", "jyoka", "opening", "openingpoem"}
# Editions differ after the first phrase, so that much, if it fits one poem alone, is enough whatever follows.
FIRST_PHRASE = 5
LONGEST = 100  # characters: a whole poem in romaji
NUMBER = re.compile(r"(?:no\.?|#|第|poem|card)?\s*([0-9]{1,9})(?:[.,]0+)?\s*[番首]?[\s.:)-]*(\D*)")
SAME_SOUND = str.maketrans("をゐゑぢづぁぃぅぇぉゃゅょっ", "おいえじずあいうえおやゆよつ")
SAME_SOUND_WITHIN_A_WORD = str.maketrans("はひふへほむ", "わいうえおん")
LONG_VOWELS = str.maketrans({"ō": "oo", "ô": "oo", "ū": "uu", "û": "uu"})


class PoemNameError(BadValue):
    """The message names the cause and the remedy."""


def name_poem(text: str, read: Set[int] = frozenset(), verse: Half = "upper") -> int:
    """A kimariji may be as short as the poems in `read` have made it. The opening poem is `OPENING_POEM`.

    The words of a lower verse count only where that is the `verse` read, and then come first.
    """
    fitting = candidates(text, verse) or candidates(text)
    unread = fitting - read - {OPENING_POEM}
    if len(fitting) == 1 or len(unread) == 1:
        return min(unread or fitting)
    shown = text.strip()[:40]
    if not fitting:
        raise PoemNameError(
            "'{name}' is not one of the hundred poems. Give its number (1 to 100), its kimariji or its opening words.",
            name=shown,
        )
    choices = ", ".join(f"{kimariji(poem)} ({poem})" for poem in sorted(unread or fitting - {OPENING_POEM}))
    raise PoemNameError(
        "'{name}' could be any of {choices}. Type more of it, or give its number.", name=shown, choices=choices
    )


@lru_cache(maxsize=2**14)
def candidates(text: str, verse: Half = "upper") -> frozenset[int]:
    """Every poem that the text could stand for."""
    text = unicodedata.normalize("NFKC", text.replace("゛", "\u3099").replace("゜", "\u309a")).strip().casefold()
    if numbered := NUMBER.fullmatch(text):
        number, words = int(numbered[1]), _letters(numbered[2])
        named = frozenset({number} if number in poems() or number == OPENING_POEM else ())
        return named & candidates(words, verse) if words else named
    letters = _letters(text)[:LONGEST]
    if not letters or any(map(str.isdigit, letters)):
        return frozenset()
    if letters in OPENING_NAMES or letters.startswith("序歌"):
        return frozenset({OPENING_POEM})
    kana = _kana(text[:LONGEST])
    for fold in (_by_sound, _loosely):
        if fitting := _opened_by(kana, fold, verse):
            return fitting
    return frozenset()


def _letters(text: str) -> str:
    return "".join(character for character in text if character.isalnum())


def _kana(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.translate(LONG_VOWELS))
    kana = jaconv.kata2hira("".join(jaconv.alphabet2kana(word) if word.isascii() else word for word in words))
    kana = re.sub("(.)[ゝヽ々]", r"\1\1", kana)
    kana = re.sub("(.)[ゞヾ]", lambda found: found[1] + unicodedata.normalize("NFC", found[1] + "\u3099"), kana)
    return kana.replace("おー", "おお").replace("ー", "う")


def _by_sound(kana: str) -> str:
    """Old and modern spellings come out alike."""
    kana = kana.translate(SAME_SOUND)
    return (kana[:1] + kana[1:].translate(SAME_SOUND_WITHIN_A_WORD)).replace("おう", "おお")


def _loosely(kana: str) -> str:
    """Also without voicing marks, as on the cards, and without long vowels, as in plain romaji."""
    plain = re.sub("[\u3099\u309a]", "", unicodedata.normalize("NFD", kana.translate(SAME_SOUND)))
    return _by_sound(plain.replace("ち", "し").replace("つ", "す")).replace("おお", "お").replace("ゆう", "ゆ")


@cache
def _openings(fold: Callable[[str], str], half: Half) -> dict[str, set[int]]:
    """The poems that each run of kana opens."""
    verses = [
        (poem.number, verse)
        for poem in poems().values()
        for verse in ((poem.spoken, poem.upper_kana) if half == "upper" else (spoken_lower(poem), poem.lower_kana))
    ]
    openings: dict[str, set[int]] = {}
    for number, verse in [*verses, (OPENING_POEM, OPENING_SOUNDS)]:
        for opening in accumulate(fold(verse.replace(" ", ""))):
            openings.setdefault(opening, set()).add(number)
    return openings


def _opened_by(text: str, fold: Callable[[str], str], half: Half) -> frozenset[int]:
    """Follows the text for as long as it opens some poem, trying each reading of each kanji."""
    openings, spelled = _openings(fold, half), {""}
    for character in text:
        longer = (start + reading for start in spelled for reading in READINGS.get(character, [character]))
        if not (fitting := {kana for kana in longer if fold(kana) in openings}):
            spelled = {kana for kana in spelled if len(fold(kana)) >= FIRST_PHRASE}
            break
        spelled = fitting
    return frozenset(poem for kana in spelled for poem in openings.get(fold(kana), ()))
