"""Grows regions of fog a square at a time, keeping each only if the board can still be proved."""

from ecs.kernel import kernel, routine
from systems.sweep.board.generator import scattered
from systems.sweep.board.sheet import NOWHERE, OUTSIDE, SAFE, Sheet, roll
from systems.sweep.board.solver import deduce, forget

_SPOILS = -1


@kernel
def spread_fog(
    sheet: Sheet, seed: int, safe: int, regions: int, target: int, hides: bool, safe_only: bool
) -> int:
    """Regions take turns, and never touch. Returns how many squares they cover."""
    covered, seeded, region, idle = 0, 0, 0, 0
    while (covered < target or seeded < regions) and idle < regions:
        sowing = seeded < regions
        region = seeded + 1 if sowing else region % regions + 1
        place = _candidate(sheet, seed, region, sowing, safe_only)
        if place == NOWHERE:
            regions, idle = (seeded, 0) if sowing else (regions, idle + 1)
            continue
        square, idle = sheet.squares[place], 0
        square.fog, square.hidden, square.given = region, hides, SAFE * safe_only
        if hides:
            forget(sheet)
            deduce(sheet)
        if hides and sheet.tally[0].safe < safe:
            square.fog, square.hidden, square.given = _SPOILS, 0, 0
        else:
            covered += 1
            seeded += sowing
    return covered


@routine
def _candidate(sheet: Sheet, seed: int, region: int, sowing: bool, safe_only: bool) -> int:
    squares, stride = sheet.squares, sheet.stride
    place = roll(sheet, seed, len(squares))
    for _ in range(len(squares)):
        place = scattered(sheet, place)
        square = squares[place]
        if square.known == OUTSIDE or square.fog or square.opened:
            continue
        if safe_only and (square.mine or not square.number):
            continue
        joins, touches = sowing, False
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                fog = squares[place + dy * stride + dx].fog
                joins |= fog == region and not (dx and dy)
                touches |= 0 < fog != region
        if joins and not touches:
            return place
    return NOWHERE
