"""The expert's reckoning: what a roll brings, and so what to build first and which charm to take.

It is a rough model. It reads only the odds that the window shows, so a new charm needs no code.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components.dice.table import CharmOffer, Harbour, Rival, Sitting, Wallet
from config.schemas import Config
from config.schemas.dice.game import Perk
from ecs.world import World
from headless.dice.worth import mode_worth, result_worth
from headless.run.whims import added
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

_SLOT_WORTH, _CHOICE_WORTH = 0.13, 0.04
"""What a slot that is yet to be filled, and a wider offer, are taken to add to the income."""
_RIVAL_LEVELS, _SLAP_DOWN_EVERY = 6, 25
"""What a rival is taken to have over a whole game, and the rolls between two raids on it."""


class Plan(NamedTuple):
    rolls_needed: float
    """In hand at the start, to last through it at the mean take."""
    first: str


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
    """Levels already bought count only for the building that is finished first."""
    now, levels = (
        _situation(world, config, world.single(Sitting).charms),
        world.single(Harbour).levels,
    )
    return min(_plans(now, finished(world, config), levels, world.single(Wallet).coins))


def best_take(world: World, config: Config) -> TakeCharm | None:
    """With no slot free, it weighs each offer against the charm that it would miss least."""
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
    """In coins, with what guards would have earned."""
    raid, standing = at_stake(world, config), standing_of(world, config)
    loss = raid.coins + raid.rolls * income(config, standing, level_of(world, config), None)
    if raid.building:
        built = world.single(Harbour).levels[raid.building]
        listed = sum(config.dice_building[raid.building].prices[built - raid.levels : built])
        loss += price_of(standing.game, listed, standing.perks[Perk.DISCOUNT_PERCENT])
    return loss + _paid_at(config, standing.outfit, RaidRepelled)


def _situation(world: World, config: Config, charms: tuple[str, ...]) -> Situation:
    sitting, rival = (
        world.single(Sitting),
        world.single(Rival).rival_id if world.has(Rival) else None,
    )
    buildings, powers = tuple(world.single(Harbour).levels), powers_of(world, config, charms)
    return Situation(
        config, sitting.game_id, sitting.activity, rival, buildings, powers, len(charms)
    )


def _rolls_to_go(world: World, config: Config, charms: tuple[str, ...], first: Done) -> float:
    """With these charms, and the perks that it will soon have. In a den, for a coin."""
    now, done = _situation(world, config, charms), finished(world, config)
    standing = now.standing(done | first if len(done) + 1 < len(now.buildings) else done)
    take = income(config, standing, level_of(world, config) + len(first), now.rival)
    if is_den(world):
        return 1 / take
    lists = [prices for name in now.buildings if (prices := prices_left(world, config, name))]
    kept = (100 - standing.perks[Perk.DISCOUNT_PERCENT]) / max(
        100 - perk(world, config, Perk.DISCOUNT_PERCENT), 1
    )
    owed = kept * sum(map(sum, lists)) - (len(lists) - 1) * _paid_at(
        config, standing.outfit, BuildingFinished
    )
    return owed / take - (sum(map(len, lists)) - 1) * standing.perks[Perk.LEVEL_ROLLS]


def _plans(now: Situation, done: Done, levels: dict[str, int], coins: int) -> Iterator[Plan]:
    standing, take = now.standing(done), _hoped_income(now, done)
    discount, gift = standing.perks[Perk.DISCOUNT_PERCENT], standing.perks[Perk.LEVEL_ROLLS]
    for name in (name for name in now.buildings if name not in done):
        row = now.config.dice_building[name]
        left = row.prices[levels.get(name, 0) :]
        rolls = (price_of(standing.game, sum(left), discount) - coins) / take - gift * len(left)
        yield Plan(rolls + max(_plan_afresh(now, done | {name}) - row.rolls, 0), name)


@lru_cache(maxsize=4096)
def _plan_afresh(now: Situation, done: Done) -> float:
    if len(done) == len(now.buildings):
        return 0
    return min(_plans(now, done, {}, 0)).rolls_needed


@lru_cache(maxsize=4096)
def _hoped_income(now: Situation, done: Done) -> float:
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
    """A result that rests afterwards comes up less often than its weight says."""
    now = plain_occasion(level)._replace(activity=activity, bends=bends)
    odds = result_odds(config, config.dice_game[game_id], now)
    rests = {key: config.lucky_result[key].cooldown if key else 0 for key in odds}
    shares = {key: float(chance) / (1 + rests[key] * float(chance)) for key, chance in odds.items()}
    takes = (n * float(result_worth(config, game_id, key, *extras)) for key, n in shares.items())
    return added(takes) / added(shares.values())


@lru_cache(maxsize=4096)
def _entered(config: Config, set_id: str, shaping: tuple[str, ...], *extras: int) -> float:
    """From the modes that rules lead straight to."""
    return added(
        float(odds.chance * mode_worth(config.lucky_mode[action.mode], *extras))
        for key, odds in rule_odds(config, set_id, shaping).items()
        for action in (config.dice_rule[key].actions if key else ())
        if action.mode
    )


def _mean_multiplier(bonus: float, cap: int) -> float:
    """Each link of a chain is there if the throws since it all added one."""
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
    """What they add to a roll, if guards meet them all. It is seldom above 0."""
    row, perks = config.dice_rival[rival], standing.perks
    turn = max(row.build_rolls + perks[Perk.RIVAL_DELAY], 1)
    levels = min(_RIVAL_LEVELS * row.build_rolls / turn, row.levels)
    rate = (
        min(row.raid_percent * levels / 100, 1) / turn
        + row.revenge_percent / 100 / _SLAP_DOWN_EVERY
    )
    price = (row.guard_coins + row.guard_coins_per_level * levels) * standing.game.price_percent
    price *= max(100 - perks[Perk.GUARD_PERCENT], 0) / (100 * 100)
    reward = _paid_at(config, standing.outfit, RaidRepelled) * (
        1 + perks[Perk.REWARD_PERCENT] / 100
    )
    return rate * (reward - price)


@lru_cache(maxsize=4096)
def _paid_at(config: Config, outfit: Outfit, event: type) -> int:
    rows = (config.dice_ability[power.ability_id].with_numbers() for power in outfit.powers)
    actions = (each for row in rows if isinstance(row.when, event) for each in row.do)
    return sum(each.coins for each in actions if isinstance(each, Pay))
