"""Dice's part of a scenario: the rolls that are brought along, or a game that is under way."""

from typing import Any

from components.dice.table import Harbour, Wallet
from components.run.inventory import Purse
from components.run.progress import HeadStart
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.dice.scenario import DiceScenario
from ecs.world import World
from systems.dice.roll.throwing import open_bets
from systems.setting import mode_row, nodes_played


def arrange(world: World, config: Config, scenario: DiceScenario) -> None:
    world.single(Purse).rolls = scenario.rolls
    if scenario.table_keys:
        world.put(HeadStart(scenario.rolls_left, scenario.coins, dict(scenario.buildings)))


def capture(world: World, config: Config) -> dict[str, Any]:
    if world.game == "dice":
        wallet, levels = world.single(Wallet), world.single(Harbour).levels
        return _table(wallet.rolls if open_bets(world, config) else None, wallet.coins, levels)
    has_dice = "dice" in mode_row(world, config).games
    keys = {"rolls": (has_dice and world.single(Purse).rolls) or None}
    if world.has(HeadStart) and not nodes_played(world):
        start = world.single(HeadStart)
        keys |= _table(start.rolls, start.coins, start.buildings)
    return keys


def _table(rolls: int | None, coins: int, levels: dict[str, int]) -> dict[str, Any]:
    return {"rolls_left": rolls, "coins": coins or None, "buildings": levels or None}


SCENARIOS = Scenarios(keys=DiceScenario, arrange=arrange, capture=capture)
