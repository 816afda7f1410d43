"""The queue: videos enter the library, and are judged one at a time while the pages go on answering."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any

from calibration.field import Calibration
from karuta.errors import KarutaError, by_name
from karuta.languages import translate
from karuta.media.photo import read_photo
from karuta.media.video import Recording
from karuta.poems.borrowed import lent_by
from karuta.run.again import as_before
from karuta.run.job import Job, Outcome, run_job
from karuta.settings import load_settings
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.addresses import id_of
from karuta.store.calibration import write_calibration
from karuta.store.carrying_on import unfinished
from karuta.store.folder import NEW_OBSERVATIONS, ORDER, stored_header
from karuta.store.formats.header import make_header
from karuta.store.identity import fingerprint
from karuta.store.library import folder_for, is_match, listed_under, numbered
from karuta.store.locks import claim
from karuta.store.tidying import trash_files
from karuta.watch.watcher import seen
from karuta.web.adding.orders import (
    BESIDE_THE_VIDEO,
    JUDGED,
    OWN_FILES,
    Intent,
    Order,
    check_choices,
    close_order,
    completed,
    give_up,
    put,
    stored_order,
)
from karuta.web.adding.uploads import Uploads, plain_name
from karuta.web.library import Library
from reading.lists.listed import ReadsError, read_listed

MARKED = "corners.yaml"
STOP_WITHIN_S = 5
STATE_AFTER = {"done": "done", "stopped": "stopped", "in_use": "stopped"}  # any other ending is a failure


@dataclass
class _Ordered:
    folder: Path
    state: str = "waiting"  # then judging, and then done, stopped or failed
    share: float | None = None
    messages: list[str] = field(default_factory=list)
    stop: Event = field(default_factory=Event)
    thread: Thread | None = None
    again: Job | None = None  # in place of an order: a match that is here already, with its field marked

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "judging")


class Adding:
    def __init__(self, library: Library, run: Callable[..., Outcome] = run_job) -> None:
        self._run_job, self.root = run, library.root
        self._library, self.uploads = library, Uploads(library.root / ".incoming")
        self._jobs: dict[str, _Ordered] = {}
        self._turn, self._accepting = Lock(), Lock()

    def add(self, order: Order) -> None:
        """Whatever can be refused at once is refused before anything enters the library."""
        try:
            with self._accepting:
                self._accept(order)
        finally:
            self.uploads.discard(*order.files)

    def check(self, intent: Intent) -> None:
        """Spares the copying of a video that would be refused. Until it is here, it goes by its name, date and size."""
        check_choices(intent)
        self._lender(intent)
        name = plain_name(intent.videos[0])
        for folder in (Path(folder) for folder, held in listed_under(self._library.root) if name in held):
            with suppress(OSError):
                held = (folder / name).stat()
                if abs(held.st_mtime - intent.modified_s) < 0.01 and intent.size_bytes in (None, held.st_size):
                    self._check_free(folder, name, intent.again)

    def _lender(self, order: Order) -> Path | None:
        if not order.reads_from:
            return None
        if order.reads:
            raise KarutaError("The poems come from a file or from another match. Choose one of the two.")
        lent_by(folder := self._library.folder(order.reads_from))
        return folder

    def _check_idle(self, folder: Path, name: str) -> None:
        if (job := self._jobs.get(id_of(folder))) and job.active:
            raise KarutaError("{name} is being judged already. Wait for it, or stop it first.", name=name)

    def _check_free(self, folder: Path, name: str, again: bool) -> None:
        self._check_idle(folder, name)
        if is_match(folder) and not again:
            raise KarutaError("{name} is in the library already. To judge it again, tick that box.", name=name)

    def _folder_for(self, videos: list[Path]) -> Path:
        """The one that holds this recording, judged or waiting to be, or else a new one."""
        given = list(map(fingerprint, videos))
        for job in self._all().values():
            with suppress(KarutaError):
                if [fingerprint(job.folder / name) for name in stored_order(job.folder).videos] == given:
                    return job.folder
        return folder_for(videos, root=self._library.root)

    def _accept(self, order: Order) -> None:
        check_choices(order)
        self._lender(order)
        paths = [self.uploads.finished(token) for token in order.files]
        names = [*OWN_FILES, *(path.name.casefold() for path in paths)]
        if twice := next((path.name for path in paths if names.count(path.name.casefold()) > 1), None):
            raise KarutaError("The match would have two files called {name}. Rename one.", name=twice)
        try:
            Recording(paths[: len(order.videos)], order.capture_fps).close()
            folder = self._folder_for(paths[: len(order.videos)])
            stored = stored_header(folder)
            game = order.game or (stored.game if stored else None)
            header = make_header(game, load_settings(paths[-1] if order.config else None))
            if order.reads and (verse := seen(header.game).verse(header)):
                read_listed(paths[len(order.videos)], verse)
            if order.layout:
                read_photo(self.uploads.finished(order.layout))
        except (KarutaError, ReadsError) as error:
            raise KarutaError(by_name(str(error), *(path.parent for path in paths))) from None
        self._check_free(folder, paths[0].name, order.again)
        with claim(folder), self.uploads.writing(), ExitStack() as on_failure:
            copies: dict[str | None, str] = {
                token: put(path, folder, on_failure) for token, path in zip(order.files, paths, strict=True)
            }
            videos = [copies[token] for token in order.videos]
            placed = {"videos": videos} | {name: copies.get(getattr(order, name)) for name in BESIDE_THE_VIDEO}
            whole = completed(order.model_copy(update=placed), folder, self._library.folders())
            files.replace(folder / ORDER, whole.model_dump_json().encode())
            on_failure.pop_all()
        self._start(folder, overwrite=order.again)

    def carry_on(self, job_id: str) -> None:
        with self._accepting:
            if (job := self._all().get(job_id)) and not job.active and (job.folder / ORDER).exists():
                self._start(job.folder, overwrite=not unfinished(job.folder))

    def options_of(self, folder: Path, videos: tuple[Path, ...]) -> Options:
        """Those that judge a match again as it was judged before."""
        order = completed(Order(videos=[video.name for video in videos]), folder, self._library.folders())
        return as_before(order.options(folder, self._lender(order), overwrite=True), folder, videos)

    def judge_again(self, folder: Path, videos: tuple[Path, ...], options: Options, calibration: Calibration) -> None:
        """As it was judged before, but for where its field is."""
        with self.idle(folder):
            # The match's own must stay as it is, in case judging with this is refused.
            path = next(each for each in numbered(folder / MARKED, ".yaml") if not each.exists())
            write_calibration(path, calibration)
            self._start(folder, overwrite=True, again=Job(videos, folder, replace(options, calibration=path)))

    def stop(self, job_id: str) -> None:
        if job := self._jobs.get(job_id):
            job.stop.set()

    def folder(self, job_id: str) -> Path:
        if job := self._all().get(job_id):
            return job.folder
        raise KarutaError("That video is no longer listed. Reload the page.")

    @contextmanager
    def idle(self, folder: Path) -> Iterator[None]:
        """Refuses a folder that is being judged or is waiting to be, and starts no job meanwhile."""
        with self._accepting:
            self._check_idle(folder, folder.name)
            yield

    def moved(self, job_id: str, folder: Path | None) -> None:
        """None if it is gone."""
        if folder is None:
            self._jobs = {other: job for other, job in self._jobs.items() if other != job_id}
        elif job := self._jobs.get(job_id):
            job.folder = folder

    def dismiss(self, job_id: str) -> None:
        """Every match stays, with its video. A copy that none needs goes to the trash."""
        with self.idle(folder := self.folder(job_id)):
            if (folder / ORDER).exists() and not self._library.needs(folder):
                self._library.delete(folder)
            elif (folder / ORDER).exists():
                # The rounds that were judged again so far never replaced the match's own.
                trash_files(folder, list(filter(Path.exists, [folder / NEW_OBSERVATIONS])))
                close_order(folder, followed=unfinished(folder) and not (folder / JUDGED).exists())
            self.moved(job_id, None)

    def close(self) -> None:
        """A round that is cut off is judged again when its match is carried on."""
        for job in self._jobs.values():
            job.stop.set()
        for job in self._jobs.values():
            if job.thread:
                job.thread.join(STOP_WITHIN_S)
        self.uploads.close()

    def listing(self, language: str) -> list[dict[str, Any]]:
        return [
            {
                "id": job_id,
                "name": job.folder.name,
                "state": job.state,
                "share": job.share,
                "messages": [translate(message, language) for message in job.messages],
                "can_carry_on": not job.active and (job.folder / ORDER).exists(),
                "has_match": is_match(job.folder),
            }
            for job_id, job in self._all().items()
        ]

    def _all(self) -> dict[str, _Ordered]:
        ordered = (Path(folder) for folder, held in listed_under(self._library.root) if ORDER in held)
        return {id_of(folder): _Ordered(folder, "stopped") for folder in ordered} | self._jobs

    def _start(self, folder: Path, *, overwrite: bool, again: Job | None = None) -> None:
        job = self._jobs[id_of(folder)] = _Ordered(folder, again=again)
        job.thread = Thread(target=self._run, args=(job, overwrite), name="judging", daemon=True)
        job.thread.start()

    def _run(self, job: _Ordered, overwrite: bool) -> None:
        with self._turn:
            try:
                outcome = Outcome("stopped") if job.stop.is_set() else self._judge(job, overwrite)
            except KarutaError as error:
                outcome = Outcome("refused", str(error))
            except Exception:
                job.state = "failed"  # or it could be neither stopped nor dismissed
                raise
            if outcome.problem:
                job.messages.append(by_name(outcome.problem, job.folder))
            if outcome.ending == "refused" and not self._library.needs(job.folder):
                give_up(job.folder)
            job.state = STATE_AFTER.get(outcome.ending, "failed")

    def _judge(self, job: _Ordered, overwrite: bool) -> Outcome:
        def progress(done_s: float, total_s: float) -> None:
            job.share = done_s / total_s if total_s else None

        job.state = "judging"
        if job.again:
            outcome = self._run_job(job.again, job.stop.is_set, progress, job.messages.append)
            if outcome.ending == "refused" and (marked := job.again.options.calibration):
                with suppress(OSError):
                    marked.unlink()
            return outcome
        order, folder = stored_order(job.folder), job.folder
        videos = tuple(folder / name for name in order.videos)
        options = as_before(order.options(folder, self._lender(order), overwrite=overwrite), folder, videos)
        outcome = self._run_job(Job(videos, folder, options), job.stop.is_set, progress, job.messages.append)
        if outcome.ending == "done":
            close_order(folder, followed=True)
        return outcome
