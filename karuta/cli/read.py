"""`karuta read`."""

import os
import unicodedata
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from karuta.errors import KarutaError
from karuta.languages import say

if TYPE_CHECKING:
    from karuta.poems.aloud import Players

LONGEST_GAP_S = 120


def read(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The reads file to write. By default, one named by the time.")
    ] = None,
    voice: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your recordings, 001A to 100B. Otherwise a synthetic chant.")
    ] = None,
    poems: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many poems to read.")] = 100,
    gap: Annotated[float, typer.Option(metavar="SECONDS", help="The time to tidy up after each poem.")] = 8.0,
    wait: Annotated[bool, typer.Option("--wait", help="Wait for Enter after each poem.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same number gives the same shuffle.")] = None,
    wav: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the sound here, and play nothing.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace those files if they exist.")] = False,
) -> None:
    """Read a shuffled deck aloud, for players who have no reader."""
    from karuta.poems.aloud import Players, read_aloud
    from referee.deck import poems as deck

    if not 0 <= gap <= LONGEST_GAP_S:
        raise KarutaError("--gap must be from 0 to {most} seconds. For longer, use --wait.", most=LONGEST_GAP_S)
    if wait and wav:
        raise KarutaError("--wait and --wav do not go together: a file cannot wait. Set the pauses with --gap.")
    out = out or Path(f"reads-{datetime.now():%Y-%m-%d-%H%M%S}.csv")
    players = Players(gap, wait, say)
    if not wav:
        say("Enter pauses after this poem, and goes on. r then Enter repeats it. q then Enter ends.")
        Thread(target=_pass_keys, args=(players, wait), daemon=True).start()

    def done(number: int, poem: int) -> None:
        say(f"{number:3d}. {deck()[poem].upper_kana} ({poem})")

    with suppress(KeyboardInterrupt):  # the usual way to end, since a match seldom needs all hundred
        read_aloud(out, players, folder=voice, count=poems, seed=seed, wav=wav, overwrite=overwrite, done=done)
    if out.exists():
        say("The poems read are in {path}. Give it to `karuta review` with --reads.", path=out)


def _pass_keys(players: "Players", needed: bool) -> None:
    # Not sys.stdin: a thread that still holds its lock at exit crashes the interpreter.
    with suppress(OSError):
        while typed := os.read(0, 1024):
            for line in unicodedata.normalize("NFKC", typed.decode(errors="ignore")).casefold().splitlines():
                letter = line.strip()[:1]
                players.keys.put("repeat" if letter == "r" else "stop" if letter == "q" else "pause")
    if needed:
        players.keys.put("stop")  # nobody is left to press Enter
