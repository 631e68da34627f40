"""Searches that abilities make, whose cost must not grow with the square of a crowd."""

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import Grid
from components.defense.towers import Tower
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.geometry import distance_squared
from systems.defense.map.grid import cell_of, clamp, gather_cells

WOUNDED = -2
"""The value of `Act.listed` when the open lists hold the wounded. Otherwise it names an aura."""


@routine
def gather_towers(
    x: float, y: float, radius: float, towers: Records[Tower], grid: Grid, bodies: Bodies, act: Act
) -> int:
    """Put in `grid.found` the rows of the towers within `radius`. Returns how many."""
    if not act.has_filed_towers:
        act.has_filed_towers = True
        for cell in range(len(bodies.tower_rows)):
            bodies.tower_rows[cell] = NO_ROW
        for row, tower in enumerate(towers):
            bodies.tower_rows[int(tower.y) * grid.width + int(tower.x)] = row
    count = 0
    for line in range(clamp(y - radius, grid.height), clamp(y + radius, grid.height) + 1):
        for column in range(clamp(x - radius, grid.width), clamp(x + radius, grid.width) + 1):
            row = grid.found[count] = bodies.tower_rows[line * grid.width + column]
            across, down = column + 0.5 - x, line + 0.5 - y
            count += row != NO_ROW and across * across + down * down <= radius * radius
    return count


@routine
def choose_open(
    x: float,
    y: float,
    radius: float,
    apart: int,
    listing: int,
    enemies: Records[Enemy],
    grid: Grid,
    bodies: Bodies,
    act: Act,
) -> None:
    """Choose the enemies within `radius` that are wounded, or that an aura has yet to find.

    The row `apart` is skipped. Enemies that need nothing more are removed from the open lists, so
    that a crowd of healers or of aura holders does not look at them again.
    """
    if act.listed != listing:
        _list_all(listing, enemies, grid, act)
    act.chosen = 0
    for cell in grid.found[: gather_cells(grid, x, y, x, y, radius)]:
        before, row = NO_ROW, grid.open_heads[cell]
        while row != NO_ROW:
            enemy, after = enemies[row], grid.open_links[row]
            is_open = enemy.hp > 0 and (listing != WOUNDED or enemy.hp != enemy.full_hp)
            if is_open and row != apart and distance_squared(x, y, enemy) <= radius * radius:
                bodies.chosen[act.chosen] = row
                act.chosen, is_open = act.chosen + 1, listing == WOUNDED
            if is_open:
                before = row
            elif before == NO_ROW:
                grid.open_heads[cell] = after
            else:
                grid.open_links[before] = after
            row = after


@routine
def _list_all(listing: int, enemies: Records[Enemy], grid: Grid, act: Act) -> None:
    act.listed = listing
    for cell in range(len(grid.open_heads)):
        grid.open_heads[cell] = NO_ROW
    for row, enemy in enumerate(enemies):
        if listing != WOUNDED or enemy.hp != enemy.full_hp:
            cell = cell_of(grid, enemy)
            grid.open_links[row], grid.open_heads[cell] = grid.open_heads[cell], row
