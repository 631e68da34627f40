"""Treasure Heist: open doors for loot, and leave before the alarms catch you."""

from dataclasses import dataclass
from typing import NamedTuple

from components.dice.mini_games import ALARM, Entry, Heist, Hidden
from config.schemas import Config
from config.schemas.dice.game import Perk
from config.schemas.dice.modes import HeistRules
from ecs.game import Refusal, checked
from ecs.rng import Draws
from ecs.world import World
from systems.dice.events import Opened
from systems.dice.standing import perk


@dataclass(frozen=True, slots=True)
class OpenDoor:
    door: int


@dataclass(frozen=True, slots=True)
class LeaveHeist:
    pass


class Finds(NamedTuple):
    """What the open doors have shown."""

    alarms: int
    treasures: tuple[int, ...]
    """How many treasures of each kind."""

    def is_caught(self, rules: HeistRules) -> bool:
        return self.alarms >= rules.caught_at

    def is_over(self, rules: HeistRules) -> bool:
        return self.is_caught(rules) or sum(self.treasures) + rules.alarms == rules.doors

    def closed(self, rules: HeistRules) -> int:
        return rules.doors - self.alarms - sum(self.treasures)

    def alarm_chance(self, rules: HeistRules) -> float:
        """The chance that the next door hides an alarm."""
        return (rules.alarms - self.alarms) / max(self.closed(rules), 1)

    def take(self, rules: HeistRules) -> int:
        """What leaving now would bring."""
        if self.is_caught(rules):
            return rules.consolation
        return sum(
            count * treasure.coins + count // rules.set_size * treasure.set_coins
            for count, treasure in zip(self.treasures, rules.treasures, strict=True)
        )


def deal_heist(rules: HeistRules, draws: Draws) -> tuple[Heist, Hidden]:
    return Heist([None] * rules.doors), Hidden(draws.shuffled(all_doors(rules)))


def all_doors(rules: HeistRules) -> list[int]:
    loot = [kind for kind, treasure in enumerate(rules.treasures) for _ in range(treasure.doors)]
    return [ALARM] * rules.alarms + loot


def heist_rules(world: World, config: Config) -> HeistRules:
    if not (rules := config.lucky_mode[world.single(Entry).mode_key].heist):
        raise LookupError("the mode entered is not Treasure Heist")
    return with_spare_alarms(rules, perk(world, config, Perk.ALARMS))


def with_spare_alarms(rules: HeistRules, spare: int) -> HeistRules:
    return (
        rules.model_copy(update={"caught_at": max(rules.caught_at + spare, 1)}) if spare else rules
    )


def finds_of(world: World, config: Config) -> Finds:
    doors, kinds = world.single(Heist).doors, len(heist_rules(world, config).treasures)
    return Finds(doors.count(ALARM), tuple(map(doors.count, range(kinds))))


def why_not_heist(world: World, config: Config) -> Refusal | None:
    if not world.has(Heist):
        return Refusal("dice.no_heist")
    over = world.single(Heist).left or finds_of(world, config).is_over(heist_rules(world, config))
    return Refusal("dice.heist_over") if over else None


def why_not_open(world: World, config: Config, command: OpenDoor) -> Refusal | None:
    if refusal := why_not_heist(world, config):
        return refusal
    doors = world.single(Heist).doors
    is_closed = 0 <= command.door < len(doors) and doors[command.door] is None
    return None if is_closed else Refusal("dice.door_open")


@checked(why_not_open)
def open_door(world: World, config: Config, command: OpenDoor) -> None:
    world.single(Heist).doors[command.door] = world.single(Hidden).contents[command.door]
    world.emit(Opened(command.door))


def why_not_leave(world: World, config: Config, command: LeaveHeist) -> Refusal | None:
    return why_not_heist(world, config)


@checked(why_not_leave)
def leave_heist(world: World, config: Config, command: LeaveHeist) -> None:
    world.single(Heist).left = True
