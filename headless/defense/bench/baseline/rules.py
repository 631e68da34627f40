"""The scenes' abilities as the baseline knows them: by name, each with code of its own."""

from dataclasses import dataclass
from typing import Any

from config.schemas import Config
from config.schemas.run.abilities import Element
from ecs.game import TICKS_PER_SECOND
from systems.defense.durations import whole_ticks
from systems.defense.plans import kind_numbers
from systems.defense.towers.stats import Stats

SOURCES = None, "critical", "execute", "shatter", "burn", "slow", "freeze"
"""The abilities, in the order in which they act. None is the plain hit."""
HIT, CRITICAL, EXECUTE, SHATTER, BURN, SLOW, FREEZE = range(len(SOURCES))
FIRE = list(Element).index(Element.FIRE)


@dataclass(slots=True)
class Effect:
    does: int
    chance: float = 0.0
    bonus: float = 0.0
    below_share: float = 0.0
    burn_per_tick: float = 0.0
    slow: float = 1.0
    ticks: int = 0
    frost: int = 0
    immune_ticks: int = 0


@dataclass(slots=True)
class Kind:
    hp: float
    pace: float
    radius: float
    armour: float
    shield_hits: int
    bounty: int
    base_damage: int
    heal_share: float = 0.0
    heal_radius: float = 0.0
    split_kind: int = 0
    split_count: int = 0


def effects_of(stats: Stats) -> list[Effect]:
    effects = (_effect(each.row, stats.power) for each in stats.abilities.acting if each)
    return sorted(effects, key=lambda each: each.does)


def _effect(row: Any, power: float) -> Effect:
    does, action = SOURCES.index(row.key), row.do[0]
    if does == CRITICAL:
        return Effect(does, chance=row.only_if[0].chance, bonus=action.bonus)
    if does == EXECUTE:
        return Effect(does, below_share=row.only_if[0].health_below, bonus=action.bonus)
    if does == SHATTER:
        return Effect(does, bonus=action.bonus)
    ticks = whole_ticks(action.seconds)
    if does == BURN:
        return Effect(does, burn_per_tick=action.strength * power / TICKS_PER_SECOND, ticks=ticks)
    if does == SLOW:
        return Effect(does, slow=1 - action.strength, ticks=ticks)
    immune_ticks = whole_ticks(action.immune_seconds)
    return Effect(does, frost=action.percent, ticks=ticks, immune_ticks=immune_ticks)


def kinds_of(config: Config) -> list[Kind]:
    kinds = []
    for row in config.defense_enemy.values():
        body = row.hp, row.speed / TICKS_PER_SECOND, row.radius_cells, row.armour, row.shield_hits
        kinds.append(kind := Kind(*body, row.bounty, row.base_damage or 0))
        abilities: Any = {name: config.ability[name] for name in row.abilities}
        if heals := abilities.get("heals"):
            kind.heal_share, kind.heal_radius = heals.do[0].share, heals.to.within_cells
        if splits := abilities.get("splits"):
            kind.split_kind = kind_numbers(config)[splits.do[0].enemy]
            kind.split_count = splits.do[0].count
    return kinds
