"""The harbour: how a game begins, what its coins buy, and how it ends."""

from dataclasses import dataclass

from components.dice.mini_games import Entry
from components.dice.table import (
    Bonus,
    CharmOffer,
    Cooldowns,
    Die,
    Harbour,
    Meter,
    Rival,
    Sitting,
    Wallet,
)
from components.run.inventory import Pouch, Purse
from components.run.progress import HeadStart, NodeResult, Pay, Run, Trip
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow, Perk
from config.schemas.run.stats import Stat
from ecs.game import Outcome, Refusal, checked
from ecs.rng import Draws
from ecs.world import ROOT, World
from systems.dice.abilities.events import BuildingFinished
from systems.dice.charms import happen
from systems.dice.deal import Deal, deal_of, game_of_run, head_start, shuffle
from systems.dice.events import Built
from systems.dice.offers import close_offer, offer_charms
from systems.dice.roll.throwing import open_bets
from systems.dice.standing import (
    finished,
    game_row,
    in_order,
    is_den,
    perk,
    standing_of,
    why_not_at_table,
)
from systems.holdings import stat
from systems.run.stages import node_kind
from systems.setting import difficulty_of


@dataclass(frozen=True, slots=True)
class Build:
    building: str


@dataclass(frozen=True, slots=True)
class LeaveDen:
    """Leave a den with the winnings, and with the rolls that are left."""


def open_harbour(world: World, config: Config) -> None:
    run, purse = world.single(Run), world.single(Purse)
    world.put(Trip(node_kind(world, config), run.level_index, run.node_depth, purse.rolls))
    purse.rolls = 0
    world.enter("dice")


def begin_harbour(world: World, config: Config) -> None:
    run, game = world.single(Run), game_of_run(world, config)
    place, deal = (run.level_index, run.node_depth), deal_of(world, config)
    brought = world.single(Pouch).charms if world.has(Pouch) else ()
    lay_table(world, config, game, place, deal, brought)
    world.single(Wallet).rolls = starting_rolls(world, config, game) + world.single(Trip).rolls
    if start := head_start(world):
        _give_head_start(world, config, start)
    if is_den(world) and game.charm_slots:  # by the node, so that a reload of the tables keeps it
        offer_charms(world, config, Draws(world.rng.derive_at("den_offers", run.nodes_cleared)))


def _give_head_start(world: World, config: Config, start: HeadStart) -> None:
    """Levels are capped, since the tables may have been reloaded since the scenario was checked."""
    world.put(Wallet(start.rolls or world.single(Wallet).rolls, start.coins))
    levels = world.single(Harbour).levels
    for name in levels:
        levels[name] = min(start.buildings.get(name, 0), len(config.dice_building[name].prices))


def starting_rolls(world: World, config: Config, game: DiceGameRow) -> int:
    rolls = game.rolls * difficulty_of(world, config).rolls_percent // 100
    return max(stat(world, config, Stat.ROLLS, rolls), min(game.bets))


def lay_table(
    world: World,
    config: Config,
    game: DiceGameRow,
    place: tuple[int, int],
    deal: Deal,
    brought: tuple[str, ...],
) -> None:
    """Set out a new game.

    `brought` are the charms that the player brings, beside the game's own.
    """
    for entity, _ in world.query(Die):
        world.despawn(entity)
    for kind in filter(world.has, (CharmOffer, Rival)):
        world.remove(ROOT, kind)
    charms = in_order(config, game.charms + brought)
    world.put(Sitting(*place, game.game_id, charms=charms, activity=deal.activity))
    world.put(Wallet(game.rolls), Bonus(), Meter(), Cooldowns())
    world.put(Harbour(dict.fromkeys(deal.buildings, 0)))
    if deal.rival:
        world.put(Rival(deal.rival))
    for sides in standing_of(world, config).outfit.sides:
        world.spawn(Die(sides[-1]))


def is_untouched(world: World) -> bool:
    return not (world.single(Sitting).throws or world.single(Sitting).offers_met)


def price_of(game: DiceGameRow, listed: int, discount_percent: int) -> int:
    return listed * game.price_percent * max(100 - discount_percent, 0) // (100 * 100)


