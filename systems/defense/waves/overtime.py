"""After the last wave: bank the result, or go on through growing waves for more."""

from dataclasses import dataclass, replace

from components.defense.battle import BattleStats, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.run.progress import NodeResult
from config.schemas import Config
from config.schemas.defense.battle import LARGEST_WAVE, LONGEST_SQUAD_SECONDS, SquadPlan
from ecs.game import Refusal
from ecs.world import World
from systems.defense.plans import Plan
from systems.defense.waves.drawing import Wave

MOST_WAVES = 1000
"""The most waves that can be called in overtime."""
_TOUGHEST = 1e12


@dataclass(frozen=True, slots=True)
class Bank:
    pass


def wave_at(config: Config, plan: Plan, number: int) -> Wave:
    """A wave by its number from 0.

    In overtime the waves repeat, growing from the last one's health.
    """
    waves, rules = plan.waves, config.feature_rules.endless
    if number < len(waves):
        return waves[number]
    wave = waves[number % len(waves)]
    heads = sum(s.count * plan.enemies[s.enemy].family_size(config) for s in wave.squads)
    size, health = 1.0, waves[-1].hp_multiplier
    for _ in range(number + 1 - len(waves)):
        size = min(size * rules.count_growth, max(LARGEST_WAVE / heads, 1))
        health = min(health * rules.hp_growth, _TOUGHEST)
    return Wave(tuple(_grown(config, squad, size) for squad in wave.squads), health, wave.formation)


def _grown(config: Config, squad: SquadPlan, size: float) -> SquadPlan:
    """A squad `size` times as large, which enters in about the same time."""
    count = int(squad.count * size)
    gap = min(squad.gap_seconds / size, LONGEST_SQUAD_SECONDS / count)
    return squad.changed(config, count=count, gap_seconds=gap)


def with_extra(world: World, config: Config, more_waves: int = 0) -> NodeResult:
    """What banking would pay, once the waves called so far, and any more, are beaten."""
    won, waves, stats = world.single(Overtime).won, world.single(Waves), world.single(BattleStats)
    rules, count = config.feature_rules.endless, waves.called - waves.total + more_waves
    pay = replace(
        won.pay,
        drops=stats.drops,
        gold=won.pay.gold + won.pay.gold * rules.gold_percent * count // 100,
        parts=won.pay.parts + min(count // rules.waves_per_part, rules.most_parts),
    )
    return replace(won, kills=stats.kills, figures={"extra_waves": count}, pay=pay)


def why_not_bank(world: World, config: Config, command: Bank) -> Refusal | None:
    if not world.has(Overtime):
        return Refusal("defense.not_won")
    busy = len(world.pool(Enemy)) or len(world.pool(Squad))
    return Refusal("defense.wave_is_on") if busy else None
