"""Which of the swept cards left their territory, and when."""

from collections.abc import Iterator

import numpy as np

from calibration.field import Points
from referee.events import CardOut
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Measurements

USUAL_MM_S = 2000.0


def flights(seen: Measurements, drivers: list[tuple[Departure, Contact | None]]) -> Iterator[CardOut]:
    for sign in (-1, 1):
        moved = [
            (_to_line_mm(seen, move.card, _heading(seen, move.card, departure, driver)), move.card, departure, driver)
            for departure, driver in drivers
            for move in departure.moves
            if move.vacated and np.sign(seen.places.centres[move.card][1]) == sign
        ]
        lost = seen.cards_lost[sign] if moved else 0.0
        # Cards keep their order, so those that left are the ones that had the least way to go.
        for rank, (way_mm, card, departure, driver) in enumerate(sorted(moved, key=lambda each: each[0]), 1):
            out = float(np.interp(lost - rank, [-0.9, -0.5, -0.2], [0.02, 0.5, 0.97]))
            took_s = 1.15 * way_mm / (departure.speed_mm_s or USUAL_MM_S)
            if out > 0.1:
                left_s = max(departure.time_s, driver.time_s if driver else 0) + took_s
                yield CardOut(left_s, seen.places.poems[card], 2 * (0.2 * took_s + departure.sigma_s), sure=out)


def _heading(seen: Measurements, card: int, departure: Departure, driver: Contact | None) -> Points:
    velocity = driver.stroke.velocity(driver.time_s, driver.time_s + 0.04) if driver and driver.stroke else np.zeros(2)
    if (speed := float(np.linalg.norm(velocity))) > 200:
        return velocity / speed
    return (
        departure.heading
        if departure.heading is not None
        else np.array([np.sign(seen.places.centres[card][0]) or 1, 0])
    )


def _to_line_mm(seen: Measurements, card: int, heading: Points) -> float:
    field = seen.top.calibration
    x, y = seen.places.centres[card]
    low, high = sorted((np.sign(y) * field.gap_mm / 2, np.sign(y) * field.half_depth_mm))
    half = np.array([field.card_width_mm, field.card_height_mm]) / 2
    lines = np.where(heading > 0, np.array([field.half_width_mm, high]) + half, [-field.half_width_mm, low] - half)
    return float(np.min(np.abs(lines - (x, y)) / np.maximum(np.abs(heading), 1e-3)))
