"""`tessera preview board`: boards as JSON, one as a picture in text, or many as a distribution."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from statistics import mean
from typing import Any

import numpy as np
from pydantic import ValidationError

from config.engine.phrases import shown, way_out
from config.engine.schema.allowed import allowed
from config.engine.schema.progress import Place
from config.engine.tools.flags import UsageError, WholeNumber
from config.schemas import Config
from config.schemas.sweep.board import MOST_REGIONS, BoardGenRow, Ground, most_attempts
from config.schemas.sweep.enemy import Rank
from ecs.rng import Draws, RngService
from headless.engine.terminal import progress
from headless.run.preview_flags import NO_FLAGS, Depth, Level, PreviewFlags, print_preview
from systems.sweep.board.layouts import Layout, make_board, subset_steps
from systems.sweep.board.planning import Plan, biome_among, plan_in
from systems.sweep.board.sight import cells_where

_FOG_PER_REGION = 12
_FLAGS = {
    "board_width": "--width",
    "board_height": "--height",
    "mine_density": "--density",
    "fog_target_ratio": "--fog",
}
_LEGEND = "* mine   . safe   f safe under fog   o conceded   digits and blanks: open at the start"
_GROUND_LEGEND = "~ lava   ! a mine in it   = ice   # a mine in it"


def board(
    *,
    level: Level = None,
    depth: Depth = None,
    width: WholeNumber = None,
    height: WholeNumber = None,
    density: float | None = None,
    fog: float | None = None,
    biome: str | None = None,
    rank: Rank | None = None,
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
        biome: One of the row's; if left out, that which a run's first level would draw.
        rank: The row's boards for an elite or a boss.
    """
    config, rng = flags.tables_and_seed()
    if all(each is None for each in (width, height, density, fog)):
        plan = _plan_of_row(config, rng, (level or 1, depth or 0), biome, rank or Rank.ORDINARY)
    elif level or depth is not None or biome or rank:
        raise UsageError("choose a row with --level and --depth, or a size, but not both")
    elif width is None or height is None or density is None:
        raise UsageError("a size needs all of --width, --height and --density")
    else:
        row = custom_row(config, width, height, density, fog or 0)
        fogs = [each for each in config.variation.values() if each.kind is Ground.FOG]
        plan = Plan(row, None, [fogs[:1]] if fogs and fog else [])
    boards = make_boards(rng, plan, flags.count or 1)
    with progress("Making boards"):
        result = {"boards": [*map(as_json, boards)]} if flags.json else as_text(boards)
    return print_preview(rng, result)


def _plan_of_row(
    config: Config, rng: RngService, place: Place, name: str | None, rank: Rank
) -> Plan:
    order = Draws(rng.derive_at("biome", 1)).shuffled(config.biome)
    allowed = [tag for tag in config.board_gen.locate(*place)[0].board_biome if tag in order]
    if name and name not in allowed:
        advice = way_out(name, allowed) if allowed else "leave --biome out"
        raise UsageError(f"that row has no biome {shown(name)}; {advice}")
    return plan_in(config, place, biome_among(config, place, [name] if name else order), rank)


def custom_row(config: Config, width: int, height: int, density: float, fog: float) -> BoardGenRow:
    """A row of the given size, held to the table's own rules."""
    fields = dict(zip(_FLAGS, (width, height, density, fog), strict=True))
    others = {"inferability_target": 1, "min_safe_count": 1, "max_gen_attempts": 1}
    first = next(iter(config.board_gen.values()))
    needed = {name: value for name, value in first if BoardGenRow.model_fields[name].is_required()}
    try:
        row = BoardGenRow.model_validate(needed | fields | others)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        wanted = allowed(BoardGenRow.model_fields[name])
        raise UsageError(f"{_FLAGS[name]} must be {wanted}") from None
    regions = min(math.ceil(fog * width * height / _FOG_PER_REGION), MOST_REGIONS)
    attempts = min(most_attempts(width * height), 32)
    try:
        return row.changed(config, fog_region_count=regions, max_gen_attempts=attempts)
    except ValueError as error:
        in_flags = re.sub("|".join(_FLAGS), lambda name: _FLAGS[name[0]], str(error))
        raise UsageError(in_flags) from None


def make_boards(rng: RngService, plan: Plan, count: int) -> Iterator[Layout]:
    """The boards that a run with this seed would get first, if all followed this plan."""
    for scope in range(1, count + 1):
        draws = Draws(rng.derive_at("board_gen", scope))
        yield make_board(plan.row, plan.draw_variations(draws), draws.seed)


def as_json(layout: Layout) -> dict[str, Any]:
    return {
        "start": layout.start,
        "rows": ["".join(line) for line in _signs(layout).tolist()],
        "variations": [each.variant_id for each in layout.variations],
        "lava": cells_where(layout.regions(Ground.LAVA) > 0),
        "ice": cells_where(layout.regions(Ground.ICE) > 0),
        "subset_steps": subset_steps(layout),
    }


def as_text(layouts: Iterator[Layout]) -> str:
    """Each board is counted and let go, so that many large ones fit in memory."""
    first = next(layouts)
    height, width = first.squares.shape
    size = f"{width} × {height}, mines: {first.squares['mine'].sum()}"
    size += "".join(
        f", {each.variant_id}" for each in first.variations if each.kind is not Ground.FOG
    )
    counted = [_counts(each) for each in chain([first], layouts)]
    if len(counted) == 1:
        return "\n".join([f"{size}; start at {first.start}", *_picture(first), *_legend(first)])
    lines = [f"{len(counted):,} boards of {size}", f"{'':32}{'least':>7}{'mean':>10}{'most':>7}"]
    for name in counted[0]:
        values = [int(each[name]) for each in counted]
        lines.append(f"{name:32}{min(values):7}{mean(values):10.3f}{max(values):7}")
    return "\n".join(lines)


def _counts(layout: Layout) -> dict[str, int]:
    squares = layout.squares
    return {
        "safe cells closed at the start": (squares["opened"] + squares["mine"] == 0).sum(),
        "cells under fog": np.count_nonzero(layout.regions(Ground.FOG)),
        "regions of fog": layout.regions(Ground.FOG).max(),
        "cells of lava": np.count_nonzero(layout.regions(Ground.LAVA)),
        "cells of ice": np.count_nonzero(layout.regions(Ground.ICE)),
        "subset steps": subset_steps(layout),
        "cells conceded": squares["conceded"].sum(),
        "missed its row's targets": not layout.passed,
    }


def _picture(layout: Layout) -> list[str]:
    squares, signs = layout.squares, _signs(layout)
    for ground, safe, mined in ((Ground.LAVA, "~", "!"), (Ground.ICE, "=", "#")):
        signs = np.where(layout.regions(ground), np.where(squares["mine"], mined, safe), signs)
    numbers = np.char.replace(squares["number"].astype(str), "0", " ")
    picture = np.where((squares["opened"] == 1) & (signs == "."), numbers, signs)
    return [f"| {' '.join(line)} |" for line in picture.tolist()]


def _legend(layout: Layout) -> list[str]:
    has_more = any(each.kind in (Ground.LAVA, Ground.ICE) for each in layout.variations)
    return [_LEGEND, _GROUND_LEGEND] if has_more else [_LEGEND]


def _signs(layout: Layout) -> Any:
    squares = layout.squares
    marked = [squares["mine"] == 1, squares["conceded"] == 1, layout.regions(Ground.FOG) > 0]
    return np.select(marked, ["*", "o", "f"], ".")
