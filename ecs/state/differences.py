"""The fields in which two states differ, or two sets of tables, or two commands."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any, Literal

from ecs.catalog import Catalog
from ecs.records import OfEntity
from ecs.state.snapshot import Snapshot

MOST_LISTED = 10

ABSENT: Any = object()
"""Stands for a value that one side does not have."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    entity: int | None = None
    row: int | None = None
    """The index in its pool, for a record that is not an entity."""
    component: str
    """A component's or a command's saved name, or else `tables`, `rng` or `world`."""
    field: str
    """A path, such as `parts[2].quality`. It is empty where a whole component is meant."""
    a: Any
    b: Any
    only_in: Literal["a", "b"] | None = None
    """The side that has the value, if the other does not. The other side's value is then None."""


@dataclass(frozen=True, slots=True)
class Findings:
    """The first few differences, with a count of the rest and the components of them all."""

    first: tuple[Difference, ...] = ()
    more: int = 0
    components: tuple[str, ...] = ()

    @classmethod
    def of(cls, differences: Iterable[Difference]) -> "Findings":
        rest = iter(differences)
        first = tuple(islice(rest, MOST_LISTED))
        more, names = 0, {each.component for each in first}
        for each in rest:
            more += 1
            names.add(each.component)
        return cls(first, more, tuple(sorted(names)))


def compare_snapshots(a: Snapshot, b: Snapshot, catalog: Catalog) -> Findings:
    return Findings.of(in_snapshots(a, b, catalog))


def in_snapshots(
    a: Snapshot, b: Snapshot, catalog: Catalog, suspects: Collection[str] = ()
) -> Iterator[Difference]:
    """Differences in the seed and the clock, then in entities by id, then in other rows and
    counters.

    Components named in `suspects` come before the other components.
    """
    yield from in_values("rng", a.rng.master_seed, b.rng.master_seed, "master_seed")
    for name in ("tick", "commands", "game", "node"):
        yield from in_values("world", getattr(a, name), getattr(b, name), name)
    ours, theirs = _by_component(a), _by_component(b)
    names = {*ours, *theirs, *a.pools, *b.pools}

    def in_component(name: str) -> Iterator[Difference]:
        if name in a.pools or name in b.pools:
            has_ids = issubclass(catalog.component(name), OfEntity)
            return _in_pool(name, a.pools.get(name, {}), b.pools.get(name, {}), has_ids)
        return _in_entities(name, ours.get(name, {}), theirs.get(name, {}))

    for group in (names.intersection(suspects), names.difference(suspects)):
        found = map(in_component, sorted(group))
        yield from heapq.merge(*found, key=lambda each: (each.entity is None, each.entity or 0))
    for stream in sorted({*a.rng.counters, *b.rng.counters}):
        counts = (each.rng.counters.get(stream, 0) for each in (a, b))
        yield from in_values("rng", next(counts), next(counts), f"counters.{stream}")
    yield from _in_entities("world", _bare_entities(a), _bare_entities(b))
    yield from in_values("world", a.next_id, b.next_id, "next_id")


def in_values(component: str, a: Any, b: Any, path: str = "", **owner: int) -> Iterator[Difference]:
    """Differences in JSON data. As in a hash, 0.0 is not -0.0, and the order of keys counts."""
    if a is ABSENT or b is ABSENT:
        side: Literal["a", "b"] = "b" if a is ABSENT else "a"
        a, b = (None if each is ABSENT else each for each in (a, b))
        yield Difference(component=component, field=path, a=a, b=b, only_in=side, **owner)
    elif _is_same(a, b):
        return
    elif isinstance(a, dict) and isinstance(b, dict):
        for key in a | b:
            inner = f"{path}.{key}" if path else key
            yield from in_values(component, a.get(key, ABSENT), b.get(key, ABSENT), inner, **owner)
        if a.keys() == b.keys() and list(a) != list(b):
            order = f"{path} (the order of its keys)".lstrip()
            yield Difference(
                component=component, field=order, a=[*a], b=[*b], only_in=None, **owner
            )
    elif isinstance(a, list) and isinstance(b, list):
        for place, (ours, theirs) in enumerate(zip_longest(a, b, fillvalue=ABSENT)):
            yield from in_values(component, ours, theirs, f"{path}[{place}]", **owner)
    else:
        yield Difference(component=component, field=path, a=a, b=b, only_in=None, **owner)


def _is_same(a: Any, b: Any) -> bool:
    return bool(a == b) and repr(a) == repr(b)


def _by_component(snapshot: Snapshot) -> dict[str, dict[int, Any]]:
    """For each component that is in no pool, its fields by entity."""
    found: dict[str, dict[int, Any]] = {}
    for entity, components in snapshot.entities:
        for name, fields in components.items():
            found.setdefault(name, {})[entity] = fields
    return found


def _bare_entities(snapshot: Snapshot) -> dict[int, Any]:
    return {entity: {} for entity, components in snapshot.entities if not components}


def _in_entities(name: str, a: dict[int, Any], b: dict[int, Any]) -> Iterator[Difference]:
    for entity in sorted(a | b):
        yield from in_values(name, a.get(entity, ABSENT), b.get(entity, ABSENT), entity=entity)


def _in_pool(
    name: str, a: dict[str, list[Any]], b: dict[str, list[Any]], has_ids: bool
) -> Iterator[Difference]:
    """Differences in a pool. Rows are paired by id, so an extra entity does not shift the rest."""

    def places(pool: dict[str, list[Any]]) -> dict[int, int]:
        count = len(next(iter(pool.values()), ()))
        return {pool["id"][place] if has_ids else place: place for place in range(count)}

    def row(pool: dict[str, list[Any]], place: int | None) -> Any:
        return ABSENT if place is None else {field: each[place] for field, each in pool.items()}

    ours, theirs = places(a), places(b)
    for key in sorted(ours | theirs):
        owner = {"entity" if has_ids else "row": key}
        yield from in_values(name, row(a, ours.get(key)), row(b, theirs.get(key)), "", **owner)
