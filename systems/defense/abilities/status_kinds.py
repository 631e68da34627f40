"""Packs the status table, and decides which statuses are kept in an enemy's own fields.

In a horde nearly everyone is burning or slowed. So one plain burn, one plain slow and the freeze
that replaces it are fields of `Enemy`, and every other dose is a `Status` row.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from components.defense.abilities import NONE
from components.defense.skills import StatusKind
from config.schemas import Config
from config.schemas.run.abilities import Element, Stacking, StatusFlag, StatusRow
from ecs.records import records
from systems.defense.abilities.held import Held
from systems.defense.abilities.words import number_in
from systems.defense.durations import whole_ticks
from systems.defense.enemies.modifiers import flag_bits
from systems.defense.vocabulary.actions.change import Change
from systems.defense.vocabulary.events import Always, DeathWith, StatusEnds

_OF_PACE = {"speed", StatusFlag.ROOTED, StatusFlag.STUNNED}


class Lodging(NamedTuple):
    """Where a battle keeps its statuses. These become fields of the `Book`."""

    burn: int
    slow: int
    freeze: int
    has_doses: bool
    changes_pace: bool


class _Uses(NamedTuple):
    """The statuses and the stats that one ability has to do with."""

    given: tuple[str, ...] = ()
    in_full: tuple[str, ...] = ()
    """The statuses that it needs as whole `Status` rows."""
    watched: tuple[str, ...] = ()
    """The statuses whose holder's death it answers."""
    changed: tuple[str, ...] = ()


def lodge_statuses(config: Config, abilities: Iterable[Held]) -> Lodging:
    """Decide which statuses are kept in the fields of `Enemy`.

    The fields cannot record that a dose is an aura's, who gave a slow, or the health at the start.
    A status for which an ability needs one of those is kept in `Status` rows.
    """
    by_field = zip(_Uses(), *map(_uses_of, set(abilities)), strict=True)
    given, in_full, watched, changed = (set[str]().union(*each) for each in by_field)
    burn, slow, freeze = _plain_statuses(config)
    burn = None if burn in in_full else burn
    if not {slow, freeze}.isdisjoint(in_full | watched):
        slow = freeze = None
    in_rows = given - {burn, slow, freeze}
    changed = changed.union(*(config.status[name].effects for name in in_rows))
    numbers = (number_in(config.status, name) if name else NONE for name in (burn, slow, freeze))
    return Lodging._make([*numbers, bool(in_rows or changed), not _OF_PACE.isdisjoint(changed)])


@lru_cache(maxsize=4096)
def _uses_of(held: Held) -> _Uses:
    when, actions = held.row.when, held.row.do
    named = tuple(each.status for each in actions if hasattr(each, "status"))
    ending = (when.status,) if isinstance(when, StatusEnds) else ()
    return _Uses(
        given=named,
        in_full=named if isinstance(when, Always) else ending,
        watched=(when.status,) if isinstance(when, DeathWith) else (),
        changed=tuple(each.stat for each in actions if isinstance(each, Change)),
    )


@lru_cache(maxsize=2)
def _plain_statuses(config: Config) -> tuple[str | None, str | None, str | None]:
    """The first burn, slow and freeze in the table that are simple enough for an enemy's fields."""
    rows = config.status.values()
    plain = [row for row in rows if row.stacking is Stacking.STRONGEST and not row.immune_seconds]
    replacers: dict[str, list[StatusRow]] = {}
    for row in rows:
        for name in row.replaces:
            replacers.setdefault(name, []).append(row)
    alone = [row for row in plain if not row.replaces]
    burns = (row for row in alone if row.effects == {"health"} and row.key not in replacers)
    burn = next((row.key for row in burns), None)
    for slow in (row for row in alone if row.effects == {"speed"} and row.speed_percent < 0):
        match replacers.get(slow.key, []):
            case []:
                return burn, slow.key, None
            case [freeze] if freeze in plain and freeze.replaces == (slow.key,):
                if freeze.effects == {StatusFlag.ROOTED} and freeze.key not in replacers:
                    return burn, slow.key, freeze.key
    return burn, None, None


@lru_cache(maxsize=2)
def kinds_of(config: Config) -> tuple[Any, Any]:
    """Pack the status table into `Book.kinds` and `Book.replaced`."""
    numbers = {name: number for number, name in enumerate(config.status)}
    is_replaced = {name for row in config.status.values() for name in row.replaces}
    kinds, replaced = [], list[int]()
    for row in config.status.values():
        is_separate = row.stacking is Stacking.SEPARATE
        has_rules = row.most_stacks or row.immune_seconds or row.replaces or row.key in is_replaced
        kind = StatusKind(
            flag_set=flag_bits(row.flags),
            element=list(Element).index(row.element) if row.element else NONE,
            is_separate=is_separate,
            most_stacks=row.most_stacks or 0,
            immune_ticks=whole_ticks(row.immune_seconds),
            is_exclusive=bool(has_rules or not is_separate),
            first_replaced=len(replaced),
            end_replaced=len(replaced) + len(row.replaces),
            speed=row.speed_percent / 100,
            armour=row.armour_percent / 100,
            damage_taken=row.damage_taken_percent / 100,
            damage=row.damage_percent / 100,
            fire_rate=row.fire_rate_percent / 100,
            reach=row.range_percent / 100,
        )
        kinds.append(kind)
        replaced += [numbers[name] for name in row.replaces]
    return records(StatusKind, kinds), np.array(replaced, np.int64)
