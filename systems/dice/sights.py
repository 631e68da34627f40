"""What the window works out for a player of Dice. A bot has each as `view.NAME`."""

from dataclasses import dataclass

from components.dice.mini_games import Entry, Heist, SlapDown
from components.dice.table import Bonus, Harbour, Meter, Sitting
from components.dice.trace import Trace
from config.schemas import Config
from ecs.world import World
from systems.dice.harbour import prices_left
from systems.dice.mini_games.heist import finds_of, heist_rules
from systems.dice.mini_games.slap_down import (
    centre_ticks,
    mark_of,
    needle_at,
    shields_left,
    slap_rules,
)
from systems.dice.mini_games.visits import prize_so_far
from systems.dice.odds import charm_odds, plain_occasion, result_odds, rule_odds
from systems.dice.roll.lucky import mean_bet_percent, throws_to_fill
from systems.dice.standing import game_row, level_of, multiplier_of, prize_of


@dataclass(frozen=True, slots=True)
class LuckyMeter:
    throws_left: int
    multiplier_percent: int
    """The mean bet so far, which its Lucky Dice would pay by."""


@dataclass(frozen=True, slots=True)
class Odds:
    level: int
    rules: dict[str | None, float]
    """Of a throw. Under None, that no rule matches."""
    lucky_results: dict[str | None, float]
    """Of a Lucky Dice at this level, with no cooldown."""
    charms: dict[tuple[str, str], float]
    """By charm and ability, that it acts on a throw."""


@dataclass(frozen=True, slots=True)
class RaidTarget:
    coins: int
    """For a plain slap, as it would be paid."""
    centre_at: int
    """The `needle_ticks` at which the needle first passes the middle. So do its odd multiples."""
    centre_ticks: int
    """How many ticks early or late still count as the centre."""


@dataclass(frozen=True, slots=True)
class RaidOdds:
    targets: dict[int, RaidTarget]
    """Those that have not been slapped, by the number that `Aim` takes."""
    shields_left: int
    needle: float | None
    """From -1 to 1, while it swings."""
    prize: int


@dataclass(frozen=True, slots=True)
class HeistOdds:
    alarm_chance: float
    """Behind the next door."""
    alarms_to_catch: int
    prize: int
    """For leaving now."""
    prize_if_caught: int


def last_roll(world: World, config: Config) -> Trace | None:
    return world.single(Trace) if world.has(Trace) else None


def bets(world: World, config: Config) -> dict[int, int]:
    """How many times the next roll would count, by bet."""
    bonus = world.single(Bonus).bets
    return {bet: multiplier_of(bet, bonus) for bet in sorted(game_row(world, config).bets)}


def building_prices(world: World, config: Config) -> dict[str, list[int]]:
    return {name: prices_left(world, config, name) for name in world.single(Harbour).levels}


def lucky_meter(world: World, config: Config) -> LuckyMeter | None:
    if not (length := game_row(world, config).meter_throws):
        return None
    meter = world.single(Meter)
    return LuckyMeter(throws_to_fill(meter, length), mean_bet_percent(meter))


def roll_odds(world: World, config: Config) -> Odds:
    game, level = game_row(world, config), level_of(world, config)
    rules = {key: float(odds.chance) for key, odds in rule_odds(config, game.dice_set).items()}
    results = result_odds(config, game, plain_occasion(level))
    held = charm_odds(config, game.dice_set, world.single(Sitting).charms)
    charms = {key: float(odds.chance) for key, odds in held.items()}
    return Odds(level, rules, {key: float(chance) for key, chance in results.items()}, charms)


def raid_odds(world: World, config: Config) -> RaidOdds | None:
    if not world.has(SlapDown):
        return None
    raid, rules, entry = world.single(SlapDown), slap_rules(world, config), world.single(Entry)
    marks = {n: mark_of(world, config, n) for n, slap in enumerate(raid.slaps) if not slap}
    targets = {
        number: RaidTarget(
            prize_of(world, config, mark.worth, entry), mark.needle_ticks, centre_ticks(rules, mark)
        )
        for number, mark in marks.items()
    }
    needle = None if raid.aimed_at is None else needle_at(marks[raid.aimed_at], raid.needle_ticks)
    return RaidOdds(targets, shields_left(world, config), needle, prize_so_far(world, config))


def heist_odds(world: World, config: Config) -> HeistOdds | None:
    if not world.has(Heist):
        return None
    rules, finds = heist_rules(world, config), finds_of(world, config)
    return HeistOdds(
        finds.alarm_chance(rules),
        rules.caught_at - finds.alarms,
        prize_so_far(world, config),
        prize_of(world, config, rules.consolation, world.single(Entry)),
    )


SIGHTS = (last_roll, bets, building_prices, lucky_meter, roll_odds, raid_odds, heist_odds)
