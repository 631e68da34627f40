"""Reasons as a player can, from open numbers alone, by two rules.

Single: a number that has all its mines, or only just room for them, decides its neighbours.
Subset: if one number's unknown squares all count for another number too, the difference of the
two may decide the other's remaining squares.

A subset step is a time when the single rule is spent, and all that the subset rule then gives is
learnt at once. So no player can do with fewer, in whatever order they work.
"""

from ecs.kernel import kernel, routine
from systems.sweep.board.sheet import MINE, NOWHERE, SAFE, UNKNOWN, Sheet, Square, bit_at

_ALL = -1
"""The bit mask that holds every neighbour."""


@kernel
def read_sheet(sheet: Sheet) -> tuple[int, int]:
    """Prove all that can be. Returns how many squares were given, and how many are now known."""
    forget(sheet)
    given = sheet.tally[0].learnt
    deduce(sheet)
    return given, sheet.tally[0].learnt


@routine
def forget(sheet: Sheet) -> None:
    """Know nothing but what is given, or open."""
    tally = sheet.tally[0]
    tally.pending = tally.doubtful = tally.learnt = tally.told = 0
    tally.safe = tally.waves = tally.subset_steps = 0
    for place in range(len(sheet.squares)):
        square = sheet.squares[place]
        if square.neighbours:
            square.known, square.is_doubtful = UNKNOWN, 0
            square.lacking, square.spare = square.number, square.neighbours - square.number
            if square.given or square.opened:
                learn(sheet, place, square.given or SAFE, NOWHERE, NOWHERE)


@routine
def learn(sheet: Sheet, place: int, known: int, clue: int, other_clue: int) -> None:
    """Note that a square is SAFE or a MINE. `deduce` later updates its neighbours' counts."""
    square, tally = sheet.squares[place], sheet.tally[0]
    square.known, square.clue, square.other_clue = known, clue, other_clue
    sheet.stacks[tally.learnt].learnt = place
    tally.learnt += 1
    tally.safe += known == SAFE


@routine
def wake(sheet: Sheet, place: int) -> None:
    """Have both rules look at a square afresh."""
    sheet.stacks[sheet.tally[0].pending].pending, sheet.squares[place].paired_at = place, 0
    sheet.tally[0].pending += 1


@routine
def is_clue(square: Square) -> bool:
    return _unknowns(square) > 0 and square.known == SAFE and not square.hidden


@routine
def deduce(sheet: Sheet) -> None:
    """Learn all that follows. The subset rule is used only when the single rule is spent."""
    tally, read, wave_ends = sheet.tally[0], 0, 0
    while True:
        while tally.told < tally.learnt:
            _tell_neighbours(sheet, sheet.stacks[tally.told].learnt)
            tally.told += 1
        if read == wave_ends:
            wave_ends, tally.waves = tally.pending, tally.waves + 1
        if read < tally.pending:
            _read_alone(sheet, sheet.stacks[read].pending)
            read += 1
            continue
        _read_in_pairs(sheet)
        if tally.told == tally.learnt:
            break
        tally.subset_steps += 1
    tally.pending = 0


