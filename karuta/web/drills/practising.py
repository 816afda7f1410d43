"""The routes of 札流し, the kimariji quiz, and the history."""

from random import Random
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from karuta.drills.history import Run, add_run, summary
from karuta.drills.piles import to_flip
from karuta.drills.quiz import Question, quiz
from karuta.drills.weak import missed_in_quizzes
from karuta.web.app import page
from karuta.web.drills.student import Student, student_in
from karuta.web.library import Library
from karuta.web.links import open_to

MOST_QUESTIONS = 20  # with the cards that are read between them, a whole deck


def practising_routes(library: Library) -> APIRouter:
    router, named, root = APIRouter(dependencies=[open_to("player")]), student_in(library), library.root

    @router.get("/drills")
    def drills_page() -> Response:
        return page("drills/drills")

    @router.get("/api/drills")
    def about(student: Student = named) -> dict[str, Any]:
        weak = [{"poem": poem, "why": why} for poem, why in student.weak.items()]
        faults = [{"read": fault.read, "touched": fault.touched} for fault in student.practice.faults]
        return {"name": student.name, "weak": weak, "faults": faults, "history": summary(student.runs)}

    @router.get("/api/drills/flip")
    def flip(count: Annotated[int, Query(ge=0, le=100)] = 100, student: Student = named) -> list[int]:
        return to_flip(count, list(student.weak), Random())

    @router.get("/api/drills/quiz")
    def questions(
        count: Annotated[int, Query(ge=1, le=MOST_QUESTIONS)] = 10, student: Student = named
    ) -> list[Question]:
        faults: dict[int, int | None] = {}
        for fault in student.practice.faults:
            faults[fault.read] = faults.get(fault.read) or fault.touched
        return quiz(count, faults, missed_in_quizzes(student.runs), Random())

    @router.post("/api/drills/runs")
    def add(run: Run, student: Student = named) -> None:
        add_run(root, student.name, run)

    return router
