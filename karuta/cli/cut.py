"""`karuta cut`."""

from pathlib import Path
from typing import Annotated

import typer

from karuta.cli.options import Config
from karuta.errors import KarutaError
from karuta.languages import say


def cut(
    sources: Annotated[
        list[Path], typer.Argument(metavar="VIDEO_OR_DIR...", help="The files of one recording, or a match folder.")
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, beside the video.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Keep every reading, dead cards too.")] = False,
    reads: Annotated[Path | None, typer.Option(metavar="FILE", help="The poems read, with their times.")] = None,
    config: Config = None,
) -> None:
    """Cut a video down to its takes, by the sound alone and at its own quality."""
    from karuta.clips.cutting import TAKES, cut_match, cut_video
    from karuta.clips.mp4 import check_replaceable
    from karuta.clips.saving import CLIPS
    from karuta.settings import load_settings
    from karuta.store.folder import open_match

    first = sources[0]
    if first.is_dir() and (sources[1:] or reads or config):
        raise KarutaError("A match folder has its own video and poems. Give it alone.")
    path = out or (first / CLIPS / TAKES if first.is_dir() else first.parent / f"{first.stem}-{TAKES}")
    if any(path.resolve() == source.resolve() for source in sources):
        raise KarutaError("{path} is the video itself. Choose another name with --out.", path=path)
    check_replaceable(path)
    if first.is_dir():
        kept, count = cut_match(first, open_match(first), path, every=every)
    else:

        def warn(warning: str) -> None:
            say("Warning: {warning}", warning=warning, err=True)

        kept, count = cut_video(sources, path, reads, load_settings(config), every=every, warn=warn)
    say("Readings kept: {kept} of {count}.", kept=kept, count=count)
    say("Saved as {path}", path=path)
