"""Enrols real picture cards from rendered photos of them, and names them small: python -m benchmarks.pictures SHARED"""

import argparse
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks.decks import enrol_known
from karuta.media.photo import read_photo
from karuta.prepare.enrolling import enrol
from karuta.store.decks import SURE, Deck
from referee.deck import poems
from simulator import random_scene
from simulator.scene import Array
from simulator.snapshots import Shot, in_rows, photograph, strewn
from vision.cards.pictures.descriptors import FINE, inner, look
from vision.cards.pictures.finder import PictureFinder

AT_A_TIME = 25


def read_scans(folder: Path) -> dict[int, Array]:
    return {poem: read_photo(folder / f"{poem}.jpg") for poem in poems()}


def laid_out(scans: Mapping[int, Array], seed: int, folder: Path, in_order: bool) -> list[Path]:
    """Photos as someone would take them to enrol a deck."""
    rng, paths = np.random.default_rng(seed), []
    order = sorted(scans) if in_order else rng.permutation(sorted(scans)).tolist()
    for first in range(0, len(order), AT_A_TIME):
        some = [scans[poem] for poem in order[first : first + AT_A_TIME]]
        shot = Shot(rng.uniform(260, 380), rng.uniform(0, 15), rng.normal(0, 2))
        photo, _ = photograph(some, in_rows(len(some), 7, rng.uniform(8, 16), rng), random_scene(seed), shot)
        paths.append(folder / f"photo-{seed}-{first}.jpg")
        cv2.imwrite(str(paths[-1]), photo)
    return paths


def _look(face: Array) -> Array:
    return look(np.asarray(cv2.resize(face, FINE, interpolation=cv2.INTER_AREA)[inner(FINE)], np.uint8))


def checked(deck: Deck, scans: Mapping[int, Array]) -> tuple[Counter[str], Deck]:
    """How the proposals fared, and the deck as a person would correct it."""
    known, counts, right = np.array([_look(scan) for scan in scans.values()]), Counter[str](), {}
    for card in deck.cards:
        true = list(scans)[np.argmax((known - known.mean(axis=0)) @ _look(deck.picture(card)))]
        counts.update([f"{'right' if true == card.poem else 'wrong'}, {'sure' if card.sure >= SURE else 'to check'}"])
        right[true] = replace(card, poem=true, sure=1.0)
    return counts, replace(deck, cards=tuple(right.values()))


def named_small(finder: PictureFinder, scans: Mapping[int, Array], seed: int, card_px: float) -> Counter[str]:
    """Strewn at any angle, under a slant, blur, noise and uneven light."""
    rng, counts = np.random.default_rng(seed), Counter[str]()
    for some in np.split(rng.permutation(sorted(scans)), 4):
        shot = Shot(card_px, rng.uniform(0, 30), rng.uniform(0, 360), rng.uniform(0.8, 1.3), rng.uniform(4, 8), 0.5)
        photo, corners = photograph([scans[poem] for poem in some], strewn(len(some), 6, rng), random_scene(seed), shot)
        true = dict(zip(some.tolist(), corners.mean(axis=1), strict=True))
        for card in finder.find(photo):
            right = card.poem in true and np.linalg.norm(card.centre - true[card.poem]) < card_px / 4
            counts["right" if right else "wrong"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds real/picture-cards")
    parser.add_argument("--seeds", type=int, nargs="+", default=[201, 202, 203, 204])
    parser.add_argument("--card-px", type=float, default=80)
    args = parser.parse_args()
    scans = read_scans(args.shared / "real" / "picture-cards")
    with TemporaryDirectory() as scratch:
        from_scans = PictureFinder(enrol_known(Deck(Path(scratch, "scans")), scans).faces())
        for seed in args.seeds:
            photos, started = laid_out(scans, seed, Path(scratch), in_order=seed % 2 == 0), time.process_time()
            deck = enrol(Deck(Path(scratch, str(seed))), photos, lambda _: None)
            spent_s, (counts, deck) = time.process_time() - started, checked(deck, scans)
            print(f"seed {seed}, {'shuffled' if seed % 2 else 'in order'}: {dict(counts)}; {spent_s:.0f} CPU s")
            for name, finder in (("the scans", from_scans), ("those photos", PictureFinder(deck.faces()))):
                print(f"    enrolled from {name}: {dict(named_small(finder, scans, seed, args.card_px))}", flush=True)


if __name__ == "__main__":
    main()
