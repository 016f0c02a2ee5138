"""The loop of every fit: practice in the simulator, and then study."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bot.game import Rules
from training.learning import Pupil
from training.simulator import Rival, Simulator

_WARM_UP = 10
"""The sittings over which the rate rises, so that the first steps don't undo what the pupils know."""


def sittings(
    simulator: Simulator,
    pupils: Sequence[Pupil],
    matches: Mapping[Rival, int],
    rules: Sequence[Rules],
    count: int,
    rate: float,
) -> Iterator[int]:
    """Each sitting's practice is studied twice, at a rate that falls to nothing."""
    earlier = [*simulator.lessons(), simulator.comparisons()]
    for sitting in range(1, count + 1):
        for rival, number in matches.items():
            simulator.practise(rival, number, rules)
        latest = [*simulator.lessons(), simulator.comparisons()]
        *lessons, comparisons = map(np.concatenate, zip(earlier, latest, strict=True))
        now = rate * min(sitting / _WARM_UP, 1.02 - sitting / count)
        for pupil, own in zip(pupils, lessons, strict=True):
            pupil.study(own, now, comparisons if pupil is simulator.plays_on else None)
        earlier = latest
        yield sitting
