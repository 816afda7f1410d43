"""Whether a stored match is the one that is being asked for again, and may be carried on."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from karuta.errors import KarutaError
from karuta.settings.options import Options
from karuta.store import files
from karuta.store.folder import NEW_OBSERVATIONS, OBSERVATIONS, library, open_match
from karuta.store.formats.codec import plain
from karuta.store.formats.header import LIVE, Header, find_game, make_header, name_key, seat_names
from karuta.store.formats.observations import Observations, read_observations
from karuta.store.formats.record import MatchRecord, is_over
from karuta.store.identity import same_recording, same_video, videos_in
from referee.messages import Message

TAPPED_AT = "tapped_at"  # in each checkpoint of a tapped match: seconds since 1970


@dataclass(frozen=True)
class Run:
    """What is about to judge into a folder.

    A review goes on only with all that it began with, since its rounds would otherwise differ. At the table, whatever
    was not said agrees with any match.
    """

    kind: Literal["review", "live", "tap"]
    options: Options
    header: Header = field(default_factory=Header)  # with which a filmed match would begin
    inputs: str | None = None  # stands for whatever else than the header the observations depend on
    new: bool = False  # no earlier match is wanted

    @property
    def asked(self) -> dict[str, Any]:
        """The options by which a match is told from another."""
        options = self.options
        return {"game": options.game, "players": plain(options.players), "hands": dict(options.hands)}

    def earlier(self, folder: Path) -> Observations | None:
        """What there is to carry on. A match that this run may neither carry on nor overwrite is refused."""
        options = self.options
        if self.kind == "review" and not options.resume and (options.overwrite or not unfinished(folder)):
            return None
        if (stored := progress(folder)) and (objection := self._objection(folder, stored)):
            if options.overwrite:
                return None
            raise KarutaError(objection)
        return stored

    def left_unfinished(self, within_s: float) -> Path | None:
        """The library's latest such match, unless it is over. One before it was left for good when that one began."""
        for folder, stored in () if self.new else lately(self.kind, within_s):
            with suppress(KarutaError):
                if self._is_asked_for(folder, stored):
                    return None if stored.finished or _won(open_match(folder)) else folder
        return None

    def _is_asked_for(self, folder: Path, stored: Observations) -> bool:
        feeds = zip(stored.header.sources, self.header.sources, strict=False)
        return all(same_video(folder, *pair) for pair in feeds) and self._agrees(folder, stored)

    def _agrees(self, folder: Path, stored: Observations) -> bool:
        """The same command does, even if the page has since changed what it asked for."""
        same = self.asked.items() <= stored.choices.command.items()
        return _fits(folder, stored.header, Options(settings=self.options.settings) if same else self.options)

    def _objection(self, folder: Path, stored: Observations) -> str | None:
        options = self.options
        if self.kind == "review":
            if self._is_the_same_review(folder, stored):
                return None
            if stored.finished:
                return Message(
                    "{folder} was judged with other poems, players, settings or options, so its rulings differ from "
                    "what these would give. Add --overwrite to judge it again, which keeps people's decisions.",
                    folder=folder,
                )
            return Message(
                "{folder} was started with other poems, players, settings or options, so it cannot be resumed with "
                "these. Give the same ones, or add --overwrite to judge again from the start.",
                folder=folder,
            )
        if self.kind == "tap" and _kind(stored) != "tap":
            return Message(
                "{folder} holds a match that was not tapped in. Choose another folder with --out.", folder=folder
            )
        if self.kind == "live":
            if _kind(stored) != "live":
                return Message(
                    "{folder} holds a match that was not judged live. Choose another folder with --out.", folder=folder
                )
            # A match may go on with another camera, but a file has its own clock, and its own match.
            then, now = stored.header.sources[0].fingerprint, self.header.sources[0].fingerprint
            if then and now and then != now:
                return Message(
                    "{folder} holds the match of another video. Choose another folder with --out.", folder=folder
                )
            if stored.finished and not options.resume:
                return Message(
                    "{folder} holds a finished match. Add --resume to go on with it, or choose another folder with "
                    "--out.",
                    folder=folder,
                )
        if self.new:
            return Message(
                "{folder} holds another match. Leave out --new, or choose another folder with --out.", folder=folder
            )
        if self._agrees(folder, stored):
            return None
        # A slip is named first.
        make_header(options.game or stored.header.game, options.settings, options.hands, options.players)
        return Message(
            "{folder} was started with another game, other players or other rules. Leave those options out to carry "
            "it on, or choose another folder with --out.",
            folder=folder,
        )

    def _is_the_same_review(self, folder: Path, stored: Observations) -> bool:
        was, now = stored.header, self.header
        named = {player.side for player in now.players if player.name}
        seats = [player if player.side in named else replace(player, name=None) for player in was.players]
        return (
            (was.sources == now.sources or same_recording(folder, was, videos_in(now), whole=True))
            and (seats, plain(was.rules), was.game) == (list(now.players), plain(now.rules), now.game)
            and stored.checkpoint.get("inputs", self.inputs) == self.inputs
        )


def lately(kind: str, within_s: float) -> Iterator[tuple[Path, Observations]]:
    """The library's matches of this kind that have changed so recently, the latest first."""
    dated = []
    for path in library().glob(f"*/{OBSERVATIONS}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path.parent))
    for changed_s, folder in sorted(dated, reverse=True):
        if time.time() - changed_s > within_s:
            break
        with suppress(KarutaError):
            if (stored := progress(folder)) and _kind(stored) == kind:
                yield folder, stored


def progress(folder: Path) -> Observations | None:
    """What the latest run on this folder committed, whether it finished or not."""
    data = files.contents(path := latest(folder))
    return read_observations(path, data) if data else None


def unfinished(folder: Path) -> bool:
    """Whether a run on this folder began and did not reach the end."""
    data = files.contents(latest(folder))
    return bool(data) and not data.rstrip().endswith(b'{"finished": true}')


def latest(folder: Path) -> Path:
    """The observations of the latest run."""
    return folder / (NEW_OBSERVATIONS if (folder / NEW_OBSERVATIONS).exists() else OBSERVATIONS)


def _kind(stored: Observations) -> str:
    if isinstance(stored.checkpoint.get(TAPPED_AT), int | float):
        return "tap"
    return "live" if any(source.kind == LIVE for source in stored.header.sources[:1]) else "review"


def _fits(folder: Path, stored: Header, options: Options) -> bool:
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


def _won(match: MatchRecord) -> bool:
    return is_over(match) and not any(played["provisional"] for played in match["rounds"])
