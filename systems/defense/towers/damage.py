"""Whom an impact reaches, and what it does to each: shield, tags, armour and resistance."""

from components.defense.battle import Seeds
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Effect, Tower, Weapon
from config.schemas.run.parts import Element
from ecs.kernel import routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from ecs.splitmix import chance
from ecs.system import Emit, Read, system
from systems.defense.enemies.health import deal_damage
from systems.defense.enemies.statuses import add_frost, apply_burn, apply_slow
from systems.defense.events import Hit, Impact
from systems.defense.map.grid import gather_touching


@system
def apply_impacts(
    impacts: Read[Impact],
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    seeds: Seeds,
    hits: Emit[Hit],
) -> None:
    for number, impact in enumerate(impacts):
        weapon = armoury.weapons[impact.weapon]
        row = recall_row(towers, impact.tower, armoury.memo)
        for index in range(_find_victims(impact, weapon, enemies, table, grid)):
            enemy = enemies[grid.found[index]]
            if enemy.hp <= 0:
                continue
            hp, blocked, critical = enemy.hp, True, False
            for pellet in range(weapon.pellets):
                if not is_shielded(enemy, weapon):
                    seed, draw = seeds.hit_seed, seeds.hit_draws + pellet * weapon.effect_count
                    blocked = False
                    critical |= apply_pellet(
                        enemy, weapon, armoury, table, towers, row, impact.tower, seed, draw
                    )
            hit = Hit(
                impact=number,
                enemy=enemy.id,
                x=enemy.x,
                y=enemy.y,
                damage=hp - enemy.hp,
                blocked=blocked,
                critical=critical,
            )
            hits.add(hit)
        seeds.hit_draws += weapon.pellets * weapon.effect_count


@routine
def _find_victims(
    impact: Impact, weapon: Weapon, enemies: Records[Enemy], table: EnemyTable, grid: Grid
) -> int:
    """Put their rows in `grid.found`, and return how many there are."""
    if impact.enemy != NOBODY:
        grid.found[0] = recall_row(enemies, impact.enemy, grid.memo)
        return 1
    line = impact.x, impact.y, impact.dx, impact.dy, impact.length
    return gather_touching(grid, enemies, table, line, weapon.radius)


FIRE = list(Element).index(Element.FIRE)


@routine
def is_shielded(enemy: Enemy, weapon: Weapon) -> bool:
    """Whether a shield stops one pellet, which uses up one of its hits."""
    stopped = enemy.shield_hits > 0 and not weapon.ignores_shields
    enemy.shield_hits -= stopped
    return stopped


@routine
def apply_pellet(
    enemy: Enemy,
    weapon: Weapon,
    armoury: Armoury,
    table: EnemyTable,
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
    armour = table.kinds[enemy.kind].armour * weapon.armour_met
    exposure = table.exposure[enemy.kind, weapon.element]
    raw = weapon.damage
    damage = _past_armour(raw, armour, armoury) * exposure
    deal_damage(enemy, damage, towers, tower_row, Does.HIT.value)
    for number in range(weapon.effect_count):
        effect = armoury.effects[weapon.first_effect + number]
        if effect.does == Does.BURN:
            per_tick = effect.burn_per_tick * table.exposure[enemy.kind, FIRE]
            apply_burn(enemy, per_tick, effect.ticks, tower)
        elif effect.does == Does.SLOW:
            apply_slow(enemy, effect.slow, effect.ticks)
        elif effect.does == Does.FREEZE:
            if slowed:
                add_frost(enemy, effect)
        elif _earns_bonus(effect, enemy, hp, slowed, seed, first_draw + number):
            # It is credited with what the hit does with it, less what it would have done without.
            raw *= 1 + effect.bonus
            without, damage = damage, _past_armour(raw, armour, armoury) * exposure
            deal_damage(enemy, damage - without, towers, tower_row, effect.does)
            critical |= effect.does == Does.CRITICAL
    return critical


@routine
def secondary_damage(
    enemy: Enemy, raw: float, weapon: Weapon, armoury: Armoury, table: EnemyTable
) -> float:
    """The damage of a hit that has come on from another enemy, and carries no tags."""
    if is_shielded(enemy, weapon):
        return 0.0
    armour = table.kinds[enemy.kind].armour * weapon.armour_met
    exposure: float = table.exposure[enemy.kind, weapon.element]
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
