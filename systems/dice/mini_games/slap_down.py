"""Slap Down: choose a rival's building, and stop the needle."""

from dataclasses import dataclass

from components.dice.mini_games import Entry, Hidden, Slap, SlapDown
from config.schemas import Config
from config.schemas.dice.modes import Mark, SlapDownRules
from ecs.game import Refusal, checked
from ecs.rng import Draws
from ecs.world import World
from systems.dice.events import Slapped


@dataclass(frozen=True, slots=True)
class Aim:
    building: int


@dataclass(frozen=True, slots=True)
class StopNeedle:
    pass


def deal_slap_down(rules: SlapDownRules, draws: Draws, extra_slaps: int) -> tuple[SlapDown, Hidden]:
    count = len(rules.buildings)
    game = SlapDown(draws.shuffled(range(count)), [None] * count, slaps_of(rules, extra_slaps))
    return game, Hidden(draws.shuffled(all_shields(rules)))


def slaps_of(rules: SlapDownRules, extra_slaps: int) -> int:
    return min(max(rules.slaps + extra_slaps, 1), len(rules.buildings))


def all_shields(rules: SlapDownRules) -> list[int]:
    return [int(each < rules.shields) for each in range(len(rules.buildings))]


def slap_rules(world: World, config: Config) -> SlapDownRules:
    if not (rules := config.lucky_mode[world.single(Entry).mode_key].slap_down):
        raise LookupError("the mode entered is not Slap Down")
    return rules


def mark_of(world: World, config: Config, building: int) -> Mark:
    return slap_rules(world, config).buildings[world.single(SlapDown).marks[building]]


def needle_is_swinging(world: World) -> bool:
    return world.has(SlapDown) and world.single(SlapDown).aimed_at is not None


def needle_at(mark: Mark, ticks: float) -> float:
    """The needle's place, from -1, where it starts, to 1 and back.

    It is 0 on one tick of each swing.
    """
    reach = mark.needle_ticks
    return (reach - abs(ticks % (2 * 2 * reach) - 2 * reach)) / reach


def is_centred(rules: SlapDownRules, mark: Mark, ticks: int) -> bool:
    ticks_off = abs(ticks % (2 * mark.needle_ticks) - mark.needle_ticks)
    return ticks_off <= centre_ticks(rules, mark)


def centre_ticks(rules: SlapDownRules, mark: Mark) -> int:
    """How many ticks early or late a stop still counts as being in the centre."""
    return mark.needle_ticks * rules.centre_percent // 100


def take_of(rules: SlapDownRules, mark: Mark, centred: bool, shielded: bool) -> int:
    """A slap in the centre doubles the take, or breaks a shield.

    Off it, a shield leaves only a share.
    """
    if centred == shielded:
        return mark.worth
    return mark.worth * (rules.double_percent if centred else rules.shielded_percent) // 100


def shields_left(world: World, config: Config) -> int:
    """How many shields are hidden in the buildings that have not been slapped."""
    found = sum(slap.shielded for slap in world.single(SlapDown).slaps if slap)
    return slap_rules(world, config).shields - found


def why_not_aim(world: World, config: Config, command: Aim) -> Refusal | None:
    if not world.has(SlapDown) or not world.single(SlapDown).slaps_left:
        return Refusal("dice.no_slaps")
    game = world.single(SlapDown)
    if game.aimed_at is not None:
        return Refusal("dice.swinging")
    standing = 0 <= command.building < len(game.slaps) and not game.slaps[command.building]
    return None if standing else Refusal("dice.slapped")


@checked(why_not_aim)
def aim(world: World, config: Config, command: Aim) -> None:
    world.single(SlapDown).aimed_at = command.building


def swing_needle(world: World, config: Config) -> None:
    if needle_is_swinging(world):
        world.single(SlapDown).needle_ticks += 1


def why_not_stop(world: World, config: Config, command: StopNeedle) -> Refusal | None:
    return None if needle_is_swinging(world) else Refusal("dice.no_needle")


@checked(why_not_stop)
def stop_needle(world: World, config: Config, command: StopNeedle) -> None:
    game, rules = world.single(SlapDown), slap_rules(world, config)
    building = game.aimed_at
    assert building is not None
    mark, shielded = mark_of(world, config, building), bool(world.single(Hidden).contents[building])
    centred = is_centred(rules, mark, game.needle_ticks)
    coins = take_of(rules, mark, centred, shielded)
    game.slaps[building] = Slap(centred, shielded, coins, game.needle_ticks)
    game.slaps_left, game.aimed_at, game.needle_ticks = game.slaps_left - 1, None, 0
    world.emit(Slapped(building))
