"""Times the library, the standings and a player's page, in a browser, with years of matches: python -m benchmarks.club

Every match is of full length, with the layouts and trails of a filmed one. 2,000 of them take 2 GB of disk.
"""

import argparse
import math
import multiprocessing
import os
import random
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, timedelta
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Browser, sync_playwright

from karuta.club.bouts import Bout, add_bouts
from karuta.club.importing.members import import_roster
from karuta.store.folder import MATCH, OBSERVATIONS, digest_of
from karuta.store.formats.codec import decode
from karuta.store.formats.header import Header, Source, players
from karuta.store.writer import MatchWriter
from karuta.web.adding import Adding
from karuta.web.library import Library
from karuta.web.review import review_routes
from karuta.web.server import Server

DIFFERENT = 12  # matches that are played out. The rest are these, with other names and dates
A_DAY = 40
ROUND_S = 20
STAND_INS = "<player A>", "<player B>", "<match id>"
Taken = tuple[float, float, float]
PLACES = [(row, x_mm) for row in range(3) for x_mm in range(-408, 409, 51)]


def play(seed: int) -> Iterator[dict[str, Any]]:
    """A match's events, as a camera would give them."""
    chance = random.Random(seed)
    dealt = chance.sample(range(1, 101), 50)
    own = (dealt[:25], dealt[25:])
    held = {
        side: dict(zip(cards, chance.sample(PLACES, 25), strict=True)) for side, cards in zip("AB", own, strict=True)
    }

    def layout(time_s: float) -> dict[str, Any]:
        cards = [
            {"poem": poem, "side": side, "row": row, "x_mm": x_mm, "y_mm": (50 + 85 * row) * (-1 if side == "A" else 1)}
            for side in "AB"
            for poem, (row, x_mm) in held[side].items()
        ]
        return {"type": "layout", "time_s": time_s, "cards": cards}

    yield layout(0)
    for number, poem in enumerate(chance.sample(range(1, 101), 100), 1):
        onset_s, taker = number * ROUND_S, chance.choice("AB")
        yield {"type": "reading", "time_s": onset_s, "poem": poem}
        for side in "AB":
            path = [[17 * step, 600 + 3 * step, round(400 + 200 * math.cos(step / 8))] for step in range(50)]
            yield {"type": "trail", "time_s": onset_s + 0.5, "player": side, "path": path}
        if lay := next((side for side in "AB" if poem in held[side]), None):
            time_s = onset_s + chance.uniform(0.6, 2)
            del held[lay][poem]
            yield {"type": "touch", "time_s": time_s, "player": taker, "poem": poem}
            for swept in (poem, *list(held[lay])[:3]):
                yield {"type": "card_out", "time_s": time_s + 0.05, "poem": swept}
            if lay != taker:
                sent = held[taker].popitem()[0]
                held[lay][sent] = chance.choice(sorted({*PLACES} - {*held[lay].values()}))
                yield {"type": "send", "time_s": onset_s + 8, "player": taker, "poem": sent}
        yield layout(onset_s + 15)
        if not all(held.values()):
            return


