"""Times a review beside plain decoding and MediaPipe on every frame: python -m benchmarks.speed VIDEO

Run it on an idle machine. `--times 10` also reviews the same file ten times over as one recording.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import av

from karuta.media.video import Recording
from karuta.models.catalogue import MODELS
from karuta.models.hands import hand_model
from vision.hands.landmarks import MediaPipeHands


def decoding(video: Path) -> tuple[float, int]:
    start = time.perf_counter()
    with av.open(str(video)) as container:
        container.streams.video[0].codec_context.thread_type = "AUTO"
        frames = sum(1 for _ in container.decode(video=0))
    return time.perf_counter() - start, frames


def mediapipe_s(video: Path, most_frames: int) -> tuple[float, int]:
    finder, start, frames = MediaPipeHands(hand_model()), time.perf_counter(), 0
    for frames, frame in enumerate(Recording([video]).frames(), 1):
        finder(frame.image)
        if frames == most_frames:
            break
    spent_s = time.perf_counter() - start
    finder.close()
    return spent_s, frames


def reviewing(videos: list[Path]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak gigabytes of the whole command, start-up included."""
    with TemporaryDirectory() as out:
        start = time.perf_counter()
        command = [sys.executable, "-m", "karuta", "review", *map(str, videos), "--out", out]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"This failed: {' '.join(command)}")
        return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--mediapipe-frames", type=int, default=600, help="scaled up to the whole; 0 runs them all")
    args = parser.parse_args()
    for model in MODELS:
        model.fetch()
    began_cpu_s = time.process_time()
    decode_s, frames = decoding(args.video)
    print(f"decoding {frames} frames: {decode_s:.1f} s; {time.process_time() - began_cpu_s:.0f} CPU s", flush=True)
    for times in sorted({1, args.times}):
        with TemporaryDirectory() as folder:
            copies = [shutil.copyfile(args.video, Path(folder, f"{n}{args.video.suffix}")) for n in range(times)]
            wall_s, cpu_s, peak_gb = reviewing(copies)
        ratio = wall_s / (times * decode_s)
        print(
            f"review x{times}: {wall_s:.1f} s, {ratio:.2f} of decoding; {cpu_s:.0f} CPU s; {peak_gb:.2f} GB", flush=True
        )
    spent_s, tried = mediapipe_s(args.video, args.mediapipe_frames)
    print(f"MediaPipe on every frame: {spent_s * frames / tried:.0f} s, from {tried} frames")


if __name__ == "__main__":
    main()
