"""Each player's drills: a file in the library, with a line for each run."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, ValidationError, model_validator

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.formats.header import name_key
from karuta.store.locks import turn

FORMAT = 1
FOLDER = Path("club", "drills")
MOST_CARDS = 1000
MOST_A_DAY = 300  # runs; a quick player's takes a minute
SHOWN = 200  # runs of each drill
DAY_S = 24 * 3600

Drill = Literal["flip", "quiz", "reader", "sweep"]
Poem = Annotated[int, Field(ge=1, le=100)]
Seconds = Annotated[float, Field(ge=0, le=DAY_S)]


class Run(BaseModel):
    """One go at a drill."""

    id: str = Field(pattern=r"^[\w-]{1,40}$")  # the page's own, so that a run that is sent twice counts once
    drill: Drill
    seconds: Seconds
    poems: list[Poem] = Field(min_length=1, max_length=MOST_CARDS)
    times_s: list[Seconds] = []  # for each of the poems; the reader has none
    missed: list[Poem] = Field(default=[], max_length=MOST_CARDS)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.times_s) not in (0, len(self.poems)) or not set(self.missed) <= set(self.poems):
            raise ValueError
        return self


class KeptRun(Run):
    at: AwareDatetime


def history(root: Path, is_hers: Callable[[str], bool]) -> list[KeptRun]:
    """The oldest first. A file goes by the name in it, so other spellings and a sync tool's copies count too."""
    runs: dict[str, KeptRun] = {}
    for path in sorted((root / FOLDER).glob("*.jsonl")):
        if is_hers(str(files.first_record(files.contents(path, first_line=True)).get("name", ""))):
            runs |= {run.id: run for run in _runs(path)}
    return sorted(runs.values(), key=lambda run: run.at)


def add_run(root: Path, name: str, run: Run) -> None:
    if not name_key(name):
        raise KarutaError("Choose a name, so that the drill can be kept.")
    path, now = _file(root, name), datetime.now().astimezone()
    with turn(path.parent):
        earlier = list(_runs(path))
        if any(each.id == run.id for each in earlier):
            return
        if sum(abs((now - each.at).total_seconds()) < DAY_S for each in earlier) >= MOST_A_DAY:
            raise KarutaError("That is over {most} drills in a day. Go on tomorrow.", most=MOST_A_DAY)
        if not earlier:  # the name has a line of its own, which no edit of the runs disturbs
            files.append(path, {"format": FORMAT, "name": name})
        files.append(path, {"at": now.isoformat(timespec="seconds"), **run.model_dump()})


def _file(root: Path, name: str) -> Path:
    key = name_key(name)
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:8]
    return root / FOLDER / "{}-{}.jsonl".format(re.sub(r"\W", "", key)[:40], digest)


def _runs(path: Path) -> Iterator[KeptRun]:
    """A line that is damaged costs that run alone."""
    heading, *lines = map(files.first_record, files.contents(path).splitlines() or [b""])
    if heading.get("format", FORMAT) != FORMAT:
        raise KarutaError(
            "{path} is in format {found}, and this version reads format {format}. Update karuta-referee.",
            path=path,
            found=heading["format"],
            format=FORMAT,
        )
    for line in lines:
        with suppress(ValidationError):
            yield KeptRun.model_validate(line)


def summary(runs: Sequence[KeptRun]) -> dict[Drill, dict[str, Any]]:
    """For each drill: how many `runs` there were, the `latest` of them, and the `best` of each length."""
    told: dict[Drill, dict[str, Any]] = {}
    for drill in dict.fromkeys(run.drill for run in runs):
        lines = [_line(run) for run in runs if run.drill == drill]
        ranked = sorted(lines, key=lambda line: (line["missed"], line["seconds"] / line["cards"]), reverse=True)
        best = {line["different"]: line for line in ranked if drill in ("flip", "quiz")}
        told[drill] = {"runs": len(lines), "latest": lines[: -SHOWN - 1 : -1], "best": list(best.values())}
    return told


def _line(run: KeptRun) -> dict[str, Any]:
    counts = {"cards": len(run.poems), "different": len(set(run.poems)), "missed": len(set(run.missed))}
    return {"id": run.id, "at": run.at, "seconds": run.seconds, **counts}
