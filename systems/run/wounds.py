"""The feature `wounds`, which ties the base to the hero.

A battle's base starts with the hero's share of its health, and what it loses hurts the hero.
"""

from components.run.hero import Vitals
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.world import World
from systems.holdings import hero_full_health
from systems.setting import is_on


def starting_base_health(world: World, config: Config, whole: int) -> int:
    """The health that a base starts with now, rounded up. With an unhurt hero it has `whole`."""
    if not is_on(world, config, Feature.WOUNDS):
        return whole
    least = -(-whole * config.feature_rules.wounds.least_base_percent // 100)
    share = -(-whole * world.single(Vitals).hp // hero_full_health(world, config))
    return min(max(share, least), whole)


def wound_from(world: World, config: Config, base_health_lost: int) -> int:
    """The health that the hero loses for a battle that is won with so much of the base lost."""
    per_point = config.feature_rules.wounds.health_per_point
    return base_health_lost * per_point * is_on(world, config, Feature.WOUNDS)
