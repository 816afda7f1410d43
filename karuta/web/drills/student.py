"""Whose drills a request is about."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from fastapi import Depends, Query

from karuta.club.roster import roster_or_none
from karuta.drills.history import KeptRun, history
from karuta.drills.weak import Why, weak_cards
from karuta.stats.player.career import Practice, practice
from karuta.web.library import Library
from karuta.web.links import Closed, Holder


@dataclass(frozen=True)
class Student:
    library: Library
    name: str  # empty for someone who only wants to try a drill

    @cached_property
    def practice(self) -> Practice:
        return practice(self.library.root, self.name, self.library.summaries())

    @cached_property
    def runs(self) -> list[KeptRun]:
        key = roster_or_none(self.library.root).key
        return history(self.library.root, lambda name: key(name) == key(self.name)) if self.name else []

    @cached_property
    def weak(self) -> dict[int, Why]:
        return weak_cards(self.practice, self.runs)


def student_in(library: Library) -> Any:
    """A dependency. A student's link is always about herself."""

    def student(link: Holder, name: Annotated[str, Query(max_length=200)] = "") -> Student:
        roster, name = roster_or_none(library.root), name.strip() or (link.subject if link else "")
        if link and roster.key(name) != roster.key(link.subject):
            raise Closed
        return Student(library, name)

    return Depends(student)
