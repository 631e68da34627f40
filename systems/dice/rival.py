"""The rival, who builds as the player spends rolls, and who raids after a warning."""

from dataclasses import dataclass

from components.dice.roll import Request
from components.dice.table import Harbour, Rival, Wallet
from components.dice.trace import Trace
from config.schemas import Config
from config.schemas.dice.game import Perk
from config.schemas.dice.rival import LONGEST_TURN, RivalRow
from ecs.game import Refusal, checked
from ecs.world import World
from systems.dice.abilities.events import RaidRepelled
from systems.dice.charms import happen
from systems.dice.events import GuardsHired, Raided, RaidSighted, RivalBuilt
from systems.dice.standing import game_row, perk, why_not_at_table


@dataclass(frozen=True, slots=True)
class HireGuards:
    """Pay for guards against the raid that is on its way."""


def rival_row(world: World, config: Config) -> RivalRow:
    return config.dice_rival[world.single(Rival).rival_id]


def turn_rolls(world: World, config: Config) -> int:
    """How many rolls the player spends between two of the rival's turns."""
    rolls = rival_row(world, config).build_rolls + perk(world, config, Perk.RIVAL_DELAY)
    return min(max(rolls, 1), LONGEST_TURN)


def raid_percent(row: RivalRow, levels: int) -> int:
    """The chance of a raid on a turn that leaves the rival with so many levels."""
    return min(row.raid_percent * levels, 100)


def guard_price(world: World, config: Config) -> int:
    """The price of guards. Like a building's, it is scaled by the game's `price_percent`."""
    row = rival_row(world, config)
    listed = row.guard_coins + row.guard_coins_per_level * world.single(Rival).levels
    share = max(100 - perk(world, config, Perk.GUARD_PERCENT), 0)
    return listed * game_row(world, config).price_percent * share // (100 * 100)


def is_guarded(world: World, config: Config) -> bool:
    return world.single(Rival).guarded or not guard_price(world, config)


def is_threatened(world: World, config: Config) -> bool:
    """A raid is on its way, and no guards are waiting."""
    is_coming = world.has(Rival) and world.single(Rival).raid_in is not None
    return is_coming and not is_guarded(world, config)


def at_stake(world: World, config: Config) -> Raided:
    """What a raid would take now, if no guards stood in its way."""
    row, wallet = rival_row(world, config), world.single(Wallet)
    levels = world.single(Harbour).levels
    unfinished = [n for n in levels if 0 < levels[n] < len(config.dice_building[n].prices)]
    building = max(unfinished, key=levels.__getitem__, default=None) if row.wrecks else None
    return Raided(
        coins=wallet.coins * row.steals_percent // 100,
        rolls=min(row.steals_rolls, wallet.rolls),
        building=building,
        levels=min(row.wrecks, levels[building]) if building else 0,
    )


def land_raid(world: World, config: Config) -> None:
    """A raid lands just before the throw that outlasts its warning, so there is a last chance to
    act."""
    for _, request in world.query(Request) if world.has(Rival) else ():
        rival = world.single(Rival)
        if rival.raid_in is None:
            continue
        if request.bet <= rival.raid_in:
            rival.raid_in -= request.bet
            continue
        if is_guarded(world, config):
            world.emit(Raided(repelled=True))
            happen(world, config, RaidRepelled)
        else:
            _plunder(world, at_stake(world, config))
        rival.raid_in, rival.guarded = None, False


def _plunder(world: World, raid: Raided) -> None:
    wallet = world.single(Wallet)
    wallet.coins -= raid.coins
    wallet.rolls -= raid.rolls
    if raid.building:
        world.single(Harbour).levels[raid.building] -= raid.levels
    world.emit(raid)


def take_turns(world: World, config: Config) -> None:
    for trace in world.events.of(Trace) if world.has(Rival) else ():
        rival, row = world.single(Rival), rival_row(world, config)
        turns, rival.work = divmod(rival.work + trace.bet, turn_rolls(world, config))
        for _ in range(turns):
            if rival.levels < row.levels:
                rival.levels += 1
                world.emit(RivalBuilt(rival.levels))
            _plan_raid(world, row, raid_percent(row, rival.levels))


def suffer_slaps(world: World, config: Config, centred: int) -> None:
    """After a Slap Down, the rival loses a level for each slap in the centre, and may raid back."""
    if world.has(Rival):
        rival, row = world.single(Rival), rival_row(world, config)
        rival.levels = max(rival.levels - centred, 0)
        _plan_raid(world, row, row.revenge_percent)


def _plan_raid(world: World, row: RivalRow, percent: int) -> None:
    """Send a raid by chance, unless one is on its way already."""
    rival = world.single(Rival)
    if rival.raid_in is None and percent:
        with world.rng.open_stream("rival") as draws:
            if draws.integer(1, 100) <= percent:
                rival.raid_in = row.warning_rolls
                world.emit(RaidSighted(row.warning_rolls))


def why_not_hire(world: World, config: Config, command: HireGuards) -> Refusal | None:
    if refusal := why_not_at_table(world):
        return refusal
    if not world.has(Rival) or world.single(Rival).raid_in is None:
        return Refusal("dice.no_raid")
    if is_guarded(world, config):
        return Refusal("dice.guarded")
    lacking = guard_price(world, config) - world.single(Wallet).coins
    return Refusal("dice.few_coins", {"lacking": lacking}) if lacking > 0 else None


@checked(why_not_hire)
def hire_guards(world: World, config: Config, command: HireGuards) -> None:
    world.single(Wallet).coins -= (price := guard_price(world, config))
    world.single(Rival).guarded = True
    world.emit(GuardsHired(price))
