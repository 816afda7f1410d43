"""Judges an exported case again."""

import json
import zipfile
from pathlib import Path
from typing import Any

from calibration.field import Calibration
from karuta.clips.cases import CASE, VIDEO
from karuta.run.review import review_recording
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.calibration import CALIBRATION, write_calibration
from karuta.store.folder import DECISIONS, OBSERVATIONS, log_at
from karuta.store.formats.decisions import onset_of
from karuta.store.formats.derive import derive
from karuta.store.formats.observations import Observations, read_observations
from karuta.store.formats.record import MatchRecord
from referee.games import USUAL

# What a few seconds of video decide. The rest of a ruling depends on the rounds before it.
SEEN = ("poem", "taker", "faults")


def run_case(path: Path, scratch: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """What is ruled now, and what is expected. The poem is given, since a case holds no sound."""
    with zipfile.ZipFile(path) as archive:
        archive.extractall(scratch, {CASE, VIDEO, OBSERVATIONS, DECISIONS}.intersection(archive.namelist()))
    case = json.loads((scratch / CASE).read_bytes())
    observed = read_observations(scratch / OBSERVATIONS, files.contents(scratch / OBSERVATIONS))
    onset_s, expected = case["onset_s"], case["expected"]
    if observed.header.sources and observed.header.game == USUAL and observed.calibrations:
        expected = {name: expected[name] for name in SEEN}
        match = _from_video(scratch, observed, case)
    else:
        given = [
            each for each in log_at(scratch / DECISIONS) if each["what"] == "poem" or onset_of(each, [onset_s]) is None
        ]
        match = derive(observed, given)
    return {name: match["rounds"][-1].get(name) for name in expected}, expected


def _from_video(scratch: Path, observed: Observations, case: dict[str, Any]) -> MatchRecord:
    write_calibration(scratch / CALIBRATION, Calibration.from_dict(observed.calibrations[-1]["calibration"]))
    reads = scratch / "reads.csv"
    reads.write_text(
        f"time,poem\n{case['onset_s'] - observed.header.sources[0].offset_s:.3f},{case['expected']['poem']}\n"
    )
    settings = Settings(observed.header.rules)
    options = Options(reads=reads, hands=case["hands"], settings=settings, calibration=scratch / CALIBRATION)
    return review_recording([scratch / VIDEO], scratch / "judged", options)