def fill_library(root: Path, matches: int, names: list[str]) -> None:
    """Each match is paired and has a typed result too, which it has to be joined to."""
    patterns, chance, bouts = [], random.Random(0), []
    with TemporaryDirectory() as scratch:
        for seed in range(DIFFERENT):
            seated = players({"A": "right", "B": "right"}, {"A": STAND_INS[0], "B": STAND_INS[1]})
            writer = MatchWriter(Path(scratch, str(seed)), Header((Source("match.mp4"),), seated, id=STAND_INS[2]))
            writer.commit(map(decode, play(seed)))
            patterns.append((writer.finish(), [(writer.folder / name).read_bytes() for name in (OBSERVATIONS, MATCH)]))
    for number in range(matches):
        day, (round_, mat) = date.today() - timedelta(3 * (number // A_DAY)), divmod(number % A_DAY, 10)
        if not mat:
            order = chance.sample(names, 20)
        a, b = order[2 * mat : 2 * mat + 2]
        match, (observed, derived) = chance.choice(patterns)
        for stand_in, own in zip(STAND_INS, (a, b, f"{number:016x}"), strict=True):
            observed, derived = (data.replace(stand_in.encode(), own.encode()) for data in (observed, derived))
        (folder := root / f"{day} {10 + 2 * round_}{mat:02} match").mkdir(parents=True)
        (folder / OBSERVATIONS).write_bytes(observed)
        (folder / MATCH).write_bytes(derived.replace(match["derived_from"].encode(), digest_of(observed, b"").encode()))
        margin = max(match["rounds"][-1]["cards_after"].values())
        bouts.append(Bout(day, a, b, round_ + 1, mat + 1, winner="A" if match["winner"] == "A" else "B", margin=margin))
    rows = (f"{name},{'ABCDE'[number % 5]}" for number, name in enumerate(names))
    import_roster(root, "\n".join(["name,class", *rows]).encode(), "roster")
    add_bouts(root, bouts)
    rounds, size = median(len(m["rounds"]) for m, _ in patterns), median(sum(map(len, both)) for _, both in patterns)
    print(f"{matches} matches of {rounds:.0f} rounds and {size / 1e6:.1f} MB, by {len(names)} players", flush=True)


def _serve(root: Path, parent: Connection) -> None:
    library = Library(root)
    with closing(Adding(library)) as adding, Server(review_routes(library, adding), port=0) as server:
        parent.send(server.url)
        parent.recv()


@contextmanager
def serving(root: Path) -> Iterator[tuple[str, psutil.Process]]:
    """In a new process, which has nothing in memory."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    (process := context.Process(target=_serve, args=(root, theirs))).start()
    try:
        yield ours.recv(), psutil.Process(process.pid)
    finally:
        process.kill()
        process.join()


def _cpu_s(processes: list[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:2])
    return total


def opening(browser: Browser, server: psutil.Process, url: str, drawn: str) -> Taken:
    """Wall seconds until it is drawn, with an empty cache, and the server's and the browser's CPU seconds."""
    with browser.new_context(locale="ja") as context:
        page = context.new_page()
        chromium = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
        began = time.perf_counter(), _cpu_s([server]), _cpu_s(chromium)
        page.goto(url, wait_until="commit")
        script = "(drawn) => document.querySelector(drawn)"
        page.wait_for_function(script, arg=drawn, timeout=3_600_000)
        return time.perf_counter() - began[0], _cpu_s([server]) - began[1], _cpu_s(chromium) - began[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--players", type=int, default=60, choices=range(20, 1000), metavar="20..999")
    parser.add_argument("--times", type=int, default=5, help="the median is given")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="make the library and its index here, once")
    args = parser.parse_args()
    names = [f"選手{number:03}" for number in range(args.players)]
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        sys.exit("Put Chromium on the PATH.")

    def pages(turn: int) -> dict[str, tuple[str, str]]:
        return {
            "library": ("/", "#matches .entry"),
            "standings": ("/standings", "table.standings"),
            "a player's page": (f"/players?{urlencode({'name': names[turn % len(names)]})}", "#figures .statistics"),
        }

    def say(what: str, taken: list[Taken]) -> None:
        wall_s, server_s, browser_s = map(median, zip(*taken, strict=True))
        print(f"{what:48} {wall_s:6.2f} s; CPU: server {server_s:.2f} s, browser {browser_s:.2f} s", flush=True)

    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        place = args.keep or Path(scratch)
        root, os.environ["KARUTA_CACHE"] = place / "library", str(place / "cache")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        if not root.exists():
            fill_library(root, args.matches, names)
        if not (place / "cache").exists():
            with serving(root) as (url, server):
                say("library, with no index yet", [opening(browser, server, url, pages(0)["library"][1])])
        for name in pages(0):
            fresh, again = list[Taken](), list[Taken]()
            for turn in range(args.times):
                with serving(root) as (url, server):
                    for taken, (path, drawn) in ((fresh, pages(2 * turn)[name]), (again, pages(2 * turn + 1)[name])):
                        taken.append(opening(browser, server, url + path, drawn))
            say(f"{name}, on a server that has just started", fresh)
            say(f"{name}, after that", again)


if __name__ == "__main__":
    main()
