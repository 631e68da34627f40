"""Move enemies on along the road."""

from components.defense.abilities import NONE
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import FlowField
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from systems.defense.abilities.words import Action, Call
from systems.defense.enemies.health import note_gone
from systems.defense.enemies.movement import move


class Jump(Action):
    """Moves a living enemy forward along its way at once, at most into the base."""

    word, acts_on = "jump", (Role.ENEMY,)

    cells: Number = ranged("How far it jumps.", 0, 64, "cells")

    def call(self, setting: Setting) -> Call:
        return Call(jump, _Jump(cells=self.cells))


class _Jump(Terms):
    cells: float


@callee
def jump(
    terms: _Jump, act: Act, enemies: Records[Enemy], field: FlowField, seeds: Seeds, bodies: Bodies
) -> None:
    for row in bodies.chosen[: act.chosen]:
        if not enemies[row].gone:
            move(enemies[row], terms.cells, field, seeds.enemy_seed)
            if enemies[row].gone:
                note_gone(bodies, row, NONE)
