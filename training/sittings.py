"""The loop of every fit: two threads practise in the simulator, while the pupils study the sitting before."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from bot.game import Rules
from training.descent import Array
from training.learning import Pupil, Reader
from training.simulator import Rival, Shelf, Simulator

Practice = list[list[Array]]
"""From each thread, the lessons for each pupil, and then the comparisons."""

SITTINGS = 1500
MATCHES = 100
"""For each thread in a sitting."""
HEAD_START = 40
"""The sittings in which an untaught reader studies alone."""
_THREADS = 2
_WARM_UP = 10
"""The sittings over which the pace rises, so that the first steps don't undo what the pupils know."""


def sittings(
    shelves: Mapping[Shelf, Sequence[Pupil]],
    matches: Mapping[Rival, int],
    rules: Sequence[Rules],
    count: int,
    seed: int,
    head_start: int = 0,
    top_pace: float = 1,
) -> Iterator[int]:
    """Teach the judge if there is one, or else the latest pupils. The pace falls from its top to nothing.

    Each thread plays `matches` in a sitting. In the first `head_start` sittings only the reader studies.
    """
    simulators = [Simulator(shelves, _THREADS * seed + thread) for thread in range(_THREADS)]
    pupils, plays_on = simulators[0].pupils, simulators[0].plays_on

    def practise(simulator: Simulator) -> list[Array]:
        for rival, number in matches.items():
            simulator.practise(rival, number, rules)
        return [*simulator.lessons(), simulator.comparisons()]

    def study(sitting: int, earlier: Practice, latest: Practice) -> None:
        for place, pupil in enumerate(pupils):
            # Forecasts have few lessons for their noise, so they study each sitting's twice.
            practice, begins = (latest, 0) if isinstance(pupil, Reader) else (earlier + latest, head_start)
            if sitting > begins:
                pace = top_pace * min((sitting - begins) / _WARM_UP, 1.02 - sitting / count)
                comparisons = np.concatenate([each[-1] for each in practice]) if pupil is plays_on else None
                pupil.study(np.concatenate([each[place] for each in practice]), pace, comparisons)

    with ThreadPoolExecutor(_THREADS) as threads:
        earlier, latest = Practice(), list(threads.map(practise, simulators))
        for sitting in range(1, count + 1):
            coming = threads.map(practise, simulators if sitting < count else ())
            study(sitting, earlier, latest)
            earlier, latest = latest, list(coming)
            for pupil in pupils:
                pupil.publish()
            yield sitting
