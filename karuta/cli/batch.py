"""`karuta batch`."""

import signal
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from karuta.cli.options import Config, Deck, GameName, Overwrite
from karuta.errors import KarutaError
from karuta.languages import say, spoken
from referee.messages import Message

if TYPE_CHECKING:
    from karuta.run.batch.plan import Planned
    from karuta.run.batch.workers import Workers
    from karuta.settings.options import Options

MOST_JOBS = 256
SHARED_OUT = "Karuta"  # a cluster's workers cannot reach this user's documents


def batch(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The recordings, in it and in folders below it.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the match folders go. By default, the library.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MOST_JOBS, help="How many to judge at once. By default, one a core."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Judge on a Dask cluster whose workers share the folder.")
    ] = None,
    reads: Annotated[
        Path | None, typer.Option(metavar="MATCH", help="A match that had the same reader, to take the poems from.")
    ] = None,
    game: GameName = None,
    players: Annotated[str | None, typer.Option(metavar="N", help="How many play in each match.")] = None,
    deck: Deck = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FILE", help="From `karuta calibrate`, in place of finding the field.")
    ] = None,
    capture_fps: Annotated[
        float | None, typer.Option(metavar="FPS", help="For slow motion: the rate at which the camera really filmed.")
    ] = None,
    config: Config = None,
    overwrite: Overwrite = False,
) -> None:
    """Judge a folder of recordings on all cores. What is done is skipped, and a bad file stops nothing else."""
    from karuta.poems.borrowed import lender, lent_by
    from karuta.run.batch.cluster import Cluster
    from karuta.run.batch.plan import plan
    from karuta.run.batch.workers import Cores
    from karuta.settings import load_settings
    from karuta.settings.options import Options
    from karuta.store.decks import load_deck
    from karuta.store.folder import library
    from karuta.store.formats.header import make_header

    if scheduler is not None and jobs:
        raise KarutaError("--jobs and --scheduler do not go together. Give `dask worker` its --nthreads instead.")
    if scheduler is not None and not out:
        out = folder / SHARED_OUT
    # What would fail every recording is refused once, here.
    settings = load_settings(config and config.absolute())
    make_header(game, settings, None, players)
    if reads:
        lent_by(lender(reads) or reads)
    if deck:
        load_deck(deck)
        deck = str(Path(deck).resolve()) if Path(deck).is_dir() else deck
    options = Options(
        game=game,
        players=players,
        deck=deck,
        settings=settings,
        reads=reads and reads.absolute(),
        calibration=calibration and calibration.absolute(),
        capture_fps=capture_fps,
        overwrite=overwrite,
        resume=not overwrite,
    )
    found = plan(folder, out, options, _warn)
    waiting = [job for job in found if overwrite or not job.done]
    if waiting:
        _check_writable(out or library())
    say(
        "Recordings found: {found}. Done already, and skipped: {done}.",
        found=len(found),
        done=len(found) - len(waiting),
    )

    failed = []
    # A shutdown or a plain `kill` stops it as Ctrl-C does.
    on_kill = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if waiting:
            with closing(Cores(jobs) if scheduler is None else Cluster(scheduler, _warn)) as workers:
                failed = _work(workers, waiting, options)
    except KeyboardInterrupt:
        command = Message("the same command without --overwrite") if overwrite else Message("the same command again")
        kept = Message(
            "The rounds judged so far are in {folder}. To carry on, run {command}.",
            folder=out or library(),
            command=command,
        )
        say("Stopped. {more}", more=kept, err=True)
        raise typer.Exit(130) from None
    finally:
        signal.signal(signal.SIGTERM, on_kill)
    say("Judged now: {judged}. Not judged: {failed}.", judged=len(waiting) - len(failed), failed=len(failed))
    for job in failed:
        say(f"    {job.name}")
    if len(failed) < len(found):
        say("Saved in {folder}", folder=out or library())
    raise typer.Exit(bool(failed))


def _check_writable(out: Path) -> None:
    from tempfile import TemporaryFile

    from karuta.store.files import writing

    with writing(out):
        TemporaryFile(dir=next(path for path in (out, *out.absolute().parents) if path.exists())).close()


def _work(workers: "Workers", waiting: "list[Planned]", options: "Options") -> "list[Planned]":
    """Returns those that were not judged."""
    from wakepy import keep

    from karuta.run.batch.workers import judge_all

    failed = []
    with keep.running(on_fail="pass"):
        for number, (job, outcome) in enumerate(judge_all(workers, waiting, options), 1):
            count = f"[{number}/{len(waiting)}]"
            if outcome.problem:
                failed.append(job)
                say("{count} {name} was not judged.", count=count, name=job.name, err=True)
                say("    " + spoken(outcome.problem), err=True)
                continue
            counts = {"count": count, "rounds": outcome.rounds, "doubtful": outcome.to_review}
            say(spoken("{count} {name}: rounds {rounds}, to review {doubtful}", name=job.name, **counts))
            for warning in outcome.warnings:
                say("    " + spoken("Warning: {warning}", warning=warning))
    return failed


def _warn(warning: str) -> None:
    say("Warning: {warning}", warning=warning, err=True)
