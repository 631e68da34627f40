"""What a shot does to one enemy: shield, tags before the hit, armour, resistance, tags after."""

from components.defense.enemies import Enemy, Roster
from components.defense.towers import Armoury, Does, Effect, Tower, Weapon
from config.schemas.defense.tower import Element
from ecs.kernel import routine
from ecs.records import Records
from ecs.splitmix import chance
from systems.defense.enemies.health import wound
from systems.defense.enemies.statuses import chill, deepen_frost, ignite

FIRE = list(Element).index(Element.FIRE)


@routine
def is_shielded(enemy: Enemy, weapon: Weapon) -> bool:
    """Whether a shield stops one pellet, which uses up one of its hits."""
    stopped = enemy.shield_hits > 0 and not weapon.ignores_shields
    enemy.shield_hits -= stopped
    return stopped


@routine
def strike(
    enemy: Enemy,
    weapon: Weapon,
    armoury: Armoury,
    roster: Roster,
    towers: Records[Tower],
    tower_row: int,
    tower: int,
    seed: int,
    first_draw: int,
) -> bool:
    """One pellet that no shield has stopped. Returns whether it was critical.

    Tags judge the enemy as it was before it. Each effect has a draw of its own.
    """
    hp, slowed, critical = enemy.hp, enemy.slow_ticks > 0, False
    armour = roster.kinds[enemy.kind].armour * weapon.armour_met
    exposure = roster.exposure[enemy.kind, weapon.element]
    raw = weapon.damage
    damage = _past_armour(raw, armour, armoury) * exposure
    wound(enemy, damage, towers, tower_row, Does.HIT.value)
    for number in range(weapon.effect_count):
        effect = armoury.effects[weapon.first_effect + number]
        if effect.does == Does.BURN:
            per_tick = effect.burn_per_tick * roster.exposure[enemy.kind, FIRE]
            ignite(enemy, per_tick, effect.ticks, tower)
        elif effect.does == Does.SLOW:
            chill(enemy, effect.slow, effect.ticks)
        elif effect.does == Does.FREEZE:
            if slowed:
                deepen_frost(enemy, effect)
        elif _earns_bonus(effect, enemy, hp, slowed, seed, first_draw + number):
            # It is credited with what the hit does with it, less what it would have done without.
            raw *= 1 + effect.bonus
            without, damage = damage, _past_armour(raw, armour, armoury) * exposure
            wound(enemy, damage - without, towers, tower_row, effect.does)
            critical |= effect.does == Does.CRITICAL
    return critical


@routine
def graze(enemy: Enemy, raw: float, weapon: Weapon, armoury: Armoury, roster: Roster) -> float:
    """The damage of a hit that has come on from another enemy, and carries no tags."""
    if is_shielded(enemy, weapon):
        return 0.0
    armour = roster.kinds[enemy.kind].armour * weapon.armour_met
    exposure: float = roster.exposure[enemy.kind, weapon.element]
    return _past_armour(raw, armour, armoury) * exposure


@routine
def _earns_bonus(
    effect: Effect, enemy: Enemy, hp: float, slowed: bool, seed: int, draw: int
) -> bool:
    if effect.does == Does.CRITICAL:
        return chance(seed ^ enemy.id, draw) < effect.chance
    if effect.does == Does.EXECUTE:
        return hp < enemy.full_hp * effect.below_share
    return slowed


@routine
def _past_armour(damage: float, armour: float, armoury: Armoury) -> float:
    return max(damage - armour, damage * armoury.armour_floor)
