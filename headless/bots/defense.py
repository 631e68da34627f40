"""Three players of the tower-defence battle."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from components.amounts import Cell
from components.defense.battle import Energy, Waves
from components.defense.enemies import Enemy
from components.defense.towers import Armoury, Targeting, Tower
from components.run.inventory import Satchel, Sortie
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.waiting import Empties, Reaches, Wait
from ecs.world import World
from headless.bots.appraisal import added, damage_rate, hindrance, threats_of
from headless.bots.coverage import Layout, ranked_spots, spots
from headless.bots.tactics import detour, has_had_enough, rescue, standing_layout
from headless.bots.whims import has_learnt, whims
from systems.battles import Plan
from systems.defense.blocking import PlaceBarricade, SellBarricade
from systems.defense.building import (
    PlaceTower,
    SellTower,
    SetTargeting,
    UpgradeTower,
    first_weapon,
    placing_price,
)
from systems.defense.items import UseBattleItem
from systems.defense.overtime import Bank, why_not_bank
from systems.defense.plans import battle_plan
from systems.defense.stats import levels_of, stats_of
from systems.defense.waves import CallWave, why_not_call
from systems.setting import mode_row

_GLANCE_TICKS = TICKS_PER_SECOND // 2
"""The expert acts only on ticks that are a multiple of this."""
_HELPED_BY_A_SLOW = 0.25
"""The share of all other towers' damage that a slow is taken to act on."""


class _Appraisal(NamedTuple):
    price: int
    damage: float
    hindrance: float
    seen: dict[Cell, int]


def expert(world: World, config: Config) -> object | None:
    """Buys the most damage per energy against the waves in view, and saves up for it."""
    if world.tick % _GLANCE_TICKS:
        return _next_look(world, _GLANCE_TICKS)
    if tactic := rescue(world, config) or detour(world, config):
        return tactic
    if not why_not_bank(world) and has_had_enough(world):
        return Bank()
    energy = world.single(Energy).amount
    may_call = not len(world.pool(Enemy)) and not why_not_call(world)
    called = world.single(Waves).called
    wishes = _wishes(world, config, world.commands, called)
    for price, command in wishes:
        if price <= energy:
            return command
        if not may_call:  # saving up is no use while nothing is there to earn from
            break
    if may_call:
        return CallWave()
    if world.single(Satchel).items or not len(world.pool(Enemy)):
        return _next_look(world, _GLANCE_TICKS)
    saved_up = [Reaches(Energy, "amount", price) for price, _ in wishes[:1]]
    return Wait(until=[*saved_up, Reaches(Waves, "called", called + 1), Empties(Enemy)])


