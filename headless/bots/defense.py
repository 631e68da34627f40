"""Three players of the tower-defence battle."""

from collections.abc import Iterator

from components.defense.battle import Energy, Waves
from components.defense.enemies import Enemy, Roster
from components.defense.towers import Armoury, Targeting, Tower, Weapon
from components.run.inventory import Loadout
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.rng import Draws
from ecs.world import World
from headless.bots.coverage import coverage, spots
from systems.defense.building import (
    Cell,
    PlaceTower,
    SellTower,
    SetTargeting,
    UpgradeTower,
    first_weapon,
    next_weapon,
    placing_price,
)
from systems.defense.plans import battle_map, battle_plan, kind_numbers
from systems.defense.waves import CallWave, why_not_call

# The expert's rules of thumb: the enemies that one shot finds in a crowd.
_CAUGHT_PER_CELL_OF_BLAST = 1.6
_CAUGHT_BY_A_BEAM = 1.7
_HELPED_BY_A_SLOW = 0.25
"""The share of all other towers' damage that a slow is taken to act on."""


def expert(world: World, config: Config) -> object | None:
    """Buys the most damage per energy against the waves in view, and saves up for it."""
    if world.tick % (TICKS_PER_SECOND // 2):
        return None
    energy = world.single(Energy).amount
    may_call = not len(world.pool(Enemy)) and not why_not_call(world)
    # Saving up is no use while nothing is there to earn from.
    offers = [each for each in _offers(world, config) if each[1] <= energy or not may_call]
    if offers:
        gain, price, command = max(offers, key=lambda offer: offer[0] / (offer[1] + 1))
        if gain > 0 and price <= energy:
            return command
    return CallWave() if may_call else None


def casual(world: World, config: Config) -> object | None:
    """Looks up every few seconds, and buys whatever takes its fancy on one of the better spots."""
    if world.tick % (3 * TICKS_PER_SECOND):
        return None
    draws, towers, layout = _draws(world), world.pool(Tower), battle_map(world, config).layout
    slot = draws.choice(range(len(world.single(Loadout).designs)))
    free = _free_spots(world, config)
    can_place = free and placing_price(world, config, slot) <= world.single(Energy).amount
    if not world.single(Waves).called and not can_place:
        return CallWave()
    if len(towers) and world.single(Waves).called and draws.integer(0, 2) == 0:
        return UpgradeTower(int(towers[draws.choice(range(len(towers)))].id))
    if not can_place:
        return None
    seen = coverage(layout, first_weapon(world, slot).reach)
    free.sort(key=lambda cell: -seen[cell[1], cell[0]])
    return PlaceTower(slot, draws.choice(free[: len(free) // 2 + 1]))


def random(world: World, config: Config) -> object | None:
    """Sends any command, legal or not."""
    if world.tick % TICKS_PER_SECOND:
        return None
    draws = _draws(world)
    tower = draws.choice([0, *world.pool(Tower)["id"].tolist()])
    slot = draws.choice(range(len(world.single(Loadout).designs)))
    cell = draws.choice([(0, 0), *spots(battle_map(world, config).layout)])
    targeting = SetTargeting(tower, draws.choice(list(Targeting)), draws.choice([False, True]))
    commands = [PlaceTower(slot, cell), UpgradeTower(tower), SellTower(tower), targeting]
    return draws.weighted([*commands, CallWave(), None], [6, 3, 1, 2, 1, 4])


def _draws(world: World) -> Draws:
    return Draws(world.rng.derive_at("bot", world.tick) ^ world.commands)


def _free_spots(world: World, config: Config) -> list[Cell]:
    taken = {(int(tower.x), int(tower.y)) for tower in world.pool(Tower)}
    return [cell for cell in spots(battle_map(world, config).layout) if cell not in taken]


def _offers(world: World, config: Config) -> Iterator[tuple[float, int, object]]:
    """The gain and the price of each design on its best spot, and of each upgrade."""
    layout, free = battle_map(world, config).layout, _free_spots(world, config)
    weapons, towers = world.single(Armoury).weapons, world.pool(Tower)
    damages = [_damage_rate(world, config, weapon) for weapon in weapons]
    standing = towers["weapon"].tolist()
    firepower = 0.0
    for number in standing:
        firepower += damages[number]
    slowers = sum(weapons[number].slow_ticks > 0 for number in standing)
    help_per_slow = firepower * _HELPED_BY_A_SLOW / (1 + slowers * slowers)

    def worth(number: int, cell: Cell) -> float:
        weapon = weapons[number]
        rate = damages[number] + help_per_slow * (1 / weapon.slow - 1)
        return rate * int(coverage(layout, weapon.reach)[cell[1], cell[0]])

    for number, weapon in enumerate(weapons):
        if weapon.level == 0 and free:
            seen, slot = coverage(layout, weapon.reach), int(weapon.slot)
            cell = max(free, key=lambda each: seen[each[1], each[0]])
            yield worth(number, cell), placing_price(world, config, slot), PlaceTower(slot, cell)
    for tower in towers:
        if (better := next_weapon(world, tower)) is not None:
            cell = (int(tower.x), int(tower.y))
            gain = worth(tower.weapon + 1, cell) - worth(tower.weapon, cell)
            yield gain, int(better.price), UpgradeTower(int(tower.id))


def _damage_rate(world: World, config: Config, weapon: Weapon) -> float:
    """Per tick, averaged by health over the current wave and the one shown as next."""
    roster, numbers, called = world.single(Roster), kind_numbers(config), world.single(Waves).called
    floor = weapon.damage * config.defense_rules.armour_floor_share
    total = health = 0.0
    for wave in battle_plan(world, config).waves[max(called - 1, 0) : called + 1]:
        for squad in wave.squads:
            kind = roster.kinds[numbers[squad.enemy]]
            hit = min(max(weapon.damage - kind.armour, floor), kind.hp * wave.hp_multiplier)
            burn = weapon.burn_per_tick * min(weapon.burn_ticks, weapon.reload_ticks)
            exposure = roster.exposure[numbers[squad.enemy], weapon.element]
            total += (hit + burn) * exposure * kind.hp * squad.count
            health += kind.hp * squad.count
    caught = _CAUGHT_BY_A_BEAM if weapon.is_beam else 1.0
    caught += weapon.is_shell * weapon.radius * _CAUGHT_PER_CELL_OF_BLAST
    return total / health * caught / weapon.reload_ticks
