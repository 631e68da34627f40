"""The expert's reckoning: what a roll brings, and so what to build first and which charm to take.

It is a rough model. It reads only the odds that the window shows, so a new charm needs no code.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components.dice.table import CharmOffer, Harbour, Rival, Sitting, Wallet
from config.schemas import Config
from config.schemas.dice.game import Perk
from ecs.world import World
from headless.dice.worth import mode_worth, result_worth
from systems.dice.abilities.actions.pay import Pay
from systems.dice.abilities.events import BuildingFinished, RaidRepelled
from systems.dice.harbour import price_of, prices_left
from systems.dice.odds import mean_throw, plain_occasion, result_odds, rule_odds
from systems.dice.offers import TakeCharm, charms_after, is_full
from systems.dice.outfit import Bend, Outfit, Power
from systems.dice.rival import at_stake
from systems.dice.standing import (
    Standing,
    finished,
    is_den,
    level_of,
    perk,
    powers_of,
    standing_of,
    standing_with,
)

Done = frozenset[str]
"""The ids of the buildings that are finished."""

_SLOT_WORTH, _CHOICE_WORTH = 0.13, 0.04
"""The shares that an empty charm slot, and one more charm in each offer, are assumed to add to
income."""
_RIVAL_LEVELS, _SLAP_DOWN_EVERY = 6, 25
"""The rival's assumed mean levels over a game, and the assumed rolls between two Slap Downs."""


class Plan(NamedTuple):
    """The quickest order in which to finish the harbour."""

    rolls_needed: float
    """The rolls that must be in hand now to last through it, at the mean take."""
    first: str
    """The building to finish first."""


class Situation(NamedTuple):
    """All that a plan depends on, but for the levels that are built and the coins in hand."""

    config: Config
    game_id: str
    activity: str | None
    rival: str | None
    buildings: tuple[str, ...]
    powers: tuple[Power, ...]
    charms: int

    def standing(self, done: Done) -> Standing:
        return standing_with(self.config, self.game_id, self.activity, self.powers, done)


def plan_for(world: World, config: Config) -> Plan:
    """The best plan. Levels already bought count only for the building that is finished first."""
    now = _situation(world, config, world.single(Sitting).charms)
    levels = world.single(Harbour).levels
    return min(_plans(now, finished(world, config), levels, world.single(Wallet).coins))


def best_take(world: World, config: Config) -> TakeCharm | None:
    """The best charm on offer, if any helps.

    With no slot free, it replaces the least useful one.
    """
    held, drop = world.single(Sitting).charms, None
    first = frozenset([] if is_den(world) else [plan_for(world, config).first])

    def cost(charms: tuple[str, ...]) -> float:
        return _rolls_to_go(world, config, charms, first)

    if is_full(world, config):
        drop = min(held, key=lambda name: cost(tuple(each for each in held if each != name)))
    takes = [TakeCharm(name, drop) for name in world.single(CharmOffer).charms]
    costs = {take: cost(charms_after(world, config, take)) for take in takes}
    best = min(takes, key=costs.__getitem__)
    return best if costs[best] < cost(held) else None


def raid_loss(world: World, config: Config) -> float:
    """What the coming raid would cost in coins, with what charms would pay for repelling it."""
    raid, standing = at_stake(world, config), standing_of(world, config)
    loss = raid.coins + raid.rolls * income(config, standing, level_of(world, config), None)
    if raid.building:
        built = world.single(Harbour).levels[raid.building]
        listed = sum(config.dice_building[raid.building].prices[built - raid.levels : built])
        loss += price_of(standing.game, listed, standing.perks[Perk.DISCOUNT_PERCENT])
    return loss + _paid_at(config, standing.outfit, RaidRepelled)


def _situation(world: World, config: Config, charms: tuple[str, ...]) -> Situation:
    sitting = world.single(Sitting)
    rival = world.single(Rival).rival_id if world.has(Rival) else None
    buildings, powers = tuple(world.single(Harbour).levels), powers_of(world, config, charms)
    return Situation(
        config, sitting.game_id, sitting.activity, rival, buildings, powers, len(charms)
    )


def _rolls_to_go(world: World, config: Config, charms: tuple[str, ...], first: Done) -> float:
    """The rolls needed to finish with these charms, counting the perks of the building `first`.

    A den has nothing to finish, so there it is the rolls needed to win one coin.
    """
    now, done = _situation(world, config, charms), finished(world, config)
    standing = now.standing(done | first if len(done) + 1 < len(now.buildings) else done)
    take = income(config, standing, level_of(world, config) + len(first), now.rival)
    if is_den(world):
        return 1 / take
    lists = [prices for name in now.buildings if (prices := prices_left(world, config, name))]
    percent_now = max(100 - perk(world, config, Perk.DISCOUNT_PERCENT), 1)
    price_scale = (100 - standing.perks[Perk.DISCOUNT_PERCENT]) / percent_now
    gifts = (len(lists) - 1) * _paid_at(config, standing.outfit, BuildingFinished)
    owed = price_scale * sum(map(sum, lists)) - gifts
    return owed / take - (sum(map(len, lists)) - 1) * standing.perks[Perk.LEVEL_ROLLS]


def _plans(now: Situation, done: Done, levels: dict[str, int], coins: int) -> Iterator[Plan]:
    """One plan for each unfinished building, which finishes that one first."""
    standing, take = now.standing(done), _hoped_income(now, done)
    discount, gift = standing.perks[Perk.DISCOUNT_PERCENT], standing.perks[Perk.LEVEL_ROLLS]
    for name in (name for name in now.buildings if name not in done):
        row = now.config.dice_building[name]
        left = row.prices[levels.get(name, 0) :]
        rolls = (price_of(standing.game, sum(left), discount) - coins) / take - gift * len(left)
        yield Plan(rolls + max(_plan_afresh(now, done | {name}) - row.rolls, 0), name)


