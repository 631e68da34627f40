"""What the window works out for a player of Dice. A bot has each as `view.NAME`."""

from dataclasses import dataclass
from functools import lru_cache

from components.dice.mini_games import Entry, Heist, SlapDown
from components.dice.table import Bonus, Meter, Rival
from components.dice.trace import Trace
from config.schemas import Config
from config.schemas.dice.game import Perk
from ecs.world import World
from systems.dice import rival
from systems.dice.deal import Deal, deal_of
from systems.dice.events import Raided
from systems.dice.harbour import building_prices
from systems.dice.mini_games.heist import finds_of, heist_rules
from systems.dice.mini_games.slap_down import (
    centre_ticks,
    mark_of,
    needle_at,
    shields_left,
    slap_rules,
)
from systems.dice.mini_games.visits import prize_so_far
from systems.dice.odds import charm_odds, mean_throw, plain_occasion, result_odds, rule_odds
from systems.dice.offers import TakeCharm, charms_after, ways_to_take
from systems.dice.outfit import Faces
from systems.dice.roll.lucky import mean_bet_percent, throws_to_fill
from systems.dice.standing import Standing, game_row, level_of, multiplier_of, prize_of, standing_of
from systems.run.stages import Stage, node_kind, open_lanes, stage_of


@dataclass(frozen=True, slots=True)
class LuckyMeter:
    throws_left: int
    multiplier_percent: int
    """The mean bet so far, by which the meter's Lucky Dice would pay."""


@dataclass(frozen=True, slots=True)
class Odds:
    level: int
    rules: dict[str | None, float]
    """The chance that a throw fires each rule. The key None is for no match."""
    lucky_results: dict[str | None, float]
    """The chance of each result of a Lucky Dice at this level, with no cooldown."""
    charms: dict[tuple[str, str], float]
    """For each charm and ability, the chance that it acts on a throw."""
    coins: float
    """The coins of the mean throw, at a multiplier of 1 with the perks. The rest are means too."""
    bonus: float
    rolls: float
    meter: float
    """The extra steps that charms add to the meter."""
    lucky_dice: float
    """The chance that the dice start Lucky Dice, without the meter."""
    rerolls: float
    held: float
    """The chance that a throw begins with a die held."""
    sides: list[Faces]
    """The faces of each die."""


@dataclass(frozen=True, slots=True)
class RivalPlans:
    rival_id: str
    levels: int
    turn_in: int
    """The rival has its next turn once so many more rolls have been spent."""
    raid_chance: float
    """The chance of a raid on that turn, unless one is on its way already."""
    raid_in: int | None
    """The rolls that can still be spent before a raid lands, or None if none is on its way."""
    at_stake: Raided
    guard_price: int
    guarded: bool


@dataclass(frozen=True, slots=True)
class RaidTarget:
    """One of the buildings in Slap Down."""

    coins: int
    """What a plain slap would pay."""
    centre_at: int
    """The `needle_ticks` at which the needle first passes the middle. So do its odd multiples."""
    centre_ticks: int
    """How many ticks early or late still count as the centre."""


@dataclass(frozen=True, slots=True)
class RaidOdds:
    """The state of Slap Down, which is the player's raid on the rival."""

    targets: dict[int, RaidTarget]
    """The buildings that have not been slapped, by the number that `Aim` takes."""
    shields_left: int
    needle: float | None
    """The needle's place from -1 to 1, or None while it is not swinging."""
    prize: int


@dataclass(frozen=True, slots=True)
class HeistOdds:
    alarm_chance: float
    """The chance that the next door hides an alarm."""
    alarms_to_catch: int
    prize: int
    """What leaving now would pay."""
    prize_if_caught: int


def last_roll(world: World, config: Config) -> Trace | None:
    return world.single(Trace) if world.has(Trace) else None


def bets(world: World, config: Config) -> dict[int, int]:
    """How many times the next roll would count, by bet."""
    bonus = world.single(Bonus).bets
    return {bet: multiplier_of(bet, bonus) for bet in sorted(game_row(world, config).bets)}


def lucky_meter(world: World, config: Config) -> LuckyMeter | None:
    if not (length := standing_of(world, config).meter_throws):
        return None
    meter = world.single(Meter)
    return LuckyMeter(throws_to_fill(meter, length), mean_bet_percent(meter))


def roll_odds(world: World, config: Config) -> Odds:
    return odds_of(config, standing_of(world, config), level_of(world, config))


def odds_after(world: World, config: Config, command: TakeCharm) -> Odds:
    standing = standing_of(world, config, charms_after(world, config, command))
    return odds_of(config, standing, level_of(world, config))


@lru_cache(maxsize=1024)
def odds_of(config: Config, standing: Standing, level: int) -> Odds:
    game, outfit = standing.game, standing.outfit
    rules = rule_odds(config, game.dice_set, outfit.shaping)
    results = result_odds(config, game, plain_occasion(level, standing))
    mean = mean_throw(config, outfit)
    mean = mean._replace(coins=mean.coins * max(100 + standing.perks[Perk.REWARD_PERCENT], 0) / 100)
    return Odds(
        level,
        {key: float(odds.chance) for key, odds in rules.items()},
        {key: float(chance) for key, chance in results.items()},
        {(*power,): float(odds.chance) for power, odds in charm_odds(config, outfit).items()},
        sides=outfit.sides,
        **{name: float(value) for name, value in mean._asdict().items()},
    )


def charm_offer(world: World, config: Config) -> dict[TakeCharm, Odds]:
    """Each way to take a charm that is on offer, with the odds as they would then be."""
    return {each: odds_after(world, config, each) for each in ways_to_take(world, config)}


def rival_plans(world: World, config: Config) -> RivalPlans | None:
    if not world.has(Rival):
        return None
    state, row = world.single(Rival), rival.rival_row(world, config)
    return RivalPlans(
        state.rival_id,
        state.levels,
        max(rival.turn_rolls(world, config) - state.work, 1),
        rival.raid_percent(row, min(state.levels + 1, row.levels)) / 100,
        state.raid_in,
        rival.at_stake(world, config),
        rival.guard_price(world, config),
        rival.is_guarded(world, config),
    )


def deal_ahead(world: World, config: Config) -> Deal | None:
    """What the next harbour or den is dealt, if a road on the map leads to one."""
    lanes = open_lanes(world) if stage_of(world) is Stage.MAP else ()
    is_ahead = any(node_kind(world, config, lane).game == "dice" for lane in lanes)
    return deal_of(world, config) if is_ahead else None


def raid_odds(world: World, config: Config) -> RaidOdds | None:
    if not world.has(SlapDown):
        return None
    game, rules, entry = world.single(SlapDown), slap_rules(world, config), world.single(Entry)
    marks = {n: mark_of(world, config, n) for n, slap in enumerate(game.slaps) if not slap}
    targets = {
        number: RaidTarget(
            prize_of(world, config, mark.worth, entry), mark.needle_ticks, centre_ticks(rules, mark)
        )
        for number, mark in marks.items()
    }
    needle = None if game.aimed_at is None else needle_at(marks[game.aimed_at], game.needle_ticks)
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


SIGHTS = (
    last_roll,
    bets,
    building_prices,
    lucky_meter,
    roll_odds,
    charm_offer,
    rival_plans,
    raid_odds,
    heist_odds,
)
RUN_SIGHTS = (deal_ahead,)
