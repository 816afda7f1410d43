"""Where swept cards went: which of them left their territory, and whether the other player met one on its way."""

import numpy as np

from calibration.field import Points
from vision.chances import features, logged
from vision.contact.departures import Departure
from vision.contact.measurements import Contact, Exit, Measurements

USUAL_MM_S = 2000.0
HALF_CARD_MM = 30.0


def flights(seen: Measurements, drivers: list[tuple[Departure, Contact | None]]) -> tuple[list[Exit], list[Contact]]:
    exits: list[Exit] = []
    contacts: list[Contact] = []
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
            heading = _heading(seen, card, departure, driver)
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
            if driver:
                contacts += _met(seen, card, departure, driver, heading * speed, took_s, stays=out < 0.5)
    return exits, contacts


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


def _met(
    seen: Measurements, card: int, departure: Departure, driver: Contact, velocity: Points, took_s: float, stays: bool
) -> list[Contact]:
    """The other player's fingers on the card's way, while it was still inside. Nobody can see their height."""
    contacts, centre = [], seen.places.centres[card]
    for stroke in seen.strokes:
        if stroke.player == driver.player:
            continue
        for since_s in np.geomspace(0.002, 0.5 if stays else min(took_s, 0.3) + 0.003, 30):
            time_s = max(departure.time_s, driver.time_s) + since_s
            if stroke.unseen_s(time_s) > 0.04 or np.abs(stroke.tip_at(time_s) - centre).max() > 400:
                continue
            place = centre + velocity * min(since_s, 0.6 * took_s if stays else took_s)
            offset = stroke.tip_at(time_s) - place
            own = stroke.velocity_near(time_s)
            speed = float(np.linalg.norm(own))
            # A hand comes down as it nears the middle of the card that it aims at.
            arrived = speed > 200 and (stroke.tip_at(time_s) - centre) @ own / speed > -4
            if arrived and np.abs(offset).max() < HALF_CARD_MM + 12:
                sigma_s = float(np.hypot(0.003, min(7 / speed, 0.008)))
                # Where the first hand was lost among the arms, the one that is seen may well be the same.
                grounds = features(
                    "met",
                    since=logged(since_s, 0.004, 0.3),
                    off=np.abs(offset).max() / HALF_CARD_MM,
                    stays=stays,
                    driver_unseen=not driver.stroke,
                )
                contacts.append(
                    Contact(card, stroke.player, stroke, float(time_s), sigma_s, grounds.chance, grounds=(grounds,))
                )
                break
    return contacts
