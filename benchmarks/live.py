"""Plays a video to `karuta live`, and asks its page for rulings as a browser does: python -m benchmarks.live VIDEO

The video's truth must lie beside it. Run it on an idle machine. `--minutes 90` plays it over and over, for memory.
"""

import argparse
import json
import math
import re
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import httpx
import numpy as np
import psutil

from benchmarks.tally import SAME_ROUND_S, Record, verdict
from karuta.media.source import probe
from karuta.run.review import review_recording
from karuta.store.folder import open_match

POLL_S = 0.2  # as the page does
AFTER_ONSET_S, AFTER_REST_S = 6.0, 1.5
STRETCH_S = 600


@dataclass
class Watched:
    shown: list[tuple[float, float, Any]] = field(default_factory=list)  # when, the round's onset, and its verdict
    memory: list[tuple[float, float]] = field(default_factory=list)  # when, and megabytes
    cpu_s: float = 0.0
    last_line: str = ""


def looped(video: Path, minutes: float, folder: Path) -> Path:
    copies = math.ceil(60 * minutes / probe(video)[-1].end_s)
    (folder / "once").symlink_to(video.resolve())
    (listing := folder / "loop.txt").write_text("file once\n" * copies)
    with av.open(str(listing), format="concat") as source, av.open(str(folder / "loop.mkv"), "w") as out:
        streams = {stream.index: out.add_stream_from_template(stream) for stream in source.streams}
        for packet in source.demux():
            if packet.size:
                packet.stream = streams[packet.stream_index]
                with suppress(av.FFmpegError):  # the sound's run-up overlaps each join
                    out.mux(packet)
    return folder / "loop.mkv"


def watch(video: Path, out: Path) -> Watched:
    command = [sys.executable, "-m", "karuta", "live", str(video), "--out", str(out), "--no-browser", "--port", "0"]
    watched, version = Watched(), None
    with subprocess.Popen([*command, "--language", "en"], stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout
        address = next(found[0] for line in run.stdout if (found := re.search(r"http://[\d.:]+", line)))
        process = psutil.Process(run.pid)
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as page, suppress(httpx.TransportError):
            while not (state := page.get("/api/live").json())["ended"]:
                if state["version"] != version:
                    version, rounds = state["version"], page.get("/api/match").json()["rounds"]
                    now_s = page.get("/api/live").json()["time_s"]
                    watched.shown += [(now_s, each["onset_s"], verdict(each)) for each in rounds[-2:]]
                watched.memory.append((state["time_s"], process.memory_info().rss / 1e6))
                watched.cpu_s = sum(process.cpu_times()[:2])
                time.sleep(POLL_S)
        watched.last_line = run.stdout.read().splitlines()[-1]
    return watched


def due_s(real: Record) -> float:
    """The truth does not say when the cards came to rest, which is later still than the last touch."""
    touched_s = max((touch["t_s"] for touch in real["touches"]), default=0.0)
    return float(max(real["onset_s"] + AFTER_ONSET_S, touched_s + AFTER_REST_S))


def print_latency(watched: Watched, truth: Record, match: Record) -> None:
    firsts, lasts = [], []
    for real in truth["rounds"]:
        shown = [(at_s, said) for at_s, onset_s, said in watched.shown if abs(onset_s - real["onset_s"]) < SAME_ROUND_S]
        final = [verdict(each) for each in match["rounds"] if abs(each["onset_s"] - real["onset_s"]) < SAME_ROUND_S]
        firsts.append(shown[0][0] - due_s(real) if shown else math.inf)
        lasts.append(next((at_s for at_s, said in shown if [said] == final), math.inf) - due_s(real))
    for name, late_s in (("a ruling", firsts), ("the ruling that stood", lasts)):
        middle, worst = np.percentile(late_s, [50, 95], method="higher")
        print(f"{name}, against its deadline: median {middle:+.1f} s, 95th percentile {worst:+.1f} s")
    print("each round:", *(f"{late_s:+.1f}" for late_s in lasts))


def print_memory(watched: Watched) -> None:
    times_s, megabytes = np.array(watched.memory).T
    for stretch in np.unique(times_s // STRETCH_S):
        within = megabytes[times_s // STRETCH_S == stretch]
        print(f"from minute {stretch * STRETCH_S / 60:.0f}: median {np.median(within):.0f} MB, most {within.max():.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("--minutes", type=float)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        watched = watch(
            looped(args.video, args.minutes, Path(folder)) if args.minutes else args.video, Path(folder, "live")
        )
        match = open_match(Path(folder, "live"))
        print(watched.last_line, f"{len(match['rounds'])} rounds, {watched.cpu_s:.0f} CPU s.")
        print_memory(watched)
        if not args.minutes:
            print_latency(watched, json.loads(args.video.with_suffix(".truth.json").read_text("utf-8")), match)
            reviewed = review_recording([args.video], Path(folder, "review"))["rounds"]
            same = sum(verdict(a) == verdict(b) for a, b in zip(match["rounds"], reviewed, strict=False))
            flags = [sum(each["needs_review"] for each in rounds) for rounds in (match["rounds"], reviewed)]
            print(f"as review rules: {same} of {len(reviewed)}; flagged: {flags[0]} live, {flags[1]} in review")


if __name__ == "__main__":
    main()
