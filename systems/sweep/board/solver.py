"""Reasons as a player can, from open numbers alone, by two rules.

Single: a number that has all its mines, or only just room for them, decides its neighbours.
Subset: if one number's unknown squares all touch another number too, the difference of the two
may decide the other's remaining squares.
"""

from ecs.kernel import routine
from systems.sweep.board.sheet import MARGIN, MINE, NOWHERE, SAFE, UNKNOWN, Sheet, Square, square_at

BITS_PER_LINE = 8
"""In a set of nearby squares. It leaves room to shift one set over another."""
_CENTRED = MARGIN * BITS_PER_LINE + MARGIN
"""The shift after which a set can be shifted by two squares any way, and lose no bit."""


@routine
def forget(sheet: Sheet) -> None:
    """Know nothing but what is given."""
    tally = sheet.tally[0]
    tally.pending = tally.doubtful = tally.learnt = tally.safe = 0
    for y in range(sheet.height):
        above, below = int(y > 0), int(y < sheet.height - 1)
        lines = above | 1 << BITS_PER_LINE | below << 2 * BITS_PER_LINE
        for x in range(sheet.width):
            left, right = int(x > 0), int(x < sheet.width - 1)
            square = sheet.squares[square_at(sheet, x, y)]
            square.known, square.mines_known = UNKNOWN, 0
            square.is_pending = square.is_doubtful = 0
            square.unknown_bits = lines * (left | 2 | right << 2)
            square.unknowns = (above + 1 + below) * (left + 1 + right)
    for place in range(len(sheet.squares)):
        if sheet.squares[place].given:
            learn(sheet, place, sheet.squares[place].given, NOWHERE, NOWHERE)


@routine
def learn(sheet: Sheet, place: int, known: int, clue: int, other_clue: int) -> None:
    square, tally = sheet.squares[place], sheet.tally[0]
    square.known, square.clue, square.other_clue = known, clue, other_clue
    sheet.learnt[tally.learnt] = place
    tally.learnt += 1
    tally.safe += known == SAFE
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            near = place + dy * sheet.stride + dx
            neighbour = sheet.squares[near]
            neighbour.unknown_bits &= ~_bit(-dx, -dy)
            neighbour.unknowns -= 1
            neighbour.mines_known += known == MINE
            wake(sheet, near)


@routine
def wake(sheet: Sheet, place: int) -> None:
    """Have a square looked at again, if it is a clue."""
    square, tally = sheet.squares[place], sheet.tally[0]
    if is_clue(square) and not square.is_pending:
        square.is_pending, sheet.pending[tally.pending] = 1, place
        tally.pending += 1


@routine
def is_clue(square: Square) -> bool:
    return square.known == SAFE and square.unknowns > 0 and not square.hidden


@routine
def deduce(sheet: Sheet) -> None:
    """Learn all that follows. The subset rule is used only when the single rule is spent."""
    tally = sheet.tally[0]
    while tally.pending or tally.doubtful:
        if tally.pending:
            tally.pending -= 1
            clue, other = sheet.pending[tally.pending], NOWHERE
            bits, known = _alone(sheet, clue)
        else:
            clue, other, bits, known = _in_pairs(sheet)
        if bits:
            for dy in range(-1, 2):
                for dx in range(-1, 2):
                    if bits & _bit(dx, dy):
                        learn(sheet, clue + dy * sheet.stride + dx, known, clue, other)


@routine
def _alone(sheet: Sheet, place: int) -> tuple[int, int]:
    """The neighbours that a clue decides, and what they are."""
    square, tally = sheet.squares[place], sheet.tally[0]
    square.is_pending = 0
    lacking = square.number - square.mines_known
    if square.known != SAFE:
        return 0, UNKNOWN
    if lacking == 0 or lacking == square.unknowns:
        return square.unknown_bits, MINE if lacking else SAFE
    if not square.is_doubtful:
        square.is_doubtful, sheet.doubtful[tally.doubtful] = 1, place
        tally.doubtful += 1
    return 0, UNKNOWN


@routine
def _in_pairs(sheet: Sheet) -> tuple[int, int, int, int]:
    """For the top doubtful clue: the wider of a pair, the narrower, and what they decide."""
    tally = sheet.tally[0]
    place = sheet.doubtful[tally.doubtful - 1]
    square = sheet.squares[place]
    if is_clue(square):
        for dy in range(-MARGIN, MARGIN + 1):
            for dx in range(-MARGIN, MARGIN + 1):
                near = place + dy * sheet.stride + dx
                other = sheet.squares[near]
                if is_clue(other) and other.unknowns != square.unknowns:
                    shift = dy * BITS_PER_LINE + dx
                    if other.unknowns > square.unknowns:
                        bits, known = _difference(other, square, -shift)
                        if bits:
                            return near, place, bits, known
                    else:
                        bits, known = _difference(square, other, shift)
                        if bits:
                            return place, near, bits, known
    square.is_doubtful = 0
    tally.doubtful -= 1
    return NOWHERE, NOWHERE, 0, UNKNOWN


@routine
def _difference(wide: Square, narrow: Square, shift: int) -> tuple[int, int]:
    outer, inner = wide.unknown_bits << _CENTRED, narrow.unknown_bits << _CENTRED + shift
    lacking = wide.number - wide.mines_known - (narrow.number - narrow.mines_known)
    if inner & ~outer or 0 != lacking != wide.unknowns - narrow.unknowns:
        return 0, UNKNOWN
    return (outer & ~inner) >> _CENTRED, MINE if lacking else SAFE


@routine
def _bit(dx: int, dy: int) -> int:
    return 1 << (dy + 1) * BITS_PER_LINE + dx + 1
