"""What a battle has in sight that a tip could explain."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from components.defense.enemies import Enemy, Squad
from components.defense.towers import Tower
from components.run.inventory import Sortie
from config.schemas import Config
from config.schemas.run.parts import ForkRow, MuzzleRow
from render.api import local, words
from render.defense.affixes import affix_card
from render.defense.bosses import boss_card
from render.defense.chapters import fork_card, status_card
from render.defense.enemies import art_of
from render.defense.grounds import ground_card, rare_kinds
from render.defense.statuses import Doses
from render.defense.wording import describe_enemy
from render.parts.marks import tag_icon
from render.parts.symbols import draw_icon
from render.parts.wording import describe_mastery
from render.run.games import Card, Topic, at_middle
from render.run.seat import Seat
from systems.defense.plans import battle_plan
from systems.defense.towers.building import upgrades_of
from systems.setting import theme_of


def topics(seat: Seat) -> Iterator[Topic]:
    world, config = seat.world, seat.config
    plan, kinds = battle_plan(world, config), list(config.defense_enemy.values())
    if plan.boss:
        yield Topic(f"boss.{plan.boss.key}", partial(boss_card, config, plan.boss))
    for affix in plan.affixes:
        yield Topic(f"affix.{affix.key}", partial(affix_card, config, affix))
    for kind in np.union1d(world.pool(Enemy)["kind"], world.pool(Squad)["kind"]).tolist():
        if not kinds[kind].boss:
            yield Topic(f"enemy.{kinds[kind].key}", partial(_enemy, seat, kind))
    land = theme_of(world, config)
    for ground in rare_kinds(world, config):
        yield Topic(f"ground.{ground}", partial(ground_card, ground, land.slopes if land else None))
    for holders in (Tower, Enemy):
        for row in Doses(world, config, holders).statuses():
            yield Topic(f"status.{row.key}", partial(status_card, config, row))
    for tower in {each.weapon: each for each in world.pool(Tower)}.values():
        for better in upgrades_of(world, config, tower):
            if fork := better.fork:
                yield Topic(f"fork.{fork.key}", partial(_fork, config, better.muzzle, fork))
    for tag in dict.fromkeys(tag for each in world.single(Sortie).towers for tag in each.masteries):
        yield Topic(f"mastery.{tag}", partial(_mastery, config, tag))


def _fork(config: Config, muzzle: MuzzleRow, fork: ForkRow) -> Card:
    card = fork_card(config, muzzle, fork)
    return card._replace(text=f"{card.text}\n{words('tip.forks')}")


def _mastery(config: Config, tag: str) -> Card:
    text = f"{local(config.tag[tag].display_name)}\n{describe_mastery(config, tag)}"
    return Card(text, at_middle(draw_icon, tag_icon(config, tag), 26))


def _enemy(seat: Seat, kind: int) -> Card:
    config, plan = seat.config, battle_plan(seat.world, seat.config)
    row = plan.enemies[list(config.defense_enemy)[kind]]
    text = describe_enemy(config, row, row.hp * plan.hp_multiplier)
    return Card(text, partial(art_of(config).portrait, kind=kind))
