"""What follows from the table as it stands: the level, the perks, and what coins come to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from components.dice.mini_games import Entry
from components.dice.table import Bonus, Harbour, Sitting, Wallet
from config.schemas import Config
from config.schemas.dice.charms import MOST_CHARMS
from config.schemas.dice.faces import MOST_SHAPED_DICE
from config.schemas.dice.game import LONGEST_CHAIN, DiceGameRow, Perk
from ecs.game import Refusal
from ecs.world import World
from systems.dice.abilities.actions import CharmAction, Lasting
from systems.dice.outfit import Outfit, Power
from systems.holdings import abilities_held


@dataclass(frozen=True, slots=True, eq=False)
class Standing:
    """A game, under the charms that are held and the buildings that are finished."""

    game: DiceGameRow
    activity: str | None
    outfit: Outfit
    perks: Counter[Perk]

    @property
    def meter_throws(self) -> int:
        """How many throws fill the meter, or 0 if there is no meter."""
        own = self.game.meter_throws
        return own and max(own - self.perks[Perk.METER_CUT], 1)

    @property
    def bonus_cap(self) -> int:
        return min(max(self.game.bonus_cap + self.perks[Perk.CHAIN], 0), LONGEST_CHAIN)

    @property
    def charm_slots(self) -> int:
        """How many charms can be held, or 0 if the game offers none."""
        own = self.game.charm_slots
        return own and min(max(own + self.perks[Perk.CHARM_SLOTS], 1), MOST_CHARMS)


def standing_of(world: World, config: Config, charms: Iterable[str] | None = None) -> Standing:
    """The standing as it is, or as it would be with these charms in place of those that are
    held."""
    sitting = world.single(Sitting)
    powers = powers_of(world, config, sitting.charms if charms is None else charms)
    return standing_with(config, sitting.game_id, sitting.activity, powers, finished(world, config))


@lru_cache(maxsize=4096)
def _done(config: Config, levels: tuple[tuple[str, int], ...]) -> frozenset[str]:
    return frozenset(name for name, n in levels if n == len(config.dice_building[name].prices))


@lru_cache(maxsize=4096)
def standing_with(
    config: Config,
    game_id: str,
    activity: str | None,
    powers: tuple[Power, ...],
    done: frozenset[str],
) -> Standing:
    game = config.dice_game[game_id]
    outfit = outfit_of(config, game.dice_set, powers)
    perks = outfit.perks.copy()
    for name in done:
        perks.update(_perks_of(config, name))
    return Standing(game, activity, outfit, perks)


@lru_cache(maxsize=4096)
def _perks_of(config: Config, building: str) -> dict[Perk, int]:
    row = config.dice_building[building]
    return {perk: amount for perk in Perk if (amount := getattr(row, perk))}


def powers_of(world: World, config: Config, charms: Iterable[str]) -> tuple[Power, ...]:
    """Every ability, in the order of acting.

    Those of the run's kit, ladder and relics come first.
    """
    own = charm_powers(config, tuple(charms))
    if held := abilities_held(world, config, "dice_abilities"):
        return (*(Power(each.key, row.ability_id) for each, rows in held for row in rows), *own)
    return own


@lru_cache(maxsize=4096)
def charm_powers(config: Config, charms: tuple[str, ...]) -> tuple[Power, ...]:
    rows = (config.dice_charm[name] for name in in_order(config, charms))
    return tuple(Power(row.charm_id, ability) for row in rows for ability in row.abilities)


def in_order(config: Config, charms: Iterable[str]) -> tuple[str, ...]:
    """These charms, once each, in the order of their table."""
    return tuple(filter(set(charms).__contains__, config.dice_charm))


@lru_cache(maxsize=4096)
def outfit_of(config: Config, set_id: str, powers: tuple[Power, ...] = ()) -> Outfit:
    dice_set = config.dice_set[set_id]
    outfit = Outfit(dice_set, [dice_set.faces] * dice_set.dice_count)
    for power in powers:
        row = config.dice_ability[power.ability_id].with_numbers()
        if any(isinstance(each, CharmAction) and each.shapes_dice for each in row.do):
            if dice_set.dice_count > MOST_SHAPED_DICE:
                continue
            outfit.shaping += (power.ability_id,)
        outfit.powers += (power,)
        for action in row.do:
            if isinstance(action, Lasting):
                action.change(outfit, power)
    return outfit


def game_row(world: World, config: Config) -> DiceGameRow:
    return config.dice_game[world.single(Sitting).game_id]


def why_not_at_table(world: World) -> Refusal | None:
    return Refusal("dice.in_mini_game") if world.has(Entry) else None


def finished(world: World, config: Config) -> frozenset[str]:
    """The buildings whose last level has been built."""
    return _done(config, tuple(world.single(Harbour).levels.items()))


def is_den(world: World) -> bool:
    return not world.single(Harbour).levels


def level_of(world: World, config: Config) -> int:
    """A harbour's level is 1 more than its finished buildings. A den is at the level of the run."""
    return world.single(Sitting).level_index if is_den(world) else 1 + len(finished(world, config))


def perk(world: World, config: Config, name: Perk) -> int:
    return standing_of(world, config).perks[name]


def multiplier_of(bet: int, bonus: Iterable[int]) -> int:
    """A bonus covers no more than the bet that earned it, so a low bet cannot feed a high one."""
    return bet + sum(min(earned, bet) for earned in bonus)


def cap_chain(world: World, cap: int) -> None:
    """Cut the chain of bonuses to its cap, dropping the oldest."""
    bets = world.single(Bonus).bets
    del bets[: max(len(bets) - cap, 0)]


def forced_result(world: World, config: Config) -> str | None:
    """The result that a tutorial forces on the next Lucky Dice, or None once it is over."""
    game, turn = game_row(world, config), world.single(Sitting).lucky_dice
    lessons = config.lucky_set[game.lucky_set].tutorial
    return lessons[turn] if game.tutorial and turn < len(lessons) else None


def scaled(coins: int, multiplier_percent: int, perk_percent: int) -> int:
    return coins * multiplier_percent * max(100 + perk_percent, 0) // (100 * 100)


def reward_of(world: World, config: Config, coins: int, multiplier_percent: int) -> int:
    return scaled(coins, multiplier_percent, perk(world, config, Perk.REWARD_PERCENT))


def prize_of(world: World, config: Config, coins: int, entry: Entry) -> int:
    return scaled(coins, entry.multiplier_percent, perk(world, config, Perk.LUCKY_PERCENT))


def pay(world: World, coins: int) -> int:
    world.single(Wallet).coins += coins
    world.single(Sitting).coins_won += coins
    return coins
