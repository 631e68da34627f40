"""Statuses: how a new one joins the old, and what they add up to."""

from dataclasses import replace

from components.sweep.fight import Status
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.settlement import EffectPool, StackPolicy, StatusEffectRow
from ecs.world import World
from systems.sweep.combat.fighters import Cause, log_step


def statuses_of(world: World, who: int) -> list[Status]:
    return [status for _, status in world.query(Status) if status.owner == who]


def with_status(statuses: list[Status], who: int, row: StatusEffectRow) -> list[Status]:
    """One fighter's statuses, as they would be with one more of an effect."""
    new = Status(who, row.effect_id, 1, row.duration_settlements)
    apart = row.stack_policy is StackPolicy.INDEPENDENT
    for old in statuses:
        if old.effect_id == new.effect_id and not (apart and old.settlements != new.settlements):
            most = {StackPolicy.STACK: row.max_stack, StackPolicy.REFRESH: 1}
            stacks = min(old.stacks + 1, most.get(row.stack_policy, old.stacks + 1))
            return [replace(new, stacks=stacks) if each is old else each for each in statuses]
    return [*statuses, new]


def add_status(world: World, cause: Cause, who: int, row: StatusEffectRow) -> None:
    entities = [entity for entity, status in world.query(Status) if status.owner == who]
    statuses = with_status(statuses_of(world, who), who, row)
    for entity, status in zip(entities, statuses, strict=False):
        world.add(entity, status)
    if len(statuses) > len(entities):
        world.spawn(statuses[-1])
    stacks = sum(each.stacks for each in statuses if each.effect_id == row.effect_id)
    log_step(world, cause, Deed.GAIN, who, stacks, name=row.display_name)


def pool(config: Config, statuses: list[Status], which: EffectPool) -> int:
    """The sum of the statuses that count in one pool.

    A sum of percents is clamped; flat damage is not.
    """
    rules = config.settlement
    total = sum(
        config.status_effect[status.effect_id].magnitude * status.stacks
        for status in statuses
        if rules.effect_pool_map.get(status.effect_id) is which
    )
    if which is EffectPool.FLAT_ATTACH:
        return total
    return min(max(total, rules.pool_clamp_lo), rules.pool_clamp_hi)
