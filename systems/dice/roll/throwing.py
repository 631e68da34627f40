"""A roll is asked for, and the dice are thrown and read. Nothing here knows what they pay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from components.dice.roll import Effects, Facts, Request, Throw
from components.dice.table import Bonus, Die, Held, Sitting, Wallet
from components.dice.trace import CharmStep, RollSource
from config.schemas import Config
from config.schemas.dice.faces import CLOVER, is_number, normalized_key, ordered_key
from ecs.game import Refusal, checked
from ecs.rng import Draws
from ecs.world import ROOT, World
from systems.dice.offers import close_offer
from systems.dice.outfit import Faces, Outfit
from systems.dice.standing import game_row, level_of, multiplier_of, standing_of, why_not_at_table


@dataclass(frozen=True, slots=True)
class Roll:
    bet: int
    auto: bool = False
    """Whether auto-roll asked for it. This changes only what the trace says."""


def why_not_roll(world: World, config: Config, command: Roll) -> Refusal | None:
    if refusal := why_not_at_table(world):
        return refusal
    bet, rolls = command.bet, world.single(Wallet).rolls
    if bet not in game_row(world, config).bets:
        return Refusal("dice.no_such_bet")
    return Refusal("dice.few_rolls", {"bet": bet, "rolls": rolls}) if rolls < bet else None


def open_bets(world: World, config: Config) -> list[int]:
    """The bets that the remaining rolls would cover, the lowest first."""
    return sorted(bet for bet in game_row(world, config).bets if bet <= world.single(Wallet).rolls)


@checked(why_not_roll)
def roll(world: World, config: Config, command: Roll) -> None:
    close_offer(world)
    world.single(Wallet).rolls -= command.bet
    source = RollSource.AUTO if command.auto else RollSource.PLAYER
    world.spawn(Request(command.bet, level_of(world, config), source))


def held_at(world: World, bet: int) -> tuple[int, ...]:
    """A higher bet lets the held dice go, so that a low bet cannot set up a high one."""
    return world.single(Held).dice if world.has(Held) and bet <= world.single(Held).bet else ()


def throw_dice(world: World, config: Config) -> None:
    for roll, request in world.query(Request):
        outfit, held = standing_of(world, config).outfit, held_at(world, request.bet)
        if world.has(Held):
            world.remove(ROOT, Held)
        world.add(roll, Effects())
        with world.rng.open_stream("dice") as draws:
            for place, (_, die) in enumerate(world.query(Die)):
                if request.faces:
                    die.face = request.faces[place]
                elif place not in held:
                    die.face = _land(world, roll, outfit, place, draws)
        world.single(Sitting).throws += 1
        number = world.rng.counters["dice"]
        multiplier = multiplier_of(request.bet, world.single(Bonus).bets)
        world.add(roll, Throw(number, outfit.dice_set.set_id, _showing(world), multiplier, held))


def throw_again(world: World, config: Config, roll: int, place: int) -> None:
    """Throw one die again, and read the facts afresh."""
    outfit, throw = standing_of(world, config).outfit, world.get(roll, Throw)
    with world.rng.open_stream("rerolls") as draws:
        world.query(Die)[place][1].face = _land(world, roll, outfit, place, draws)
    faces = _showing(world)
    world.add(roll, replace(throw, faces=faces, first_faces=throw.first_faces or throw.faces))
    world.add(roll, facts_of(outfit.sides, faces))


def _land(world: World, roll: int, outfit: Outfit, place: int, draws: Draws) -> str:
    """Draw a die's face. If a charm has changed that side, the trace gives it the credit."""
    side = draws.integer(0, len(outfit.sides[place]) - 1)
    if power := outfit.changed_by.get((place, side)):
        step = CharmStep(power.source, power.ability_id, die=place, action="change_face")
        world.get(roll, Effects).charms.append(step)
    return outfit.sides[place][side]


def _showing(world: World) -> Faces:
    return tuple(die.face for _, die in world.query(Die))


def build_facts(world: World, config: Config) -> None:
    for roll, throw in world.query(Throw):
        world.add(roll, facts_of(standing_of(world, config).outfit.sides, throw.faces))


def facts_of(sides: Sequence[Faces], faces: Faces) -> Facts:
    """Read a throw. Raises ValueError for a face that no normal die has, such as a lucky result."""
    if strays := [face for face in faces if not any(face in each for each in sides)]:
        raise ValueError(f"{strays[0]!r} is not a face of the normal dice")
    return read_faces(faces)


def read_faces(faces: Faces) -> Facts:
    numbers = tuple(int(face) for face in faces if is_number(face))
    keys = normalized_key(faces), ordered_key(faces)
    return Facts(faces, dict(Counter(faces)), numbers, sum(numbers), faces.count(CLOVER), *keys)
