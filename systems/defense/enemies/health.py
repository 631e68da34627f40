"""The one way in which an enemy loses health, and the record of who took it."""

from components.defense.enemies import Enemy
from components.defense.towers import Does, Tower
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records


@routine
def deal_damage(enemy: Enemy, damage: float, towers: Records[Tower], row: int, source: int) -> None:
    """Credit the tower in `row` with what the enemy really lost, under one of `Does`.

    `row` is NO_ROW if the tower has been sold.
    """
    if enemy.hp <= 0:
        return
    dealt = min(damage, enemy.hp)
    enemy.hp -= dealt
    if enemy.hp <= 0:
        enemy.gone = 1
    if row != NO_ROW:
        tower = towers[row]
        tower.kills += enemy.hp <= 0
        if source == Does.HIT:
            tower.hit_damage += dealt
        elif source == Does.BURN:
            tower.burn_damage += dealt
        elif source == Does.CRITICAL:
            tower.critical_damage += dealt
        elif source == Does.EXECUTE:
            tower.execute_damage += dealt
        elif source == Does.SHATTER:
            tower.shatter_damage += dealt
        elif source == Does.VENOM:
            tower.venom_damage += dealt
        elif source == Does.PIERCE:
            tower.pierce_damage += dealt
        elif source == Does.CHAIN:
            tower.chain_damage += dealt
        elif source == Does.BURST:
            tower.burst_damage += dealt
        else:
            tower.knock_damage += dealt


def damage_by_source(tower: Tower) -> dict[Does, float]:
    return {
        Does.HIT: tower.hit_damage,
        Does.CRITICAL: tower.critical_damage,
        Does.EXECUTE: tower.execute_damage,
        Does.SHATTER: tower.shatter_damage,
        Does.BURN: tower.burn_damage,
        Does.VENOM: tower.venom_damage,
        Does.PIERCE: tower.pierce_damage,
        Does.CHAIN: tower.chain_damage,
        Does.BURST: tower.burst_damage,
        Does.KNOCK: tower.knock_damage,
    }
