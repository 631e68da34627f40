"""Dice's part of a scenario: the rolls that are brought along, or a game that is under way."""

from typing import Any

from components.dice.table import Harbour, Sitting, Wallet
from components.run.inventory import Pouch, Purse
from components.run.progress import HeadStart
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.dice.scenario import DiceScenario
from ecs.world import World
from systems.dice.deal import head_start
from systems.dice.roll.throwing import open_bets
from systems.setting import mode_row


def arrange(world: World, config: Config, scenario: DiceScenario) -> None:
    world.single(Purse).rolls = scenario.rolls
    if scenario.charms:
        world.put(Pouch(scenario.charms))
    if scenario.table_keys:
        world.put(HeadStart(scenario.rolls_left, scenario.coins, dict(scenario.buildings)))


def capture(world: World, config: Config) -> dict[str, Any]:
    if world.game == "dice":
        wallet, levels = world.single(Wallet), world.single(Harbour).levels
        table = _table(wallet.rolls if open_bets(world, config) else None, wallet.coins, levels)
        return table | {"charms": list(world.single(Sitting).charms) or None}
    has_dice = "dice" in mode_row(world, config).games
    keys: dict[str, Any] = {"rolls": (has_dice and world.single(Purse).rolls) or None}
    if world.has(Pouch):
        keys["charms"] = list(world.single(Pouch).charms)
    if start := head_start(world):
        keys |= _table(start.rolls, start.coins, start.buildings)
    return keys


def _table(rolls: int | None, coins: int, levels: dict[str, int]) -> dict[str, Any]:
    return {"rolls_left": rolls, "coins": coins or None, "buildings": levels or None}


SCENARIOS = Scenarios(keys=DiceScenario, arrange=arrange, capture=capture)
