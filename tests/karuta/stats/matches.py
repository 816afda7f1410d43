"""Whole matches of competitive karuta, as an event file would tell them."""

import random

import yaml

from tests.karuta.stories import story

ROW_MM = (50, 135, 220)


def habit(poem):
    """Where every player here keeps a card: its row, and 1 for her right or -1 for her left."""
    return poem % 3, 1 if poem % 2 else -1


def layout(time_s, held, place=habit):
    cards = []
    for seat, own in held.items():
        way = 1 if seat == "A" else -1
        for poem in own:
            row, side = place(poem)
            rank = sum(place(other) == (row, side) and other < poem for other in own)
            x_mm = way * side * (409 - 53 * rank)
            cards.append({"poem": poem, "side": seat, "row": row, "x_mm": x_mm, "y_mm": -way * ROW_MM[row]})
    return {"type": "layout", "time_s": time_s, "cards": cards}


def played(folder, a, b, *rounds, names=("Aoi", "Ren"), videos=(), place=habit):
    """A round is (poem, touches, sends): touches are (seat, card, seconds), and sends (seat, card)."""
    held = {"A": list(a), "B": list(b)}
    events = [layout(0, held, place)]
    for at, (poem, touches, sends) in enumerate(rounds):
        onset_s = 2 + 4 * at
        events.append({"type": "reading", "time_s": onset_s, "poem": poem})
        events += [{"type": "touch", "time_s": onset_s + s, "player": seat, "poem": card} for seat, card, s in touches]
        gone = {card for _, card, _ in touches if card == poem} | {card for _, card in sends}
        held = {
            seat: [card for card in own if card not in gone] + [card for sender, card in sends if sender != seat]
            for seat, own in held.items()
        }
        events.append(layout(onset_s + 3, held, place))
    return story(folder, names, videos, yaml.safe_dump(events))


def whole(folder, seed, names=("Aoi", "Ren"), each=25, videos=()):
    """To its end, with some faults."""
    chance = random.Random(seed)
    cards = chance.sample(range(1, 101), 2 * each)
    held, rounds = {"A": cards[:each], "B": cards[each:]}, []
    for poem in chance.sample(range(1, 101), 100):
        if not all(held.values()):
            break
        owner, taker = next((seat for seat in held if poem in held[seat]), None), chance.choice("AB")
        other = "B" if taker == "A" else "A"
        touches, owed = [(taker, poem, round(chance.uniform(0.6, 1.6), 2))] * bool(owner), int(owner == other)
        if chance.random() < 0.08:
            touches.append((other, chance.choice(held[taker if owner == other else other if owner else taker]), 0.55))
            owed += 1
        if owner:
            held[owner].remove(poem)
        sent, held[taker] = held[taker][:owed], held[taker][owed:]
        held[other] += sent
        rounds.append((poem, touches, [(taker, card) for card in sent]))
    return played(folder, cards[:each], cards[each:], *rounds, names=names, videos=videos)


def eventful(folder, names=("Aoi", "Ren"), videos=()):
    """B wins from one card each, after every kind of double. 1 is あきの and 79 あきか; 17 is ちは and 42 ちぎりき."""
    return played(
        folder,
        [1, 17, 18, 22],
        [79, 42, 57, 87],
        (79, [("B", 1, 0.6), ("A", 79, 0.9)], [("A", 18), ("A", 22)]),
        (9, [("A", 17, 0.6), ("A", 42, 0.8)], [("B", 22), ("B", 57)]),
        (18, [("A", 17, 0.6), ("B", 18, 0.9)], [("B", 87)]),
        (22, [("A", 22, 1.4)], []),
        (57, [("A", 57, 0.6)], []),
        (1, [("A", 1, 0.9)], []),
        (87, [("A", 87, 0.8)], []),
        (70, [], []),
        (17, [("B", 17, 0.9)], [("B", 42)]),
        names=names,
        videos=videos,
    )


def tapped(folder, names=("Aoi", "Ren")):
    """A wins by 3, with a semi-double of B's. No card is named."""
    takes = [{"player": "A", "side": "B"}, {"player": "A", "side": "A", "faults": ["B"]}]
    events = [{"type": "take", "time_s": 1 + at, **take} for at, take in enumerate(takes)]
    return story(folder, names, events=yaml.safe_dump([{"type": "counts", "time_s": 0, "A": 3, "B": 2}, *events]))
