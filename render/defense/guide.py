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

_TALLEST_ROW = 27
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
    canvas, grounds = ui.canvas, [Kind.BASE, Kind.SPAWN, *rare_kinds(world, config)]
    title, area = area.cut_top(22)
    canvas.text(words("guide.title"), title, theme.BODY_BOLD)
    area = ui.paragraph(words("guide.text"), area).cut_top(0)[1]
    step = min(area.height / (len(grounds) + len(_MARKS)), _TALLEST_ROW)

    # The arrow keys reach only build spots on the field, so they find the other ground here.
    rules = describe_grounds(world, config, [*grounds, Kind.BLOCKED])
    ui.hotspot(area.cut_top(step * len(grounds))[0], tip="\n".join([words("guide.ground"), *rules]))
    for kind in grounds:
        icon, area = _row(canvas, area, step, words(f"ground.{kind}_legend"))
        draw_ground_icon(canvas, icon.inset(2, 1), kind)
    for name, draw in _MARKS.items():
        icon, area = _row(canvas, area, step, words(f"guide.{name}"))
        draw(canvas, icon.x, icon.y)


def _row(canvas: Canvas, area: Rect, height: float, label: str) -> tuple[Rect, Rect]:
    """Returns the place for its icon, and the room that is left."""
    row, area = area.cut_top(height, gap=0)
    icon, text = row.cut_left(24)
    canvas.text(label, text, theme.SMALL)
    return icon, area
