"""What a match was judged with, for judging it again without saying it all again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path, PureWindowsPath

from karuta.media.source import probe
from karuta.settings import Settings
from karuta.settings.options import Options
from karuta.store.folder import stored_header
from karuta.store.formats.header import Header, find_game
from karuta.store.identity import videos_in
from referee.events import SIDES


def as_before(options: Options, folder: Path, videos: Sequence[Path]) -> Options:
    """Whatever the options leave unsaid is as in the folder's match. Its writer keeps the names."""
    if not (stored := stored_header(folder)):
        return options
    options = replace(
        options,
        game=options.game or stored.game,
        calibration=options.calibration or _given(folder, stored, "calibration"),
        layout=options.layout or _given(folder, stored, "layout"),
        field_number=stored.field_number or options.field_number,
        capture_fps=options.capture_fps or _capture_fps(stored, videos[0]),
    )
    if find_game(options.game).name != stored.game:
        return options
    return replace(
        options,
        players=options.players or _seats(stored),
        hands={side: hand for side in SIDES if (hand := stored.hands[side])} | dict(options.hands),
        reads=options.reads or _given(folder, stored, "reads"),
        settings=options.settings if options.settings.given else _with_rules(options.settings, stored),
    )


def _given(folder: Path, stored: Header, kind: str) -> Path | None:
    """The folder may have been renamed with the file in it."""
    paths = [source.path for source in stored.sources if source.kind == kind]
    places = (place for path in paths for place in (Path(path), folder / PureWindowsPath(path).name))
    return next(filter(Path.exists, places), None)


def _capture_fps(stored: Header, video: Path) -> float | None:
    """A rate that was given holds for every file. One that was heard may not, and is heard again."""
    slowed = [source.slowed for source in videos_in(stored)] or [1.0]
    if 1 in slowed or isclose(slowed[0], (found := probe(video)[0]).slowed, rel_tol=1e-4):
        return None
    return found.fps / found.slowed * slowed[0]


def _seats(stored: Header) -> str | None:
    """As they would be typed: `4`, or `3/2` for teams."""
    seating = find_game(stored.game).seating
    if seating.fewest == seating.most:
        return None
    sizes = Counter(player.side[0] if seating.teams else "" for player in stored.players)
    return "/".join(map(str, sizes.values())) or None


def _with_rules(settings: Settings, stored: Header) -> Settings:
    game = find_game(stored.game)
    if settings.rules_of(game) == stored.rules:
        return settings
    if game.section == "rules":
        return replace(settings, rules=stored.rules)
    return replace(settings, house_rules={game.section: stored.rules})
