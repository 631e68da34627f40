"""Lays mines at random, and moves them wherever the solver gets stuck.

Every loop is bounded by a count and never by time, so a seed gives one board on any machine.
"""

from enum import IntEnum, auto

from ecs.kernel import kernel, routine
from systems.sweep.board.sheet import (
    MINE,
    NOWHERE,
    OUTSIDE,
    SAFE,
    UNKNOWN,
    Sheet,
    roll,
    size_of,
    square_at,
)
from systems.sweep.board.solver import deduce, forget, is_clue, learn, wake

_STEP = 7919  # a prime above any sheet's size, so its multiples visit every square, far apart
HARDENING_TRIES = 512


class Sought(IntEnum):
    """The kinds of square that `find` can look for."""

    ANY_MINE = auto()
    ANY_SAFE = auto()
    OPEN_ZERO = auto()
    CLUE = auto()
    UNKNOWN_SAFE = auto()
    UNKNOWN_MINE = auto()
    KNOWN_SAFE = auto()
    WALL = auto()
    """A known mine beside an unknown square."""


@routine
def find(sheet: Sheet, seed: int, sought: Sought, start: int, avoid: int) -> int:
    """A random square of that kind, or NOWHERE. Only a clue may lie beside `start` or `avoid`."""
    place = roll(sheet, seed, len(sheet.squares))
    for _ in range(len(sheet.squares)):
        place = scattered(sheet, place)
        is_such = sheet.squares[place].known != OUTSIDE and _is(sheet, place, sought)
        if is_such and (sought == Sought.CLUE or not _is_close(sheet, place, start, avoid)):
            return place
    return NOWHERE


@routine
def scattered(sheet: Sheet, place: int) -> int:
    """The next square of a walk that visits each once."""
    place += _STEP % len(sheet.squares)  # which a loop works out only once
    return place if place < len(sheet.squares) else place - len(sheet.squares)


@routine
def _is(sheet: Sheet, place: int, sought: Sought) -> bool:
    square = sheet.squares[place]
    if sought == Sought.ANY_MINE:
        return square.mine == 1
    if sought == Sought.ANY_SAFE:
        return square.mine == 0
    if sought == Sought.OPEN_ZERO:
        return square.opened == 1 and square.number == 0
    if sought == Sought.CLUE:
        return is_clue(square)
    if sought == Sought.KNOWN_SAFE:
        return square.known == SAFE
    if sought == Sought.WALL:
        return square.known == MINE and square.lacking + square.spare > 0
    return square.known == UNKNOWN and square.mine == int(sought == Sought.UNKNOWN_MINE)


@kernel
def lay_mines(sheet: Sheet, seed: int, safe: int, goal: int, closed: int) -> tuple[int, int, int]:
    """One attempt, on a new sheet, at a board whose solver opens `goal` safe squares.

    Returns the start, the safe squares that a proof from scratch opens, and those that the
    start's cascade leaves, which should be `closed` or more.
    """
    (width, height), tally = size_of(sheet), sheet.tally[0]
    start = square_at(sheet, 1 + roll(sheet, seed, width - 2), 1 + roll(sheet, seed, height - 2))
    sheet.squares[start].given = SAFE
    for step in sheet.steps:
        sheet.squares[start + step.gap].opened = 1
    mines, laid = width * height - safe, 0
    while laid < mines:
        y, x = divmod(roll(sheet, seed, width * height), width)
        place = square_at(sheet, x, y)
        if not (sheet.squares[place].mine or sheet.squares[place].opened):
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
def harden(
    sheet: Sheet, seed: int, start: int, safe: int, closed: int, steps: int
) -> tuple[int, int, int]:
    """Move one mine at a time until the proof takes so many subset `steps`, or the tries run out.

    A move is taken back if it spoils the board or makes it easier. Of two boards with as many
    subset steps, the one with the longer proof counts as harder. Returns the safe squares that the
    proof opens, those that the start's cascade leaves, and the subset steps.
    """
    tally, most, left = sheet.tally[0], 0, 0
    source = target = NOWHERE
    for tries_left in range(HARDENING_TRIES, -1, -1):
        left = cascade(sheet, start, safe, 0)
        forget(sheet)
        deduce(sheet)
        hardness = tally.subset_steps * len(sheet.squares) + tally.waves
        is_kept = tally.safe == safe and left >= closed and hardness >= most
        most = hardness if is_kept else most
        if (is_kept and tally.subset_steps >= steps) or not tries_left:
            break
        if not is_kept:
            _move(sheet, target, source)
        if tries_left > 1:  # the last is only a proof
            source = find(sheet, seed, Sought.ANY_MINE, start, start)
            target = find(sheet, seed, Sought.ANY_SAFE, start, start)
            _move(sheet, source, target)
    return tally.safe, left, tally.subset_steps


