"""`karuta batch`, on this computer's cores and on a Dask cluster on loopback."""

import os
import shutil
import signal
import socket
import sys
import time
from dataclasses import replace
from pathlib import Path
from threading import Thread

import pytest

from karuta import open_match
from karuta.run.batch import cluster, plan
from karuta.run.job import run_job
from karuta.settings.options import Options
from karuta.store.formats.header import Header, Source
from karuta.store.library import named_after
from karuta.store.writer import MatchWriter
from tests.karuta.command import karuta

DEMO = Path(__file__).parents[3] / "sample_videos/demo.mp4"
# No known file crashes or hangs the decoder, so a judging process does so when it looks at a folder of that name.
SABOTAGE = """
import os, pathlib, signal, sys, time
is_dir = pathlib.Path.is_dir
def looking(path):
    if path.name == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if path.name == "hang":
        (path / "pid").write_text(str(os.getpid()))
        time.sleep(100)
    return is_dir(path)
if sys.orig_argv[-1].endswith(".child"):
    pathlib.Path.is_dir = looking
"""
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself these signals")


@pytest.fixture(scope="module", autouse=True)
def sabotage(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("site")).joinpath("sitecustomize.py").write_text(SABOTAGE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def dask(sabotage):
    from distributed import LocalCluster

    quiet = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(host="127.0.0.1", n_workers=2, threads_per_worker=1, processes=True, **quiet) as started:
        yield started


@pytest.fixture(params=["cores", pytest.param("cluster", marks=pytest.mark.slow)])
def workers(request):
    return ["--scheduler", request.getfixturevalue("dask").scheduler_address] if request.param == "cluster" else []


def folder_of(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(b"x" * len(name))
    return root


def judged(job):
    sources = tuple(Source(str(video), size_bytes=video.stat().st_size) for video in job.videos)
    writer = MatchWriter(job.folder, Header(sources))
    writer.commit([])
    return writer


def test_bad_files_stop_nothing_and_what_is_done_is_skipped(workers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # which is not where the workers are
    root = folder_of(Path("大会"), "crash/a.mp4", "一回戦/broken.MOV", "notes.txt")
    shutil.copy(DEMO, root / "一回戦/-決勝 [1].mp4")
    (root / "一回戦/-決勝 [1].reads.csv").write_text("21.835,48")
    code, said = karuta("batch", root, "--out", "out", *workers)
    assert code == 1 and "Judged now: 1. Not judged: 2." in said and "Traceback" not in said
    assert "cannot be read as a video" in said and "crashed (-9)" in said
    (folder,) = Path("out").iterdir()
    match = open_match(folder)
    assert folder.name == "一回戦 -決勝 [1]" and match.finished
    assert [(played.poem, played.taker) for played in match.rounds] == [(48, "A")]

    shutil.rmtree(root / "crash"), (root / "一回戦/broken.MOV").unlink()
    before = (folder / "observations.jsonl").stat().st_mtime_ns
    code, said = karuta("batch", root.rename("moved"), "--out", "out", *workers)
    assert code == 0 and "skipped: 1" in said and (folder / "observations.jsonl").stat().st_mtime_ns == before


def soon(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_ctrl_c_stops_the_judging_too(workers, tmp_path):
    noted = folder_of(tmp_path, "hang/a.mp4", "hang/a.reads.csv") / "hang/pid"
    Thread(target=lambda: soon(noted.exists) and os.kill(os.getpid(), signal.SIGTERM)).start()
    code, said = karuta("batch", tmp_path, "--out", tmp_path / "out", *workers)
    assert code == 130 and "run the same command again" in said
    assert soon(lambda: not Path("/proc", noted.read_text()).exists())


def test_a_recording_that_hangs_is_given_up(tmp_path):
    (planned,) = plan.plan(folder_of(tmp_path, "hang/a.mp4"), tmp_path / "out", Options(), print)
    outcome = run_job(replace(planned.job, stalled_s=0.1), lambda: False)
    assert "stalled" in outcome.problem and outcome.ending == "failed"


def test_a_worker_that_does_not_share_the_folder_says_so(tmp_path):
    (planned,) = plan.plan(folder_of(tmp_path / "gone", "a.mp4"), tmp_path / "out", Options(), print)
    shutil.rmtree(tmp_path / "gone")
    assert "under the same path" in run_job(planned.job, lambda: False).problem


def test_recordings_are_found_with_their_parts_and_their_reads(tmp_path):
    videos = ["final part 10.MTS", "Final_Part2.MTS", "GX010042.MP4", "GX020042.MP4", "GX010043.MP4", "b/1.mp4"]
    videos += ["GOPR0042.MP4", "GP010042.MP4", "GP020042.MP4"]
    others = ["FINAL.reads.csv", "._1.mp4", ".Trashes/a.mp4", "$RECYCLE.BIN/a.mp4", "m/match.json", "m/clips/1.mp4"]
    jobs = plan.plan(folder_of(tmp_path, *videos, *others), tmp_path / "out", Options(), print)
    assert [
        ([v.name for v in job.videos], job.options.reads and job.options.reads.name, job.folder.name)
        for job in (each.job for each in jobs)
    ] == [
        (["Final_Part2.MTS", "final part 10.MTS"], "FINAL.reads.csv", "Final"),
        (["GOPR0042.MP4", "GP010042.MP4", "GP020042.MP4"], None, "GOPR0042"),
        (["GX010042.MP4", "GX020042.MP4"], None, "GX010042"),
        (["GX010043.MP4"], None, "GX010043"),
        (["1.mp4"], None, "b 1"),
    ]


def test_no_recording_gets_anothers_folder(tmp_path):
    def planned():
        return {
            each.name: (each.job.folder.name, each.done) for each in plan.plan(tmp_path, tmp_path, Options(), print)
        }

    first, second = plan.plan(folder_of(tmp_path, "a.mp4", "b.mp4"), tmp_path, Options(), print)
    judged(first.job).finish(), judged(second.job)
    folder_of(tmp_path, "A.mov", "c.mp4", "c/photo.jpg")
    assert {name: (folder.lower(), done) for name, (folder, done) in planned().items()} == {
        "A.mov": ("a (2)", False),
        "a.mp4": ("a", True),
        "b.mp4": ("b", False),
        "c.mp4": ("c (2)", False),
    }
    (tmp_path / "a.mp4").write_bytes(b"the next day's, from the same camera")
    assert planned()["a.mp4"] == ("a (3)", False)


def test_what_karuta_review_has_put_in_the_library_is_done(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "documents")
    (planned,) = plan.plan(folder_of(tmp_path / "in", "a.mp4"), None, Options(), print)
    assert planned.job.folder == named_after(tmp_path / "in/a.mp4")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in/a.mp4"], "is not a folder"),
        (["empty"], "holds no recording"),
        (["in", "--game", "go"], "is not a game"),
        (["in", "--config", "lost.yaml"], "lost.yaml"),
        (["in", "--out", "in/a.mp4"], "cannot be written"),
        (["in", "--jobs", "2", "--scheduler", "x"], "do not go together"),
    ],
)
def test_what_would_fail_every_recording_is_refused_at_once(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(folder_of(tmp_path, "in/a.mp4", "empty/notes.txt"))
    code, said = karuta("batch", "--out", "out", *arguments)
    assert code == 1 and said.startswith("karuta: ") and message in said and not Path("out").exists()


def test_a_missing_scheduler_or_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_S", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        arguments = "batch", folder_of(tmp_path, "a.mp4"), "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}"
        code, said = karuta(*arguments)
        assert code == 1 and "No Dask scheduler answers" in said
        monkeypatch.setitem(sys.modules, "distributed", None)
        code, said = karuta(*arguments)
        assert code == 1 and "needs Dask" in said
