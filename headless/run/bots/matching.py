"""The search for the muzzle, bearing and base that go best together.

There are too many combinations to score each. So every part is first ranked by how it does in a
plain tower. The leading parts are then tried together, and the best of those towers is improved
one part at a time.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import cycle, product

from headless.run.bots.catalogue import Trio

_SHORTLIST = 6
"""How many of each slot's parts are considered at all."""
_OPENINGS = [ranks for ranks in product(range(3), repeat=3) if sum(ranks) < 3]
"""The first towers to try. Each is given by the ranks of its parts, from 0."""

Score = Callable[[Trio], float]


class Matcher:
    """Finds the best tower in three heaps of parts, and remembers what it has found."""

    def __init__(self, score: Score, plain: Trio) -> None:
        self._promises = [cache(partial(_score_in, score, plain, at)) for at in range(len(plain))]
        self._best_among = cache(partial(_best_among, score))

    def best_of(self, heaps: Sequence[Sequence[int]]) -> Trio:
        """No heap may be empty."""
        shortlists = [
            tuple(sorted(dict.fromkeys(heap), key=promise, reverse=True)[:_SHORTLIST])
            for heap, promise in zip(heaps, self._promises, strict=True)
        ]
        return self._best_among(*shortlists)


def refitted(trio: Trio, place: int, part: int) -> Trio:
    """The same tower with another part in one of its places."""
    return *trio[:place], part, *trio[place + 1 :]


def _score_in(score: Score, trio: Trio, place: int, part: int) -> float:
    return score(refitted(trio, place, part))


def _best_among(score: Score, *shortlists: Sequence[int]) -> Trio:
    muzzles, bearings, bases = shortlists
    openings = [
        (muzzles[first], bearings[second], bases[third])
        for first, second, third in _OPENINGS
        if first < len(muzzles) and second < len(bearings) and third < len(bases)
    ]
    best: Trio = max(openings, key=score)
    places, settled = cycle(range(len(best))), 0
    while settled < len(best):
        place = next(places)
        choices = [shortlists[at] if at == place else [part] for at, part in enumerate(best)]
        rival = max(product(*choices), key=score)
        best, settled = (rival, 1) if score(rival) > score(best) else (best, settled + 1)
    return best
