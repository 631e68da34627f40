"""Three players of Dice. They see no shield and no closed door, and their timing is not perfect."""

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import Harbour, Sitting, Wallet
from config.schemas import Config
from ecs.rng import Draws
from ecs.waiting import Wait
from ecs.world import World
from headless.dice.worth import heist_worth, planner
from headless.run.whims import whims
from systems.dice.harbour import Build, LeaveDen, is_den, prices_left, why_not_build, within_reach
from systems.dice.mini_games import slap_down
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor, finds_of, heist_rules
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect, mini_game_is_over
from systems.dice.roll.throwing import Roll, open_bets
from systems.dice.standing import game_row

# How many ticks early or late a needle may be stopped.
_STEADY_HAND, _LOOSE_HAND, _ANY_TIME = 2, 4, 60
_BOLD_BELOW = 0.75
"""Of the rolls that its plan needs. With fewer only luck can win, so the expert bets high."""


def expert(world: World, config: Config) -> object:
    """Builds in the best order, plays the heist by the odds, and bets high only when behind."""
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        best = max(_standing(world), key=lambda each: _promise(world, config, each, _STEADY_HAND))
        return _slap(world, config, best, _STEADY_HAND)
    if world.has(Heist):
        rules, finds = heist_rules(world, config), finds_of(world, config)
        return _any_door(world) if heist_worth(rules, finds) > finds.take(rules) else LeaveHeist()
    wallet, bets = world.single(Wallet), open_bets(world, config)
    if is_den(world):  # each throw is a chance of a gift, whatever its bet
        return Roll(bets[0])
    levels = world.single(Harbour).levels
    plan = planner(config, world.single(Sitting).game_id).plan(levels, wallet.coins)
    if not bets:
        rows = config.dice_building
        return Build(max(within_reach(world, config), key=lambda name: rows[name].rolls))
    if not why_not_build(world, config, Build(plan.first)):
        return Build(plan.first)
    return Roll(bets[-1] if wallet.rolls < _BOLD_BELOW * plan.rolls_needed else bets[0])


def casual(world: World, config: Config) -> object:
    """Finishes what is cheapest, keeps to one bet, slaps the richest, and may heed an alarm."""
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        richest = max(_standing(world), key=lambda n: slap_down.mark_of(world, config, n).worth)
        return _slap(world, config, richest, _LOOSE_HAND)
    if world.has(Heist):
        warned = finds_of(world, config).alarms and whims(world).integer(0, 1)
        return LeaveHeist() if warned else _any_door(world)
    if is_den(world):
        return Roll(whims(world).choice(open_bets(world, config)))
    lists = {name: prices_left(world, config, name) for name in world.single(Harbour).levels}
    cheapest = min(filter(lists.get, lists), key=lambda name: sum(lists[name]))
    if not why_not_build(world, config, Build(cheapest)):
        return Build(cheapest)
    habit = Draws(world.rng.derive_at("bot", 0)).choice(game_row(world, config).bets)
    return Roll(max(bet for bet in open_bets(world, config) if bet <= habit))


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted."""
    draws = whims(world)
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        return _slap(world, config, draws.choice(_standing(world)), _ANY_TIME)
    if world.has(Heist):
        return _any_door(world) if draws.integer(0, len(_closed(world))) else LeaveHeist()
    names = world.single(Harbour).levels
    builds = [Build(name) for name in names if not why_not_build(world, config, Build(name))]
    rolls = map(Roll, open_bets(world, config))
    return draws.choice([*rolls, *builds, *[LeaveDen()] * is_den(world)])


def _standing(world: World) -> list[int]:
    return [number for number, slap in enumerate(world.single(SlapDown).slaps) if not slap]


def _promise(world: World, config: Config, building: int, hand: int) -> float:
    """The mean take, for a hand that may be so many ticks out."""
    rules, mark = slap_down.slap_rules(world, config), slap_down.mark_of(world, config, building)
    centred = min((2 * slap_down.centre_ticks(rules, mark) + 1) / (2 * hand + 1), 1)
    return centred * slap_down.take_of(rules, mark, True, False) + (1 - centred) * mark.worth


def _slap(world: World, config: Config, building: int, hand: int) -> Aim | StopNeedle | Wait:
    """It means to stop the needle at its second pass. Its error holds through a swing."""
    raid = world.single(SlapDown)
    if raid.aimed_at is None:
        return Aim(building)
    error = Draws(world.rng.derive_at("bot", world.commands)).integer(-hand, hand)
    due = 3 * slap_down.mark_of(world, config, raid.aimed_at).needle_ticks + error
    return StopNeedle() if raid.needle_ticks >= due else Wait(world.tick + due - raid.needle_ticks)


def _closed(world: World) -> list[int]:
    return [door for door, shown in enumerate(world.single(Heist).doors) if shown is None]


def _any_door(world: World) -> OpenDoor:
    return OpenDoor(whims(world).choice(_closed(world)))
