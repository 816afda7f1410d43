"""Times `karuta clips` against the time that its clips play for: python -m benchmarks.clips SHARED [CLIP]

Run it on an idle machine. The match is judged first, which is not timed, unless `--match` names its folder.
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

import karuta
from karuta.clips.saving import CLIPS, REEL


def played_s(clip: Path) -> float:
    """By decoding every frame, so that a clip which does not reopen is found out."""
    with av.open(str(clip)) as container:
        stream = container.streams.video[0]
        stream.codec_context.thread_type = "AUTO"
        assert stream.average_rate
        return float(sum(1 for _ in container.decode(stream)) / stream.average_rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds footage/")
    parser.add_argument("clip", nargs="?", default="overhead")
    parser.add_argument("--match", type=Path, help="that clip's match folder, which is copied and left as it is")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder, video = Path(scratch, "match"), args.shared / "footage" / f"{args.clip}.mp4"
        if args.match:
            shutil.copytree(args.match, folder, ignore=shutil.ignore_patterns(CLIPS))
        else:
            karuta.review(video, folder, reads=video.with_suffix(".reads.csv"))
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "karuta", "clips", folder], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - start
        if status:
            sys.exit("karuta clips failed.")
        clips = [path for path in (folder / CLIPS).iterdir() if path.name != REEL]
        length_s, size_mb = sum(map(played_s, clips)), sum(path.stat().st_size for path in clips) / 1e6
    print(f"{len(clips)} clips play for {length_s:.0f} s, and take {size_mb:.0f} MB")
    print(f"rendered, with the reel, in {wall_s:.0f} s on {os.cpu_count()} cores: {wall_s / length_s:.2f} of that")
    print(f"{usage.ru_utime + usage.ru_stime:.0f} CPU s; {usage.ru_maxrss / 1e6:.2f} GB")
    sys.exit(wall_s >= length_s)


if __name__ == "__main__":
    main()
