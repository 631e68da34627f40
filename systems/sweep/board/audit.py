"""What a loaded board must satisfy before a rule, or a kernel, may see it."""

from collections.abc import Iterator

import numpy as np

from components.sweep.board import NO_NUMBER, NO_REWARD, Buried, Cells, Mark, Tile
from config.schemas import Config
from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import ALL_AROUND, MOST_COUNTED

_NEVER = (Mark.OPEN, Mark.SAFE), (Mark.LOCKED, Mark.EXPOSED)
"""The marks that a mine can never have, and those that a safe cell can never have."""


def audit_board(cells: Cells, buried: Buried, config: Config) -> Iterator[str]:
    ranges = (
        (cells.marks, 0, len(Mark) - 1),
        (cells.numbers, NO_NUMBER, MOST_COUNTED),
        (cells.fog, 0, 1),
        (cells.tiles, 0, len(Tile) - 1),
        (buried.mines, 0, 1),
        (buried.rewards, NO_REWARD, len(buried.names) - 1),
    )
    if not cells.marks.size or any(grid.shape != cells.marks.shape for grid, _, _ in ranges):
        yield "the board's grids differ in size"
    if not all(np.all((low <= grid) & (grid <= high)) for grid, low, high in ranges):
        yield "a cell holds a value that no cell can"
    mined = buried.mines == 1
    lies = np.where(mined, *(np.isin(cells.marks, each) for each in _NEVER))
    if lies.any() or cells.mines != mined.sum():
        yield "the board's marks disagree with its mines"
    if not {*cells.found, *buried.names, buried.for_clearing} <= config.reward.keys():
        yield "a reward is not in its tables"
    if cells.biome is not None and cells.biome not in config.biome:
        yield "its biome is not in its tables"
    yield from _audit_variations(cells, config)


def _audit_variations(cells: Cells, config: Config) -> Iterator[str]:
    named: dict[Ground | None, str] = dict(cells.regions.items())
    named |= {} if cells.counting is None else {None: cells.counting}
    for kind, name in named.items():
        if name not in config.variation or config.variation[name].kind is not kind:
            yield f"its {kind or 'global variation'} is not in its tables"
            return
    if cells.steps != (config.variation[cells.counting].steps if cells.counting else ALL_AROUND):
        yield "its numbers do not count what its tables say"
    lying = {
        Ground.FOG: cells.fog,
        Ground.LAVA: cells.tiles == Tile.LAVA,
        Ground.ICE: cells.tiles >= Tile.ICE,
    }
    for ground, grid in lying.items():
        if grid.any() and ground not in cells.regions:
            yield f"its {ground} is of no variation"
