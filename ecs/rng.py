"""`RngService`: all of a session's randomness, from one master seed and a fixed set of streams.

Each opening of a stream is a scope. Scopes are numbered, and each has a seed of its own.
"""

import copy
import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from types import MappingProxyType
from typing import Self, TypeVar

from ecs.errors import RngError
from ecs.splitmix import GOLDEN_GAMMA, chance, python_bits

T = TypeVar("T")

MAX_SEED = 2**63 - 1
_SPAN = 2**64


@dataclass(frozen=True, slots=True)
class Stream:
    """A named source of randomness for one purpose. The salt keeps it apart from other streams."""

    name: str
    salt: int


@dataclass(frozen=True, slots=True)
class RngState:
    """Everything needed to restore an `RngService`. Streams that were never opened are left out."""

    master_seed: int
    counters: dict[str, int]


class Draws:
    """The draws of one scope. Use it in a `with` block: it must not outlive its event."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.closed = False
        self._taken = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.closed = True

    def fraction(self) -> float:
        """Uniform in [0, 1)."""
        return chance(self.seed, self._next_index())

    def integer(self, low: int, high: int) -> int:
        """Uniform from `low` to `high`, both included, without bias."""
        count = high - low + 1
        if not 0 < count <= _SPAN:
            raise RngError(f"cannot draw a whole number from {low} to {high}")
        while (bits := python_bits(self.seed, self._next_index())) >= _SPAN - _SPAN % count:
            pass
        return low + bits % count

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def weighted(self, options: Sequence[T], weights: Sequence[int]) -> T:
        """One option, with odds in proportion to its weight. A weight of 0 never wins."""
        if len(options) != len(weights) or min(weights, default=0) < 0 or not any(weights):
            raise RngError("a weighted draw needs a weight of 0 or more per option, not all 0")
        return options[at_weight(weights, self.integer(0, sum(weights) - 1))]

    def sample(self, options: Sequence[T], weights: Sequence[int], count: int) -> list[T]:
        """Draw `count` different options by weight, or fewer if fewer have a weight above 0."""
        left, drawn = list(weights), list[T]()
        while len(drawn) < count and any(left):
            place = self.weighted(range(len(options)), left)
            left[place] = 0
            drawn.append(options[place])
        return drawn

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.integer(0, last)
            order[last], order[other] = order[other], order[last]
        return order

    def _next_index(self) -> int:
        if self.closed:
            raise RngError("these draws are closed; open the stream again for a new scope")
        self._taken += 1
        return self._taken - 1


class RngService:
    """Hands out one seed per scope. What a stream gives depends on no other stream."""

    def __init__(self, streams: Iterable[Stream], warn: Callable[[str], None]) -> None:
        self._salts: dict[str, int] = {}
        for stream in streams:
            if stream.name in self._salts or stream.salt in self._salts.values():
                raise RngError(f"stream {stream.name!r} repeats another stream's name or salt")
            self._salts[stream.name] = stream.salt
        self._warn = warn
        self._master_seed: int | None = None
        self._counters = dict.fromkeys(self._salts, 0)
        self._handed_out: list[Draws] = []

    @property
    def master_seed(self) -> int:
        if self._master_seed is None:
            raise RngError("no master seed has been set, so nothing can be drawn")
        return self._master_seed

    @property
    def counters(self) -> Mapping[str, int]:
        """How many scopes each stream has opened."""
        return MappingProxyType(self._counters)

    def set_master_seed(self, seed: int) -> None:
        """Allowed until the first scope is opened. A negative seed loses its sign."""
        if any(self._counters.values()):
            raise RngError("the master seed cannot change once a stream has been opened")
        if abs(seed) > MAX_SEED:
            raise RngError(f"seed {seed} is out of range: use a number from 0 to {MAX_SEED}")
        if seed < 0:
            self._warn(f"seed {seed} is negative; using {-seed}")
        self._master_seed = abs(seed)

    def derive_at(self, stream: str, scope: int) -> int:
        """The seed of any scope. It advances nothing, so previews and bots may use it."""
        if stream not in self._salts:
            raise RngError(f"unknown stream {stream!r}; the streams are {', '.join(self._salts)}")
        if not 0 <= scope <= MAX_SEED:
            raise RngError(f"scope {scope} is out of range: scopes run from 0 to {MAX_SEED}")
        return (self._salts[stream] ^ (self.master_seed + scope * GOLDEN_GAMMA)) & MAX_SEED

    def open_stream(self, stream: str) -> Draws:
        """Take the stream's next scope. The first is scope 1."""
        draws = Draws(self.derive_at(stream, self._counters.get(stream, 0) + 1))
        self._counters[stream] += 1
        self._handed_out = [*(each for each in self._handed_out if not each.closed), draws]
        return draws

    def repeat_scope(self, stream: str) -> Draws:
        """Draw the stream's latest scope again from its start. No counter moves."""
        return Draws(self.derive_at(stream, self._counters.get(stream, 0)))

    def snapshot(self) -> RngState:
        if not all(draws.closed for draws in self._handed_out):
            raise RngError("a snapshot cannot be taken while a stream is open")
        opened = {name: count for name, count in sorted(self._counters.items()) if count}
        return RngState(self.master_seed, opened)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._counters, twin._handed_out = dict(self._counters), []
        return twin

    def restore(self, state: RngState) -> None:
        """Carry on from a snapshot, in a service that has opened nothing."""
        self.set_master_seed(state.master_seed)
        for stream, count in state.counters.items():
            self.derive_at(stream, count)  # only to refuse an unknown stream or a bad count
        self._counters.update(state.counters)


def at_weight(weights: Sequence[int], draw: int) -> int:
    """With the weights laid end to end from 0, the index of the one on which a draw falls."""
    return bisect_right(list(accumulate(weights)), draw)


def fresh_seed() -> int:
    """A master seed for a player who gives none, short enough to tell to a friend."""
    return secrets.randbelow(10**9)
