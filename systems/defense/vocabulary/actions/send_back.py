"""Move enemies back up the road."""

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import STEP_X, STEP_Y, FlowField
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.kernel import routine
from ecs.records import Records
from systems.defense.abilities.words import Action, Call


class SendBack(Action):
    """Moves a living enemy back at once, round corners too. Where ways join, it goes straight."""

    word, acts_on = "send_back", (Role.ENEMY,)
    may_hasten = False

    cells: Number = ranged("How far, unless its way begins sooner.", 0, 64, "cells")

    def call(self, setting: Setting) -> Call:
        return Call(send_back, _Back(cells=self.cells))


class _Back(Terms):
    cells: float


@callee
def send_back(
    terms: _Back, act: Act, enemies: Records[Enemy], field: FlowField, bodies: Bodies
) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemy, left = enemies[row], terms.cells
        while not enemy.gone and (enemy.dx or enemy.dy):
            stride = min(left, 1 - enemy.leg)
            enemy.x, enemy.y = enemy.x - enemy.dx * stride, enemy.y - enemy.dy * stride
            enemy.leg, left = min(enemy.leg + stride, 1.0), left - stride
            if left <= 0 or not _takes_step_before(enemy, field):
                break


@routine
def _takes_step_before(enemy: Enemy, field: FlowField) -> bool:
    """Move an enemy from the start of its step to the end of the step before, if there is one."""
    here, best = enemy.cell - int(enemy.dy) * field.width - int(enemy.dx), -1
    for gate in field.gates:
        if gate == here:
            return False
    for way in range(len(STEP_X)):
        before = here - STEP_Y[way] * field.width - STEP_X[way]
        is_straight = STEP_X[way] == enemy.dx and STEP_Y[way] == enemy.dy
        leads_here = 0 <= before < len(field.exits) and field.exits[before] >> way & 1 == 1
        if leads_here and (best < 0 or is_straight):
            best = way
    if best >= 0:
        enemy.cell, enemy.leg, enemy.dx, enemy.dy = here, 0.0, STEP_X[best], STEP_Y[best]
    return best >= 0
