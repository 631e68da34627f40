"""What the expert would buy in a battle."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components.defense.battle import Battle, Waves
from components.defense.terrain import FlowField
from components.defense.towers import Tower
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.arrays import FloatGrid, IntGrid, Ints
from ecs.kernel import kernel, routine
from ecs.records import Records
from ecs.world import World
from headless.defense.bots.appraisal import crowd_of, firepower_of, shots_per_hp
from headless.defense.bots.coverage import Layout, seen_from_spots, survey
from headless.defense.bots.tactics import standing_layout
from systems.defense.plans import battle_plan
from systems.defense.towers.building import PlaceTower, UpgradeTower, copy_price
from systems.defense.towers.stats import levels_of, stats_of

_HELPED_BY_A_SLOW = 0.25
"""The share of all other towers' damage that a slow is taken to act on."""
_ANY_PRICE = 2**63 - 1
_NONE = -1


class Wish(NamedTuple):
    price: int
    command: PlaceTower | UpgradeTower


class _Market(NamedTuple):
    """What can be bought, and where. A weapon is a carried tower at one level."""

    levels: int
    copy_percent: int
    prices: Ints
    """By weapon."""
    seen: IntGrid
    """By weapon and spot, the traffic in its sight."""
    rankings: IntGrid
    """For each carried tower, the spots from best to worst."""
    spots: IntGrid
    """By line and column, the number of the spot there."""


class _Shopper:
    """What the expert has worked out in one battle. Any of it could be worked out again."""

    def __init__(self, world: World, config: Config) -> None:
        self._world, self._config, self._plan = world, config, battle_plan(world, config)
        self._levels = len(levels_of(config))
        towers, levels = world.single(Sortie).towers, range(self._levels)
        self._weapons = [stats_of(config, tower, level) for tower in towers for level in levels]
        self._powers = [*map(firepower_of, self._weapons)]
        self._market = lru_cache(maxsize=1)(self._market_on)
        self._appraisals = lru_cache(maxsize=1)(self._appraise)
        self.wish = lru_cache(maxsize=1)(self._think)

    def _think(self, budget: int, called: int, commands: int, has_rubble: bool) -> Wish | None:
        """The arguments are all that gives it cause to think again."""
        layout = standing_layout(self._world, self._config)
        market = self._market(layout)
        appraisals = self._appraisals(min(called, len(self._plan.waves)))
        room = np.zeros(len(market.rankings), np.int64), np.zeros(market.seen.shape[1], np.int64)
        towers = self._world.pool(Tower)
        price, slot, spot, tower = choose_purchase(towers, market, appraisals, budget, *room)
        if tower != _NONE:
            return Wish(price, UpgradeTower(tower))
        return None if slot == _NONE else Wish(price, PlaceTower(slot, survey(layout).cell(spot)))

    def _market_on(self, layout: Layout) -> _Market:
        weapons = self._weapons
        seen = np.array([seen_from_spots(layout, w.reach, w.bearing.blind_cells) for w in weapons])
        return _Market(
            levels=self._levels,
            copy_percent=self._config.defense_rules.copy_price_percent,
            prices=np.array([each.price for each in weapons], np.int64),
            seen=seen,
            rankings=np.argsort(-seen[:: self._levels], kind="stable"),
            spots=survey(layout).numbers,
        )

    def _appraise(self, called: int) -> FloatGrid:
        """By weapon, its damage and hindrance against the current wave and the one shown next."""
        crowd = crowd_of(self._config, self._plan, max(called - 1, 0), called + 1)
        powers = [(rate / shots_per_hp(crowd, shot), held) for shot, rate, held in self._powers]
        return np.array(powers)


def best_wish(world: World, config: Config, budget: int = _ANY_PRICE) -> Wish | None:
    """What gains most for its price, of all that costs no more than the budget."""
    battle = world.single(Battle)
    shopper = _shopper(world, config, battle.level_index, battle.node_depth)
    has_rubble = world.single(FlowField).has_rubble
    return shopper.wish(budget, world.single(Waves).called, world.commands, has_rubble)


@lru_cache(maxsize=1)
def _shopper(world: World, config: Config, level_index: int, node_depth: int) -> _Shopper:
    return _Shopper(world, config)


@kernel
def choose_purchase(
    towers: Records[Tower],
    market: _Market,
    appraisals: FloatGrid,
    budget: int,
    copies: Ints,
    taken: Ints,
) -> tuple[int, int, int, int]:
    """The best of each carried tower on its best free spot, and of each standing tower's upgrade.

    Gives the price, and then either a slot and a spot, or a tower's id. `copies`, by slot, and
    `taken`, by spot, are room to work in, and start at 0.
    """
    levels, seen, firepower, held = market.levels, market.seen, 0.0, 0.0
    for tower in towers:
        weapon = tower.weapon % len(seen)  # it ignores lava
        firepower += appraisals[weapon, 0]
        held += appraisals[weapon, 1]
        copies[weapon // levels] += 1
        taken[market.spots[int(tower.y), int(tower.x)]] = 1
    helped = firepower * _HELPED_BY_A_SLOW / (1 + held * held)

    best, choice = 0.0, (0, _NONE, _NONE, _NONE)
    for slot in range(len(copies)):
        weapon = slot * levels
        price = copy_price(market.prices[weapon], market.copy_percent, copies[slot])
        for spot in market.rankings[slot]:
            if not taken[spot]:
                gain = _power(appraisals, weapon, helped) * seen[weapon, spot]
                if price <= budget and gain / (price + 1) > best:
                    best, choice = gain / (price + 1), (price, slot, spot, _NONE)
                break
    for tower in towers:
        weapon, spot = tower.weapon % len(seen), market.spots[int(tower.y), int(tower.x)]
        if (weapon + 1) % levels:
            price = market.prices[weapon + 1]
            gain = _power(appraisals, weapon + 1, helped) * seen[weapon + 1, spot]
            gain -= _power(appraisals, weapon, helped) * seen[weapon, spot]
            if price <= budget and gain / (price + 1) > best:
                best, choice = gain / (price + 1), (price, _NONE, _NONE, tower.id)
    return choice


@routine
def _power(appraisals: FloatGrid, weapon: int, helped: float) -> float:
    """Its own damage, and what its hindrance adds to that of the others."""
    power: float = appraisals[weapon, 0] + helped * appraisals[weapon, 1]
    return power
