"""Each player's skin colour, learned as the match goes. It tells a hand from its sleeve, a head or a flying card."""

from collections import deque

import numpy as np

from referee.events import SIDES, Side
from vision.hands.closeup import Sighting, look_at
from vision.hands.foreground import WHOLE, Silhouettes
from vision.hands.landmarks import INDEX_KNUCKLE, LITTLE_KNUCKLE, WRIST, HandFinder
from vision.hands.limbs import CLEAR_OF_HEAD_MM, PALM_MM, SHOULDER_MM, Limb, lengths, pose_of
from vision.hands.owners import seat
from vision.view.segments import Bout
from vision.view.top import Array, Shot, opened

ENOUGH = 3  # sightings, of which one may be of the wrong player's hand
SETTLED = 9
MOST_LOOKS = 4
BLUEST = 0.15  # a limb that is this much bluer than paper is a sleeve, or a mat's border that was uncovered
DARKEST = -1.8  # in log brightness. The darkest skin in shadow is lighter than this, and black hair is not
REDDEST = 0.8  # a red sleeve is redder still
LEAST_RED = 0.02  # blood makes the palest skin redder than paper, as grey hair and white sleeves are not


class Skins:
    """Colours are kept against the cards' paper, so that they outlast a change of light."""

    def __init__(self, find_hands: HandFinder) -> None:
        self._find_hands = find_hands
        self._sighted: dict[Side, deque[Array]] = {side: deque(maxlen=SETTLED) for side in SIDES}
        self._guessed: dict[Side, deque[Array]] = {side: deque(maxlen=5) for side in SIDES}

    def of(self, side: Side, scene: Silhouettes) -> Array | None:
        samples = self._sighted[side] or self._guessed[side]
        return np.asarray(np.median(samples, axis=0) + scene.paper) if samples else None

    def known(self, side: Side) -> bool:
        return len(self._sighted[side]) >= ENOUGH

    def forget(self, side: Side) -> None:
        """What MediaPipe has found on a hand many times over is kept."""
        if len(self._sighted[side]) < SETTLED:
            self._sighted[side].clear()
        self._guessed[side].clear()

    def sighted(self, side: Side, sighting: Sighting, shot: Shot, scene: Silhouettes) -> None:
        wrist, index, little = sighting.joints[[WRIST, INDEX_KNUCKLE, LITTLE_KNUCKLE]]
        back = np.array([[0.4, 0.3, 0.3], [0.2, 0.4, 0.4], [0.2, 0.6, 0.2], [0.2, 0.2, 0.6]]) @ (wrist, index, little)
        places = np.concatenate([back, sighting.joints[[6, 10, 14]]])
        columns, rows = np.clip(scene.top.to_view(places), 0, np.array(scene.top.shape[::-1]) - 1).astype(int).T
        samples = scene.tones_of(shot, WHOLE)[rows, columns][scene.top.visible[rows, columns]]
        if len(samples) >= 3:  # the rest of the hand is beyond the picture's edge
            self._sighted[side].extend(_skinlike([np.median(samples, axis=0)], scene))

    def learn(self, side: Side, limbs: list[Limb], bout: Bout, scene: Silhouettes) -> None:
        """From the ends of a player's limbs, in order of time. Early ones have met no card or other hand yet."""
        top, looks = scene.top, 0
        ends: list[Array] = []
        for limb in (limb for limb in limbs if limb.attached):
            shot = bout.shots[limb.shot]
            mask = opened(limb.mask & ~limb.behind, 6) & (limb.from_head_mm > CLEAR_OF_HEAD_MM)
            if mask.sum() < 100:
                continue
            # Pale skin can be the colour of paper. Otherwise paper is a card in flight.
            flesh = limb.mask if not ends and limb.paper[mask].mean() > 0.6 else opened(limb.mask & ~limb.paper, 6)
            if (mask := mask & flesh).any() and limb.from_head_mm[mask].max() > SHOULDER_MM:
                reach = lengths(top.mm[limb.box][mask] - seat(side, top))
                ends.append(np.median(limb.tone[mask][reach > reach.max() - 0.7 * PALM_MM], axis=0))
            pose = pose_of(limb, limb.mask, top, shot.time_s)
            if pose and looks < MOST_LOOKS and not self.known(side):
                looks += 1
                if sighting := look_at(pose, bout.sharp[shot.time_s], top.calibration, self._find_hands):
                    self.sighted(side, sighting, shot, scene)
        if ends := _skinlike(ends, scene):
            self._guessed[side].append(np.median(ends, axis=0))


def _skinlike(tones: list[Array], scene: Silhouettes) -> list[Array]:
    """Those that could be anyone's skin, against the paper."""
    against = (tone - scene.paper for tone in tones)
    return [tone for tone in against if tone[0] > DARKEST and LEAST_RED < tone[1] < REDDEST and tone[2] < BLUEST]
