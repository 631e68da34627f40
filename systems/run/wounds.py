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
    """What a base starts with now, if it has `whole` under an unhurt hero. It is rounded up."""
    if not is_on(world, config, Feature.WOUNDS):
        return whole
    least = -(-whole * config.feature_rules.wounds.least_base_percent // 100)
    share = -(-whole * world.single(Vitals).hp // hero_full_health(world, config))
    return min(max(share, least), whole)


def wound_from(world: World, config: Config, base_health_lost: int) -> int:
    """The health that a battle costs the hero, if it is won with so much lost."""
    per_point = config.feature_rules.wounds.health_per_point
    return base_health_lost * per_point * is_on(world, config, Feature.WOUNDS)
