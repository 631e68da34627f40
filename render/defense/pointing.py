"""What the field shows about the thing pointed at: its reach, or what building there would do."""

import math

import numpy as np

from components.amounts import Cell
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Ground
from components.defense.towers import Armoury, Tower, Weapon
from components.run.inventory import Sortie
from ecs.pool import NOBODY
from render.api import Canvas, Colour, theme
from render.defense.board import Board
from render.defense.controls import Controls
from render.defense.statuses import Doses
from render.defense.terrain import (
    barricade,
)
from render.defense.threats import Threats
from render.parts.art import tower_icon
from systems.defense.map.blocking import (
    PlaceBarricade,
    is_open_ground,
    number_of,
    why_not_barricade,
    why_not_block,
)
from systems.defense.map.ground import has_slopes, weapon_at
from systems.defense.map.paths import field_with
from systems.defense.towers.building import PlaceTower, tower_at, why_not_place
from systems.defense.towers.targeting import reach_onto


class Pointing:
    def __init__(self, controls: Controls, threats: Threats) -> None:
        self._controls, self._board, self._threats = controls, controls.board, threats
        self._plan: tuple[FlowField, Cell, FlowField] | None = None
        """The ways as they are, a cell, and the ways if that were blocked."""

    def show_enemy_at(self, canvas: Canvas, across: float, down: float) -> None:
        enemies = self._controls.world.pool(Enemy)
        x, y = self._board.at(enemies["x"], enemies["y"])
        distances = np.hypot(x - across, y - down)
        if distances.min(initial=np.inf) < self._board.cell * 0.6:
            self._threats.draw_enemy_reach(canvas, enemies[int(distances.argmin())])

    def planned_ways(self, cell: Cell | None) -> FlowField | None:
        """The ways that building on the cell would give, if it could be done."""
        world, config = self._controls.world, self._controls.config
        if not (self._controls.is_building and cell and is_open_ground(world, config, cell)):
            return None
        if why_not_block(world, cell):
            return None
        now = world.single(FlowField)
        if not (self._plan and self._plan[0] is now and self._plan[1] == cell):
            self._plan = now, cell, field_with(world, number_of(world, cell))
        return self._plan[2]

    def show_cursor(self, canvas: Canvas, cell: Cell) -> None:
        world, config, slot = self._controls.world, self._controls.config, self._controls.slot
        area, is_spot = self._board.area_of(cell), self._board.is_spot(cell)
        if (there := tower_at(world, cell)) != NOBODY:
            if not (self._controls.tower and self._controls.tower.id == there):
                self.show_tower(canvas, world.get(there, Tower), theme.MUTED)
        elif is_spot and self._controls.barricading:
            refusal = why_not_barricade(world, config, PlaceBarricade(cell))
            colour = theme.DANGER if refusal else theme.ACCENT
            barricade(canvas, area.x, area.y, area.width, colour)
        elif is_spot and slot is None:
            canvas.box(area, theme.MUTED, fill=0, stroke=1.5)
        elif is_spot and slot is not None:
            tower_icon(canvas, area, config, world.single(Sortie).towers[slot], alpha=0.6)
            refusal = why_not_place(world, config, PlaceTower(slot, cell))
            armoury = world.single(Armoury)
            weapon = armoury.weapons[weapon_at(world, slot * armoury.forms, *cell)]
            self._range_ring(canvas, cell, weapon, theme.DANGER if refusal else theme.ACCENT)

    def show_tower(self, canvas: Canvas, tower: Tower, colour: Colour) -> None:
        world, config = self._controls.world, self._controls.config
        weapon = world.single(Armoury).weapons[tower.weapon]
        times = Doses(world, config, Tower).times("range")[world.pool(Tower)["id"] == tower.id]
        self._range_ring(canvas, (int(tower.x), int(tower.y)), weapon, colour, times.item())

    def _range_ring(
        self, canvas: Canvas, cell: Cell, weapon: Weapon, colour: Colour, times: float = 1
    ) -> None:
        """`times` is what the tower's statuses multiply its range by."""
        area, reach = self._board.area_of(cell), weapon.reach * times
        canvas.box(area, colour, fill=0, stroke=2)
        width = 2 * reach * self._board.cell
        canvas.shape(area.x, area.y, width, theme.faded(colour, 0.7), fill=0.08, stroke=1.5)
        if self._board.detailed and has_slopes(self._controls.world, self._controls.config):
            ground = self._controls.world.single(Ground)
            _light_road(canvas, self._board, ground, cell, (weapon.blind, reach), colour)
        if weapon.blind:
            width, red = 2 * weapon.blind * self._board.cell, theme.faded(theme.DANGER, 0.6)
            canvas.shape(area.x, area.y, width, red, fill=0.14, stroke=1.5)
        self._threats.draw_tower_reach(canvas, area.x, area.y, weapon.rank)


def _light_road(
    canvas: Canvas,
    board: Board,
    ground: Ground,
    cell: Cell,
    span: tuple[float, float],
    colour: Colour,
) -> None:
    """On slopes a ring is true only of level ground, so this lights the road that is in reach."""
    here, roads = cell[1] * ground.width + cell[0], np.flatnonzero(ground.walkable).tolist()
    (blind, reach), seen = span, []
    for there in roads:
        distance = math.dist(cell[::-1], divmod(there, ground.width))
        if blind <= distance <= reach_onto(ground, reach, here, there):
            seen.append(there)
    light = theme.faded(colour, 0.22)
    canvas.shape(*board.middles_of(seen), board.cell * 0.7, light, corner=board.cell / 5)
