"""Follows each arm as a shape that grows out of its player. That survives blur, which landmarks do not."""

from dataclasses import dataclass

from referee.events import SIDES, Side
from vision.hands.foreground import WHOLE, Silhouettes
from vision.hands.limbs import LIMB_PX, PALM_MM, SHOULDER_MM, SKIN_WEIGHT, Limb, flesh_of, lengths, limbs_of, pose_of
from vision.hands.owners import home, owners_of
from vision.hands.skins import Skins
from vision.hands.strokes import Stroke, link
from vision.view.parallel import shotwise
from vision.view.segments import Bout
from vision.view.top import Array, Shot, TopView, grown

SWAY_MM = 20.0  # of a waiting head
HAIR_TINT = 0.1


@dataclass(frozen=True)
class Arms:
    strokes: list[Stroke]
    owners: list[Array]  # for each shot: 1 where A covers the mat, 2 where B does, 0 elsewhere


def follow(top: TopView, bout: Bout, scene: Silhouettes, skins: Skins) -> Arms:
    owners = list(owners_of(top, bout, scene))
    strokes = []
    heads, at_rest = grown(scene.covered_at_rest, SWAY_MM), scene.tones_of(bout.rest[-1], WHOLE)
    for label, side in enumerate(SIDES, 1):
        shots = [(index, shot, owners[index] == label) for index, shot in enumerate(bout.shots)]
        if not skins.known(side):
            sharp = [each for each in shots if each[1].time_s in bout.sharp]
            skins.learn(side, _limbs(side, sharp, scene, None), bout, scene)
        skin = skins.of(side, scene)
        limbs = _limbs(side, shots, scene, skin)
        fleshes = [flesh_of(limb, skin, scene.paper) for limb in limbs]
        if skin is not None and _handless(limbs, fleshes):
            skins.forget(side)
            fleshes = [flesh_of(limb, None, scene.paper) for limb in limbs]
        head = at_rest[scene.covered_at_rest & ((top.mm[..., 1] < 0) == (side == "A"))]
        hair = head.mean(axis=0) if len(head) else None
        poses = []
        for limb, flesh in zip(limbs, fleshes, strict=True):
            if pose := pose_of(limb, flesh, top, bout.shots[limb.shot].time_s):
                if heads[limb.box][flesh].mean() > 0.85 and _is_hair(limb, flesh, hair):
                    continue
                poses.append(pose)
                # What lies level with the hand and is not skin is a card in flight, not a sleeve.
                ahead = top.mm[limb.box] @ pose.axis > pose.tip @ pose.axis - PALM_MM
                owners[limb.shot][limb.box][limb.mask & ahead & ~grown(flesh, 4)] = 0
            elif not limb.attached:
                owners[limb.shot][limb.box][limb.mask] = 0
        strokes += link(side, poses)
    return Arms(strokes, owners)


def _limbs(side: Side, shots: list[tuple[int, Shot, Array]], scene: Silhouettes, skin: Array | None) -> list[Limb]:
    behind = home(side, scene.top)

    def in_shot(numbered: tuple[int, Shot, Array]) -> list[Limb]:
        index, shot, body = numbered
        return list(limbs_of(index, shot, side, body, behind, scene, skin))

    return [limb for found in shotwise(in_shot, shots) for limb in found]


def _is_hair(limb: Limb, flesh: Array, hair: Array | None) -> bool:
    """Fair hair is nearly the colour of skin, and shows against the mat only in patches, as thin as fingers."""
    return hair is not None and bool(lengths((limb.tone[flesh].mean(axis=0) - hair) * SKIN_WEIGHT) < HAIR_TINT)


def _handless(limbs: list[Limb], fleshes: list[Array]) -> bool:
    """An arm came out with no skin on it, so what was learned for skin was hair, or a sleeve."""
    bare: dict[int, bool] = {}
    for limb, flesh in zip(limbs, fleshes, strict=True):
        out = limb.mask & ~limb.behind & ~limb.paper & (limb.from_head_mm > SHOULDER_MM)
        if limb.attached and out.sum() > 6 * LIMB_PX:
            bare[limb.shot] = bare.get(limb.shot, False) or bool((flesh & out).sum() >= LIMB_PX)
    return len(bare) >= 4 and sum(bare.values()) < len(bare) / 4
