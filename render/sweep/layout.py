"""Where each part of the fight screen lies."""

from render.run.frame import UNDER_BAR

_side, _main = UNDER_BAR.cut_right(560)
HINT, BOARD_PANEL = _main.cut_bottom(30, gap=0)
BOARD_HEADER, BOARD = BOARD_PANEL.inset(12, 8).cut_top(26, gap=4)
SCENERY = BOARD_PANEL.inset(4).cut_top(32, gap=0)[1]

FOES, _side = _side.cut_top(172)
ROUND, _side = _side.cut_top(170)
ITEMS, _side = _side.cut_top(36)
BUTTONS, LOG = _side.cut_top(40)
