"""The one way in which an enemy loses health."""

from components.defense.enemies import Enemy
from components.defense.towers import Tower
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records


@routine
def wound(enemy: Enemy, damage: float, towers: Records[Tower], row: int, by_burn: bool) -> float:
    """Hurt a living enemy, and credit the tower in `row` with what it really lost.

    `row` is NO_ROW if the tower has been sold.
    """
    dealt = min(damage, enemy.hp)
    enemy.hp -= dealt
    if enemy.hp <= 0:
        enemy.gone = 1
    if row != NO_ROW:
        tower = towers[row]
        if by_burn:
            tower.burn_damage += dealt
        else:
            tower.hit_damage += dealt
        tower.kills += enemy.hp <= 0
    return dealt
