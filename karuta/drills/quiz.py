"""The kimariji quiz. It is one match's reading, so each answer depends on the cards that went before."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from random import Random
from typing import Literal

from karuta.drills.piles import shared_sounds, shared_start
from referee.deck import poems
from referee.kimariji import kimariji, sounds

FEWEST_OPTIONS = 3
MOST_READ_AT_ONCE = 3
# A card's look-alikes are read just before it is asked, or well before, or not at all.
JUST_BEFORE, WELL_BEFORE = 0.45, 0.35


@dataclass(frozen=True)
class Question:
    read: list[int]  # since the last question, whose own card was read too
    poem: int
    options: list[str]
    answer: str
    why: Literal["fault", "missed"] | None
    touched: int | None  # what she touched when she faulted on it


def quiz(count: int, faults: Mapping[int, int | None], missed: Sequence[int], rng: Random) -> list[Question]:
    """`faults` has each poem on which she faulted, the commonest first, with the card that she touched."""
    asked = _to_ask(count, faults, missed, rng)
    before: list[list[int]] = [[] for _ in asked]
    spare = [poem for poem in poems() if poem not in asked]
    rng.shuffle(spare)
    for at, poem in enumerate(asked):
        if (chance := rng.random()) < JUST_BEFORE + WELL_BEFORE:
            alike = sorted(
                (other for other in spare if shared_sounds(poem, other)), key=lambda other: -shared_sounds(poem, other)
            )
            for other in alike[: rng.randint(1, MOST_READ_AT_ONCE)]:
                batch = before[at if chance < JUST_BEFORE else rng.randint(0, at)]
                if len(batch) < MOST_READ_AT_ONCE:
                    batch.append(other)
                    spare.remove(other)
    questions, read = [], set[int]()
    for poem, batch in zip(asked, before, strict=True):
        batch.append(spare.pop())  # so that the batch does not give the answer away
        rng.shuffle(batch)
        read.update(batch)
        options, touched = _options(poem, read, faults.get(poem)), faults.get(poem)
        why: Literal["fault", "missed"] | None = "fault" if poem in faults else "missed" if poem in missed else None
        questions.append(Question(batch, poem, options, kimariji(poem, read), why, touched))
        read.add(poem)
    return questions


def _to_ask(count: int, faults: Mapping[int, int | None], missed: Sequence[int], rng: Random) -> list[int]:
    """Up to half are from her faults, and a quarter from earlier quizzes. The rest are cards that can change."""
    own = [*_some(list(faults), count // 2, rng), *_some(missed, count // 4, rng)]
    changing = [poem.number for poem in poems().values() if len(poem.kimariji) > 1]
    asked = list(dict.fromkeys([*own, *rng.sample(changing, len(changing))]))[:count]
    return rng.sample(asked, count)


def _some(ranked: Sequence[int], count: int, rng: Random) -> list[int]:
    """From near the top, but not always the same ones."""
    return rng.sample(ranked[: 2 * count], min(count, len(ranked)))


def _options(poem: int, read: Set[int], touched: int | None) -> list[str]:
    """Each length that it could have, and the kimariji of the card that it is most easily taken for."""
    lengths = range(1, max(len(kimariji(poem)), FEWEST_OPTIONS) + 1)
    unread = [other for other in poems() if other != poem and other not in read]
    rival = max(unread, key=lambda other: (other == touched, shared_sounds(poem, other), _printed_alike(poem, other)))
    return sorted({*(sounds(poem)[:length] for length in lengths), kimariji(rival, read)})


def _printed_alike(poem: int, other: int) -> int:
    return shared_start(poems()[poem].torifuda, poems()[other].torifuda)
