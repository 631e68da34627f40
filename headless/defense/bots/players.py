"""Three players of the tower-defence battle."""

import numpy as np

from components.amounts import Cell
from components.defense.battle import Energy, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.terrain import FlowField
from components.defense.towers import Targeting, Tower
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.rng import Draws
from ecs.waiting import Empties, Reaches, Sign, Wait
from ecs.world import World
from headless.defense.bots import tactics
from headless.defense.bots.coverage import seen_from_spots, spots, survey
from headless.defense.bots.mazing import next_barricade
from headless.defense.bots.wishes import Wish, best_wish
from headless.run.bot_draws import bot_draws
from headless.run.learning import has_learnt
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade
from systems.defense.towers import building
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from systems.defense.waves.calling import CallWave, why_not_call
from systems.defense.waves.overtime import Bank, why_not_bank
from systems.setting import mode_row

_GLANCE_TICKS = TICKS_PER_SECOND // 2
"""The expert acts only on ticks that are a multiple of this."""


def expert(world: World, config: Config) -> object | None:
    """Buys the most damage per energy against the waves in view, and saves up for it."""
    if world.tick % _GLANCE_TICKS:
        return _next_look(world, _GLANCE_TICKS)
    if command := tactics.rescue(world, config) or next_barricade(world, config):
        return command
    if not why_not_bank(world, config, Bank()) and tactics.has_had_enough(world):
        return Bank()
    energy = world.single(Energy).amount
    if not len(world.pool(Enemy)) and not why_not_call(world, config, CallWave()):
        wish = best_wish(world, config, energy)  # with nothing to earn from, saving up is no use
        return tactics.minding_lava(world, config, wish.command) if wish else CallWave()
    wish = best_wish(world, config)
    if wish and wish.price <= energy:
        return tactics.minding_lava(world, config, wish.command)
    return _bide(world, config, wish)


def casual(world: World, config: Config) -> object | None:
    """Looks up every few seconds, and buys whatever takes its fancy on one of the better spots."""
    if world.tick % (3 * TICKS_PER_SECOND):
        return _next_look(world, 3 * TICKS_PER_SECOND)
    if command := tactics.rescue(world, config) if why_not_bank(world, config, Bank()) else Bank():
        return command
    draws, towers = bot_draws(world), world.pool(Tower)
    learnt, slots = has_learnt(world, config), range(len(world.single(Sortie).towers))
    slot = min(draws.choice(slots) for _ in range(1 + learnt))  # its best towers come first
    free = _free_spots(world, config, slot)
    can_place = free and building.placing_price(world, config, slot) <= world.single(Energy).amount
    waves = world.single(Waves)
    waits_for_a_call = not (waves.called and waves.auto_start) and not len(world.pool(Enemy))
    if waits_for_a_call and not can_place and not why_not_call(world, config, CallWave()):
        return CallWave()
    if len(towers) and waves.called and draws.integer(0, 2) == 0:
        return _any_upgrade(world, config, int(towers[draws.choice(range(len(towers)))].id), draws)
    if not can_place:
        return None
    return PlaceTower(slot, draws.choice(free[: len(free) // (4 if learnt else 2) + 1]))


def random(world: World, config: Config) -> object | None:
    """Sends any command, legal or not."""
    if world.tick % TICKS_PER_SECOND:
        return _next_look(world, TICKS_PER_SECOND)
    draws = bot_draws(world)
    tower = draws.choice([0, *world.pool(Tower)["id"].tolist()])
    slot = draws.choice(range(len(world.single(Sortie).towers)))
    cell = draws.choice([(0, 0), *spots(tactics.standing_layout(world, config))])
    targeting = SetTargeting(tower, draws.choice(list(Targeting)), draws.choice([False, True]))
    upgrade = _any_upgrade(world, config, tower, draws)
    commands = [PlaceTower(slot, cell), upgrade, SellTower(tower), targeting]
    if mode_row(world, config).features and not draws.integer(0, 5):
        return draws.choice([Bank(), UseBattleItem(0), PlaceBarricade(cell), SellBarricade(cell)])
    return draws.weighted([*commands, CallWave(), None], [6, 3, 1, 2, 1, 4])


def _any_upgrade(world: World, config: Config, tower: int, draws: Draws) -> UpgradeTower:
    """Draws a number only where the tower has forks to choose between."""
    standing = world.find(tower, Tower)
    ways = 0 if standing is None else len(building.upgrades_of(world, config, standing))
    return UpgradeTower(tower, draws.choice(range(ways)) if ways > 1 else 0)


def _next_look(world: World, every_ticks: int) -> Wait:
    return Wait(tick=world.tick + every_ticks - world.tick % every_ticks)


def _bide(world: World, config: Config, wish: Wish | None) -> Wait:
    """Until something has happened that could make the expert act."""
    if world.single(FlowField).has_rubble:
        return _next_look(world, _GLANCE_TICKS)
    signs: list[Sign] = [
        Reaches(Waves, "called", world.single(Waves).called + 1),
        Empties(Enemy if len(world.pool(Enemy)) else Squad),
        *([Reaches(Energy, "amount", wish.price)] if wish else []),
    ]
    if (calm := tactics.ticks_of_calm(world, config)) is None:
        return Wait(until=signs)
    glances = max(-(-calm // _GLANCE_TICKS), 1)
    return Wait(world.tick + glances * _GLANCE_TICKS, signs)


def _free_spots(world: World, config: Config, slot: int) -> list[Cell]:
    """Best first."""
    layout, weapon = tactics.standing_layout(world, config), building.first_weapon(world, slot)
    site, taken = survey(layout), {(int(each.x), int(each.y)) for each in world.pool(Tower)}
    order = np.argsort(-seen_from_spots(layout, weapon.reach, weapon.blind), kind="stable")
    cells = zip(site.xs[order].tolist(), site.ys[order].tolist(), strict=True)
    return [cell for cell in cells if cell not in taken]
