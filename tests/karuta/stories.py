"""Small match folders whose rulings are known, for the tests of the statistics and the pages."""

from pathlib import Path

import numpy as np
import yaml

from karuta.media.video import Recording
from karuta.store.formats.codec import decode
from karuta.store.formats.header import Header, players
from karuta.store.identity import video_at
from karuta.store.writer import MatchWriter
from tests.karuta.films import Kind, write

AWKWARD = '<b>=1+1"/../'
# 1 is あきの and 79 is あきか; 17 is ちは and 42 is ちぎりき.
EVENTS = """
- type: layout
  time_s: 0
  cards:
    - {poem: 17, side: B, row: 0, x_mm: 400, y_mm: 50}
    - {poem: 9, side: B, row: 1, x_mm: -400, y_mm: 135}
    - {poem: 79, side: B, row: 2, x_mm: 0, y_mm: 220}
    - {poem: 57, side: B, row: 2, x_mm: 400, y_mm: 220}
    - {poem: 1, side: A, row: 2, x_mm: -400, y_mm: -220}
    - {poem: 18, side: A, row: 0, x_mm: 400, y_mm: -50}
    - {poem: 22, side: A, row: 1, x_mm: 400, y_mm: -135}
    - {poem: 42, side: A, row: 1, x_mm: -400, y_mm: -135}
# A takes away, and sends 18.
- {type: reading, time_s: 2, poem: 17}
- {type: touch, time_s: 2.8, player: A, poem: 17}
- {type: send, time_s: 3.5, player: A, poem: 18}
# A takes at home, while B sweeps two cards for its look-alike. A sends 22.
- {type: reading, time_s: 6, poem: 1}
- {type: touch, time_s: 6.5, player: B, poem: 57}
- {type: touch, time_s: 6.51, player: B, poem: 79}
- {type: touch, time_s: 7, player: A, poem: 1}
- {type: send, time_s: 7.5, player: A, poem: 22}
# Too close to call.
- {type: reading, time_s: 10, poem: 9}
- {type: touch, time_s: 10.900, player: B, poem: 9, plus_minus_s: 0.005}
- {type: touch, time_s: 10.904, player: A, poem: 9, plus_minus_s: 0.005}
# A dead card.
- {type: reading, time_s: 14, poem: 87}
"""
LENGTH_S = 16
BITS, BIT_PX = 10, 16


def story(folder, names=("Aoi", "Ren"), videos=(), events=EVENTS, later_s=0, overwrite=False):
    sources = ()
    if videos:
        recording = Recording(videos)
        sources = tuple(
            video_at(each.path, offset_s=each.offset_s, duration_s=each.duration_s) for each in recording.sources
        )
        recording.close()
    header = Header(sources, players({"A": "right", "B": "right"}, dict(zip("AB", names, strict=True))))
    writer = MatchWriter(Path(folder), header, overwrite=overwrite)
    writer.commit(decode(event | {"time_s": event["time_s"] + later_s}) for event in yaml.safe_load(events))
    writer.finish()
    return folder


def numbered(folder, kind=None, times=None):
    """A video in which each frame shows its own number, as stripes. Returns the files and the frames' times."""
    times = np.arange(LENGTH_S * 30) / 30 if times is None else times
    stripes = ([255 * (number >> bit & 1) for bit in range(BITS)] for number in range(len(times)))
    pictures = (np.tile(np.repeat(np.uint8(each), BIT_PX)[None, :, None], (96, 1, 3)) for each in stripes)
    return write(folder, kind or Kind(), zip(times, pictures, strict=True)), times
