"""The hero's health between fights: healing, harm, and changes of full health."""

from collections.abc import Iterator
from contextlib import contextmanager

from components.run.hero import Vitals
from config.schemas import Config
from config.schemas.run.stats import Stat
from ecs.world import World
from systems.holdings import hero_full_health, stat


def missing_health(world: World, config: Config) -> int:
    return max(hero_full_health(world, config) - world.single(Vitals).hp, 0)


def healing(world: World, config: Config, percent: int) -> int:
    """The health that the hero would now regain from healing by a percent of full health."""
    full = hero_full_health(world, config)
    offered = stat(world, config, Stat.HEALING, full * percent // 100) if percent else 0
    return min(offered, missing_health(world, config))


def rest_healing(world: World, config: Config) -> int:
    """The health that the hero would regain by ending the level now."""
    return healing(world, config, config.hero.level_heal_percent)


def hurt_hero(world: World, amount: int) -> int:
    """Take health from the hero, but never the last point. Returns how much was taken."""
    hero = world.single(Vitals)
    taken = min(amount, max(hero.hp - 1, 0))
    hero.hp -= taken
    return taken


@contextmanager
def following_full_health(world: World, config: Config) -> Iterator[None]:
    """If full health rises in the block, health rises as much. If it falls, it caps health."""
    hero, before = world.single(Vitals), hero_full_health(world, config)
    yield
    if (after := hero_full_health(world, config)) != before:
        hero.hp = min(hero.hp + max(after - before, 0), after)
