"""SplitMix64, the only random generator. Any draw can be computed without those before it."""

from functools import lru_cache

import numpy as np

from ecs.kernel import routine

GOLDEN_GAMMA = 0x9E3779B97F4A7C15

_FIRST, _SECOND = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_GAMMA_64, _FIRST_64, _SECOND_64 = map(np.uint64, (GOLDEN_GAMMA, _FIRST, _SECOND))
_MASK = 2**64 - 1
_FRACTION_STEP = 1.0 / (1 << 53)


@routine
def splitmix64(state: np.uint64, index: int) -> np.uint64:
    """Output number `index`, from 0, of the generator that starts in `state`."""
    # Unlike the operators, the ufuncs wrap without a warning when the JIT is off.
    bits = np.add(state, np.multiply(np.uint64(index + 1), _GAMMA_64))
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _FIRST_64)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _SECOND_64)
    return np.uint64(bits ^ (bits >> np.uint64(31)))


@routine
def random_bits(seed: int, index: int) -> np.uint64:
    """Draw number `index` of a seed.

    The seed is mixed first. Scope seeds are built from the generator's own step, so unmixed
    ones could give the same sequence a few draws apart.
    """
    return splitmix64(splitmix64(np.uint64(seed), 0), index)


@routine
def chance(seed: int, index: int) -> float:
    """Draw number `index` of a seed, as a fraction in [0, 1)."""
    return float(random_bits(seed, index) >> np.uint64(11)) * _FRACTION_STEP


def python_bits(seed: int, index: int) -> int:
    """`random_bits` with Python's integers, which is much faster outside compiled code."""
    return _python_splitmix64(_mixed(seed), index)


@lru_cache(maxsize=64)
def _mixed(seed: int) -> int:
    return _python_splitmix64(seed, 0)


def _python_splitmix64(state: int, index: int) -> int:
    bits = (state + (index + 1) * GOLDEN_GAMMA) & _MASK
    bits = (bits ^ bits >> 30) * _FIRST & _MASK
    bits = (bits ^ bits >> 27) * _SECOND & _MASK
    return bits ^ bits >> 31
