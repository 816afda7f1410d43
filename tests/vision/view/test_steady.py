import numpy as np
import pytest

from tests.vision.drawn import FIELD, OUTLINES, Still, picture
from vision.contact.faces import Faces
from vision.view.segments import Segment, segments
from vision.view.steady import Steadier


@pytest.mark.parametrize("camera", [{"shake": (4, -3)}, {"roll_deg": 0.3}, {"zoom": 1.005}], ids=str)
def test_the_cards_keep_their_places_however_the_camera_moves(camera):
    steadier = Steadier(FIELD, OUTLINES)
    faces = Faces([steadier.of(Still(0, picture()))])
    moved = steadier.of(Still(0.1, picture(tip=np.array([355.0, 0.0]), **camera)))
    assert np.abs(faces.shift([moved], faces.inked).mm[:4]).max() < 0.3


def test_a_quiet_field_is_looked_at_only_now_and_then():
    image, looked = picture(), []

    class Counted:
        def __init__(self, time_s):
            self.time_s = time_s

        @property
        def image(self):
            looked.append(self.time_s)
            return image

    found = list(segments(map(Counted, np.arange(0, 1, 1 / 240)), Steadier(FIELD, OUTLINES), 0.5))
    assert not any(isinstance(each, Segment) for each in found)
    assert 7 <= len(set(looked)) <= 12
