"""`tessera preview board`: boards as JSON, one as a picture in text, or many as a distribution."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from statistics import mean
from typing import Any

import numpy as np
from pydantic import ValidationError

from config.engine.schema.allowed import allowed
from config.engine.tools.flags import UsageError, WholeNumber
from config.schemas import Config
from config.schemas.sweep.board import BoardGenRow, VariationRow, most_attempts
from ecs.rng import Draws, RngService
from headless.engine.terminal import progress
from headless.run.preview_flags import NO_FLAGS, Depth, Level, PreviewFlags, print_preview
from systems.sweep.board.making import Layout, make_board, pick_fog

_FOG_PER_REGION = 12
_FLAGS = {
    "board_width": "--width",
    "board_height": "--height",
    "mine_density": "--density",
    "fog_target_ratio": "--fog",
}
_LEGEND = "* mine   . safe   f safe under fog   o conceded   digits and blanks: open at the start"


def board(
    *,
    level: Level = None,
    depth: Depth = None,
    width: WholeNumber = None,
    height: WholeNumber = None,
    density: float | None = None,
    fog: float | None = None,
    flags: PreviewFlags = NO_FLAGS,
) -> int:
    """Make Sweep boards as a run would. One is drawn, and many are summed up.

    Args:
        level: With --depth, it picks the row of board_gen.toml; 1 if left out.
        depth: From 0, which is the default.
        width: With --height and --density, in place of a row.
        height: In cells.
        density: The share of mines outside the 3 by 3 start.
        fog: With those three, the share of safe cells under fog; none if left out.
    """
    config, rng = flags.tables_and_seed()
    if all(each is None for each in (width, height, density, fog)):
        level = level or 1
        row = config.board_gen.locate(level, depth or 0)[0]
    elif level or depth is not None:
        raise UsageError("choose a row with --level and --depth, or a size, but not both")
    elif width is None or height is None or density is None:
        raise UsageError("a size needs all of --width, --height and --density")
    else:
        row = custom_row(config, width, height, density, fog or 0)
    boards = make_boards(config, rng, row, level, flags.count or 1)
    with progress("Making boards"):
        result = {"boards": [*map(as_json, boards)]} if flags.json else as_text(boards)
    return print_preview(rng, result)


def custom_row(config: Config, width: int, height: int, density: float, fog: float) -> BoardGenRow:
    """A row of the given size, held to the table's own rules."""
    fields = dict(zip(_FLAGS, (width, height, density, fog), strict=True))
    others = {"inferability_target": 1, "min_safe_count": 1, "max_gen_attempts": 1}
    first = next(iter(config.board_gen.values()))
    try:
        row = BoardGenRow.model_validate(dict(first) | fields | others)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        wanted = allowed(BoardGenRow.model_fields[name])
        raise UsageError(f"{_FLAGS[name]} must be {wanted}") from None
    regions = min(math.ceil(fog * width * height / _FOG_PER_REGION), 32)
    attempts = min(most_attempts(width * height), 32)
    try:
        return row.changed(config, fog_region_count=regions, max_gen_attempts=attempts)
    except ValueError as error:
        in_flags = re.sub("|".join(_FLAGS), lambda name: _FLAGS[name[0]], str(error))
        raise UsageError(in_flags) from None


def make_boards(
    config: Config, rng: RngService, row: BoardGenRow, level: int | None, count: int
) -> Iterator[Layout]:
    """Those of a run's first scopes. With no level, any fog is that of the first variation."""
    first = next(iter(config.variation.values()))
    for scope in range(1, count + 1):
        draws = Draws(rng.derive_at("board_gen", scope))
        fog: VariationRow | None = pick_fog(config, level, row, draws) if level else first
        yield make_board(row, fog, draws.seed)


def as_json(layout: Layout) -> dict[str, Any]:
    return {"start": layout.start, "rows": ["".join(line) for line in _signs(layout).tolist()]}


def as_text(layouts: Iterator[Layout]) -> str:
    """Each board is counted and let go, so that many large ones fit in memory."""
    first = next(layouts)
    height, width = first.squares.shape
    size = f"{width} × {height}, mines: {first.squares['mine'].sum()}"
    counted = [_counts(each) for each in chain([first], layouts)]
    if len(counted) == 1:
        return "\n".join([f"{size}; start at {first.start}", *_picture(first), _LEGEND])
    lines = [f"{len(counted):,} boards of {size}", f"{'':32}{'least':>7}{'mean':>10}{'most':>7}"]
    for name in counted[0]:
        values = [int(each[name]) for each in counted]
        lines.append(f"{name:32}{min(values):7}{mean(values):10.3f}{max(values):7}")
    return "\n".join(lines)


def _counts(layout: Layout) -> dict[str, int]:
    squares = layout.squares
    return {
        "safe cells closed at the start": (squares["opened"] + squares["mine"] == 0).sum(),
        "cells under fog": (squares["fog"] > 0).sum(),
        "regions of fog": max(squares["fog"].max(), 0),
        "cells conceded": squares["conceded"].sum(),
        "missed its row's targets": not layout.passed,
    }


def _picture(layout: Layout) -> list[str]:
    squares, signs = layout.squares, _signs(layout)
    numbers = np.char.replace(squares["number"].astype(str), "0", " ")
    picture = np.where((squares["opened"] == 1) & (signs == "."), numbers, signs)
    return [f"| {' '.join(line)} |" for line in picture.tolist()]


def _signs(layout: Layout) -> Any:
    squares = layout.squares
    marked = [squares["mine"] == 1, squares["conceded"] == 1, squares["fog"] > 0]
    return np.select(marked, ["*", "o", "f"], ".")
