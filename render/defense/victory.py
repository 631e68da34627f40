"""The plate that says a battle is won, while the player may still call more waves."""

from components.defense.battle import Overtime, Waves
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas import Config
from ecs.world import World
from render.api import MIDDLE, Canvas, Rect, Ui, icons, theme
from render.defense.controls import Controls
from render.run.wording import node_note
from systems.defense.waves.overtime import Bank, why_not_bank, with_extra

_WIDTH, _HEIGHT = 620, 136


def show_victory(ui: Ui, controls: Controls, field: Rect) -> None:
    """It is hidden while the player builds for the next wave, or points at what lies under it."""
    area = Rect.around(field.x, field.bottom - _HEIGHT / 2 - 14, _WIDTH, _HEIGHT)
    is_in_the_way = (
        controls.is_building or controls.tower or (ui.pointer and area.holds(ui.pointer))
    )
    if not (is_in_the_way or why_not_bank(controls.world, controls.config, Bank())):
        _plate(ui.canvas, area, controls.world, controls.config)


def _plate(canvas: Canvas, area: Rect, world: World, config: Config) -> None:
    waves, pay = world.single(Waves), with_extra(world, config).pay
    canvas.box(area, theme.NIGHT, corner=18)
    canvas.box(area, theme.ACCENT, corner=18, fill=0.05, stroke=2, glow=14)
    title, rest = area.inset(theme.PADDING).cut_top(48, gap=4)
    grade = node_note(config, world.single(Overtime).won.grade)
    heading = words("spoils.victory", grade=grade)
    width = canvas.text(heading, title, theme.TITLE, theme.ACCENT, MIDDLE)
    for side in (-1, 1):
        for out, size in ((30, 24), (58, 15), (78, 9)):
            icons.spark(canvas, title.x + side * (width / 2 + out), title.y, size, theme.GOLD)
    stake = "victory.extra" if waves.called > waves.total else "victory.held"
    gold, extra = figure(pay.gold + pay.bonus_gold), waves.called - waves.total
    won, choice = rest.rows(2, gap=0)
    text = words(stake, gold=gold, parts=pay.parts, extra=extra)
    canvas.text(text, won, theme.BODY_BOLD, theme.GOLD, MIDDLE)
    canvas.text(words("victory.choice"), choice, theme.SMALL, theme.TEXT, MIDDLE)
