"""A fighter's statuses, as a row of chips."""

from collections import Counter

from components.sweep.fight import Status
from config.engine.player.words import local
from config.schemas import Config
from config.schemas.sweep.settlement import EffectPool
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import Canvas
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Ui
from render.sweep.wording import describe_status

_COLOURS = {
    EffectPool.HERO_OFFENSE: theme.ORANGE,
    EffectPool.HERO_DEFENSE: theme.SHIELD,
    EffectPool.ENEMY_OUTPUT: theme.ACCENT,
    EffectPool.FLAT_ATTACH: theme.DANGER,
    None: theme.MUTED,
}


def status_row(ui: Ui, area: Rect, config: Config, statuses: list[Status]) -> None:
    """With their names if there is room."""
    stacks = Counter[str]()
    for status in statuses:
        stacks[status.effect_id] += status.stacks
    labels = {
        name: local(config.status_effect[name].display_name) + (f" ×{count}" if count > 1 else "")
        for name, count in stacks.items()
    }
    if sum(ui.canvas.width_of(label, theme.SMALL) + 26 for label in labels.values()) > area.width:
        labels = {name: str(count) for name, count in stacks.items()}
    for name, label in labels.items():
        if (width := ui.canvas.width_of(label, theme.SMALL) + 19) <= area.width:
            chip, area = area.cut_left(width)
            pool = config.settlement.effect_pool_map.get(name)
            _icon(ui.canvas, chip.left + 7, chip.y, pool)
            ui.canvas.text(label, chip.cut_left(18, gap=0)[1], theme.SMALL, _COLOURS[pool])
            ui.hotspot(
                chip, tip=describe_status(config, [s for s in statuses if s.effect_id == name])
            )


def _icon(canvas: Canvas, x: float, y: float, pool: EffectPool | None) -> None:
    colour = _COLOURS[pool]
    if pool is EffectPool.HERO_DEFENSE:
        icons.shield(canvas, x, y, 15, colour)
    elif pool is EffectPool.FLAT_ATTACH:
        icons.spark(canvas, x, y, 15, colour)
    else:
        up = -1 if pool is EffectPool.HERO_OFFENSE else 1
        canvas.shape(x, y - 2 * up, 15, colour, sides=3, corner=1, aim=(0, up))
