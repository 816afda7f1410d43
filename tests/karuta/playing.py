"""Plays a file to a live judge by the test's clock. As a program, it is `karuta` with a file played to a given time."""

import math
import sys
from dataclasses import replace
from unittest.mock import patch

from karuta.cli import main
from karuta.media.live import feeds
from karuta.media.live.clock import Pace
from karuta.media.live.feeds import feed_named

FRAME_S = 0.004  # the judge's other threads get a turn


def hurried(source, until_s=lambda: math.inf, frame_s=FRAME_S):
    """A feed that does not wait for real time, and holds at whatever time `until_s` gives."""

    class Hurried(Pace):
        def wait(self, time_s):
            while time_s > until_s() and not self.stop.wait(0.02):
                pass
            self.stop.wait(frame_s)
            return 0.0

    return replace(feed_named(str(source)), pace=Hurried)


if __name__ == "__main__":
    held_at_s = float(sys.argv.pop(1))
    with patch.object(feeds, "feed_named", lambda source: hurried(source, lambda: held_at_s)):
        main()
