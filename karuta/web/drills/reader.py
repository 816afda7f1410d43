"""The routes of the reader in the browser. None of them stores anything."""

from datetime import date
from random import Random
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from karuta.drills.history import Poem
from karuta.drills.piles import to_read
from karuta.drills.sweeps import places
from karuta.drills.voices import check_voice, passage, voice_names
from karuta.languages import translate
from karuta.stats.terms import place_name
from karuta.web.app import Speaks, page
from karuta.web.drills.student import Student, student_in
from karuta.web.library import Library
from karuta.web.links import open_to

MOST_TIMES = 10


def reader_routes(library: Library) -> APIRouter:
    router, named, root = APIRouter(dependencies=[open_to("player")]), student_in(library), library.root

    @router.get("/reader")
    def reader_page() -> Response:
        return page("drills/reader")

    @router.get("/api/reader")
    def about(language: Speaks, student: Student = named) -> dict[str, Any]:
        today = Random(f"{date.today()} {student.name!r}")  # a reload must not change the cards that she has laid
        laid = [
            vars(place) | {"label": translate(place_name(place.territory, place.row, place.side), language)}
            for place in places(student.practice.layout, list(student.weak), today)
        ]
        return {"name": student.name, "voices": voice_names(root), "weak": list(student.weak), "places": laid}

    @router.post("/api/reader/order")
    def order(
        poems: Annotated[set[Poem], Body(min_length=1)],
        times: Annotated[int, Body(ge=1, le=MOST_TIMES)] = 1,
        dead: Annotated[int, Body(ge=0, le=100)] = 0,
        voice: Annotated[str | None, Body(max_length=300)] = None,
    ) -> list[int]:
        check_voice(root, voice, shuffled := to_read(poems, times, dead, Random()))
        return shuffled

    @router.get("/api/reader/sound")
    def sound(
        after: Annotated[int | None, Query(ge=0, le=100)] = None,
        poem: Annotated[int | None, Query(ge=1, le=100)] = None,
        voice: str | None = None,
        brief: bool = False,
    ) -> Response:
        wav, onset_s = passage(root, voice, after, poem, brief=brief)
        return Response(wav, media_type="audio/wav", headers={"Onset-Time": f"{onset_s:.3f}"})

    return router
