"""What the expert would buy in a battle."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.defense.battle import Battle, Waves
from components.defense.terrain import FlowField
from components.defense.towers import Tower
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.arrays import Floats, IntGrid, Ints
from ecs.kernel import kernel, routine
from ecs.records import Record, Records
from ecs.world import World
from headless.defense.bots.appraisal import Shot, crowd_of, firepower_of, shots_per_hp
from headless.defense.bots.coverage import Layout, relief_of, seen_from_spots, survey
from headless.defense.bots.merits import Merit, assayer_of
from headless.defense.bots.tactics import standing_layout
from systems.defense.plans import Plan, battle_plan
from systems.defense.towers.building import PlaceTower, UpgradeTower, copy_percent, copy_price
from systems.defense.towers.stats import Stats, forms_of, levels_of, stats_of

_HELPED_BY_HINDRANCE = 0.12
"""The share of all other towers' damage that is gained by holding one enemy still."""
_EARNING_SECONDS = 22
"""How long a tower has something to shoot at in one wave."""
_CROWDED = 0.5
"""Hindrance counts for less, the more there is of it."""
_PAYS_FOR_ITSELF = 1e100
_ANY_PRICE = 2**63 - 1
_NONE = -1


class Wish(NamedTuple):
    price: int
    command: PlaceTower | UpgradeTower


class _Appraisal(Record):
    """What one weapon is expected to do. All but its damage come from its `Merit`."""

    damage: float
    hindrance: float
    help: float
    help_reach: float
    earnings: float
    """The energy that it would earn in what is left of the battle."""


class _Site(NamedTuple):
    """Scratch arrays for `choose_purchase`, all of which start at 0."""

    copies: Ints
    """By slot."""
    taken: Ints
    """By spot, as are the rest."""
    output: Floats
    """The damage of the tower there, times the traffic in its sight."""
    help: Floats
    """The greatest that a tower there gets from another."""


class _Market(NamedTuple):
    """What can be bought, and where. A weapon is a carried tower in one form."""

    forms: int
    last_level: int
    """Of a tower's forms, this one and those after it are its forks."""
    copy_percent: int
    prices: Ints
    """By weapon."""
    seen: IntGrid
    """By weapon and spot, the traffic in its sight."""
    rankings: IntGrid
    """For each carried tower, the spots from best to worst."""
    spots: IntGrid
    """By line and column, the number of the spot there, or -1."""
    xs: Ints
    ys: Ints
    """By spot."""


@dataclass(frozen=True, eq=False, slots=True)
class _Arsenal:
    """The weapons of one battle. While it is cached, it is the same object."""

    world: World
    config: Config
    plan: Plan
    weapons: list[Stats]
    powers: list[tuple[Shot, float, Merit]]
    """The firepower of each weapon."""


def best_wish(world: World, config: Config, budget: int = _ANY_PRICE) -> Wish | None:
    """What gains most for its price, of all that costs no more than the budget."""
    battle = world.single(Battle)
    arsenal = _arsenal(world, config, battle.level_index, battle.node_depth)
    has_rubble = world.single(FlowField).has_rubble
    return _wish(arsenal, budget, world.single(Waves).called, world.commands, has_rubble)


@lru_cache(maxsize=1)
def _arsenal(world: World, config: Config, level_index: int, node_depth: int) -> _Arsenal:
    towers, forms = world.single(Sortie).towers, forms_of(config)
    weapons = [stats_of(config, tower, *form) for tower in towers for form in forms]
    powers = [firepower_of(assayer_of(config), each) for each in weapons]
    return _Arsenal(world, config, battle_plan(world, config), weapons, powers)


@lru_cache(maxsize=1)
def _wish(arsenal: _Arsenal, budget: int, called: int, commands: int, rubble: bool) -> Wish | None:
    """The arguments are the cache's key: the wish can change only when one of them does."""
    layout = standing_layout(arsenal.world, arsenal.config)
    market = _market(arsenal, layout)
    appraisals = _appraisals(arsenal, min(called, len(arsenal.plan.waves)))
    slots, spots = market.rankings.shape
    counts = np.zeros(slots, np.int64), np.zeros(spots, np.int64)
    site, towers = _Site(*counts, np.zeros(spots), np.zeros(spots)), arsenal.world.pool(Tower)
    price, slot, spot, tower, fork = choose_purchase(towers, market, appraisals, budget, site)
    if tower != _NONE:
        return Wish(price, UpgradeTower(tower, fork))
    return None if slot == _NONE else Wish(price, PlaceTower(slot, survey(layout).cell(spot)))


@lru_cache(maxsize=1)
def _market(arsenal: _Arsenal, layout: Layout) -> _Market:
    world, config, weapons = arsenal.world, arsenal.config, arsenal.weapons
    forms, relief = len(forms_of(config)), relief_of(world, config)
    seen = np.array(
        [seen_from_spots(layout, w.reach, w.bearing.blind_cells, relief) for w in weapons]
    )
    return _Market(
        forms=forms,
        last_level=len(levels_of(config)) - 1,
        copy_percent=copy_percent(world, config),
        prices=np.array([each.price for each in weapons], np.int64),
        seen=seen,
        rankings=np.argsort(-seen[::forms], kind="stable"),
        spots=survey(layout).numbers,
        xs=survey(layout).xs,
        ys=survey(layout).ys,
    )


