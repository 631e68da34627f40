"""Every command that Dice might accept just now."""

from collections.abc import Iterator

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import Harbour
from config.schemas import Config
from ecs.world import World
from systems.dice.harbour import Build, LeaveDen
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect
from systems.dice.offers import DeclineCharms, ways_to_take
from systems.dice.rival import HireGuards
from systems.dice.roll.throwing import Roll, open_bets


def candidates(world: World, config: Config) -> Iterator[object]:
    """A `Roll` with `auto` is the same move as one without, so it is not listed again."""
    if world.has(SlapDown):
        yield from map(Aim, range(len(world.single(SlapDown).slaps)))
        yield from (StopNeedle(), Collect())
    elif world.has(Heist):
        yield from map(OpenDoor, range(len(world.single(Heist).doors)))
        yield from (LeaveHeist(), Collect())
    else:
        yield from map(Roll, open_bets(world, config))
        yield from map(Build, world.single(Harbour).levels)
        yield from ways_to_take(world, config)
        yield from (DeclineCharms(), HireGuards(), LeaveDen())
