"""Matches the entries of an edited list with the entries of the original that they came from."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import Any

_LOOK_AHEAD = 50
"""How many old entries a changed one is compared with, so that the work stays linear."""


def pair(old: Sequence[Any], new: Sequence[Any], keys: Sequence[str] = ()) -> list[int | None]:
    """For each new entry, its index in `old`, or None if it was added.

    Entries are matched by the fields `keys`, or by their whole contents if there are no keys. An
    entry that is not matched in that way is paired with a similar one that stood in its place.
    """
    before, after = ([identity(each, keys) for each in side] for side in (old, new))
    found = _unmoved(before, after)
    taken = set(found)
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, each in enumerate(before):
        if index not in taken:
            waiting[each].append(index)
    for index, each in enumerate(after):
        if found[index] is None and waiting[each]:
            found[index] = waiting[each].popleft()
    for gone, come in list(_gaps(found, len(old))):
        if len(gone) == len(come) and not keys:
            found[come.start : come.stop] = gone
            continue
        for index in come:
            likeness = {n: _likeness(old[n], new[index]) for n in gone[:_LOOK_AHEAD]}
            if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= 0.5:
                found[index], gone = best, range(best + 1, gone.stop)
    return found


def identity(value: Any, keys: Sequence[str] = ()) -> Hashable:
    return tuple(value.get(key) for key in keys) if keys else frozenset(_leaves(value))


def _unmoved(before: list[Hashable], after: list[Hashable]) -> list[int | None]:
    """Pair the entries that kept their places first, so that equal entries are not swapped."""
    if len(before) == len(after):
        return [n if before[n] == each else None for n, each in enumerate(after)]
    found: list[int | None] = [None] * len(after)
    start, end, shorter = 0, 1, min(len(before), len(after))
    while start < shorter and before[start] == after[start]:
        found[start], start = start, start + 1
    while end <= shorter - start and before[-end] == after[-end]:
        found[-end], end = len(before) - end, end + 1
    return found


def _gaps(found: list[int | None], old_length: int) -> Iterator[tuple[range, range]]:
    """Each run of unpaired old entries, with the run of unpaired new entries in the same place."""
    taken, index, first = set(found), 0, 0
    for is_unpaired, group in groupby(found, key=lambda each: each is None):
        run = list(group)
        if is_unpaired:
            stop = next((n for n in range(first, old_length) if n in taken), old_length)
            yield range(first, stop), range(index, index + len(run))
        else:
            first = (run[-1] or 0) + 1
        index += len(run)


def _likeness(one: Any, other: Any) -> float:
    ours, theirs = set(_leaves(one)), set(_leaves(other))
    return len(ours & theirs) / max(len(ours), len(theirs), 1)


def _leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[Hashable]:
    if not isinstance(value, dict | list | tuple):
        yield path, value
        return
    for step, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield from _leaves(each, (*path, step))
