"""Pour lava, or cool it. `systems/defense/map/lava.py` does so as the next tick begins."""

from typing import Annotated

from components.defense.abilities import GroundOrder
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.towers import Tower
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase, Number, Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.words import BODIES, Action, Call
from systems.defense.durations import whole_ticks
from systems.defense.vocabulary.conditions.place import Terrain


class ChangeGround(Action):
    """Changes the ground in pools, around those that it acts on or at random on the road."""

    word, acts_on, foretells = "change_ground", (), True
    may_hasten = False

    ground: Annotated[Terrain, AnyCase] = about("What the ground becomes.")
    radius_cells: Number = ranged("The radius of a pool; 0 is one cell.", 0, 64, "cells", 0.0)
    pools: Whole | None = ranged(
        "How many pools to put at random places on the road.", 1, 8, default=None
    )
    seconds: Number = ranged(
        "How long until the lava cools. With 0, it lasts until more such lava is poured.",
        0,
        3600,
        "seconds",
        0.0,
    )

    def why_not(self, setting: Setting) -> str | None:
        if not self.pools and setting.reached not in BODIES:
            return f"the {setting.reached} stands nowhere; set pools, or say where with `to`"
        if self.seconds and self.ground is Terrain.PLAIN:
            return "only lava has a time; remove seconds"
        return super().why_not(setting)

    def call(self, setting: Setting) -> Call:
        pools = _Pools(
            is_lava=self.ground is Terrain.LAVA,
            radius=self.radius_cells,
            count=self.pools or 0,
            ticks=whole_ticks(self.seconds),
            at_towers=setting.reached == Role.TOWER,
        )
        return Call(order_ground, pools)


class _Pools(Terms):
    is_lava: bool
    radius: float
    count: int
    ticks: int
    at_towers: bool


@callee
def order_ground(
    pools: _Pools,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    bodies: Bodies,
    orders: Spawn[GroundOrder],
) -> None:
    for index in range(1 if pools.count else act.chosen):
        x = y = 0.0
        if not pools.count:
            row = bodies.chosen[index]
            x, y = (
                (towers[row].x, towers[row].y)
                if pools.at_towers
                else (enemies[row].x, enemies[row].y)
            )
        order = GroundOrder(
            is_lava=pools.is_lava,
            is_warning=act.is_warning,
            pools=pools.count,
            x=x,
            y=y,
            radius=pools.radius,
            ticks=pools.ticks,
        )
        orders.add(order)
