"""A dug mine or a wrong flag: it spoils the board's perfect clear, and invites an ambush."""

from components.sweep.board import Cells
from components.sweep.fight import HERO, Fight, Round
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.settlement import AMBUSH
from ecs.world import World
from systems.sweep.combat.fighters import Cause, enemy_row, foes, living, record
from systems.sweep.combat.statuses import afflict


def blunder(world: World, config: Config, cause: Cause, deed: Deed) -> None:
    world.single(Cells).flawless = False
    world.single(Round).mistakes += 1
    world.single(Fight).mistakes += 1
    record(world, cause, deed, HERO)
    for first in living(world)[:1]:
        foe = foes(world)[first]
        if foe.ambushes < enemy_row(world, config).advantage_per_round_cap:
            foe.ambushes += 1
            afflict(world, cause, first, config.status_effect[AMBUSH])
