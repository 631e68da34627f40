"""Into the mode that a roll has led to, and back to the table with its take."""

from dataclasses import dataclass

from components.dice.mini_games import Entry, Heist, Hidden, SlapDown
from components.dice.table import Sitting
from components.dice.trace import Trace
from config.schemas import Config
from ecs.game import Refusal
from ecs.world import ROOT, World
from systems.dice.events import Collected
from systems.dice.mini_games.heist import deal_heist, finds_of, heist_rules, why_not_heist
from systems.dice.mini_games.slap_down import deal_slap_down
from systems.dice.standing import pay, perk, prize_of


@dataclass(frozen=True, slots=True)
class Collect:
    pass


def open_mode(world: World, config: Config) -> None:
    if not world.has(Entry) or world.has(Hidden):
        return
    mode = config.lucky_mode[world.single(Entry).mode_key]
    sitting = world.single(Sitting)
    sitting.rerolls, sitting.items = sitting.rerolls + mode.rerolls, sitting.items + mode.items
    if mode.slap_down:
        with world.rng.open_stream("mini_game") as draws:
            world.put(*deal_slap_down(mode.slap_down, draws, perk(world, config, "slaps")))
    elif mode.heist:
        with world.rng.open_stream("mini_game") as draws:
            world.put(*deal_heist(mode.heist, draws))
    else:
        _return_with(world, prize_of(world, config, mode.coins or 0, world.single(Entry)))


def take_so_far(world: World, config: Config) -> int:
    """Of the mini-game that is on, before the multiplier."""
    if world.has(SlapDown):
        return sum(slap.coins for slap in world.single(SlapDown).slaps if slap)
    return finds_of(world, config).take(heist_rules(world, config))


def prize_so_far(world: World, config: Config) -> int:
    return prize_of(world, config, take_so_far(world, config), world.single(Entry))


def mini_game_is_over(world: World, config: Config) -> bool:
    if world.has(SlapDown):
        return not world.single(SlapDown).slaps_left
    return world.has(Heist) and why_not_heist(world, config) is not None


def collect(world: World, config: Config, command: Collect) -> Refusal | None:
    if not mini_game_is_over(world, config):
        return Refusal("dice.nothing_to_collect")
    _return_with(world, prize_so_far(world, config))
    return None


def _return_with(world: World, coins: int) -> None:
    world.single(Trace).mode_coins = pay(world, coins)
    world.emit(Collected(world.single(Entry).roll_session_id, coins))
    for kind in filter(world.has, (Entry, Hidden, SlapDown, Heist)):
        world.remove(ROOT, kind)
