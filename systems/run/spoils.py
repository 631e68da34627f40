"""What a won game pays, and the choice of one part more."""

from dataclasses import dataclass

from components.run.progress import NodeResult
from components.run.visits import Spoils
from config.schemas import Config
from ecs.game import Refusal
from ecs.world import World
from systems.run.inventory import carried_parts, gain_gold, gain_parts, wear_parts
from systems.run.making import deal_parts, loot_here
from systems.run.stages import Stage, why_not_now


@dataclass(frozen=True, slots=True)
class TakePart:
    choice: int


def pay_out(world: World, config: Config, result: NodeResult) -> None:
    with world.rng.open_stream("parts") as draws:
        parts, choices, drops = (
            deal_parts(config, draws, loot_here(world, config), count) if count else []
            for count in (result.parts, result.choices, result.drops)
        )
    gain_gold(world, result.gold + result.bonus_gold)
    gain_parts(world, parts + drops)
    spoils = Spoils(result.gold, result.bonus_gold, parts=parts, drops=drops, choices=choices)
    spoils.wear, spoils.worn_out = result.wear, wear_parts(world, carried_parts(world), result.wear)
    world.put(spoils)


def must_choose(world: World) -> bool:
    spoils = world.single(Spoils) if world.has(Spoils) else Spoils()
    return bool(spoils.choices) and spoils.taken is None


def take_part(world: World, config: Config, command: TakePart) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SPOILS):
        return refusal
    spoils = world.single(Spoils)
    if not must_choose(world) or not 0 <= command.choice < len(spoils.choices):
        return Refusal("run.no_such_choice")
    spoils.taken = command.choice
    gain_parts(world, [spoils.choices[command.choice]])
    return None
