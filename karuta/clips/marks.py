"""What is drawn on the picture: the field's lines, the read card, the hands' trails and the contacts."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.field import Calibration, Points
from karuta.clips.captions import Captions
from karuta.clips.lettering import GOLD, INK, WHITE, Colour, chip, paste
from karuta.clips.story import Story
from karuta.clips.view import View
from referee.events import SIDES
from vision.frame import Frame, Image

TRAIL_S = 0.45  # a stroke, without the waiting before it
BEHIND_MM = 45.0  # a name stands this far behind its territory
LONGEST_NAME_PX = 260


class Marks:
    def __init__(self, story: Story, captions: Captions) -> None:
        self._story, self._captions = story, captions
        self._cards, self._trails, field = story.cards_px(), story.trails(), story.field
        self._territories = dict(_territories(field)) if field else {}
        places = {each["side"]: np.array(each["at_px"]) for each in story.match["players"] if each.get("at_px")}
        if field and not places:
            depth_mm = field.half_depth_mm + BEHIND_MM
            places = dict(zip(SIDES, field.to_px([(0, -depth_mm), (0, depth_mm)]), strict=True))
        self._names = [(self._chip(seat, ""), place) for seat, place in places.items()]
        self._contacts = [
            (contact, self._chip(contact.player, f"  {1000 * (contact.time_s - story.onset_s):+.0f} ms"))
            for contact in story.contacts
            if contact.card in self._cards
        ]

    def _chip(self, seat: str, after: str) -> Image:
        name, colour = self._captions.name(seat), self._captions.colour(seat)
        return np.hstack([chip(text, 22, colour, LONGEST_NAME_PX) for text in (name, after.strip()) if text])

    def action_px(self) -> Points:
        """The corners of the cards that matter."""
        poems = {self._story.poem, *(contact.card for contact in self._story.contacts)}
        return np.array([corner for poem in poems & self._cards.keys() for corner in self._cards[poem]])

    def draw(self, frame: Frame, view: View, until_s: float) -> Image:
        """Contacts up to `until_s` are marked: a frame may be taken a little before the contact that it shows."""
        canvas = view.show(frame.image)
        for side, border in self._territories.items():
            _stroke(canvas, view.place(border), self._captions.colour(side), 2, closed=True)
        for name, place in self._names:
            x, y = view.place(place)
            if view.box[0] <= place[0] <= view.box[2] and view.box[1] <= place[1] <= view.box[3]:
                paste(canvas, name, x - name.shape[1] / 2, y - name.shape[0] / 2)
        if (card := self._cards.get(self._story.poem)) is not None and until_s >= self._story.onset_s:
            _stroke(canvas, view.place(card), INK, 7, closed=True)
            _stroke(canvas, view.place(card), GOLD, 4, closed=True)
        for player, times_s, points in self._trails:
            recent = (times_s > frame.time_s - TRAIL_S) & (times_s < frame.time_s + 0.002)
            _trail(canvas, view.place(points[recent]), self._captions.colour(player))
        for order, (contact, label) in enumerate(self._contacts):
            if contact.time_s <= until_s:
                outline = view.place(self._cards[contact.card])
                if contact.card != self._story.poem:
                    _stroke(canvas, outline, self._captions.colour(contact.player), 3, closed=True)
                # Above and below by turns, so that two hands at one card can both be read.
                height = label.shape[0] + 8
                y = outline[:, 1].max() + 8 + order // 2 * height
                y = y if order % 2 else outline[:, 1].min() - (order // 2 + 1) * height
                paste(canvas, label, outline[:, 0].mean() - label.shape[1] / 2, y)
        return canvas


def _territories(field: Calibration) -> Iterator[tuple[str, Points]]:
    for side, sign in zip(SIDES, (-1, 1), strict=True):
        near, far = sign * field.gap_mm / 2, sign * field.half_depth_mm
        corners = np.array([(-1, near), (1, near), (1, far), (-1, far)]) * (field.half_width_mm, 1)
        # In enough points to follow the lens's curve.
        yield side, field.to_px(np.linspace(corners, np.roll(corners, -1, axis=0), 16, axis=1).reshape(-1, 2))


def _stroke(canvas: Image, points: Points, colour: Colour, width: int, closed: bool = False) -> None:
    sixteenths = (points.clip(-1e5, 1e5) * 16).round().astype(np.int32)
    cv2.polylines(canvas, [sixteenths], closed, colour, width, cv2.LINE_AA, 4)


def _trail(canvas: Image, points: Points, colour: Colour) -> None:
    """It widens towards the hand."""
    for shade, rim in ((WHITE, 3), (colour, 0)):
        for step in range(1, len(points)):
            _stroke(canvas, points[step - 1 : step + 1], shade, 2 + rim + 4 * step // len(points))
        if len(points) > 1:
            _stroke(canvas, points[[-1, -1]], shade, 14 + rim)
