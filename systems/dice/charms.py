"""How the charms that are held hear of an event."""

from functools import lru_cache
from typing import Any

from components.dice.roll import Effects
from components.dice.table import CharmTally
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Event, Holder
from config.schemas import Config
from config.schemas.dice.charms import CHARM, DiceAbilityRow
from ecs.world import ROOT, World
from systems.dice.abilities.events import Landed, Thrown
from systems.dice.outfit import Outfit
from systems.dice.standing import standing_of

RUNNER = Runner("charms", CharmTally)


def abilities_of(config: Config, charm: str) -> list[DiceAbilityRow]:
    return [config.dice_ability[name] for name in config.dice_charm[charm].abilities]


def source_row(config: Config, source: str) -> Any:
    """The charm, or else the run's holding, that has this id. None if there is none."""
    tables = (config.dice_charm, config.ladder, config.relic, config.kit)
    return next((table[source] for table in tables if source in table), None)


def happen(world: World, config: Config, event: type[Event], **details: Any) -> None:
    if holders := _listeners(config, standing_of(world, config).outfit, event):
        RUNNER.happen(world, config, event, holders, **details)


@lru_cache(maxsize=4096)
def _listeners(config: Config, outfit: Outfit, event: type[Event]) -> list[Holder]:
    rows = ((source, config.dice_ability[name]) for source, name in outfit.powers)
    return [
        Holder(ROOT, CHARM, [row], source=source)
        for source, row in rows
        if isinstance(row.when, event)
    ]


def reroll_dice(world: World, config: Config) -> None:
    for roll, _ in world.query(Effects):
        happen(world, config, Landed, roll=roll)


def use_charms(world: World, config: Config) -> None:
    for roll, _ in world.query(Effects):
        happen(world, config, Thrown, roll=roll)
