"""Whether a match that was left unfinished is the one that is being asked for again."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from karuta.errors import KarutaError
from karuta.settings.options import Options
from karuta.store.folder import OBSERVATIONS, library, open_match
from karuta.store.formats.derive import MatchRecord
from karuta.store.formats.header import Header, find_game, make_header, name_key, seat_names
from karuta.store.formats.observations import Observations
from karuta.store.writer import progress


def _fits(options: Options, folder: Path, stored: Header) -> bool:
    game = find_game(options.game or stored.game)
    if game.name != stored.game or (options.settings.given and options.settings.rules_of(game) != stored.rules):
        return False
    if any(stored.hands[side] not in (None, hand) for side, hand in options.hands.items()):
        return False
    if not options.players:
        return True
    try:
        named = seat_names(game, options.players)
    except KarutaError:  # too many or too few for that game
        return False
    # The same command carries on, and so does one with the names that were typed on the page since.
    given = {player.side: player.name for player in stored.players}
    now = {player["side"]: player["name"] for player in open_match(folder)["players"]}
    return any(
        named.keys() == names.keys()
        and all(name_key(name) == name_key(names[seat] or "") for seat, name in named.items() if name)
        for names in (given, now)
    )


def check_fit(options: Options, folder: Path, stored: Header) -> None:
    if not _fits(options, folder, stored):
        make_header(
            options.game or stored.game, options.settings, options.hands, options.players
        )  # a slip is named first
        raise KarutaError(
            f"{folder} was started with another game, other players or other rules. Leave those options out to "
            "carry it on, or choose another folder with --out."
        )


def left_unfinished(
    options: Options, is_of_the_kind: Callable[[Path, Observations], bool], within_s: float
) -> Path | None:
    """The library's latest such match, unless it is over. One before it was left for good when that one began."""
    dated = []
    for path in library().glob(f"*/{OBSERVATIONS}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path.parent))
    for changed_s, folder in sorted(dated, reverse=True):
        if time.time() - changed_s > within_s:
            break
        with suppress(KarutaError):
            observed = progress(folder)
            if observed and is_of_the_kind(folder, observed) and _fits(options, folder, observed.header):
                return None if observed.finished or _won(open_match(folder)) else folder
    return None


def _won(match: MatchRecord) -> bool:
    return bool(match["winners"]) and not any(played["provisional"] for played in match["rounds"])
