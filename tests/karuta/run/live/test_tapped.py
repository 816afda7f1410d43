from types import SimpleNamespace

import numpy as np
import pytest

from karuta.run.live.judge import Judge
from karuta.run.live.poems import Tapped
from karuta.watch.cue import ListedCue
from karuta.watch.watcher import Sight


def rounds_from(taps, ruled=()):
    """The poems of the rounds that these taps make. Hands move at 5 s and at 25 s."""
    rounds = []

    def revise(cue):
        assert cue.time_s == rounds[-1].time_s
        rounds[-1] = cue

    tapped, ruled = Tapped(SimpleNamespace(announce=rounds.append, revise=revise)), dict(ruled)
    for time_s in np.arange(0, 40, 0.1).round(1):
        image = np.full((360, 640, 3), 120, np.uint8)
        for left, moves_s in (200, 5), (400, 25):
            image[: round(np.clip(time_s - moves_s, 0, 0.3) * 1000), left : left + 100] = 220
        tapped.glimpse(SimpleNamespace(time_s=time_s, image=image))
        if time_s in ruled:
            tapped.ruled({"rounds": [{"poem": poem, "onset_s": 4.5} for poem in ruled[time_s]]})
        if time_s in taps:
            tapped.tap(taps[time_s])
    return [cue.poem for cue in rounds]


@pytest.mark.parametrize(
    ("taps", "poems"),
    [
        ({4.0: 17, 4.2: 17}, [17]),
        ({6.0: 17, 7.0: 17, 20.0: 17}, [17]),
        ({3.0: 71, 4.5: 17}, [17]),
        ({6.0: 71, 10.0: 17}, [17]),
        ({12.0: 71, 16.0: 17, 26.0: 18}, [17, 18]),
        ({6.0: 17, 8.0: 71, 10.0: 17}, [17]),
        ({6.0: 17, 6.5: 17, 26.0: 18, 26.5: 18}, [17, 18]),
    ],
    ids=["twice", "again later", "slip", "slip after the take", "late slip", "there and back", "two phones"],
)
def test_taps_make_one_round_of_each_reading(taps, poems):
    assert rounds_from(taps) == poems


def test_the_last_poem_is_known_after_a_restart_and_forgotten_once_its_round_is_struck_out():
    assert rounds_from({7.0: 17}, {0.0: [17]}) == []
    assert rounds_from({6.0: 17, 26.0: 17}, {8.0: [17], 15.0: []}) == [17, 17]


def test_the_take_of_a_mistaken_poem_is_not_waited_for():
    seen = []

    def reading(cue, frames):
        judge.revise(ListedCue(10, 0, 17))
        judge.end()
        seen.extend(frame.time_s for frame in frames)

    def frames(start_s):
        return (SimpleNamespace(time_s=time_s) for time_s in range(10, 100))

    judge = Judge(SimpleNamespace(size=(64, 48), duration_s=11, frames=frames), SimpleNamespace(done_s=-10))
    watcher = SimpleNamespace(reading=reading, revise=lambda cue: seen.append(cue.poem), advance=lambda until_s: None)
    judge.take_up(watcher, Sight(0), reads=True)
    judge.announce(ListedCue(10, 0, 71))
    judge.run()
    assert seen == [10, 11, 17]
