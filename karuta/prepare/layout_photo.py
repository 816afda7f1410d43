"""The deal, from a photo that the players took of their cards."""

from pathlib import Path

from calibration.field import FieldSizes
from karuta.errors import KarutaError
from karuta.media.photo import read_photo
from karuta.settings.options import Options
from referee.events import Layout
from referee.games import games
from vision.layout.survey import NoField, survey


def photographed(options: Options, game: str) -> Layout | None:
    """What `--layout` shows, if it was given."""
    if options.layout and Layout not in games()[game].dealt_by:
        raise KarutaError("In {game} the cards are not laid in a field. Leave out --layout.", game=game)
    return layout_in_photo(options.layout, options.settings.field) if options.layout else None


def layout_in_photo(path: Path, sizes: FieldSizes | None = None) -> Layout:
    """The cards that could be read. A is whoever sits at the photo's bottom or left, who may be the video's B."""
    try:
        return Layout(0.0, survey(read_photo(path), sizes).cards)
    except NoField as reason:
        raise KarutaError(
            "--layout: no field was found in {path}: {reason}. Photograph all the laid cards from above.",
            path=path,
            reason=reason,
        ) from None
