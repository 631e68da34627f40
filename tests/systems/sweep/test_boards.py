"""Set TESSERA_BOARDS=10000 for many more boards. A tenth as many are made at the corners."""

import os
from collections import Counter
from itertools import cycle, islice, product

import numpy as np
import pytest

from components.sweep.board import NO_NUMBER, Mark
from config.schemas.sweep.board import Ground, most_attempts
from config.schemas.sweep.enemy import Rank
from config.schemas.sweep.variation import CellConstraint, InfoMask
from systems.sweep.board.layouts import cells_of, make_board, subset_steps
from systems.sweep.board.sight import forced_moves, marked, safe_cells_left
from tests.systems.sweep import no_guess
from tests.systems.sweep.den import tables
from tests.systems.sweep.plain_solver import CLASSIC, Reader, neighbours

CONFIG, SHIPPED = tables(), no_guess.SHIPPED
FOG, FIRST = CONFIG.variation["fog"], CONFIG.board_gen[1, 0]
GLOBAL = [row for row in CONFIG.variation.values() if row.counts]
BOARDS = int(os.environ.get("TESSERA_BOARDS", 300))


def row_with(width, height, density, **more):
    fields = {"board_width": width, "board_height": height, "mine_density": density}
    return FIRST.model_copy(update=fields | {"min_safe_count": 1} | more)


def corners():
    """Rows for every mixture of the extremes of size, density, target, room, attempts and fog."""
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


def read_through(layout):
    """The second solver, once it has dug all that it can."""
    cells, mines = cells_of(layout), layout.squares["mine"]
    near = no_guess.neighbours_in(layout)
    mined = {(x, y) for y, x in np.argwhere(mines).tolist()}

    def dig(cell):
        assert cell not in mined, f"it dug the mine at {cell}"
        return {cell: None if cells.fog[cell[::-1]] else len(near[cell] & mined)}

    shown = {(x, y): int(cells.numbers[y, x]) for x, y in marked(cells, Mark.OPEN)}
    assert all(dig(cell) == {cell: number} for cell, number in shown.items())
    assert not mined & {layout.start, *near[layout.start]}
    assert all(near[cell] & mined for cell in marked(cells, Mark.SAFE))
    (reader := Reader(near, shown, marked(cells, Mark.SAFE))).play(dig)
    return reader


def regions(fog):
    """The number of separate patches in a mask."""
    unseen, count = {tuple(cell) for cell in np.argwhere(fog).tolist()}, 0
    while unseen:
        count, edge = count + 1, [unseen.pop()]
        for y, x in edge:
            beside = unseen & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)}
            unseen -= beside
            edge += beside
    return count


def checked(row, seed, *variations):
    layout = make_board(row, [FOG, *variations], seed)
    cells, mines = cells_of(layout), layout.squares["mine"]
    assert (mines.sum(), (mines & cells.fog).any()) == (row.mines, False)
    assert regions(cells.fog) <= row.fog_region_count
    assert safe_cells_left(cells) >= max(row.min_safe_count - layout.squares["conceded"].sum(), 1)
    assert len(read_through(layout).opened) == mines.size - row.mines, (row, seed)
    return layout


@pytest.mark.parametrize("name", no_guess.cases())
def test_shipped_boards_need_no_guess_even_after_every_hindrance(name):
    counts = no_guess.check(no_guess.cases()[name], 6)
    assert (counts["finished"], counts["finished hindered"], counts["weak"]) == (6, 6, 0)
    assert counts["hindrances"] >= 6


def test_shipped_boards_need_no_concession_and_get_their_regions():
    plans = [plan for plans in no_guess.cases().values() for plan in plans]
    covered, wanted = Counter(), Counter()
    for seed, (row, _, choices) in enumerate(islice(cycle(plans), max(BOARDS, len(plans)))):
        layout = make_board(row, [rows[0] for rows in choices], seed)
        assert layout.passed
        assert not layout.squares["conceded"].any()
        for ground in filter(None, (each.kind for each in layout.variations)):
            assert regions(layout.regions(ground)) == row.regions_of(ground)
            covered[ground] += np.count_nonzero(layout.regions(ground))
            wanted[ground] += row.cells_under(ground)
    assert all(0.9 < covered[ground] / wanted[ground] < 1.1 for ground in Ground)


