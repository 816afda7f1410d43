"""Which of the swept cards left their territory, and when."""

import numpy as np

from calibration.field import Points
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Exit, Measurements

USUAL_MM_S = 2000.0


def flights(seen: Measurements, drivers: list[tuple[Departure, Contact | None]]) -> list[Exit]:
    exits: list[Exit] = []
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
            speed = departure.speed_mm_s or USUAL_MM_S
            took_s = 1.15 * way_mm / speed
            if out > 0.1:
                exits.append(
                    Exit(
                        card,
                        max(departure.time_s, driver.time_s if driver else 0) + took_s,
                        0.2 * took_s + departure.sigma_s,
                        out,
                    )
                )
    return exits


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
