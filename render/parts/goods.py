"""Items and accessories: an item is a solid shape, and an accessory a hollow one."""

from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.goods import GoodRow, ItemRow
from render.api import RIGHT, ROUND, Action, Canvas, Rect, Ui, icons, theme
from render.parts.wording import describe_good

GOOD_HEIGHT = 60
"""Of a tile, which holds a name and two lines."""


def good_icon(canvas: Canvas, x: float, y: float, size: float, row: GoodRow) -> None:
    colour, corner = theme.of_hue(row.hue), 1 if row.sides > 2 else ROUND
    fill = 1 if isinstance(row, ItemRow) else 0.15
    finish = {"fill": fill, "stroke": size / 9, "glow": size / 4}
    canvas.shape(x, y, size, colour, sides=row.sides, corner=corner, aim=icons.UP, **finish)
    canvas.shape(x, y, size / 5, theme.NIGHT if fill == 1 else colour)


def good_tip(config: Config, row: GoodRow) -> str:
    sort = words("good.item" if isinstance(row, ItemRow) else "good.accessory")
    return f"{local(row.display_name)}\n{describe_good(config, row)}\n{sort}"


def good_tile(
    ui: Ui,
    area: Rect,
    config: Config,
    row: GoodRow,
    action: Action | None = None,
    *,
    chosen: bool = False,
    warning: str = "",
) -> None:
    canvas, hovered = ui.canvas, ui.hotspot(area, action, tip=good_tip(config, row))
    canvas.box(area, theme.HOVERED if hovered else theme.RAISED, corner=8)
    icon, rest = area.inset(8, 5).cut_left(26)
    good_icon(canvas, icon.x, icon.y, 24, row)
    lines = canvas.wrap(describe_good(config, row), theme.SMALL, rest.width)
    if len(lines) > 1:  # a second line fits, with all that is left
        lines = [lines[0], " ".join(lines[1:])]
    rest = Rect.around(rest.x, rest.y, rest.width, 17 * (1 + len(lines)))
    name, *places = rest.rows(1 + len(lines), gap=0)
    width = canvas.text(warning, name, theme.SMALL, theme.DANGER, RIGHT)
    canvas.text(local(row.display_name), name.cut_right(width, gap=0)[1], theme.SMALL_BOLD)
    for line, place in zip(lines, places, strict=True):
        canvas.text(line, place, theme.SMALL, theme.MUTED)
    if chosen:
        canvas.box(area, theme.ACCENT, corner=8, fill=0.1, stroke=1.5)
