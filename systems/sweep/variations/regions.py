"""Grows regions of fog, lava or ice on a new board, a square at a time.

Lava and ice hide nothing, so they cannot make a board need a guess. A square of fog is kept only
if the board can still be proved, and is no easier than its row allows.
"""

from typing import NamedTuple

from ecs.kernel import kernel, routine
from systems.sweep.board.generator import scattered
from systems.sweep.board.sheet import NOWHERE, OUTSIDE, SAFE, Sheet, roll
from systems.sweep.board.solver import deduce, forget

_SPOILS = -1


class Spread(NamedTuple):
    before: int
    """Its regions are numbered from one above this."""
    regions: int
    target: int
    """The squares that they should cover in all."""
    hides: bool
    """Whether it hides the numbers of the squares that it covers."""
    safe_only: bool
    """It lies only on safe squares with a number, which tells the player that they are safe."""


@kernel
def spread_regions(sheet: Sheet, seed: int, spread: Spread, safe: int, steps: int) -> int:
    """Grow the regions by turns, never touching each other. Returns how many squares they cover."""
    regions, tally = spread.regions, sheet.tally[0]
    covered, seeded, region, idle = 0, 0, 0, 0
    while (covered < spread.target or seeded < regions) and idle < regions:
        sowing = seeded < regions
        region = seeded + 1 if sowing else region % regions + 1
        place = _candidate(sheet, seed, spread, spread.before + region, sowing)
        if place == NOWHERE:
            regions, idle = (seeded, 0) if sowing else (regions, idle + 1)
            continue
        square, idle = sheet.squares[place], 0
        square.region = spread.before + region
        square.hidden, square.given = spread.hides, SAFE * spread.safe_only
        if spread.safe_only:
            forget(sheet)
            deduce(sheet)
        if spread.safe_only and (tally.safe < safe or tally.subset_steps < steps):
            square.region, square.hidden, square.given = _SPOILS, 0, 0
        else:
            covered += 1
            seeded += sowing
    return covered


@routine
def _candidate(sheet: Sheet, seed: int, spread: Spread, region: int, sowing: bool) -> int:
    """A random square into which a region can grow, or where it can start if it is `sowing`."""
    squares, stride = sheet.squares, sheet.stride
    place = roll(sheet, seed, len(squares))
    for _ in range(len(squares)):
        place = scattered(sheet, place)
        square = squares[place]
        if square.known == OUTSIDE or square.region > 0 or square.opened:
            continue
        if spread.safe_only and (square.mine or not square.number or square.region == _SPOILS):
            continue
        joins, touches = sowing, False
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                other = squares[place + dy * stride + dx].region
                joins |= other == region and not (dx and dy)
                touches |= spread.before < other != region
        if joins and not touches:
            return place
    return NOWHERE
