"""Merges two edited copies of a table: "ours" from the workbook, and "theirs" from the folder.

`base` is the table as it was exported. None stands for a value that is left out.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from config.engine.diagnostics import KeyPath
from config.engine.pairing import identity, pair
from config.engine.workbook.rows import Data

_ROWS = ("rows",)


class Clash(NamedTuple):
    path: KeyPath
    """The path in the workbook's copy. For an entry deleted there, it is that of the list."""
    base: Any
    ours: Any
    theirs: Any


class Merge:
    """Where both copies change one cell, in different ways, theirs is kept and a clash noted."""

    def __init__(self, base: Data, ours: Data, theirs: Data, keys: Sequence[str]) -> None:
        self._keys = keys
        self.clashes: list[Clash] = []
        self._origins: dict[KeyPath, KeyPath | None] = {(): ()}
        """Where each entry of a merged list stands in our copy, if it does."""
        self.data: Data = self._table(base, ours, theirs, (), ())

    def our_path(self, path: KeyPath) -> KeyPath | None:
        """Where a value of `data` stands in our copy."""
        depth = next(n for n in reversed(range(len(path) + 1)) if path[:n] in self._origins)
        origin = self._origins[path[:depth]]
        return None if origin is None else (*origin, *path[depth:])

    def _value(self, base: Any, ours: Any, theirs: Any, path: KeyPath, at: KeyPath) -> Any:
        """`path` is where it will stand, and `at` where it stands in our copy."""
        kinds = {type(each) for each in (base, ours, theirs) if each is not None}
        if kinds == {dict} and (ours is not None and theirs is not None):
            return self._table(base or {}, ours, theirs, path, at)
        if kinds == {dict} and isinstance(path[-1], str):
            return self._table(base or {}, ours or {}, theirs or {}, path, at) or None
        if kinds == {list}:
            return self._list(base or [], ours or [], theirs or [], path, at) or None
        if theirs == base:
            return ours
        if ours not in (base, theirs):
            self.clashes.append(Clash(at, base, ours, theirs))
        return theirs

    def _table(self, base: Data, ours: Data, theirs: Data, path: KeyPath, at: KeyPath) -> Data:
        merged = {
            key: self._value(
                base.get(key), ours.get(key), theirs.get(key), (*path, key), (*at, key)
            )
            for key in theirs | ours
        }
        return {key: value for key, value in merged.items() if value is not None}

    def _list(
        self, base: list[Any], ours: list[Any], theirs: list[Any], path: KeyPath, at: KeyPath
    ) -> list[Any]:
        keys = self._keys if path == _ROWS else ()
        our_places, their_places = (_places(base, each, keys) for each in (ours, theirs))
        merged: list[Any] = []
        for name in self._order(list(our_places), list(their_places), at):
            mine, other = our_places.get(name), their_places.get(name)
            here, origin = (*path, len(merged)), at if mine is None else (*at, mine)
            value = self._value(
                base[name] if isinstance(name, int) else None,
                None if mine is None else ours[mine],
                None if other is None else theirs[other],
                here,
                origin,
            )
            if value is not None:
                self._origins[here] = None if mine is None else origin
                merged.append(value)
        return merged

    def _order(self, ours: list[Hashable], theirs: list[Hashable], at: KeyPath) -> list[Hashable]:
        """The order of whichever copy moved entries.

        The other's new ones keep their predecessors.
        """
        shared = set(ours) & set(theirs)
        mine, other = (
            [n for n in each if n in shared and type(n) is int] for each in (ours, theirs)
        )
        we_moved, they_moved = mine != sorted(mine), other != sorted(other)
        if we_moved and they_moved and mine != other:
            self.clashes.append(Clash(at, [], mine, other))
        leader, follower = (theirs, ours) if they_moved else (ours, theirs)
        after: dict[Hashable, list[Hashable]] = {None: []} | {name: [] for name in leader}
        last = None
        for name in follower:
            if name in shared:
                last = name
            else:
                after[last].append(name)
        return [*after[None], *(each for name in leader for each in (name, *after[name]))]


def _places(base: list[Any], edited: list[Any], keys: Sequence[str]) -> dict[Hashable, int]:
    """Each entry's index in `edited`, keyed by its index in `base`, or by its contents if new."""
    places: dict[Hashable, int] = {}
    alike: Counter[Hashable] = Counter()
    for index, was in enumerate(pair(base, edited, keys)):
        if was is None:
            alike[content := identity(edited[index], keys)] += 1
        places[(content, alike[content]) if was is None else was] = index
    return places
