"""A second solver, of sets and loops, that imports nothing of the game's.

It is handed only what a player sees, and must dig a cell to learn anything of it.
"""

from functools import cache

CLASSIC = ("sides", "corners")
_QUARTERS = {
    "sides": [(1, 0)],
    "corners": [(1, 1)],
    "far_sides": [(2, 0)],
    "far_corners": [(2, 2)],
    "knight": [(2, 1), (1, 2)],
}


@cache
def neighbours(width, height, counts):
    """By cell, those that its number counts."""
    quarter = [step for name in counts for step in _QUARTERS[name]]
    steps = [each for x, y in quarter for each in ((x, y), (-y, x), (-x, -y), (y, -x))]
    board = {(x, y) for x in range(width) for y in range(height)}
    return {(x, y): frozenset(board & {(x + a, y + b) for a, b in steps}) for x, y in board}


class Reader:
    def __init__(self, near, shown, ticked):
        """`shown` maps each open cell to its number, or to None in fog."""
        self.opened, self.subset_steps = set(), 0
        self._near, self._numbers = near, {}
        self._safe, self._mines = set(ticked), set()
        self._to_dig = set(ticked)
        self._see(shown)

    def play(self, dig, most=float("inf")):
        """Dig until nothing more is proved, or for so many digs. Returns whether any was made.

        `dig` gives what has opened, as `shown` does.
        """
        digs = 0
        while digs < most and (self._to_dig or self._reason()):
            if self._to_dig:
                self._see(dig(self._to_dig.pop()))
                digs += 1
        return digs > 0

    def _see(self, shown):
        self.opened.update(shown)
        self._safe.update(shown)
        self._to_dig.difference_update(shown)
        self._numbers |= {cell: number for cell, number in shown.items() if number is not None}

    def _reason(self):
        clues = {}
        for cell, number in list(self._numbers.items()):
            if unknown := self._near[cell] - self._safe - self._mines:
                clues[cell] = unknown, number - len(self._near[cell] & self._mines)
            else:
                del self._numbers[cell]
        if self._conclude(clues.values()):
            return True
        differences = [
            (clues[other][0] - unknown, clues[other][1] - lacking)
            for unknown, lacking in clues.values()
            for other in self._near[min(unknown)]
            if other in clues and unknown < clues[other][0]
        ]
        has_helped = self._conclude(differences)
        self.subset_steps += has_helped
        return has_helped

    def _conclude(self, groups):
        decided = [(cells, count) for cells, count in groups if count in (0, len(cells))]
        for cells, count in decided:
            (self._mines if count else self._safe).update(cells)
            self._to_dig.update(() if count else cells)
        return bool(decided)
