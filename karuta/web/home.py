"""The one server of `karuta open`, and what it keeps on this computer so that a restart does not end a practice."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from karuta.errors import KarutaError
from karuta.store import files
from karuta.store.locks import NOTE, InUse, claim
from karuta.web.adding import Adding
from karuta.web.library import Library
from karuta.web.links import Links
from karuta.web.live.cameras import Cameras
from karuta.web.mats.hall import Hall
from karuta.web.review import review_routes
from karuta.web.server import Server

STARTING_S = 10.0  # a server that has its claim says where it is well within this


def state_folder(root: Path) -> Path:
    """Not in the library, which may be shared with others: links are secrets, and cameras are this computer's."""
    library = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:12]
    return platformdirs.user_data_path("karuta", appauthor=False) / "serving" / library


@contextmanager
def serving(library: Library, *, port: int | None = None, share: bool = False) -> Iterator[Server]:
    """A second server of the same library keeps nothing, so that it cannot bring a revoked link back."""
    folder, links, cameras = state_folder(library.root), Links(), Cameras()
    with ExitStack() as stack:
        with suppress(KarutaError):
            stack.enter_context(claim(folder))
            links, cameras = Links(folder / "links.json"), Cameras(folder / "cameras.json")
        adding = stack.enter_context(closing(Adding(library)))
        hall = stack.enter_context(closing(Hall(library.root, cameras)))
        server = stack.enter_context(Server(review_routes(library, adding, hall), port=port, share=share, links=links))
        hall.resume()
        yield server


def served_at(root: Path) -> str | None:
    """The address of the server that this library already has."""
    folder, until_s = state_folder(root), time.monotonic() + STARTING_S
    while time.monotonic() < until_s:
        try:
            with claim(folder):
                return None
        except InUse:
            if url := files.first_record(files.contents(folder / NOTE)).get("page"):
                return str(url)
            time.sleep(0.1)
        except KarutaError:  # nothing can be kept there, so no server has claimed it
            return None
    return None
