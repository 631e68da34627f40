"""Puts a new board before the player: as a fight begins, and whenever one is cleared."""

import numpy as np

from components.sweep.board import Buried, Cells
from components.sweep.fight import HERO, Fight
from components.sweep.log import Deed, Segment, Source
from config.engine.diagnostics import Category
from config.schemas import Config
from ecs.world import World
from systems.sweep.abilities.events import BoardCleared, NewBoard
from systems.sweep.board.flags import judge_flags
from systems.sweep.board.layouts import cells_of, make_board
from systems.sweep.board.planning import plan_at
from systems.sweep.board.sight import safe_cells_left
from systems.sweep.board.supply import Supply, item_was_found
from systems.sweep.combat.fighters import enemy_row, goes_on, log_step
from systems.sweep.combat.holders import happen
from systems.sweep.combat.rewards import grant_reward
from systems.sweep.events import BoardInstalled


def install_board(world: World, config: Config) -> None:
    fight = world.single(Fight)
    row = config.board_gen.resolve(fight.level_index, fight.node_depth)
    place, forced = (fight.level_index, fight.node_depth), enemy_row(world, config).board_variations
    plan = plan_at(world, config, place, fight.rank, forced)
    with world.rng.open_stream("board_gen") as draws:
        layout = make_board(plan.row, plan.draw_variations(draws), draws.seed)
    if not layout.passed:
        message = (
            "no attempt met inferability_target, min_safe_count and min_subset_steps, so the best "
            "was used; raise max_gen_attempts, or ask for less"
        )
        config.board_gen.warn(row, Category.WEAK_BOARD, message)
    cells = cells_of(layout, plan.biome.biome_id if plan.biome else None)
    mines = np.ascontiguousarray(layout.squares["mine"])
    items_given = world.single(Buried).items_given if world.has(Buried) else 0
    if fight.boards > 1:
        fight.items_found += item_was_found(world.single(Cells), config)
    with world.rng.open_stream("reward_roll") as draws:
        buried = Supply(config, draws, cells, mines).bury(fight.boards, items_given)
    world.put(cells, buried)
    fight.boards += 1
    world.emit(BoardInstalled(layout.start))
    if fight.boards > 1:
        happen(world, config, NewBoard, (Segment.ACTION, None))


def clear_board(world: World, config: Config) -> None:
    """Opening the last safe cell pays for the board, and brings the next. The round goes on."""
    cells, fight = world.single(Cells), world.single(Fight)
    if safe_cells_left(cells) > 0:
        return
    judge_flags(world, config, Segment.ACTION)
    fight.clears += 1
    fight.perfect_clears += cells.flawless
    deed = Deed.PERFECT if cells.flawless else Deed.CLEAR
    log_step(world, (Segment.ACTION, Source.REWARD), deed, HERO)
    for _ in range(config.settlement.p_perfect // 100 if cells.flawless else 1):
        grant_reward(world, config, config.reward[world.single(Buried).for_clearing])
    happen(world, config, BoardCleared, (Segment.ACTION, None), perfect=cells.flawless)
    if goes_on(world):
        install_board(world, config)
