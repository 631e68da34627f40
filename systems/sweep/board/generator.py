"""Lays mines at random, and moves them wherever the solver sticks. Counts bound it, never time."""

from enum import IntEnum, auto

from ecs.kernel import kernel, routine
from systems.sweep.board.sheet import MINE, NOWHERE, OUTSIDE, SAFE, UNKNOWN, Sheet, roll, square_at
from systems.sweep.board.solver import deduce, forget, is_clue, learn, wake

_STEP = 7919  # a prime above any sheet's size, so its multiples visit every square, far apart


class Sought(IntEnum):
    ANY_MINE = auto()
    OPEN_ZERO = auto()
    CLUE = auto()
    UNKNOWN_SAFE = auto()
    UNKNOWN_MINE = auto()
    KNOWN_SAFE = auto()
    WALL = auto()
    """A known mine beside an unknown square."""


@routine
def find(sheet: Sheet, seed: int, sought: Sought, start: int, avoid: int) -> int:
    """A random such square, or NOWHERE. Only a clue may be close to `start` or `avoid`."""
    place = roll(sheet, seed, len(sheet.squares))
    for _ in range(len(sheet.squares)):
        place = scattered(sheet, place)
        if sheet.squares[place].known != OUTSIDE and _is(sheet, place, sought):
            close = _are_close(sheet, place, start) or _are_close(sheet, place, avoid)
            if sought == Sought.CLUE or not close:
                return place
    return NOWHERE


@routine
def scattered(sheet: Sheet, place: int) -> int:
    """The next square of a walk that visits each once."""
    return (place + _STEP) % len(sheet.squares)


@routine
def _is(sheet: Sheet, place: int, sought: Sought) -> bool:
    square = sheet.squares[place]
    if sought == Sought.ANY_MINE:
        return square.mine == 1
    if sought == Sought.OPEN_ZERO:
        return square.opened == 1 and square.number == 0
    if sought == Sought.CLUE:
        return is_clue(square)
    if sought == Sought.KNOWN_SAFE:
        return square.known == SAFE
    if sought == Sought.WALL:
        return square.known == MINE and square.unknowns > 0
    return square.known == UNKNOWN and square.mine == int(sought == Sought.UNKNOWN_MINE)


@kernel
def lay_mines(sheet: Sheet, seed: int, safe: int, goal: int, closed: int) -> tuple[int, int, int]:
    """One attempt, on a new sheet, at a board whose solver opens `goal` safe squares.

    Returns the start, the safe squares that a proof from scratch opens, and those that the
    start's cascade leaves, which should be `closed` or more.
    """
    width, height, tally = sheet.width, sheet.height, sheet.tally[0]
    start = square_at(sheet, 1 + roll(sheet, seed, width - 2), 1 + roll(sheet, seed, height - 2))
    for y in range(height):
        for x in range(width):
            sheet.squares[square_at(sheet, x, y)].known = UNKNOWN
    sheet.squares[start].given = SAFE
    mines, laid = width * height - safe, 0
    while laid < mines:
        y, x = divmod(roll(sheet, seed, width * height), width)
        place = square_at(sheet, x, y)
        if not (sheet.squares[place].mine or _are_close(sheet, place, start)):
            _set_mine(sheet, place, 1)
            laid += 1
    narrowings, repairs, left = 2 * mines, 2 * width * height, 0
    proved = False
    while not proved:
        left = cascade(sheet, start, safe, 0)
        if left < closed and narrowings:
            narrowings -= 1
            source = find(sheet, seed, Sought.ANY_MINE, start, start)
            _move(sheet, source, find(sheet, seed, Sought.OPEN_ZERO, start, start))
            continue
        forget(sheet)
        proved = True
        while True:
            deduce(sheet)
            if tally.safe >= goal or not repairs:
                break
            _repair(sheet, seed, start)
            repairs -= 1
            proved = False
    return start, tally.safe, left


