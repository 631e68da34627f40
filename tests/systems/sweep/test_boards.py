"""Set TESSERA_BOARDS=10000 for the whole proof. A tenth as many are made at the corners."""

import os
from itertools import cycle, islice, product

import numpy as np
import pytest

from components.sweep.board import NO_NUMBER, Mark
from config.schemas import Config
from config.schemas.sweep.board import CellConstraint, InfoMask, most_attempts
from systems.sweep.board.making import cells_of, make_board
from systems.sweep.board.sight import forced_moves, marked, safe_cells_left
from tests.systems.sweep.plain_solver import finishes

CONFIG = Config.load()
FOG, FIRST = CONFIG.variation["fog"], CONFIG.board_gen[1, 0]
BOARDS = int(os.environ.get("TESSERA_BOARDS", 600))


def row_with(width, height, density, **more):
    fields = {"board_width": width, "board_height": height, "mine_density": density}
    return FIRST.model_copy(update=fields | {"min_safe_count": 1} | more)


def corners():
    """Each end of size, density, target, closed cells, attempts, fog and regions."""
    ends = [(8, 64), (8, 64), (False, True), (0.85, 1), (False, True), (False, True), (0, 1, 32)]
    rows = []
    for width, height, dense, target, roomy, patient, regions in product(*ends):
        free = width * height - 9
        row = row_with(width, height, 0.5 if dense else 1 / free, inferability_target=target)
        more = {
            "min_safe_count": min(free - row.mines, 999) if roomy else 1,
            "max_gen_attempts": min(most_attempts(width * height), 32) if patient else 1,
            "fog_region_count": regions,
            "fog_target_ratio": min(8 * row.mine_density, 0.25) if regions else 0,
        }
        rows.append(row.model_copy(update=more))
    return [rows[index * 37 % len(rows)] for index in range(len(rows))]  # so a sample is mixed


def number_at(mines, x, y):
    return int(mines[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].sum())


def can_be_finished(cells, mines):
    def dig(cell):
        assert not mines[cell[::-1]], f"it dug the mine at {cell}"
        return None if cells.fog[cell[::-1]] else number_at(mines, *cell)

    shown = {(x, y): int(cells.numbers[y, x]) for x, y in marked(cells, Mark.OPEN)}
    assert all(number == dig(cell) for cell, number in shown.items())
    return finishes(*mines.shape[::-1], shown, marked(cells, Mark.SAFE), cells.mines, dig)


def regions(fog):
    unseen, count = {tuple(cell) for cell in np.argwhere(fog).tolist()}, 0
    while unseen:
        count, edge = count + 1, [unseen.pop()]
        for y, x in edge:
            beside = unseen & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)}
            unseen -= beside
            edge += beside
    return count


def checked(row, seed):
    layout = make_board(row, FOG, seed)
    cells, mines, (x, y) = cells_of(layout, FOG), layout.squares["mine"], layout.start
    assert (mines.sum(), mines[y - 1 : y + 2, x - 1 : x + 2].tolist()) == (row.mines, [[0] * 3] * 3)
    assert all(not mines[b, a] and number_at(mines, a, b) for b, a in np.argwhere(cells.fog))
    assert regions(cells.fog) <= row.fog_region_count
    assert safe_cells_left(cells) >= max(row.min_safe_count - layout.squares["conceded"].sum(), 1)
    assert can_be_finished(cells, mines), (row, seed)
    return layout, cells


def test_shipped_boards_need_no_guess_and_no_concession():
    fogged = wanted = 0
    for seed, row in enumerate(islice(cycle(CONFIG.board_gen.values()), BOARDS)):
        layout, cells = checked(row, seed)
        assert layout.passed
        assert not layout.squares["conceded"].any()
        assert regions(cells.fog) == row.fog_region_count
        fogged += cells.fog.sum()
        wanted += row.fog_target_ratio * (cells.fog.size - row.mines)
    assert 0.9 < fogged / wanted < 1.1


def test_boards_at_the_corners_of_the_ranges_need_no_guess():
    boards = [checked(row, seed) for seed, row in enumerate(islice(cycle(corners()), BOARDS // 10))]
    assert any(layout.squares["conceded"].any() for layout, _ in boards)


def test_the_plain_solver_refuses_a_board_that_needs_a_guess():
    mines = np.array([[1, 0, 0], [0, 0, 0]])
    shown = {(x, y): number_at(mines, x, y) for x in (1, 2) for y in (0, 1)}
    assert not finishes(3, 2, shown, [], 1, None)


def test_the_start_opens_its_whole_cascade():
    for seed in range(50):
        cells = cells_of(make_board(FIRST, None, seed), None)
        for y, x in np.argwhere(cells.numbers == 0):
            assert (cells.numbers[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] != NO_NUMBER).all()


def test_a_lower_target_leaves_cells_to_be_conceded():
    def conceded(target):
        row = row_with(16, 16, 0.25, inferability_target=target)
        return [int(make_board(row, None, seed).squares["conceded"].sum()) for seed in range(40)]

    assert (sum(conceded(1)), sum(conceded(0.85)) > 10) == (0, True)


def test_more_attempts_pass_more_boards():
    def passed(attempts):
        row = row_with(8, 8, 0.5, min_safe_count=27, max_gen_attempts=attempts)
        return sum(make_board(row, None, seed).passed for seed in range(60))

    assert passed(1) < passed(32) == 60


def test_a_patch_that_may_cover_any_cell_hides_nothing_and_promises_nothing():
    patch = FOG.model_copy(
        update={"info_mask": InfoMask.NONE, "cell_constraint": CellConstraint.ANY}
    )
    layout = make_board(row_with(16, 16, 0.2, fog_region_count=2, fog_target_ratio=0.25), patch, 1)
    cells = cells_of(layout, patch)
    assert (cells.fog & layout.squares["mine"]).any()
    assert not marked(cells, Mark.SAFE)


@pytest.mark.parametrize("row", [*CONFIG.board_gen.values(), row_with(16, 16, 0.3)])
def test_following_hints_finishes_a_board_and_each_is_forced_by_its_clues(row):
    for seed in range(4):
        layout = make_board(row, FOG, seed)
        cells, mines = cells_of(layout, FOG), layout.squares["mine"]
        while safe_cells_left(cells):
            hint = next(forced_moves(cells))
            x, y = hint.cell
            assert hint.is_mine == mines[y, x]
            if hint.clues:
                (wide, lacking), (narrow, less) = [
                    *(view(cells, c) for c in hint.clues),
                    (set(), 0),
                ][:2]
                assert narrow <= wide
                assert hint.cell in wide - narrow
                assert lacking - less == hint.is_mine * len(wide - narrow)
            cells.marks[y, x] = Mark.FLAG if hint.is_mine else Mark.OPEN
            if not (hint.is_mine or cells.fog[y, x]):
                cells.numbers[y, x] = number_at(mines, x, y)


def view(cells, clue):
    """A number's closed neighbours and the mines that it lacks, as the player has them marked."""
    x, y = clue
    assert cells.numbers[y, x] != NO_NUMBER
    near = [c for c in marked(cells, *Mark) if abs(c[0] - x) <= 1 and abs(c[1] - y) <= 1]
    flags = sum(cells.marks[c[::-1]] == Mark.FLAG for c in near)
    return {c for c in near if cells.marks[c[::-1]] == Mark.CLOSED}, cells.numbers[y, x] - flags
