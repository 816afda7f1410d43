"""Finding and naming the taking cards in any picture."""

from dataclasses import dataclass

from calibration.field import Points, as_pairs, homography_between, project
from vision.cards.edges import edge_width_mm
from vision.cards.naming import CLEAR, name
from vision.cards.picture import FACE_MM, OUTWARDS, USUAL_EDGE_MM, Image, Picture, outline
from vision.cards.search import search_either_way

__all__ = ["Card", "find_cards", "is_taking_card"]


@dataclass(frozen=True)
class Card:
    poem: int
    corners_px: tuple[tuple[float, float], ...]  # as it is read: top left, top right, bottom right, bottom left
    sure: float


def is_taking_card(picture: Picture, corners: Points) -> bool:
    """Whether the card with these outer corners reads as one, either way up."""
    face = project(homography_between(FACE_MM + OUTWARDS * USUAL_EDGE_MM, corners), FACE_MM)
    return any(name(picture, face[order]).score >= CLEAR for order in ([0, 1, 2, 3], [2, 3, 0, 1]))


def find_cards(image: Image) -> list[Card]:
    """The face-up taking cards in a BGR image, by poem. Two decks in view can give a poem twice."""
    search, mirrored = search_either_way(image)
    if not search.found:
        return []
    edge_mm = edge_width_mm(search.picture, [card.face for card in search.found])
    cards = []
    for card in sorted(search.found, key=lambda card: card.poem):
        corners = outline(card.face, edge_mm)
        if mirrored:
            corners[:, 0] = image.shape[1] - 1 - corners[:, 0]
        cards.append(Card(card.poem, as_pairs(corners), card.sure))
    return cards
