"""Has the second solver play boards of each variation, and of each mixture that the game ships.

    python -m tests.systems.sweep.no_guess BOARDS [CASE ...]

Each board is played twice, through the game's own dig: as it is dealt, and then with a hindrance
after every few digs. After each hindrance the solver forgets all that is not on the screen.
"""

import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import cycle, islice

import numpy as np

from components.sweep.board import NO_NUMBER, NO_REWARD, Buried, Mark, Tile
from config.schemas import Config
from config.schemas.sweep.board import Ground
from config.schemas.sweep.enemy import Rank
from ecs.rng import Draws
from systems.sweep.abilities.actions.cover import Cover
from systems.sweep.board.digging import Dig, dig
from systems.sweep.board.layouts import cells_of, make_board
from systems.sweep.board.planning import Plan, every_plan
from systems.sweep.variations.covering import cover
from tests.systems.sweep.den import SHIPPED as SHIPPED_DATA
from tests.systems.sweep.den import Den, tables
from tests.systems.sweep.plain_solver import CLASSIC, Reader, neighbours

SHIPPED = Config.load()
FIRST_SEED = 100_001
DIGS_A_ROUND = 8


@cache
def cases():
    """By name, the plans that have just those variations."""
    found = defaultdict(list)
    fights = [(place, rank, ()) for place in SHIPPED.board_gen for rank in Rank]
    fights += [
        (row.key, row.rank or Rank.ORDINARY, row.board_variations) for row in SHIPPED.enemy.values()
    ]
    for row in SHIPPED.bestiary.values():
        places = (place for place in SHIPPED.board_gen if place[0] in row.levels)
        fights += [(place, row.rank, row.board_variations) for place in places]
    for fight in dict.fromkeys(fights):
        for plan in every_plan(SHIPPED, *fight):
            found["+".join(each.key for each in plan.variations) or "classic"].append(plan)
    for row in SHIPPED.variation.values():
        fitting = (
            each
            for each in SHIPPED.board_gen.values()
            if row.suits(each.level_index, each, row.biome_tag)
        )
        found[row.key] += [Plan(each, None, [[row]]) for each in fitting]
    return dict(sorted(found.items()))


def hindrances():
    """Each ground and number of cells that a shipped ability covers, and 12 cells of each."""
    actions = (action for row in SHIPPED.sweep_ability.values() for action in row.do)
    shipped = {(each.variation, each.cells) for each in actions if isinstance(each, Cover)}
    return sorted(shipped | {(str(ground), 12) for ground in Ground})


def neighbours_in(layout):
    """By cell, those that its number counts under this board's variations."""
    height, width = layout.squares.shape
    counts = [tuple(map(str, each.counts)) for each in layout.variations if each.counts]
    return neighbours(width, height, counts[0] if counts else CLASSIC)


class Desk:
    """A fight that never ends, in which any board can be laid."""

    def __init__(self):
        self._den = Den(None, config=tables().replacing({"variation": SHIPPED_DATA["variation"]}))
        self._hindrances = hindrances()

    def lay(self, layout):
        mines = np.ascontiguousarray(layout.squares["mine"])
        self._cells, self._buried = cells_of(layout), Buried(mines, mines * 0 + NO_REWARD, [], "")
        self._den.world.put(self._cells, self._buried)
        self._den.round.action_points = 10**6
        self._near = neighbours_in(layout)

    def reader(self):
        """A new solver, which knows only what is on the screen now."""
        marks = self._cells.marks
        return Reader(
            self._near, self._shown(marks == Mark.OPEN.value), self._shown(marks == Mark.SAFE)
        )

    def dig(self, cell):
        before = self._cells.marks.copy()
        for _ in range(1 + (self._cells.tiles.item(cell[::-1]) == Tile.ICE)):
            assert dig(self._den.world, self._den.config, Dig(cell)) is None
        assert self._cells.marks.item(cell[::-1]) == Mark.OPEN, f"it dug the mine at {cell}"
        return self._shown(self._cells.marks != before)

    def hinder(self, draws):
        name, most = draws.choice(self._hindrances)
        config = self._den.config
        return name, len(
            cover(self._cells, self._buried, config, config.variation[name], most, draws)
        )

    @property
    def is_finished(self):
        return np.count_nonzero(self._cells.marks != Mark.OPEN.value) == self._cells.mines

    def _shown(self, mask):
        lines, columns = mask.nonzero()
        numbers = (None if n == NO_NUMBER else n for n in self._cells.numbers[mask].tolist())
        return dict(zip(zip(columns.tolist(), lines.tolist(), strict=True), numbers, strict=True))


_desk = cache(Desk)


def check(plans, boards):
    """Counts of what happened, over so many boards."""
    desk, counts = _desk(), Counter()
    for seed, plan in enumerate(islice(cycle(plans), boards), start=FIRST_SEED):
        draws = Draws(seed)
        layout = make_board(plan.row, plan.draw_variations(draws), seed)
        desk.lay(layout)
        (reader := desk.reader()).play(desk.dig)
        counts["finished"] += desk.is_finished
        counts["weak"] += not layout.passed or reader.subset_steps < plan.row.min_subset_steps
        counts["subset steps"] += reader.subset_steps
        desk.lay(layout)
        while not desk.is_finished:
            name, covered = desk.hinder(draws)
            counts.update({"hindrances": 1, f"cells of {name}": covered})
            if not desk.reader().play(desk.dig, DIGS_A_ROUND):
                break
        counts["finished hindered"] += desk.is_finished
    return counts


def main(boards, *names):
    failed = False
    for name, plans in cases().items():
        if not names or name in names:
            counts = check(plans, int(boards))
            print(f"{name}: {', '.join(f'{what} {n:,}' for what, n in sorted(counts.items()))}")
            failed |= not counts["finished"] == counts["finished hindered"] == int(boards)
            failed |= counts["weak"] > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
