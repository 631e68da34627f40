"""What a sitting is dealt: its buildings, its rival and its activity."""

from dataclasses import dataclass

from components.run.progress import HeadStart, Run
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from ecs.rng import Draws
from ecs.world import World
from systems.setting import mode_row, nodes_played


@dataclass(frozen=True, slots=True)
class Deal:
    buildings: tuple[str, ...] = ()
    rival: str | None = None
    activity: str | None = None


def game_of_run(world: World, config: Config) -> DiceGameRow:
    return config.dice_game[mode_row(world, config).dice_game]


def draws_of_node(world: World) -> Draws:
    """They follow from the seed and the node alone, so the map can show a deal beforehand."""
    return Draws(world.rng.derive_at("dice_deal", world.single(Run).nodes_cleared))


def head_start(world: World) -> HeadStart | None:
    return world.single(HeadStart) if world.has(HeadStart) and not nodes_played(world) else None


def deal_of(world: World, config: Config, draws: Draws) -> Deal:
    """The buildings that a scenario names are dealt first. They all stand in their game's order."""
    game, start = game_of_run(world, config), head_start(world)
    named = start.buildings if start else {}
    deck = sorted(draws.shuffled(game.buildings), key=lambda name: name not in named)
    buildings = tuple(name for name in game.buildings if name in deck[: game.plots])
    rival = draws.choice(game.rivals) if game.rivals else None
    activity = draws.choice(game.activities) if game.activities else None
    return Deal(buildings, rival, game.activity or activity)
