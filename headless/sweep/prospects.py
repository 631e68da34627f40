"""How the expert weighs a target or an item: it plays the round out on a copy of the fight."""

from components.run.hero import Vitals
from components.sweep.fight import Fight, Foe, Round
from config.schemas import Config
from ecs.world import World
from systems.sweep.combat.damage import beat_damage
from systems.sweep.combat.fighters import foes, kind_of
from systems.sweep.combat.forecast import play_out, rehearsal_of
from systems.sweep.combat.rewards import UseItem, use_item
from systems.sweep.combat.stats import Stats

_DAMAGE_A_POINT = 2
"""About how much damage an action point is worth, with the rewards and clears that it leads to."""
FALLEN = -10_000
"""Roughly the prospects of a hero who would fall. Coming nearer to surviving still adds to it."""


def threat(world: World, config: Config, foe: Foe) -> float:
    """An enemy's damage in an average round. A trick counts as an attack."""
    row = kind_of(world, config, foe)
    beats = (foe.atk if beat.is_trick else beat_damage(row, foe.atk, beat) for beat in row.pattern)
    return sum(beats) / len(row.pattern)


def order_of_attack(world: World, config: Config) -> list[tuple[int, float, int]]:
    """Each living enemy's number, threat and health. The most threat for its health comes first."""
    standing = [
        (n, threat(world, config, foe), foe.hp) for n, foe in enumerate(foes(world)) if foe.hp
    ]
    return sorted(standing, key=lambda each: (-each[1] / each[2], each[2]))


def prospects(
    world: World, config: Config, stats: Stats, aimed_at: int, item: UseItem | None = None
) -> float:
    """The health that the hero might have at the fight's end, given this target and this item."""
    copy = rehearsal_of(world)
    copy.single(Fight).target = aimed_at
    if item:
        use_item(copy, config, item)
    points = copy.single(Round).action_points - world.single(Round).action_points
    endurance = copy.single(Vitals).hp + copy.single(Fight).shield
    play_out(copy, config)
    if not (health := float(copy.single(Vitals).hp)):
        return FALLEN + endurance - sum(foe.hp for foe in foes(copy))
    pace = stats.attack + _DAMAGE_A_POINT * stats.action_points
    points += copy.single(Round).action_points - stats.action_points
    work = -_DAMAGE_A_POINT * points
    for _, danger, hp in order_of_attack(copy, config):
        work += hp
        health -= danger * max(work, 0) / pace
    return health
