"""The gallery's screens of bosses and affixes."""

from dataclasses import replace

from components.defense.abilities import Holding
from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.run.progress import Muster, Run
from ecs.session import UNLIMITED
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.defense.plans import kind_numbers
from systems.games import new_run

_SPARE_HEALTH = 10_000


def before_the_boss(config):
    """A run of Defense on its last map, whose base no earlier battle has let fall."""
    driver = Driver(new_run(config, "defense", 1), bot_named("expert"))
    while driver.session.world.single(Run).node_depth < len(config.modes["defense"].nodes) - 1:
        assert _advance_unbeaten(driver, UNLIMITED)
    return driver.session


def facing(start, boss, affixes=()):
    """A copy of the run, with that boss and those affixes ahead."""
    session = start.clone()
    world = session.world
    depth = world.single(Run).node_depth
    world.put(replace(world.single(Muster), boss=boss, affixes=affixes, affix_depth=depth))
    return session


def play_to_arrival(session):
    """Returns the id of the boss."""
    driver, world = Driver(session, bot_named("expert")), session.world
    kind = kind_numbers(session.config)[world.single(Muster).boss]
    while not (world.in_node and kind in world.pool(Enemy)["kind"]):
        assert _advance_unbeaten(driver, 15)
    return int(world.pool(Enemy)["id"][world.pool(Enemy)["kind"] == kind][0])


def is_warning(world, boss):
    return any(each.is_coming and each.holder == boss for each in world.pool(Holding))


def _advance_unbeaten(driver, ticks):
    """The base cannot fall meanwhile, so that no screen depends on how hard the tables are."""
    world = driver.session.world
    if not world.in_node:
        return driver.advance(ticks)
    base = world.single(Base)
    base.health += _SPARE_HEALTH
    driver.advance(ticks)
    if world.in_node:
        base.health = base.full_health
    return True
