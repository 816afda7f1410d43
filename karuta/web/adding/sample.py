"""The sample match, which is added and judged as any video is."""

import time
from pathlib import Path

from karuta.errors import KarutaError
from karuta.models.speech import at_hand
from karuta.settings import load_settings
from karuta.store import files
from karuta.web.adding.jobs import Adding
from karuta.web.adding.orders import Order

VIDEO, READS = "endgame.mp4", "endgame.reads.csv"
_PACKAGE = Path(__file__).parents[2]
PLACES = (_PACKAGE / "sample_videos", _PACKAGE.parent / "sample_videos")  # in a wheel, and in a checkout


def add_sample(adding: Adding, name: str) -> None:
    """Where the speech model has not been fetched, the poems are taken from a list, so that no network is needed."""
    place = next((each for each in PLACES if (each / VIDEO).is_file()), None)
    if place is None:
        raise KarutaError("The sample match is missing. Install karuta again.")

    def sent(file: str, called: str) -> str:
        data = files.contents(place / file)
        token = adding.uploads.begin(called, len(data), time.time())
        adding.uploads.add(token, 0, data)
        return token

    reads = None if at_hand(load_settings(None).hearing) else sent(READS, READS)
    adding.add(Order(videos=[sent(VIDEO, f"{name}.mp4")], reads=reads))
