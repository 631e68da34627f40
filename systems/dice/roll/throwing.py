"""A roll is asked for, and the dice are thrown and read. Nothing here knows their worth."""

from collections import Counter
from dataclasses import dataclass

from components.dice.roll import Effects, Facts, Request, Throw
from components.dice.table import Bonus, Die, Sitting, Wallet
from components.dice.trace import RollSource
from config.schemas import Config
from config.schemas.dice.faces import CLOVER, is_number, normalized_key, ordered_key
from config.schemas.dice.rules import DiceSetRow
from ecs.game import Refusal, checked
from ecs.world import World
from systems.dice.standing import game_row, level_of, multiplier_of, why_not_at_table


@dataclass(frozen=True, slots=True)
class Roll:
    bet: int
    auto: bool = False
    """It changes only what the trace says."""


def why_not_roll(world: World, config: Config, command: Roll) -> Refusal | None:
    if refusal := why_not_at_table(world):
        return refusal
    bet, rolls = command.bet, world.single(Wallet).rolls
    if bet not in game_row(world, config).bets:
        return Refusal("dice.no_such_bet")
    return Refusal("dice.few_rolls", {"bet": bet, "rolls": rolls}) if rolls < bet else None


def open_bets(world: World, config: Config) -> list[int]:
    """Those that the rolls left would cover, the lowest first."""
    return sorted(bet for bet in game_row(world, config).bets if bet <= world.single(Wallet).rolls)


@checked(why_not_roll)
def roll(world: World, config: Config, command: Roll) -> None:
    world.single(Wallet).rolls -= command.bet
    source = RollSource.AUTO if command.auto else RollSource.PLAYER
    world.spawn(Request(command.bet, level_of(world, config), source))


def throw_dice(world: World, config: Config) -> None:
    for entity, request in world.query(Request):
        dice_set = config.dice_set[game_row(world, config).dice_set]
        dice = [die for _, die in world.query(Die)]
        with world.rng.open_stream("dice") as draws:
            faces = request.faces or tuple(draws.choice(dice_set.faces) for _ in dice)
        for die, face in zip(dice, faces, strict=True):
            die.face = face
        world.single(Sitting).throws += 1
        number = world.rng.counters["dice"]
        multiplier = multiplier_of(request.bet, world.single(Bonus).bets)
        world.add(entity, Throw(number, dice_set.set_id, faces, multiplier))
        world.add(entity, Effects())


def build_facts(world: World, config: Config) -> None:
    for entity, throw in world.query(Throw):
        world.add(entity, facts_of(config.dice_set[throw.dice_set_id], throw.faces))


def facts_of(dice_set: DiceSetRow, faces: tuple[str, ...]) -> Facts:
    """Raises ValueError for a face that is not the set's, which no lucky result ever is."""
    if strays := [face for face in faces if face not in dice_set.faces]:
        raise ValueError(f"{strays[0]!r} is not a face of the normal dice {dice_set.set_id}")
    numbers = tuple(int(face) for face in faces if is_number(face))
    keys = normalized_key(faces), ordered_key(faces)
    return Facts(faces, dict(Counter(faces)), numbers, sum(numbers), faces.count(CLOVER), *keys)