def test_every_board_of_the_last_level_asks_for_the_subset_rule():
    last = [row for (level, _), row in SHIPPED.board_gen.items() if level == 3]
    assert min(r.for_rank(n).min_subset_steps for r in last for n in Rank) >= 1


@pytest.mark.parametrize("variations", [[], *([each] for each in GLOBAL)])
def test_a_row_gets_the_subset_steps_that_it_asks_for_under_fog_too(variations):
    fog = {"fog_region_count": 2, "fog_target_ratio": 0.1, "max_gen_attempts": 32}
    easy, hard = (row_with(12, 12, 0.18, min_subset_steps=n, **fog) for n in (0, 3))
    boards = [[make_board(row, [FOG, *variations], n) for n in range(6)] for row in (easy, hard)]
    steps = [[read_through(layout).subset_steps for layout in each] for each in boards]
    assert min(steps[0]) < 3 <= min(steps[1])
    assert steps == [[*map(subset_steps, each)] for each in boards]


def test_boards_at_the_corners_of_the_ranges_need_no_guess():
    mixed = zip(
        islice(cycle(corners()), BOARDS // 10), cycle([[], [], *([each] for each in GLOBAL)])
    )
    boards = [checked(row, seed, *variations) for seed, (row, variations) in enumerate(mixed)]
    assert any(layout.squares["conceded"].any() for layout in boards)


def test_the_plain_solver_refuses_a_board_that_needs_a_guess():
    shown = {(1, 0): 1, (1, 1): 1, (2, 0): 0, (2, 1): 0}
    assert not Reader(neighbours(3, 2, CLASSIC), shown, []).play(None)


def test_the_start_opens_its_whole_cascade():
    for seed in range(50):
        cells = cells_of(make_board(FIRST, (), seed))
        for y, x in np.argwhere(cells.numbers == 0):
            assert (cells.numbers[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] != NO_NUMBER).all()


def test_a_lower_target_leaves_cells_to_be_conceded():
    def conceded(target):
        row = row_with(16, 16, 0.25, inferability_target=target)
        return [int(make_board(row, (), seed).squares["conceded"].sum()) for seed in range(40)]

    assert (sum(conceded(1)), sum(conceded(0.85)) > 10) == (0, True)


def test_more_attempts_pass_more_boards():
    def passed(attempts):
        row = row_with(8, 8, 0.5, min_safe_count=27, max_gen_attempts=attempts)
        return sum(make_board(row, (), seed).passed for seed in range(60))

    assert passed(1) < passed(32) == 60


def test_a_patch_that_may_cover_any_cell_hides_nothing_and_promises_nothing():
    patch = FOG.model_copy(
        update={"info_mask": InfoMask.NONE, "cell_constraint": CellConstraint.ANY}
    )
    layout = make_board(
        row_with(16, 16, 0.2, fog_region_count=2, fog_target_ratio=0.25), [patch], 1
    )
    cells = cells_of(layout)
    assert (cells.fog & layout.squares["mine"]).any()
    assert not marked(cells, Mark.SAFE)


@pytest.mark.parametrize("row", [*SHIPPED.board_gen.values(), row_with(16, 16, 0.3)])
def test_following_hints_finishes_a_board_and_each_is_forced_by_its_clues(row):
    for seed in range(4):
        layout = make_board(row, [FOG], seed)
        cells, mines = cells_of(layout), layout.squares["mine"]
        while safe_cells_left(cells):
            hint = next(forced_moves(cells))
            x, y = hint.cell
            assert hint.is_mine == mines[y, x]
            if hint.clues:
                (wide, lacking), *second = (view(cells, clue) for clue in hint.clues)
                narrow, less = second[0] if second else (set(), 0)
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
