"""Rendered footage, kept between runs for as long as the simulator stays as it is."""

import hashlib
import json
import shutil
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

import simulator

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".footage_cache"
ENDINGS = (".mp4", ".reads.csv", ".truth.json")
DRAWN_BY = ("simulator/**/*.py", "referee/deck.py", "referee/pictures.py", "referee/poems.tsv")
LIBRARIES = ("av", "numba", "numpy", "opencv-contrib-python", "pillow")


def film(match, prefix, **how):
    """As `simulator.film`. The files are the caller's own copies."""
    scene = vars(match.scene) | {"hard": sorted(match.scene.hard)}  # a set's order differs from run to run
    kept = _folder() / _digest(scene, match.pace, json.dumps(match.truth), sorted(how.items()))
    with FileLock(f"{kept}.lock"):
        if not kept.with_suffix(ENDINGS[-1]).exists():  # which is written last
            simulator.film(match, kept, **how)
    Path(prefix).parent.mkdir(parents=True, exist_ok=True)
    for ending in ENDINGS:
        shutil.copy(f"{kept}{ending}", f"{prefix}{ending}")
    return Path(f"{prefix}.mp4")


@cache
def _folder():
    sources = sorted(path for pattern in DRAWN_BY for path in ROOT.glob(pattern))
    folder = CACHE / _digest([path.read_bytes() for path in sources], list(map(version, LIBRARIES)))
    for outdated in set(CACHE.glob("*")) - {folder}:
        shutil.rmtree(outdated, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _digest(*facts):
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
