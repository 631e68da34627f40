"""Entering the mode that a roll has led to, and coming back to the table with its take."""

from dataclasses import dataclass

from components.dice.mini_games import Entry, Heist, Hidden, SlapDown
from components.dice.table import Sitting
from components.dice.trace import Trace
from config.schemas import Config
from config.schemas.dice.game import Perk
from ecs.game import Refusal, checked
from ecs.world import ROOT, World
from systems.dice.events import Collected
from systems.dice.mini_games.heist import (
    all_doors,
    deal_heist,
    finds_of,
    heist_rules,
    why_not_heist,
)
from systems.dice.mini_games.slap_down import all_shields, deal_slap_down, slap_rules
from systems.dice.rival import suffer_slaps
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
            world.put(*deal_slap_down(mode.slap_down, draws, perk(world, config, Perk.SLAPS)))
    elif mode.heist:
        with world.rng.open_stream("mini_game") as draws:
            world.put(*deal_heist(mode.heist, draws))
    else:
        _return_with(world, prize_of(world, config, mode.coins or 0, world.single(Entry)))


def deal_again(world: World, config: Config) -> None:
    """For a fork: shuffle the shields or the doors that have not been seen."""
    seen: list[int | None]
    if world.has(SlapDown):
        unseen = all_shields(slap_rules(world, config))
        seen = [int(slap.shielded) if slap else None for slap in world.single(SlapDown).slaps]
    elif world.has(Heist):
        unseen, seen = all_doors(heist_rules(world, config)), world.single(Heist).doors
    else:
        return
    for each in seen:
        if each is not None:
            unseen.remove(each)
    with world.rng.open_stream("mini_game") as draws:
        unseen = draws.shuffled(unseen)
    world.put(Hidden([unseen.pop() if each is None else each for each in seen]))


def take_so_far(world: World, config: Config) -> int:
    """What the current mini-game has won so far, before the multiplier."""
    if world.has(SlapDown):
        return sum(slap.coins for slap in world.single(SlapDown).slaps if slap)
    return finds_of(world, config).take(heist_rules(world, config))


def prize_so_far(world: World, config: Config) -> int:
    return prize_of(world, config, take_so_far(world, config), world.single(Entry))


def mini_game_is_over(world: World, config: Config) -> bool:
    if world.has(SlapDown):
        return not world.single(SlapDown).slaps_left
    return world.has(Heist) and why_not_heist(world, config) is not None


def why_not_collect(world: World, config: Config, command: Collect) -> Refusal | None:
    return None if mini_game_is_over(world, config) else Refusal("dice.nothing_to_collect")


@checked(why_not_collect)
def collect(world: World, config: Config, command: Collect) -> None:
    if world.has(SlapDown):
        slaps = world.single(SlapDown).slaps
        suffer_slaps(world, config, sum(slap.centred for slap in slaps if slap))
    _return_with(world, prize_so_far(world, config))


def _return_with(world: World, coins: int) -> None:
    world.single(Trace).mode_coins = pay(world, coins)
    world.emit(Collected(world.single(Entry).roll_number, coins))
    for kind in filter(world.has, (Entry, Hidden, SlapDown, Heist)):
        world.remove(ROOT, kind)