@routine
def _tell_neighbours(sheet: Sheet, place: int) -> None:
    """Update the counts around a square that has been learnt.

    The steps come in opposite pairs, with the square itself in the middle, so half of them reach
    all.
    """
    square, half = sheet.squares[place], sheet.steps[: len(sheet.steps) // 2]
    if square.known == MINE:
        square.lacking -= 1
        for step in half:
            _count_mine(sheet, place + step.gap)
            _count_mine(sheet, place - step.gap)
        return
    square.spare -= 1
    for step in half:
        _count_safe(sheet, place + step.gap)
        _count_safe(sheet, place - step.gap)
    if _unknowns(square):
        wake(sheet, place)


@routine
def _count_mine(sheet: Sheet, place: int) -> None:
    """Wake a square only when its mines run out before its safe cells, as the single rule needs."""
    square = sheet.squares[place]
    square.lacking -= 1
    if not square.lacking and square.spare:
        wake(sheet, place)


@routine
def _count_safe(sheet: Sheet, place: int) -> None:
    square = sheet.squares[place]
    square.spare -= 1
    if not square.spare and square.lacking:
        wake(sheet, place)


@routine
def _read_alone(sheet: Sheet, place: int) -> None:
    """Apply the single rule to a clue. If that decides nothing, keep it for the subset rule."""
    square, tally = sheet.squares[place], sheet.tally[0]
    if not is_clue(square):
        return
    if square.lacking == 0 or square.spare == 0:
        _decide(sheet, _ALL, square.lacking, place, NOWHERE)
    elif not square.is_doubtful:
        square.is_doubtful, sheet.stacks[tally.doubtful].doubtful = 1, place
        tally.doubtful += 1


@routine
def _read_in_pairs(sheet: Sheet) -> None:
    """Apply the subset rule to each doubtful clue that has changed, and each tried one near it."""
    _sift_doubtful(sheet)
    for height in range(sheet.tally[0].doubtful):
        place = sheet.stacks[height].doubtful
        square = sheet.squares[place]
        if _is_paired(square):
            continue
        for step in sheet.pairs:
            near = place + step.gap
            if 0 <= near < len(sheet.squares) and _is_paired(sheet.squares[near]):
                is_wider = _unknowns(sheet.squares[near]) > _unknowns(square)
                wide, narrow = (near, place) if is_wider else (place, near)
                _subtract(sheet, wide, narrow, -step.shift if is_wider else step.shift)
        square.paired_at = _unknowns(square)


@routine
def _is_paired(square: Square) -> bool:
    """Whether it is a doubtful clue that has been tried with the others, as it now is."""
    return square.is_doubtful == 1 and square.paired_at == _unknowns(square)


@routine
def _sift_doubtful(sheet: Sheet) -> None:
    """Drop the doubtful squares that are no longer clues, and update the others' bit masks."""
    kept = 0
    for height in range(sheet.tally[0].doubtful):
        place = sheet.stacks[height].doubtful
        square = sheet.squares[place]
        square.is_doubtful = int(is_clue(square))
        sheet.stacks[kept].doubtful, kept = place, kept + square.is_doubtful
        if square.is_doubtful and not _is_paired(square):
            square.unknown_bits = 0
            for step in sheet.steps:
                is_unknown = sheet.squares[place + step.gap].known == UNKNOWN
                square.unknown_bits |= is_unknown * bit_at(step.shift)
    sheet.tally[0].doubtful = kept


@routine
def _subtract(sheet: Sheet, wide: int, narrow: int, shift: int) -> None:
    """The subset rule, for two clues. `shift` is the way from the wider to the narrower."""
    outer, inner = sheet.squares[wide], sheet.squares[narrow]
    lacking, spare = outer.lacking - inner.lacking, outer.spare - inner.spare
    is_within = not inner.unknown_bits & ~_shifted(outer.unknown_bits, -shift)
    if is_within and (lacking == 0) != (spare == 0):
        rest = outer.unknown_bits & ~_shifted(inner.unknown_bits, shift)
        _decide(sheet, rest, lacking, wide, narrow)


@routine
def _decide(sheet: Sheet, bits: int, mines: int, clue: int, other_clue: int) -> None:
    """Learn that the clue's neighbours in `bits` are all mines, or all safe if `mines` is 0."""
    for step in sheet.steps:
        if sheet.squares[clue + step.gap].known == UNKNOWN and bits & bit_at(step.shift):
            learn(sheet, clue + step.gap, MINE if mines else SAFE, clue, other_clue)


@routine
def _unknowns(square: Square) -> int:
    return square.lacking + square.spare


@routine
def _shifted(bits: int, shift: int) -> int:
    return bits << shift if shift > 0 else bits >> -shift
