"""The one way in which an enemy loses health, and the ledger of what took it."""

from collections import defaultdict

from components.defense.abilities import NONE, Credit
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies
from components.defense.towers import Armoury, Weapon
from config.schemas import Config
from ecs.arrays import Ints
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.world import World
from systems.defense.enemies.modifiers import on_enemy

ROWS_A_WORD = 32
"""How many rows share one integer in the bit sets of `Bodies`."""


@routine
def deal_damage(
    enemy: Enemy, row: int, damage: float, credit: int, ledger: Records[Credit], bodies: Bodies
) -> None:
    """Deal damage, scaled by the enemy's statuses. The ledger gets what the enemy really loses."""
    take_health(enemy, row, damage * on_enemy(bodies, row).damage_taken, credit, ledger, bodies)


@routine
def take_health(
    enemy: Enemy, row: int, health: float, credit: int, ledger: Records[Credit], bodies: Bodies
) -> None:
    """Like `deal_damage`, but no status changes the amount."""
    if enemy.hp > 0:
        dealt = min(health, enemy.hp)
        enemy.hp -= dealt
        ledger[credit].dealt += dealt
        if enemy.hp <= 0:
            enemy.gone = 1
            note_gone(bodies, row, credit)


@routine
def note_gone(bodies: Bodies, row: int, credit: int) -> None:
    word, bit = row // ROWS_A_WORD, 1 << row % ROWS_A_WORD
    bodies.unclaimed[word] |= bit
    bodies.leaving[word] |= bit
    bodies.killers[row] = credit


@routine
def take_next(bits: Ints, row: int, rows: int) -> int:
    """Remove and return the first row of a bit set from `row` on, or NO_ROW if there is none."""
    while row < rows:
        word = row // ROWS_A_WORD
        later = bits[word] >> row % ROWS_A_WORD
        if later & 1:
            bits[word] ^= 1 << row % ROWS_A_WORD
            return row
        row = row + 1 if later else (word + 1) * ROWS_A_WORD
    return NO_ROW


@routine
def is_shielded(enemy: Enemy, weapon: Weapon) -> bool:
    """Whether a shield stops one pellet, which uses up one of its hits."""
    stopped = enemy.shield_hits > 0 and not weapon.ignores_shields
    enemy.shield_hits -= stopped
    return stopped


@routine
def past_defences(
    raw: float,
    enemy: Enemy,
    row: int,
    weapon: Weapon,
    armoury: Armoury,
    table: EnemyTable,
    bodies: Bodies,
) -> float:
    """What is left of a hit after the enemy's armour, and its resistance to the weapon."""
    armour = table.kinds[enemy.kind].armour * weapon.armour_met * on_enemy(bodies, row).armour
    exposure: float = table.exposure[enemy.kind, weapon.element]
    return max(raw - armour, raw * armoury.armour_floor) * exposure


def damage_by_ability(world: World, config: Config, tower: int) -> dict[str | None, float]:
    """All that a tower has dealt, even one that has been sold. None stands for its plain hits."""
    ledger, names = world.pool(Credit), list(config.ability)
    rows, damage = ledger[ledger["tower"] == tower], defaultdict[str | None, float](float)
    for ability, dealt in zip(rows["ability"].tolist(), rows["dealt"].tolist(), strict=True):
        damage[None if ability == NONE else names[ability]] += dealt
    return dict(damage)