@kernel
def open_board(sheet: Sheet, seed: int, start: int, safe: int, closed: int) -> None:
    """Concede a square wherever the proof still sticks, and open the start."""
    conceded = 0
    while sheet.tally[0].safe < safe:
        place = _sticking_point(sheet, seed)
        sheet.squares[place].given, sheet.squares[place].conceded = SAFE, 1
        conceded += 1
        learn(sheet, place, SAFE, NOWHERE, NOWHERE)
        deduce(sheet)
    cascade(sheet, start, safe - conceded, closed)


@routine
def _sticking_point(sheet: Sheet, seed: int) -> int:
    """An unknown safe square, beside a stuck clue if there is one."""
    clue = find(sheet, seed, Sought.CLUE, NOWHERE, NOWHERE)
    if clue != NOWHERE:
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                place = clue + dy * sheet.stride + dx
                if sheet.squares[place].known == UNKNOWN and not sheet.squares[place].mine:
                    return place
    return find(sheet, seed, Sought.UNKNOWN_SAFE, NOWHERE, NOWHERE)


@routine
def cascade(sheet: Sheet, start: int, left: int, closed: int) -> int:
    """Open outward from the start, and return how many of `left` safe squares are still closed.

    It stops short to keep `closed` of them, or the last one even within the start.
    """
    for square in sheet.squares:
        square.opened = square.conceded
    queue, queued, done = sheet.learnt, 1, 0  # which the next proof writes afresh
    queue[0], sheet.squares[start].opened = start, 1
    left -= 1
    while done < queued:
        kept = closed if done else min(closed, 1)
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                place = queue[done] + dy * sheet.stride + dx
                square = sheet.squares[place]
                if square.known != OUTSIDE and not square.opened and left > kept:
                    square.opened = 1
                    left -= 1
                    if square.number == 0:
                        queue[queued] = place
                        queued += 1
        done += 1
    return left


@routine
def _repair(sheet: Sheet, seed: int, start: int) -> None:
    """Make one stuck clue decide its neighbours, by filling them all or emptying them all."""
    clue = find(sheet, seed, Sought.CLUE, start, start)
    if clue == NOWHERE:  # what is left is walled in
        wall = find(sheet, seed, Sought.WALL, NOWHERE, NOWHERE)
        _move(sheet, wall, find(sheet, seed, Sought.UNKNOWN_SAFE, start, start))
        return
    square = sheet.squares[clue]
    fill = 2 * (square.number - square.mines_known) > square.unknowns
    fill = fill and find(sheet, seed, Sought.UNKNOWN_MINE, start, clue) != NOWHERE
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            place = clue + dy * sheet.stride + dx
            if sheet.squares[place].known == UNKNOWN and sheet.squares[place].mine != int(fill):
                sought = Sought.UNKNOWN_MINE if fill else Sought.UNKNOWN_SAFE
                other = find(sheet, seed, sought, start, clue)
                if other == NOWHERE and not fill:
                    other = find(sheet, seed, Sought.KNOWN_SAFE, start, clue)
                _move(sheet, other if fill else place, place if fill else other)


@routine
def _move(sheet: Sheet, source: int, target: int) -> None:
    if source != NOWHERE and target != NOWHERE:
        _set_mine(sheet, source, 0)
        _set_mine(sheet, target, 1)


@routine
def _set_mine(sheet: Sheet, place: int, mine: int) -> None:
    """If the solver knew the square, it knows the change. Only a proof from scratch is sound."""
    square, change = sheet.squares[place], 2 * mine - 1
    square.mine, seen = mine, int(square.known != UNKNOWN)
    if seen:
        square.known = MINE if mine else SAFE
        sheet.tally[0].safe -= change
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            near = place + dy * sheet.stride + dx
            sheet.squares[near].number += change
            sheet.squares[near].mines_known += change * seen
            wake(sheet, near)


@routine
def _are_close(sheet: Sheet, one: int, other: int) -> bool:
    """The same square, or neighbours."""
    gap = abs(one - other)
    return gap <= 1 or abs(gap - sheet.stride) <= 1