def casual(world: World, config: Config) -> object | None:
    """Looks up every few seconds, and buys whatever takes its fancy on one of the better spots."""
    if world.tick % (3 * TICKS_PER_SECOND):
        return _next_look(world, 3 * TICKS_PER_SECOND)
    if command := rescue(world, config) if why_not_bank(world) else Bank():
        return command
    draws, towers, layout = whims(world), world.pool(Tower), standing_layout(world, config)
    learnt, slots = has_learnt(world, config), range(len(world.single(Sortie).towers))
    slot = min(draws.choice(slots) for _ in range(1 + learnt))  # its best towers come first
    weapon, taken = first_weapon(world, slot), {(int(each.x), int(each.y)) for each in towers}
    free = [cell for cell in ranked_spots(layout, weapon.reach, weapon.blind) if cell not in taken]
    can_place = free and placing_price(world, config, slot) <= world.single(Energy).amount
    waves = world.single(Waves)
    waits_for_a_call = not (waves.called and waves.auto_start) and not len(world.pool(Enemy))
    if waits_for_a_call and not can_place and not why_not_call(world):
        return CallWave()
    if len(towers) and waves.called and draws.integer(0, 2) == 0:
        return UpgradeTower(int(towers[draws.choice(range(len(towers)))].id))
    if not can_place:
        return None
    return PlaceTower(slot, draws.choice(free[: len(free) // (4 if learnt else 2) + 1]))


def random(world: World, config: Config) -> object | None:
    """Sends any command, legal or not."""
    if world.tick % TICKS_PER_SECOND:
        return _next_look(world, TICKS_PER_SECOND)
    draws = whims(world)
    tower = draws.choice([0, *world.pool(Tower)["id"].tolist()])
    slot = draws.choice(range(len(world.single(Sortie).towers)))
    cell = draws.choice([(0, 0), *spots(standing_layout(world, config))])
    targeting = SetTargeting(tower, draws.choice(list(Targeting)), draws.choice([False, True]))
    commands = [PlaceTower(slot, cell), UpgradeTower(tower), SellTower(tower), targeting]
    if mode_row(world, config).features and not draws.integer(0, 5):
        return draws.choice([Bank(), UseBattleItem(0), PlaceBarricade(cell), SellBarricade(cell)])
    return draws.weighted([*commands, CallWave(), None], [6, 3, 1, 2, 1, 4])


def _next_look(world: World, every_ticks: int) -> Wait:
    return Wait(tick=world.tick + every_ticks - world.tick % every_ticks)


@lru_cache(maxsize=1)
def _wishes(world: World, config: Config, commands: int, called: int) -> list[tuple[int, object]]:
    """Best first, with their prices. Only a command or a new wave gives it cause to think again."""
    offers = sorted(_offers(world, config), key=lambda each: each[0] / (each[1] + 1), reverse=True)
    return [(price, command) for gain, price, command in offers if gain > 0]


def _offers(world: World, config: Config) -> Iterator[tuple[float, int, object]]:
    """The gain and the price of each carried tower on its best spot, and of each upgrade."""
    armoury, plan = world.single(Armoury), battle_plan(world, config)
    levels, called, layout = (
        armoury.levels,
        world.single(Waves).called,
        standing_layout(world, config),
    )
    weapons = _appraise(
        config, world.single(Sortie), layout, plan, min(called, len(plan.row.waves))
    )
    pool = world.pool(Tower)
    columns = pool["id"], pool["weapon"] % len(weapons), pool["x"], pool["y"]  # it ignores lava
    towers = list(zip(*(each.tolist() for each in columns), strict=True))
    firepower = added(weapons[number].damage for _, number, _, _ in towers)
    held = added(weapons[number].hindrance for _, number, _, _ in towers)
    help_per_hindrance = firepower * _HELPED_BY_A_SLOW / (1 + held * held)

    def worth(weapon: _Appraisal, cell: Cell) -> float:
        return (weapon.damage + help_per_hindrance * weapon.hindrance) * weapon.seen[cell]

    taken = {(int(x), int(y)) for _, _, x, y in towers}
    for slot, weapon in enumerate(weapons[::levels]):
        if cell := next((each for each in weapon.seen if each not in taken), None):
            yield worth(weapon, cell), placing_price(world, config, slot), PlaceTower(slot, cell)
    for tower, number, x, y in towers:
        if (number + 1) % levels:
            now, better, cell = weapons[number], weapons[number + 1], (int(x), int(y))
            yield worth(better, cell) - worth(now, cell), better.price, UpgradeTower(tower)


@lru_cache(maxsize=4)
def _appraise(
    config: Config, sortie: Sortie, layout: Layout, plan: Plan, called: int
) -> list[_Appraisal]:
    """Each weapon, against the current wave and the one shown as next."""
    threats = threats_of(plan, plan.row.waves[max(called - 1, 0) : called + 1])
    levels = range(len(levels_of(config)))
    return [
        _Appraisal(
            stats.price,
            damage_rate(config, stats, threats),
            hindrance(stats),
            ranked_spots(layout, stats.reach, stats.bearing.blind_cells),
        )
        for stats in (stats_of(config, tower, level) for tower in sortie.towers for level in levels)
    ]
