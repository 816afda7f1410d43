"""A camera's process, in which the film is played as far as the time in a file, and its poems are listed beside it."""

import sys
from dataclasses import replace
from pathlib import Path

from karuta.media.live import buffer
from karuta.web.live import child
from tests.karuta.playing import hurried

if __name__ == "__main__":
    played_to, judge_live = Path(sys.argv[1]), child.judge_live
    buffer.STALL_S = 600
    child.feed_named = lambda source: hurried(source, lambda: float(played_to.read_text() or 0))
    child.judge_live = lambda feed, options, *rest, **more: judge_live(
        feed, replace(options, reads=feed.file.path.with_suffix(".reads.csv")), *rest, **more
    )
    child.main()
