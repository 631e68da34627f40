"""The players of Dice. They see no shield and no closed door, and their timing is not perfect."""

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Harbour, Rival, Wallet
from config.schemas import Config
from ecs.rng import Draws
from ecs.waiting import Wait
from ecs.world import World
from headless.dice.planning import best_take, plan_for, raid_loss
from headless.dice.worth import heist_worth
from headless.run.bot_draws import bot_draws
from systems.dice.harbour import Build, LeaveDen, building_prices, why_not_build, within_reach
from systems.dice.mini_games import slap_down
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor, finds_of, heist_rules
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect, mini_game_is_over
from systems.dice.offers import DeclineCharms, is_full, ways_to_take
from systems.dice.rival import HireGuards, guard_price, rival_row, why_not_hire
from systems.dice.roll.throwing import Roll, open_bets
from systems.dice.standing import game_row, is_den, standing_of

# How many ticks early or late a needle may be stopped.
_STEADY_HAND, _LOOSE_HAND, _ANY_TIME = 2, 4, 60
_BOLD_BELOW = 0.6
"""With less than this share of the rolls that its plan needs, only luck can win, so it bets
high."""


def expert(world: World, config: Config) -> object:
    """Picks charms and builds by the mean take, plays the odds, and bets high only when behind."""
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        best = max(_standing(world), key=lambda each: _promise(world, config, each, _STEADY_HAND))
        return _slap(world, config, best, _STEADY_HAND)
    if world.has(Heist):
        rules, finds = heist_rules(world, config), finds_of(world, config)
        return _any_door(world) if heist_worth(rules, finds) > finds.take(rules) else LeaveHeist()
    if world.has(CharmOffer):
        return best_take(world, config) or DeclineCharms()
    bets = open_bets(world, config)
    if is_den(world):  # each throw is a chance of a gift, whatever its bet
        return Roll(bets[0])
    if not bets:
        rows = config.dice_building
        return Build(max(within_reach(world, config), key=lambda name: rows[name].rolls))
    return _at_the_harbour(world, config, bets)


def dabbler(world: World, config: Config) -> object:
    """Plays as the expert does, but takes a random charm from each offer, in place of a
    random one."""
    if world.has(CharmOffer):
        return bot_draws(world).choice(ways_to_take(world, config))
    return expert(world, config)


def _at_the_harbour(world: World, config: Config, bets: list[int]) -> object:
    """Build or roll.

    A raid is answered by spending first, or else by guards if they are worth it.
    """
    plan = plan_for(world, config)
    raid_in = world.single(Rival).raid_in if world.has(Rival) else None
    wanted, is_behind = plan.first, world.single(Wallet).rolls < _BOLD_BELOW * plan.rolls_needed
    bet = bets[-1] if is_behind and is_full(world, config) else bets[0]
    if standing_of(world, config).charm_slots and not is_full(world, config):
        lists = building_prices(world, config)  # the cheapest level brings a charm soonest
        wanted = min(filter(lists.get, lists), key=lambda name: lists[name][0])
    if raid_in is not None and not why_not_hire(world, config, HireGuards()):
        loss, spending = raid_loss(world, config), rival_row(world, config).steals_percent
        if spending and not why_not_build(world, config, Build(wanted)):
            return Build(wanted)
        if loss > guard_price(world, config):
            return HireGuards() if raid_in < bet or not spending else Roll(bet)
    return Roll(bet) if why_not_build(world, config, Build(wanted)) else Build(wanted)


def casual(world: World, config: Config) -> object:
    """Keeps the first charms that it likes, finishes what is cheapest, and keeps to one bet."""
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        richest = max(_standing(world), key=lambda n: slap_down.mark_of(world, config, n).worth)
        return _slap(world, config, richest, _LOOSE_HAND)
    if world.has(Heist):
        warned = finds_of(world, config).alarms and bot_draws(world).integer(0, 1)
        return LeaveHeist() if warned else _any_door(world)
    if world.has(CharmOffer) and not is_full(world, config):
        return bot_draws(world).choice(ways_to_take(world, config))
    if not why_not_hire(world, config, HireGuards()):
        return HireGuards()
    if is_den(world):
        return Roll(bot_draws(world).choice(open_bets(world, config)))
    lists = building_prices(world, config)
    cheapest = min(filter(lists.get, lists), key=lambda name: sum(lists[name]))
    if not why_not_build(world, config, Build(cheapest)):
        return Build(cheapest)
    habit = Draws(world.rng.derive_at("bot", 0)).choice(game_row(world, config).bets)
    if not (bets := open_bets(world, config)):
        return Build(within_reach(world, config)[0])
    return Roll(max(bet for bet in bets if bet <= habit))


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted."""
    draws = bot_draws(world)
    if mini_game_is_over(world, config):
        return Collect()
    if world.has(SlapDown):
        return _slap(world, config, draws.choice(_standing(world)), _ANY_TIME)
    if world.has(Heist):
        return _any_door(world) if draws.integer(0, len(_closed(world))) else LeaveHeist()
    names = world.single(Harbour).levels
    builds = [Build(name) for name in names if not why_not_build(world, config, Build(name))]
    rolls = map(Roll, open_bets(world, config))
    guards = [] if why_not_hire(world, config, HireGuards()) else [HireGuards()]
    takes = ways_to_take(world, config)
    return draws.choice([*rolls, *builds, *guards, *takes, *[LeaveDen()] * is_den(world)])


def _standing(world: World) -> list[int]:
    """The buildings that have not been slapped."""
    return [number for number, slap in enumerate(world.single(SlapDown).slaps) if not slap]


def _promise(world: World, config: Config, building: int, hand: int) -> float:
    """The mean take from a building, for a hand that may be so many ticks early or late."""
    rules, mark = slap_down.slap_rules(world, config), slap_down.mark_of(world, config, building)
    centred = min((2 * slap_down.centre_ticks(rules, mark) + 1) / (2 * hand + 1), 1)
    return centred * slap_down.take_of(rules, mark, True, False) + (1 - centred) * mark.worth


def _slap(world: World, config: Config, building: int, hand: int) -> Aim | StopNeedle | Wait:
    """Aim, and then stop the needle at its second pass of the centre, with an error drawn once."""
    game = world.single(SlapDown)
    if game.aimed_at is None:
        return Aim(building)
    error = Draws(world.rng.derive_at("bot", world.commands)).integer(-hand, hand)
    due = 3 * slap_down.mark_of(world, config, game.aimed_at).needle_ticks + error
    return StopNeedle() if game.needle_ticks >= due else Wait(world.tick + due - game.needle_ticks)


def _closed(world: World) -> list[int]:
    return [door for door, shown in enumerate(world.single(Heist).doors) if shown is None]


def _any_door(world: World) -> OpenDoor:
    return OpenDoor(bot_draws(world).choice(_closed(world)))
