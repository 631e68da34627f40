"""The charms that are held, and how they hear of an event."""

from typing import Any

from components.dice.roll import Effects
from components.dice.table import CharmTally, Sitting
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Event, Holder
from config.schemas import Config
from config.schemas.dice.charms import CHARM, DiceAbilityRow
from ecs.world import World
from systems.dice.abilities.events import Thrown

RUNNER = Runner("charms", CharmTally)


def abilities_of(config: Config, charm: str) -> list[DiceAbilityRow]:
    return [config.dice_ability[name] for name in config.dice_charm[charm].abilities]


def happen(world: World, config: Config, event: type[Event], **details: Any) -> None:
    charms = enumerate(world.single(Sitting).charms)
    holders = [Holder(n, CHARM, abilities_of(config, name), source=name) for n, name in charms]
    RUNNER.happen(world, config, event, holders, **details)


def use_charms(world: World, config: Config) -> None:
    for roll, _ in world.query(Effects):
        happen(world, config, Thrown, roll=roll)
