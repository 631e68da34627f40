"""What a battle has in sight that a tip could explain."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from components.defense.enemies import Enemy, Squad
from components.defense.towers import Tower
from config.schemas import Config
from render.defense.enemies import art_of
from render.defense.statuses import Doses
from render.defense.wording import describe_enemy
from render.parts.abilities import describe_status
from render.parts.symbols import draw_icon
from render.run.games import Card, Topic
from render.run.seat import Seat
from systems.defense.plans import battle_plan


def topics(seat: Seat) -> Iterator[Topic]:
    world, config = seat.world, seat.config
    names = list(config.defense_enemy)
    for kind in np.union1d(world.pool(Enemy)["kind"], world.pool(Squad)["kind"]).tolist():
        yield Topic(f"enemy.{names[kind]}", partial(_enemy, seat, kind))
    for holders in (Tower, Enemy):
        for row in Doses(world, config, holders).statuses():
            yield Topic(f"status.{row.key}", partial(_status, config, row.key))


def _enemy(seat: Seat, kind: int) -> Card:
    config, plan = seat.config, battle_plan(seat.world, seat.config)
    row = plan.enemies[list(config.defense_enemy)[kind]]
    text = describe_enemy(config, row, row.hp * plan.hp_multiplier)
    return Card(text, partial(art_of(config).portrait, kind=kind))


def _status(config: Config, name: str) -> Card:
    row = config.status[name]
    return Card(
        describe_status(config, row),
        lambda canvas, area: draw_icon(canvas, area.x, area.y, row.icon, 26),
    )
