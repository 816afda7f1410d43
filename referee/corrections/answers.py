"""What people have said of one round, once later decisions have replaced earlier ones."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

Answers = Mapping[str, Any]  # by the `what` of each question, and by the three names below
ONLY = "only"  # the `what`s that were decided alone, and leave the round's other doubts open
HOLDS = "holds"  # the players are to move the cards to fit the ruling, so the count follows it
PROVISIONAL = "provisional"  # the round is not over
AS_PLAYED = "as_played"  # the doubt whether the players really did otherwise than was ruled
OF_THE_PLAY = frozenset(("poem", "taker", "faults", "sends", "card_side"))
_WHOLE_ROUND = OF_THE_PLAY | {"player", "picture_class", "missed", "void"}  # unless they are marked `only`


def answers_of(decisions: Iterable[Mapping[str, Any]]) -> Answers:
    answers: dict[str, Any] = {}
    for decision in chain.from_iterable(map(_parts, decisions)):
        what: str = decision["what"]
        value: Any = decision.get("value")
        if what in OF_THE_PLAY and answers.get(what, ...) != value:
            # What was said of the count was said of another ruling.
            answers.get("answer", {}).pop(AS_PLAYED, None)
            if what == "taker" and decision.get(ONLY):
                answers.pop("kept_by", None)
        if what == "answer":
            value = answers.get(what, {}) | {value["doubt"]: value["is"]}
        elif what == "card":
            earlier = answers.get(what, ())
            value = earlier if value in earlier[-1:] else (*earlier, value)
        alone = what not in _WHOLE_ROUND or (decision.get(ONLY) and not decided_whole(answers, what))
        answers[ONLY] = answers.get(ONLY, frozenset()) - {what} | ({what} if alone else set())
        answers[what] = value
        if decision.get(HOLDS):
            answers[HOLDS] = True
    return answers


def _parts(decision: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """A round's whole `play` is entered with one press, and so is one decision to undo."""
    if decision["what"] != "play":
        return [decision]
    return [{**decision, "what": what, "value": value, ONLY: True} for what, value in decision["value"].items()]


def decided_whole(answers: Answers, *whats: str) -> bool:
    """Whether one of these was decided by someone who took the whole round to be settled by it."""
    return any(what in answers and what not in answers.get(ONLY, ()) for what in whats)


def settles(answers: Answers) -> bool:
    """Someone has looked at the play itself, so our doubts about it no longer call for review."""
    return "confirm" in answers or decided_whole(answers, "taker", "faults", "sends")


def answer_to(answered: Mapping[str, bool], doubt: str) -> bool | None:
    """A doubt goes by its id, or by the code with which that begins."""
    return answered.get(doubt, answered.get(doubt.partition(":")[0]))
