"""What each level and depth of a run resolves to, as text, CSV or a plot."""

import io
import math
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from config.engine.model import Tables
from config.engine.phrases import either
from config.engine.schema.progress import ProgressRow, ProgressTable
from config.engine.schema.table import Section, file_of
from config.engine.tools import output
from config.engine.tools.flags import UsageError
from ecs.storage.writing import write_file

Point = dict[str, Any]

MOST_POINTS = 100_000
_MOST_UNASKED = 100
_MOST_LABELS = 20
_PLACE = ("level_index", "node_depth", "row", "miss")
_PICTURES = (".png", ".svg", ".pdf")
_HEADING = ",".join(_PLACE).encode()
_SHEET = output.Kind("the CSV of a curve", output.starts_with(_HEADING), streams=True)
_PLOT = output.Kind("a plot of a curve", output.is_marked(output.PLOT_MARK), streams=True)


def check_files(csv: Path | None, plot: Path | None, inputs: list[Path]) -> None:
    if plot and plot.suffix.lower() not in _PICTURES:
        raise UsageError(f"--plot needs a file that ends in {either(_PICTURES)}")
    wanted = ("--csv", csv, _SHEET), ("--plot", plot, _PLOT)
    outputs = [output.Output(flag, path, kind) for flag, path, kind in wanted if path]
    output.check_outputs(outputs, inputs)


def trace(config: Tables, name: str, levels: int | None, depths: int | None) -> list[Point]:
    table = getattr(config, name)
    if not isinstance(table, ProgressTable):
        curved = [each for each, row in config.schemas().items() if issubclass(row, ProgressRow)]
        advice = f"use one of {', '.join(curved)}" if curved else "nor has any table of this game"
        raise UsageError(f"{name} has no levels or depths; {advice}")
    levels = levels or min(max(level for level, _ in table), _MOST_UNASKED)
    depths = depths or min(max(depth for _, depth in table) + 1, _MOST_UNASKED)
    if levels * depths > MOST_POINTS:
        raise UsageError(f"--levels times --depths is over the limit of {MOST_POINTS:,}")
    points = []
    for level in range(1, levels + 1):
        for depth in range(depths):
            row, miss = table.locate(level, depth)
            place = zip(_PLACE, (level, depth, row.address, miss or "exact"), strict=True)
            points.append(dict(place) | {k: _cell(v) for k, v in row if k not in _PLACE})
    return points


def as_text(points: list[Point]) -> str:
    """A table of the points. Fields that never change are listed once, below it."""
    changing = [name for name in points[0] if name in _PLACE or _changes(points, name)]
    rows = [changing, *([_text(point[name]) for name in changing] for point in points)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(_right_aligned, row, widths)) for row in rows]
    if same := [f"  {k} = {_text(v)}" for k, v in points[0].items() if k not in changing]:
        lines += ["", "The same throughout:", *same]
    return "\n".join(lines)


def write_points(path: Path, points: list[Point]) -> None:
    output.write_csv(path, [points[0], *(point.values() for point in points)])


def write_plot(path: Path, name: str, points: list[Point]) -> None:
    from config.engine.tools.plotting import Figure  # matplotlib is slow to import

    numbers = [k for k in points[0] if k not in _PLACE and _is_number(points, k)]
    drawn = [field for field in numbers if _changes(points, field)] or numbers
    across = min(len(drawn), 2)
    down = math.ceil(len(drawn) / across)
    figure = Figure(figsize=(5.5 * across, 2.3 * down + 0.7), layout="constrained")
    figure.suptitle(file_of(name), fontweight="bold")
    figure.supxlabel("Level, then depth within it. A dot is a row of the table.", fontsize="medium")
    for index, field in enumerate(drawn, start=1):
        _draw(figure.add_subplot(down, across, index), field, points)
    picture = io.BytesIO()
    form = path.suffix[1:].lower()
    maker = {"Software" if form == "png" else "Creator": output.PLOT_MARK}
    figure.savefig(picture, format=form, dpi=110, metadata=maker)
    write_file(path, picture.getvalue())


def _draw(axes: Any, field: str, points: list[Point]) -> None:
    values = [math.nan if point[field] is None else point[field] for point in points]
    exact = [index for index, point in enumerate(points) if point["miss"] == "exact"]
    starts = [index for index, point in enumerate(points) if not point["node_depth"]]
    starts = starts[:: math.ceil(len(starts) / _MOST_LABELS)]
    axes.plot([*values, values[-1]], drawstyle="steps-post", color="teal", linewidth=2)
    axes.plot(exact, [values[index] for index in exact], "o", color="teal")
    axes.set_title(field, loc="left", fontsize="medium")
    axes.set_xticks(starts, [f"L{points[index]['level_index']}" for index in starts])
    if len(points) <= 5 * _MOST_LABELS:
        axes.set_xticks(range(len(points)), minor=True)
    if all(isinstance(point[field], int | None) for point in points):
        axes.yaxis.get_major_locator().set_params(integer=True)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)


def _cell(value: object) -> object:
    """A list of tables becomes its length, and any other list its words."""
    if not isinstance(value, tuple):
        return value
    return len(value) if value and isinstance(value[0], Section) else " ".join(map(str, value))


def _right_aligned(cell: str, width: int) -> str:
    return " " * (width - cell_len(cell)) + cell


def _text(value: object) -> str:
    return "-" if value is None else str(value)


def _changes(points: list[Point], field: str) -> bool:
    return any(point[field] != points[0][field] for point in points)


def _is_number(points: list[Point], field: str) -> bool:
    return any(isinstance(point[field], int | float) for point in points)
