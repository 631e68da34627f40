"""Throw enemies back. `systems/defense/enemies/pushing.py` moves them, later in the tick."""

from components.defense.abilities import Shove
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.words import Action, Call
from systems.defense.durations import whole_ticks


class Push(Action):
    """Throws an enemy back along its way, or a walker off a cliff that the shot drives it over."""

    word, acts_on = "push", (Role.ENEMY,)
    may_hasten = False

    cells: Number = ranged(
        "The farthest that it is pushed. It stays within the step that it is taking, and keeps "
        "half of its progress.",
        0,
        64,
        "cells",
    )
    immune_seconds: Number = ranged(
        "For this long afterwards, no push moves it and no frost builds.", 0.001, 3600, "seconds"
    )

    def call(self, setting: Setting) -> Call:
        return Call(order_pushes, _Push(cells=self.cells, ticks=whole_ticks(self.immune_seconds)))


class _Push(Terms):
    cells: float
    ticks: int


@callee
def order_pushes(
    push: _Push, act: Act, enemies: Records[Enemy], bodies: Bodies, shoves: Spawn[Shove]
) -> None:
    for row in bodies.chosen[: act.chosen]:
        shove = Shove(
            enemy=enemies[row].id,
            dx=act.dx,
            dy=act.dy,
            cells=push.cells,
            immune_ticks=push.ticks,
            credit=act.credit,
        )
        shoves.add(shove)
