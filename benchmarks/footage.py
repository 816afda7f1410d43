"""Judges the rendered reference clips and scores them: python -m benchmarks.footage SHARED [CLIP...] [--hear]"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tally import Tally
from karuta.run.review import review_recording
from karuta.settings.options import Options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds footage/ and score.py")
    parser.add_argument("clips", nargs="*", default=["overhead", "tripod", "contests-60", "rough"])
    parser.add_argument("--hear", action="store_true", help="give no reads file")
    args = parser.parse_args()
    tally = Tally()
    for name in args.clips:
        video = args.shared / "footage" / f"{name}.mp4"
        truth = video.with_suffix(".truth.json")
        with TemporaryDirectory() as out:
            match = review_recording(
                [video], Path(out), Options(reads=None if args.hear else video.with_suffix(".reads.csv"))
            )
            print(name, end=": ", flush=True)
            subprocess.run([sys.executable, args.shared / "score.py", truth, Path(out, "match.json")], check=True)
        tally.add(name, json.loads(truth.read_text(encoding="utf-8")), match)
    print(*tally.misses, tally, sep="\n")


if __name__ == "__main__":
    main()