def prices_left(world: World, config: Config, building: str) -> list[int]:
    """The prices of a building's remaining levels, as they would be paid now."""
    prices = config.dice_building[building].prices[world.single(Harbour).levels[building] :]
    game, discount = game_row(world, config), perk(world, config, Perk.DISCOUNT_PERCENT)
    return [price_of(game, price, discount) for price in prices]


def building_prices(world: World, config: Config) -> dict[str, list[int]]:
    """The remaining prices of every building. A finished one has none."""
    return {name: prices_left(world, config, name) for name in world.single(Harbour).levels}


def why_not_build(world: World, config: Config, command: Build) -> Refusal | None:
    if refusal := why_not_at_table(world):
        return refusal
    if command.building not in world.single(Harbour).levels:
        return Refusal("dice.no_such_building")
    if not (prices := prices_left(world, config, command.building)):
        return Refusal("dice.finished")
    lacking = prices[0] - world.single(Wallet).coins
    return Refusal("dice.few_coins", {"lacking": lacking}) if lacking > 0 else None


@checked(why_not_build)
def build(world: World, config: Config, command: Build) -> None:
    wallet, (price, *later) = world.single(Wallet), prices_left(world, config, command.building)
    close_offer(world)
    wallet.coins -= price
    wallet.rolls += max(perk(world, config, Perk.LEVEL_ROLLS), 0)
    world.single(Harbour).levels[command.building] += 1
    if not later:
        wallet.rolls += config.dice_building[command.building].rolls
        happen(world, config, BuildingFinished)
    world.emit(Built(command.building))
    if game_row(world, config).charm_slots and not is_finished(world, config):
        with world.rng.open_stream("charm_offers") as draws:
            offer_charms(world, config, draws)


def is_finished(world: World, config: Config) -> bool:
    return len(finished(world, config)) == len(world.single(Harbour).levels)


def why_not_leave_den(world: World, config: Config, command: LeaveDen) -> Refusal | None:
    return why_not_at_table(world) if is_den(world) else Refusal("dice.no_den")


@checked(why_not_leave_den)
def leave_den(world: World, config: Config, command: LeaveDen) -> None:
    world.single(Sitting).left = True


def gold_for(world: World, config: Config, coins: int) -> int:
    """What a den pays for so many coins when the player leaves."""
    return coins // game_row(world, config).coins_per_gold


def within_reach(world: World, config: Config) -> list[str]:
    """The buildings on which the coins in hand might yet bring rolls.

    Those are the ones that they could finish, or, if every level grants rolls, raise by one level.
    """
    lists, coins = building_prices(world, config), world.single(Wallet).coins
    levels = 1 if perk(world, config, Perk.LEVEL_ROLLS) > 0 else None
    return [name for name, prices in lists.items() if prices and sum(prices[:levels]) <= coins]


def outcome_of(world: World, config: Config) -> Outcome | None:
    """A harbour is lost when no roll is left, and nothing can be built that might bring more."""
    if world.has(Entry):
        return None
    if is_den(world):
        return Outcome.WON if world.single(Sitting).left or not open_bets(world, config) else None
    if is_finished(world, config):
        return Outcome.WON
    return None if open_bets(world, config) or within_reach(world, config) else Outcome.LOST


def settle_harbour(world: World, config: Config) -> None:
    if outcome := outcome_of(world, config):
        close_offer(world)
        _pack_charms(world)
        shuffle(world, config)
        sitting = world.single(Sitting)
        figures = {
            "buildings": len(finished(world, config)),
            "throws": sitting.throws,
            "lucky_dice": sitting.lucky_dice,
            "coins": sitting.coins_won,
        }
        wallet = world.single(Wallet)
        gold = gold_for(world, config, wallet.coins)
        pay = Pay(gold=gold, rolls=wallet.rolls, items=sitting.items, rerolls=sitting.rerolls)
        world.put(NodeResult(outcome, figures=figures, pay=pay if is_den(world) else Pay()))
        world.leave()


def _pack_charms(world: World) -> None:
    """A den's charms go on to the next den. A harbour's end with it."""
    if is_den(world) and (charms := world.single(Sitting).charms):
        world.put(Pouch(charms))
    elif world.has(Pouch):
        world.remove(ROOT, Pouch)
