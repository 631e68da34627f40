"""What follows from the table as it stands: the level, the perks, and what coins come to."""

from collections.abc import Iterable

from components.dice.mini_games import Entry
from components.dice.table import Harbour, Sitting, Wallet
from config.schemas import Config
from config.schemas.dice.game import BuildingRow, DiceGameRow
from ecs.game import Refusal
from ecs.world import World


def game_row(world: World, config: Config) -> DiceGameRow:
    return config.dice_game[world.single(Sitting).game_id]


def why_not_at_table(world: World) -> Refusal | None:
    return Refusal("dice.in_mini_game") if world.has(Entry) else None


def finished(world: World, config: Config) -> list[BuildingRow]:
    rows = ((config.dice_building[name], n) for name, n in world.single(Harbour).levels.items())
    return [row for row, built in rows if built == len(row.prices)]


def level_of(world: World, config: Config) -> int:
    """A den has no buildings, and is at the level of the run."""
    is_harbour = world.single(Harbour).levels
    return 1 + len(finished(world, config)) if is_harbour else world.single(Sitting).level_index


def perk(world: World, config: Config, name: str) -> int:
    return sum(getattr(row, name) for row in finished(world, config))


def multiplier_of(bet: int, bonus: Iterable[int]) -> int:
    """A bonus covers no more than the bet that earned it, so a low bet cannot feed a high one."""
    return bet + sum(min(earned, bet) for earned in bonus)


def forced_result(world: World, config: Config) -> str | None:
    """For the next Lucky Dice. The tutorial is on while there is one."""
    game, turn = game_row(world, config), world.single(Sitting).lucky_dice
    lessons = config.lucky_set[game.lucky_set].tutorial
    return lessons[turn] if game.tutorial and turn < len(lessons) else None


def scaled(coins: int, multiplier_percent: int, perk_percent: int) -> int:
    return coins * multiplier_percent * (100 + perk_percent) // (100 * 100)


def reward_of(world: World, config: Config, coins: int, multiplier_percent: int) -> int:
    return scaled(coins, multiplier_percent, perk(world, config, "reward_percent"))


def prize_of(world: World, config: Config, coins: int, entry: Entry) -> int:
    return scaled(coins, entry.multiplier_percent, perk(world, config, "lucky_percent"))


def pay(world: World, coins: int) -> int:
    world.single(Wallet).coins += coins
    world.single(Sitting).coins_won += coins
    return coins
