"""A second solver, of sets and loops, that shares no code with the game's.

It is handed only what a player sees, and must dig a cell to learn anything of it.
"""


def finishes(width, height, shown, known_safe, mines_total, dig):
    """`shown` maps open cells to their numbers. `dig` gives one, or None in fog. A mine fails."""
    shown, mines = dict(shown), set()
    near = {
        (x, y): {
            (a, b)
            for a in range(max(x - 1, 0), min(x + 2, width))
            for b in range(max(y - 1, 0), min(y + 2, height))
        }
        for x in range(width)
        for y in range(height)
    }
    shown |= {cell: dig(cell) for cell in known_safe}
    stale = set(shown)

    def clue(cell):
        if shown.get(cell) is None:
            return set(), 0
        unknown = {each for each in near[cell] if each not in shown and each not in mines}
        return unknown, shown[cell] - len(near[cell] & mines)

    def conclusions(cell):
        unknown, lacking = clue(cell)
        yield unknown, lacking
        for other in {beyond for each in unknown for beyond in near[each]}:
            theirs, their_lacking = clue(other)
            if theirs and theirs < unknown:
                yield unknown - theirs, lacking - their_lacking
            if unknown < theirs:
                yield theirs - unknown, their_lacking - lacking

    while stale:
        cell = stale.pop()
        for cells, count in conclusions(cell):
            if cells and count in (0, len(cells)):
                if count:
                    mines |= cells
                else:
                    shown |= {each: dig(each) for each in cells}
                stale |= {cell, *(beside for each in cells for beside in near[each])}
                break
    return len(shown) == width * height - mines_total