@kernel
def open_board(sheet: Sheet, seed: int, start: int, safe: int, closed: int) -> None:
    """Open a square for free wherever the proof still gets stuck, and then open the start."""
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
        for step in sheet.steps:
            place = clue + step.gap
            if sheet.squares[place].known == UNKNOWN and not sheet.squares[place].mine:
                return place
    return find(sheet, seed, Sought.UNKNOWN_SAFE, NOWHERE, NOWHERE)


@routine
def cascade(sheet: Sheet, start: int, left: int, closed: int) -> int:
    """Open outward from the start, and return how many of `left` safe squares are still closed.

    It stops short so as to leave `closed` of them. Even the start's own neighbours leave at least
    one.
    """
    for square in sheet.squares:
        square.opened = square.conceded
    queue, queued, done = sheet.stacks, 1, 0  # which the next proof writes afresh
    queue[0].learnt, sheet.squares[start].opened = start, 1
    left -= 1
    while done < queued:
        kept = closed if done else min(closed, 1)
        for step in sheet.steps:
            place = queue[done].learnt + step.gap
            square = sheet.squares[place]
            if not square.opened and square.known != OUTSIDE and left > kept:
                square.opened = 1
                left -= 1
                if square.number == 0:
                    queue[queued].learnt = place
                    queued += 1
        done += 1
    return left


@routine
def _repair(sheet: Sheet, seed: int, start: int) -> None:
    """Make one stuck clue decide its neighbours, by filling them all or emptying them all."""
    clue = find(sheet, seed, Sought.CLUE, start, start)
    if clue == NOWHERE:  # what is left is walled in
        wall = find(sheet, seed, Sought.WALL, NOWHERE, NOWHERE)
        _move_in_sight(sheet, wall, find(sheet, seed, Sought.UNKNOWN_SAFE, start, start))
        return
    square = sheet.squares[clue]
    fill = square.lacking > square.spare
    fill = fill and find(sheet, seed, Sought.UNKNOWN_MINE, start, clue) != NOWHERE
    for step in sheet.steps:
        place = clue + step.gap
        if sheet.squares[place].known == UNKNOWN and sheet.squares[place].mine != int(fill):
            sought = Sought.UNKNOWN_MINE if fill else Sought.UNKNOWN_SAFE
            other = find(sheet, seed, sought, start, clue)
            if other == NOWHERE and not fill:
                other = find(sheet, seed, Sought.KNOWN_SAFE, start, clue)
            _move_in_sight(sheet, other if fill else place, place if fill else other)


@routine
def _move(sheet: Sheet, source: int, target: int) -> None:
    """Move a mine without telling the solver, which must then start a new proof."""
    if source != NOWHERE and target != NOWHERE:
        _set_mine(sheet, source, 0)
        _set_mine(sheet, target, 1)


@routine
def _move_in_sight(sheet: Sheet, source: int, target: int) -> None:
    """Move a mine in the middle of a proof, and correct what the solver knows.

    The solver may now know things that it could not deduce, so the board must be proved afresh
    afterwards.
    """
    if source == NOWHERE or target == NOWHERE:
        return
    _move(sheet, source, target)
    for place in (source, target):
        square = sheet.squares[place]
        change = 2 * square.mine - 1
        unseen = change * (square.known == UNKNOWN)
        if not unseen:
            square.known = MINE if square.mine else SAFE
            sheet.tally[0].safe -= change
        for step in sheet.steps:
            neighbour = sheet.squares[place + step.gap]
            neighbour.lacking, neighbour.spare = (
                neighbour.lacking + unseen,
                neighbour.spare - unseen,
            )
            wake(sheet, place + step.gap)


@routine
def _set_mine(sheet: Sheet, place: int, mine: int) -> None:
    sheet.squares[place].mine = mine
    for step in sheet.steps:
        sheet.squares[place + step.gap].number += 2 * mine - 1


@routine
def _is_close(sheet: Sheet, place: int, one: int, other: int) -> bool:
    """Whether a square is a neighbour of either of two others."""
    is_close = False
    for step in sheet.steps:
        is_close |= place + step.gap in (one, other)
    return is_close
