"""Where each part of the battle screen lies."""

from render.api import WHOLE, theme

STATUS_BAR, _rest = WHOLE.inset(theme.MARGIN, 12).cut_top(48)
_side, _main = _rest.cut_right(316, gap=12)
CARDS, INSPECTOR = _side.cut_top(240)
WAVE_BAR, _above = _main.cut_bottom(56, gap=0)
HINT, FIELD = _above.cut_bottom(30, gap=0)

SPEEDS, _gauges = STATUS_BAR.inset(6).cut_right(_side.width - 6)
MENU, _gauges = _gauges.cut_left(68, gap=theme.MARGIN)
PLACE, _gauges = _gauges.cut_left(190)
HEALTH, _gauges = _gauges.cut_left(270, gap=32)
ENERGY, _gauges = _gauges.cut_left(110)
DROPS, WAVE = _gauges.cut_left(70)

BELT, FIELD_OVER_BELT = FIELD.cut_bottom(36, gap=6)
AFFIXES = FIELD.inset(8, 4).cut_top(24)[0]
ARRIVAL = _main.cut_bottom(WAVE_BAR.height + HINT.height - 4)[0]
"""A boss is announced under the field, where that hides neither it nor a base."""
BOSS_OVER_FIELD = WAVE_BAR._replace(top=AFFIXES.bottom + 4).inset(40, 0)
