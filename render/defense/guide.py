"""What the inspector shows while no tower is chosen: how to play, and a legend of the field."""

from collections.abc import Callable
from functools import partial

from config.engine.player.words import words
from config.schemas import Config
from config.schemas.run.abilities import Icon
from ecs.world import World
from render.api import Canvas, Rect, Ui, icons, theme
from render.defense.grounds import Kind, describe_grounds, draw_ground_icon, rare_kinds
from render.parts.symbols import draw_icon

_LOWEST_ROW, _TALLEST_ROW = 21, 27
_MARKS: dict[str, Callable[[Canvas, float, float], None]] = {
    "burning": partial(draw_icon, icon=Icon.FLAME),
    "slowed": partial(draw_icon, icon=Icon.SNOWFLAKE),
    "frozen": partial(draw_icon, icon=Icon.ICE, size=19),
    "shielded": partial(Canvas.shape, width=18, colour=theme.SHIELD, fill=0.08, stroke=1.5),
    "healer": partial(draw_icon, icon=Icon.CROSS),
    "boosted": partial(draw_icon, icon=Icon.CHEVRONS),
    "drop": partial(icons.crate, size=15),
}


def guide(ui: Ui, area: Rect, world: World, config: Config) -> None:
    """Where a tip leaves it little room, it drops its advice first, and then its last rows."""
    canvas, grounds = ui.canvas, [Kind.BASE, Kind.SPAWN, *rare_kinds(world, config)]
    count, advice = len(grounds) + len(_MARKS), words("guide.text")
    lines = len(canvas.wrap(advice, theme.SMALL, area.width))
    if area.height >= (count + lines + 2) * _LOWEST_ROW:
        title, area = area.cut_top(22)
        canvas.text(words("guide.title"), title, theme.BODY_BOLD)
        area = ui.paragraph(advice, area).cut_top(0)[1]
    step = min(max(area.height / count, _LOWEST_ROW), _TALLEST_ROW)
    rows = [area._replace(top=area.top + n * step, height=step) for n in range(count)]
    rows = [row for row in rows if row.bottom <= area.bottom + 1]

    # The arrow keys reach only build spots on the field, so they find the other ground here.
    rules = describe_grounds(world, config, [*grounds, Kind.BLOCKED])
    tip = "\n".join([words("guide.ground"), *rules])
    ui.hotspot(area._replace(height=step * len(rows[: len(grounds)])), tip=tip)
    for kind, row in zip(grounds, rows, strict=False):
        icon = _label(canvas, row, words(f"ground.{kind}_legend"))
        draw_ground_icon(canvas, icon.inset(2, 1), kind)
    for (name, draw), row in zip(_MARKS.items(), rows[len(grounds) :], strict=False):
        icon = _label(canvas, row, words(f"guide.{name}"))
        draw(canvas, icon.x, icon.y)


def _label(canvas: Canvas, row: Rect, label: str) -> Rect:
    """Returns the place for its icon."""
    icon, text = row.cut_left(24)
    canvas.text(label, text, theme.SMALL)
    return icon