@lru_cache(maxsize=4096)
def _plan_afresh(now: Situation, done: Done) -> float:
    """The rolls needed to finish the other buildings from nothing."""
    if len(done) == len(now.buildings):
        return 0
    return min(_plans(now, done, {}, 0)).rolls_needed


@lru_cache(maxsize=4096)
def _hoped_income(now: Situation, done: Done) -> float:
    """The income, raised by what the charms that are yet to be taken should add."""
    standing = now.standing(done)
    free, choices = max(standing.charm_slots - now.charms, 0), standing.perks[Perk.CHOICES]
    hope = 1 + _SLOT_WORTH * free + _CHOICE_WORTH * choices
    return hope * income(now.config, standing, 1 + len(done), now.rival)


def income(config: Config, standing: Standing, level: int, rival: str | None) -> float:
    """The mean take of a roll that is spent."""
    perks, outfit = standing.perks, standing.outfit
    coins, bonus, rolls, meter, triggers, _, _ = _mean_of(config, outfit)
    extras = perks[Perk.SLAPS], perks[Perk.ALARMS]
    lucky_scale = 1 + perks[Perk.LUCKY_PERCENT] / 100
    lucky = lucky_scale * _lucky(
        config, standing.game.key, level, standing.activity, outfit.bends, *extras
    )
    entered = lucky_scale * _entered(config, outfit.dice_set.key, outfit.shaping, *extras)
    take = coins * (1 + perks[Perk.REWARD_PERCENT] / 100) + triggers * lucky + entered
    take *= _mean_multiplier(bonus, standing.bonus_cap)
    take += lucky * _meter_rate(triggers, standing.meter_throws / (1 + meter))
    take += _raids(config, standing, rival) if rival else 0
    return max(take, 1) / max(1 - rolls, 0.1)


@lru_cache(maxsize=4096)
def _mean_of(config: Config, outfit: Outfit) -> tuple[float, ...]:
    return tuple(map(float, mean_throw(config, outfit)))


@lru_cache(maxsize=4096)
def _lucky(
    config: Config,
    game_id: str,
    level: int,
    activity: str | None,
    bends: tuple[Bend, ...],
    *extras: int,
) -> float:
    """The mean take of one Lucky Dice.

    A result with a cooldown comes up less than its weight says.
    """
    now = plain_occasion(level)._replace(activity=activity, bends=bends)
    odds = result_odds(config, config.dice_game[game_id], now)
    rests = {key: config.lucky_result[key].cooldown if key else 0 for key in odds}
    shares = {key: float(chance) / (1 + rests[key] * float(chance)) for key, chance in odds.items()}
    takes = (n * float(result_worth(config, game_id, key, *extras)) for key, n in shares.items())
    return math.fsum(takes) / math.fsum(shares.values())


@lru_cache(maxsize=4096)
def _entered(config: Config, set_id: str, shaping: tuple[str, ...], *extras: int) -> float:
    """What the modes that rules lead straight to add to the mean throw."""
    return math.fsum(
        float(odds.chance * mode_worth(config.lucky_mode[action.mode], *extras))
        for key, odds in rule_odds(config, set_id, shaping).items()
        for action in (config.dice_rule[key].actions if key else ())
        if action.mode
    )


def _mean_multiplier(bonus: float, cap: int) -> float:
    """The mean multiplier at a bet of 1.

    A chain's nth bonus needs n throws in a row that add one.
    """
    total = link = 1.0
    for _ in range(cap):
        link *= bonus / (1 + bonus * bonus / 2)  # some throws add two, and so fewer add any
        total += link
    return total


def _meter_rate(trigger_chance: float, length: float) -> float:
    """How often, for each throw, a meter of so many throws starts Lucky Dice."""
    unbroken, throws = 1.0, 0.0
    while length > 0:
        step = min(length, 1)
        throws, unbroken = throws + unbroken * step, unbroken * (1 - trigger_chance * step)
        length -= 1
    return unbroken / throws if throws else 0


def _raids(config: Config, standing: Standing, rival: str) -> float:
    """What raids add to a roll's income if guards meet them all. It is usually below 0."""
    row, perks = config.dice_rival[rival], standing.perks
    turn = max(row.build_rolls + perks[Perk.RIVAL_DELAY], 1)
    levels = min(_RIVAL_LEVELS * row.build_rolls / turn, row.levels)
    rate = (
        min(row.raid_percent * levels / 100, 1) / turn
        + row.revenge_percent / 100 / _SLAP_DOWN_EVERY
    )
    price = (row.guard_coins + row.guard_coins_per_level * levels) * standing.game.price_percent
    price *= max(100 - perks[Perk.GUARD_PERCENT], 0) / (100 * 100)
    reward_scale = 1 + perks[Perk.REWARD_PERCENT] / 100
    reward = _paid_at(config, standing.outfit, RaidRepelled) * reward_scale
    return rate * (reward - price)


@lru_cache(maxsize=4096)
def _paid_at(config: Config, outfit: Outfit, event: type) -> int:
    """The coins that the outfit's abilities pay at an event."""
    rows = (config.dice_ability[power.ability_id].with_numbers() for power in outfit.powers)
    actions = (each for row in rows if isinstance(row.when, event) for each in row.do)
    return sum(each.coins for each in actions if isinstance(each, Pay))
