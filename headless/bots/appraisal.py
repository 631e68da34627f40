"""The expert's rules of thumb for what a tower will do to the enemies on show."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from config.schemas import Config
from config.schemas.defense_battle import WavePlan
from config.schemas.defense_enemy import EnemyRow
from config.schemas.defense_tower import Attack
from config.schemas.tags import EffectKind
from systems.battles import Plan
from systems.defense.stats import Stats

_CAUGHT_PER_CELL_OF_BLAST = 1.5
_CAUGHT_BY_A_BEAM = 1.6
_SWING_DEGREES = 25
"""From one target to the next."""
_BURST_SECONDS = 14
"""From one burst of stored shots to the next."""
_TRIFLE = 1e-9
_SLOWED_BY_OTHERS = 0.35
_ONE_TARGET_AT_A_TIME = 0.5
"""How much of a bullet's burn or slow is wasted on an enemy that already has it."""
_PASSED_ON = {
    EffectKind.VENOM: 0.6,
    EffectKind.PIERCE: 0.5,
    EffectKind.CHAIN: 0.8,
    EffectKind.BURST: 1.0,
}
"""How much of a dose's share finds an enemy."""


class Threat(NamedTuple):
    enemy: EnemyRow
    hp: float
    share: float
    """Of all the health that is coming."""


def threats_of(plan: Plan, waves: Iterable[WavePlan]) -> list[Threat]:
    health, heads = dict[str, float](), Counter[str]()
    for wave in waves:
        for squad in wave.squads:
            hp = plan.enemies[squad.enemy].hp * plan.row.hp_multiplier * wave.hp_multiplier
            health[squad.enemy] = health.get(squad.enemy, 0) + hp * squad.count
            heads[squad.enemy] += squad.count
    total = added(health.values())
    return [Threat(plan.enemies[e], hp / heads[e], hp / total) for e, hp in health.items()]


def damage_rate(config: Config, stats: Stats, threats: list[Threat]) -> float:
    """Health taken a second, while it has a target."""
    muzzle, base, floor = stats.muzzle, stats.base, config.defense_rules.armour_floor_share
    rate = stats.fire_rate + stats.stored_shots / _BURST_SECONDS
    if muzzle.attack is not Attack.SPLASH:
        rate = 1 / (1 / rate + max(_SWING_DEGREES / stats.turn_rate - 0.5 / rate, 0))
    raw, burn = stats.damage * _tag_multiplier(stats), 0.0
    for dose in stats.doses:
        if dose.kind is EffectKind.BURN:
            burn = max(burn, dose.burn_per_second * min(dose.seconds, 2 / rate))
    shots_per_hp = 0.0
    for enemy, hp, share in threats:
        hit = max(raw - enemy.armour * (1 - stats.armour_piercing), raw * floor)
        shot = hit * muzzle.pellets * (1 - getattr(enemy.resist, base.element))
        shot += burn * (1 - enemy.resist.fire)
        shielded = 0 if base.ignores_shields else enemy.shield_hits / muzzle.pellets
        needed = 1 / (shot + _TRIFLE) + (shielded + 0.5) / hp  # half a shot is overkill
        shots_per_hp += share * needed
    return rate * _caught(stats) / shots_per_hp


def hindrance(stats: Stats) -> float:
    """Roughly, the time that it adds to a crowd's walk through its range, as a share."""
    held = 0.0
    for dose in stats.doses:
        if dose.kind is EffectKind.SLOW:
            upkeep = min(dose.seconds * stats.fire_rate, 1)
            held += upkeep * dose.slow_share / (1 - dose.slow_share)
        elif dose.kind is EffectKind.KNOCK:
            held += dose.cells / 2 / (1 / (dose.chance * stats.fire_rate) + dose.immune_seconds)
        elif dose.kind is EffectKind.FREEZE:
            building = 100 / (dose.frost_percent * stats.fire_rate * stats.muzzle.pellets)
            held += dose.freeze_seconds / (building + dose.immune_seconds)
    return held * (_caught(stats) - _ONE_TARGET_AT_A_TIME)


def added(values: Iterable[float]) -> float:
    """`sum` rounds floats differently from one Python to the next."""
    total = 0.0
    for value in values:
        total += value
    return total


def _tag_multiplier(stats: Stats) -> float:
    slows = any(dose.kind is EffectKind.SLOW for dose in stats.doses)
    multiplier = 1.0
    for dose in stats.doses:
        if dose.kind is EffectKind.CRITICAL:
            multiplier *= 1 + dose.chance * dose.bonus
        elif dose.kind is EffectKind.EXECUTE:
            multiplier /= 1 - dose.below_share * dose.bonus / (1 + dose.bonus)
        elif dose.kind is EffectKind.SHATTER:
            multiplier *= 1 + dose.bonus * (1 if slows else _SLOWED_BY_OTHERS)
        elif dose.kind in _PASSED_ON:
            multiplier *= 1 + dose.share * max(dose.jumps, 1) * _PASSED_ON[dose.kind] / (
                1 if dose.kind is EffectKind.VENOM else _caught(stats)
            )
    return multiplier


def _caught(stats: Stats) -> float:
    """The enemies that one shot finds in a crowd."""
    if stats.muzzle.attack is Attack.SPLASH:
        return 1 + stats.muzzle.radius_cells * _CAUGHT_PER_CELL_OF_BLAST
    return _CAUGHT_BY_A_BEAM if stats.muzzle.attack is Attack.LASER else 1
