"""After the last wave: bank the result, or go on through growing waves for more."""

from dataclasses import dataclass, replace

from components.defense.battle import BattleStats, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.run.progress import NodeResult
from config.schemas import Config
from config.schemas.defense.battle import LARGEST_WAVE, WavePlan
from ecs.game import Refusal
from ecs.world import World
from systems.battles import Plan

MOST_WAVES = 1000
"""Of overtime."""
_TOUGHEST = 1e12


@dataclass(frozen=True, slots=True)
class Bank:
    pass


def wave_at(config: Config, plan: Plan, number: int) -> WavePlan:
    """Counted from 0. In overtime the waves come round again, at the health of the last."""
    waves, rules = plan.row.waves, config.feature_rules.endless
    if number < len(waves):
        return waves[number]
    wave = waves[number % len(waves)]
    heads = sum(s.count * plan.enemies[s.enemy].family_size(plan.enemies) for s in wave.squads)
    size, health = 1.0, waves[-1].hp_multiplier
    for _ in range(number + 1 - len(waves)):
        size = min(size * rules.count_growth, max(LARGEST_WAVE / heads, 1))
        health = min(health * rules.hp_growth, _TOUGHEST)
    squads = tuple(
        s.model_copy(update={"count": int(s.count * size), "gap_seconds": s.gap_seconds / size})
        for s in wave.squads
    )
    return wave.model_copy(update={"squads": squads, "hp_multiplier": health})


def with_extra(world: World, config: Config, more_waves: int = 0) -> NodeResult:
    """What banking would pay, once the waves called so far, and any more, are beaten."""
    won, waves, stats = world.single(Overtime).won, world.single(Waves), world.single(BattleStats)
    rules, count = config.feature_rules.endless, waves.called - waves.total + more_waves
    return replace(
        won,
        kills=stats.kills,
        drops=stats.drops,
        gold=won.gold + won.gold * rules.gold_percent * count // 100,
        parts=won.parts + min(count // rules.waves_per_part, rules.most_parts),
        figures={"extra_waves": count},
    )


def why_not_bank(world: World) -> Refusal | None:
    if not world.has(Overtime):
        return Refusal("defense.not_won")
    busy = len(world.pool(Enemy)) or len(world.pool(Squad))
    return Refusal("defense.wave_is_on") if busy else None
