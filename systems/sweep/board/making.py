"""From a row of the table and a seed to a board that needs no guess, put before the player.

A new board comes as a fight begins, and whenever one is cleared.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from components.sweep.board import NO_NUMBER, Buried, Cells, Mark
from components.sweep.fight import HERO, Fight
from components.sweep.log import Deed, Segment, Source
from config.engine.diagnostics import Category
from config.schemas import Config
from config.schemas.sweep.board import BoardGenRow, VariationRow
from ecs.rng import MAX_SEED, Draws
from ecs.splitmix import GOLDEN_GAMMA
from ecs.world import World
from systems.sweep.abilities.events import BoardCleared
from systems.sweep.board.flags import judge_flags
from systems.sweep.board.generator import lay_mines, open_board
from systems.sweep.board.sheet import Sheet, cell_of, copy_of, inside, new_sheet
from systems.sweep.board.sight import safe_cells_left
from systems.sweep.board.supply import Supply, item_was_found
from systems.sweep.combat.fighters import goes_on, log_step
from systems.sweep.combat.holders import happen
from systems.sweep.combat.rewards import grant_reward
from systems.sweep.events import BoardInstalled
from systems.sweep.variations.fog import spread_fog


class Layout(NamedTuple):
    start: tuple[int, int]
    squares: Any
    """`Square` records, by y and x."""
    passed: bool
    """Whether it met its row's targets, or is only the best of the attempts."""


def make_board(row: BoardGenRow, fog: VariationRow | None, seed: int) -> Layout:
    safe, closed = row.board_width * row.board_height - row.mines, row.min_safe_count
    goal = math.ceil(safe * row.inferability_target)
    best: tuple[tuple[int, int], Sheet, int] | None = None
    for attempt in range(row.max_gen_attempts):
        sheet = new_sheet(row.board_width, row.board_height)
        start, reached, left = lay_mines(sheet, _seed_of(seed, attempt), safe, goal, closed)
        score = min(reached, goal), min(left, closed)
        if best is None or score > best[0]:
            best = score, sheet, start
        if score == (goal, closed):
            break
    assert best
    score, sheet, start = best
    open_board(sheet, seed, start, safe, closed)
    if fog and row.fog_region_count:
        sheet = _fogged(sheet, row, fog, seed, safe)
    return Layout(cell_of(sheet, start), inside(sheet), score == (goal, closed))


def _fogged(clear: Sheet, row: BoardGenRow, fog: VariationRow, seed: int, safe: int) -> Sheet:
    """A region can be hemmed in, so this too takes the best of its attempts."""
    terms = row.fog_region_count, round(safe * row.fog_target_ratio), fog.hides_numbers, fog.is_safe
    best, most = clear, 0
    for attempt in range(row.max_gen_attempts):
        sheet = copy_of(clear)
        if (covered := spread_fog(sheet, _seed_of(seed, attempt), safe, *terms)) > most:
            best, most = sheet, covered
        if covered >= terms[1]:
            break
    return best


def _seed_of(seed: int, attempt: int) -> int:
    return seed ^ attempt * GOLDEN_GAMMA & MAX_SEED


def install_board(world: World, config: Config) -> None:
    fight = world.single(Fight)
    row = config.board_gen.resolve(fight.level_index, fight.node_depth)
    with world.rng.open_stream("board_gen") as draws:
        fog = pick_fog(config, fight.level_index, row, draws)
        layout = make_board(row, fog, draws.seed)
    if not layout.passed:
        message = (
            "no attempt met inferability_target and min_safe_count, so the best was used; "
            "raise max_gen_attempts, or ask for less"
        )
        config.board_gen.warn(row, Category.WEAK_BOARD, message)
    cells, mines = cells_of(layout, fog), np.ascontiguousarray(layout.squares["mine"])
    items_given = world.single(Buried).items_given if world.has(Buried) else 0
    if fight.boards > 1:
        fight.items_found += item_was_found(world.single(Cells), config)
    with world.rng.open_stream("reward_roll") as draws:
        buried = Supply(config, draws, cells, mines).bury(fight.boards, items_given)
    world.put(cells, buried)
    fight.boards += 1
    world.emit(BoardInstalled(layout.start))


def pick_fog(
    config: Config, level_index: int, row: BoardGenRow, draws: Draws
) -> VariationRow | None:
    suited = [each for each in config.variation.values() if each.suits(level_index, row)]
    return draws.choice(suited) if suited else None


def cells_of(layout: Layout, fog: VariationRow | None) -> Cells:
    squares = layout.squares
    opened, foggy = squares["opened"] == 1, squares["fog"] > 0
    unopened = np.where(foggy & bool(fog and fog.is_safe), Mark.SAFE, Mark.CLOSED)
    return Cells(
        marks=np.where(opened, Mark.OPEN, unopened).astype(np.int64),
        numbers=np.where(opened, squares["number"], NO_NUMBER),
        fog=foggy.astype(np.int64),
        variant=fog.variant_id if fog else None,
        mines=int(squares["mine"].sum()),
    )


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