@lru_cache(maxsize=1)
def _appraisals(arsenal: _Arsenal, called: int) -> Records[_Appraisal]:
    """Each weapon's appraisal against the current wave and the one that is shown next."""
    crowd = crowd_of(arsenal.config, arsenal.plan, max(called - 1, 0), called + 1)
    seconds = (len(arsenal.plan.waves) - called) * _EARNING_SECONDS
    rows = [
        (rate / shots_per_hp(crowd, shot), hindrance, help, reach, energy * seconds)
        for shot, rate, (_, _, hindrance, help, reach, energy) in arsenal.powers
    ]
    return np.array(rows, _Appraisal.dtype)  # type: ignore[return-value]


@kernel
def choose_purchase(
    towers: Records[Tower],
    market: _Market,
    appraisals: Records[_Appraisal],
    budget: int,
    site: _Site,
) -> tuple[int, int, int, int, int]:
    """The best of each carried tower on its best free spot, and of each standing tower's upgrade.

    Gives the price, and then either a slot and a spot, or a tower's id and a fork.
    """
    forms, seen, firepower, held, has_help = market.forms, market.seen, 0.0, 0.0, False
    for tower in towers:
        weapon, spot = tower.weapon % len(seen), _spot_of(tower, market)  # it ignores lava
        each = appraisals[weapon]
        firepower += each.damage
        held += each.hindrance * _CROWDED
        site.copies[weapon // forms] += 1
        site.taken[spot], site.output[spot] = 1, each.damage * seen[weapon, spot]
        if each.help > 0:
            has_help = True
            _help_around(each, spot, market, site, True)
    helped = firepower * _HELPED_BY_HINDRANCE / (1 + held * held)

    best, choice = 0.0, (0, _NONE, _NONE, _NONE, 0)
    for slot in range(len(site.copies)):
        weapon = slot * forms
        each = appraisals[weapon]
        price = copy_price(market.prices[weapon], market.copy_percent, site.copies[slot])
        for spot in market.rankings[slot]:
            if not site.taken[spot]:
                gain = _power(each, helped, site.help[spot]) * seen[weapon, spot]
                gain += _help_around(each, spot, market, site, False)
                worth = _worth(gain, price, each.earnings)
                if price <= budget and worth > best:
                    best, choice = worth, (price, slot, spot, _NONE, 0)
                if not has_help and each.help == 0:  # or else a spot's neighbours count too
                    break
    for tower in towers:
        weapon, spot = tower.weapon % len(seen), _spot_of(tower, market)
        for fork in range(_choices(weapon % forms, market)):
            better = weapon + 1 + fork
            price, now, then = market.prices[better], appraisals[weapon], appraisals[better]
            gain = _power(then, helped, site.help[spot]) * seen[better, spot]
            gain -= _power(now, helped, site.help[spot]) * seen[weapon, spot]
            gain += _help_around(then, spot, market, site, False)
            gain -= _help_around(now, spot, market, site, False)
            worth = _worth(gain, price, then.earnings - now.earnings)
            if price <= budget and worth > best:
                best, choice = worth, (price, _NONE, _NONE, tower.id, fork)
    return choice


@routine
def _choices(form: int, market: _Market) -> int:
    """How many upgrades a tower has to choose from. A muzzle with fewer forks repeats its last."""
    if form + 1 == market.last_level:
        return market.forms - market.last_level
    return int(form < market.last_level)


@routine
def _spot_of(tower: Tower, market: _Market) -> int:
    spot: int = market.spots[int(tower.y), int(tower.x)]
    return spot


@routine
def _power(each: _Appraisal, helped: float, help: float) -> float:
    """Its own damage, with its neighbours' help, and what its hindrance adds to the others'."""
    return each.damage * (1 + help) + helped * each.hindrance


@routine
def _help_around(each: _Appraisal, spot: int, market: _Market, site: _Site, stands: bool) -> float:
    """What a tower there would add to those around it. If it `stands`, they are marked as helped.

    A tower is taken to gain only from the best of its helpers.
    """
    x, y, cells, gain = market.xs[spot], market.ys[spot], int(math.sqrt(each.help_reach)), 0.0
    lines, columns = market.spots.shape
    for line in range(max(y - cells, 0), min(y + cells + 1, lines)):
        for column in range(max(x - cells, 0), min(x + cells + 1, columns)):
            other, dx, dy = market.spots[line, column], column - x, line - y
            if other != _NONE and 0 < dx * dx + dy * dy <= each.help_reach:
                more = max(each.help - site.help[other], min(each.help, 0.0))
                gain += more * site.output[other]
                site.help[other] += more * stands
    return gain


@routine
def _worth(gain: float, price: int, earnings: float) -> float:
    """For each energy that it costs in the end. What earns more than its price comes first."""
    if earnings > price:
        return _PAYS_FOR_ITSELF * earnings / (price + 1)
    return gain / (price - earnings + 1)
