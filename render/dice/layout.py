"""Where each part of the Dice screen lies."""

from render.run.frame import BAR, UNDER_BAR

SIDE, _main = UNDER_BAR.cut_right(316)
HINT, STAGE = _main.cut_bottom(30, gap=0)
"""A mini-game takes all of the stage."""
TABLE, _harbour = STAGE.cut_bottom(236)
CARDS, SCENE = _harbour.cut_bottom(112, gap=6)
RIVAL, _ = SCENE.cut_top(52)
"""The rival's bar, which lies over the sky in a game that has a rival."""

CONTROLS, _felt = TABLE.cut_right(262)
METER, TRAY = _felt.cut_bottom(38, gap=0)
CHARMS, _tray = TRAY.inset(12, 10).cut_left(128, gap=0)
SIDES, DICE = _tray.cut_right(128, gap=0)

SPEEDS, _bar = BAR.inset(6).cut_right(170, gap=28)
COINS, _bar = _bar.cut_right(130)
ROLLS, _bar = _bar.cut_right(130)
LEVEL, _ = _bar.cut_right(110)
