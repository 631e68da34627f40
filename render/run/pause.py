"""The pause menu, with the keys of the screen under it."""

from arcade import key

from config.engine.player.words import words
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.widgets.ui import ENTER_KEYS, Action, Look, Ui
from render.menu.pages import Pages


def pause_menu(
    ui: Ui, game: str, pages: Pages, resume: Action, to_menu: Action | None, leave: Action
) -> None:
    title, area = ui.dialog(500, 484).cut_top(44)
    ui.canvas.text(words("menu.title"), title, theme.TITLE, align=MIDDLE)
    foot, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.GAP)
    row, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
    pages.buttons(ui, *row.columns(2))
    lines = words(f"menu.{game}_keys").splitlines()
    for line, row in zip(lines, area.inset(24, 0).rows(len(lines), gap=0), strict=True):
        keys, _, meaning = line.partition(": ")
        left, right = row.cut_left(130)
        ui.canvas.text(keys, left, theme.SMALL_BOLD)
        ui.canvas.text(meaning, right, theme.SMALL, theme.MUTED)
    buttons = foot.columns(3 if to_menu else 2)
    ui.button(buttons[0], words("menu.quit"), leave, keys=(key.Q,), tip=words("menu.quit_tip"))
    if to_menu:
        ui.button(buttons[1], words("menu.main"), lambda: (resume(), to_menu()), keys=(key.M,))
    keys_back = (key.ESCAPE, *ENTER_KEYS)
    ui.button(buttons[-1], words("menu.resume"), resume, keys=keys_back, look=Look.MAIN)
