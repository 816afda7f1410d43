"""Stored matches that end as a test wants."""

from karuta.store.formats.codec import decode
from karuta.store.formats.header import Header, Source, players
from karuta.store.writer import MatchWriter


def deal(winner, margin, start_s=0):
    """The last two cards of a match. With no winner, it stops a card short."""
    taker = winner or "A"
    yield {"type": "counts", "time_s": start_s, "deal": True, **{side: 2 if side == taker else margin for side in "AB"}}
    for n in range(2 if winner else 1):
        yield {"type": "take", "time_s": start_s + 10 * (n + 1), "player": taker, "side": taker, "poem": n + 1}


def stored(root, name, names, winner="A", margin=5, filmed=False, more=()):
    """`name` begins with the date. `more` are the winners and margins of the recording's later matches."""
    sources = (Source(f"{name}.mp4", size_bytes=1),) if filmed else ()
    writer = MatchWriter(root / name, Header(sources, players(None, dict(zip("AB", names, strict=True)))))
    ends = enumerate([(winner, margin), *more])
    writer.commit(decode(event) for number, end in ends for event in deal(*end, 1000 * number))
    return root / name, writer.finish()["id"]
