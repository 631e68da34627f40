"""The frame of a page that opens over the menu or the game."""

from config.engine.player.words import words
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.keys import BACK_KEYS
from render.engine.widgets.ui import Action, Look, Ui


def page(
    ui: Ui,
    title: str,
    about: str,
    close: Action,
    trouble: str = "",
    width: float = 1180,
    back_look: Look = Look.MAIN,
) -> tuple[Rect, Rect]:
    """Draw a page's heading and its Back button. Return the areas of its foot and its body."""
    heading, area = ui.dialog(width, 600, veil=1).cut_top(44, gap=0)
    ui.canvas.text(title, heading, theme.TITLE, align=MIDDLE)
    line, area = area.cut_top(24, gap=14)
    ui.canvas.text(about, line, theme.SMALL, theme.MUTED, MIDDLE)
    foot, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=14)
    back, foot = foot.cut_left(160)
    ui.button(back, words("menu.back"), close, keys=BACK_KEYS, look=back_look)
    ui.paragraph(ui.notice or trouble, foot.cut_right(150)[1], colour=theme.DANGER)
    return foot, area
