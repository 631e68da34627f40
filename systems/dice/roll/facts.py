"""A throw as the facts that rules are matched on, however many dice it has."""

from collections import Counter

from components.dice.roll import Facts, Throw
from config.schemas import Config
from config.schemas.dice.faces import CLOVER, is_number, normalized_key, ordered_key
from config.schemas.dice.rules import DiceSetRow
from ecs.world import World


def build_facts(world: World, config: Config) -> None:
    for entity, throw in world.query(Throw):
        world.add(entity, facts_of(config.dice_set[throw.dice_set_id], throw.faces))


def facts_of(dice_set: DiceSetRow, faces: tuple[str, ...]) -> Facts:
    """Raises ValueError for a face that is not the set's, which no lucky result ever is."""
    if strays := [face for face in faces if face not in dice_set.faces]:
        raise ValueError(f"{strays[0]!r} is not a face of the normal dice {dice_set.set_id}")
    numbers = tuple(int(face) for face in faces if is_number(face))
    return Facts(
        faces,
        dict(Counter(faces)),
        numbers,
        sum(numbers),
        faces.count(CLOVER),
        normalized_key(faces),
        ordered_key(faces),
    )
