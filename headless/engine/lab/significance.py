"""Which of many findings are more than noise, judged together."""

import math
from collections.abc import Hashable, Mapping
from typing import TypeVar

from headless.engine.lab.estimates import CONFIDENCE

K = TypeVar("K", bound=Hashable)

_NEGLIGIBLE = 1e-17
"""A term this small beside a sum no longer changes it."""


def clear_among(p_values: Mapping[K, float]) -> set[K]:
    """By Holm's method. The chance that noise puts any finding at all in the set is at most 5%."""
    ranked = sorted(p_values, key=p_values.__getitem__)
    for rank, key in enumerate(ranked):
        if p_values[key] * (len(ranked) - rank) > 1 - CONFIDENCE:
            return set(ranked[:rank])
    return set(ranked)


def p_value_of_count(hits: int, tries: int, chance: float) -> float:
    """The exact binomial test: twice the chance of a count this far from the usual, on its side."""
    if not 0 < chance < 1:
        return float(hits == round(tries * chance))
    if hits > tries * chance:
        hits, chance = tries - hits, 1 - chance
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    term = math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
    tail = 0.0
    while term > tail * _NEGLIGIBLE:
        tail += term
        term *= hits * (1 - chance) / ((tries - hits + 1) * chance)
        hits -= 1
    return min(2 * tail, 1.0)
