"""What a sitting is dealt: its buildings, its rival and its activity."""

from dataclasses import dataclass

from components.run.progress import HeadStart, Shuffle
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from ecs.rng import Draws
from ecs.world import World
from systems.setting import mode_row, nodes_played

_SEEDS = 1_000_000


@dataclass(frozen=True, slots=True)
class Deal:
    buildings: tuple[str, ...] = ()
    rival: str | None = None
    activity: str | None = None


def game_of_run(world: World, config: Config) -> DiceGameRow:
    return config.dice_game[mode_row(world, config).dice_game]


def shuffle(world: World, config: Config) -> None:
    """Draw the seed of the next deal, as a level begins and after each sitting.

    A game that has nothing to deal draws nothing.
    """
    game = config.dice_game.get(mode_row(world, config).dice_game)
    if game and (game.dealt or game.rivals or game.activities):
        with world.rng.open_stream("dice_deal") as draws:
            world.put(Shuffle(draws.integer(0, _SEEDS)))


def head_start(world: World) -> HeadStart | None:
    """What a scenario has put on the table, if this is its first node."""
    return world.single(HeadStart) if world.has(HeadStart) and not nodes_played(world) else None


def deal_of(world: World, config: Config) -> Deal:
    """The next deal.

    Buildings that a scenario names are sure to be in it, and all keep their order.
    """
    game, start = game_of_run(world, config), head_start(world)
    draws = Draws(world.single(Shuffle).seed if world.has(Shuffle) else 0)
    named = start.buildings if start else {}
    deck = sorted(draws.shuffled(game.buildings), key=lambda name: name not in named)
    buildings = tuple(name for name in game.buildings if name in deck[: game.plots])
    rival = draws.choice(game.rivals) if game.rivals else None
    activity = draws.choice(game.activities) if game.activities else None
    return Deal(buildings, rival, game.activity or activity)
