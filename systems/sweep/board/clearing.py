"""Opening a board's last safe cell pays for it, and brings the next. The round goes on."""

from components.sweep.board import Buried, Cells
from components.sweep.fight import HERO, Fight
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from ecs.world import World
from systems.sweep.board.flags import judge_flags
from systems.sweep.board.installing import install_board
from systems.sweep.board.sight import safe_cells_left
from systems.sweep.combat.fighters import living, record
from systems.sweep.combat.rewards import pay


def clear_board(world: World, config: Config) -> None:
    cells, fight = world.single(Cells), world.single(Fight)
    if safe_cells_left(cells) > 0:
        return
    judge_flags(world, config, Segment.ACTION)
    fight.clears += 1
    fight.perfect_clears += cells.flawless
    record(
        world, (Segment.ACTION, Source.REWARD), Deed.PERFECT if cells.flawless else Deed.CLEAR, HERO
    )
    for _ in range(config.settlement.p_perfect // 100 if cells.flawless else 1):
        pay(world, config, config.reward[world.single(Buried).for_clearing])
    if living(world):
        install_board(world, config)
