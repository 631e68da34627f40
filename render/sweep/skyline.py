"""Sweep as a picture, for the main menu and a run's ending: a hero and a foe across the cells."""

from components.run.progress import Run
from components.sweep.fight import Fight
from config.schemas import Config, Mode
from config.schemas.sweep.enemy import Kind, Rank
from ecs.game import Outcome
from render.api import MIDDLE, Canvas, Rect, icons, theme
from render.engine.drawing.shapes import COLOUR
from render.parts.pictures import draw_picture
from render.parts.sky import GROUND
from render.run.seat import Seat
from render.sweep.board import NUMBERS, mine
from render.sweep.portraits import portrait
from systems.sweep.combat.fighters import enemy_row

_STRIP = " 1F2F1 1#M#2F1"
_PATCH = " 1F#", " 12#", "  1F"
"""Cells: blank, a number, closed (#), flagged (F) or a mine (M)."""


def parade(canvas: Canvas, area: Rect, config: Config) -> None:
    ground = area.cut_bottom(GROUND)[0]
    _cells(canvas, ground.inset(8, 7), [_STRIP])
    heroes = [name for mode in config.modes.values() if not mode.has_battles for name in mode.kits]
    for number, name in enumerate(heroes[:3]):
        x = ground.left + 50 + 58 * number
        draw_picture(canvas, x, ground.top - 28, 56, config.kit[name].picture)
    for number, row in enumerate(_bosses(config)[:2]):
        x = ground.right - 130 + 78 * number
        portrait(canvas, Rect.around(x, ground.top - 36, 72, 72), row)


def poster(canvas: Canvas, area: Rect, config: Config, mode: Mode) -> None:
    cells, face = area.inset(10, 14).cut_left(112, gap=6)
    _cells(canvas, cells, _PATCH)
    for row in _bosses(config)[-1:]:
        portrait(canvas, Rect.around(face.x, face.y, 94, 94), row)


def souvenir(canvas: Canvas, area: Rect, seat: Seat) -> None:
    """Draw the hero and the last foe for a run's ending. Whoever fell is small and faint."""
    world, run = seat.world, seat.world.single(Run)
    ground, sky = area.cut_bottom(GROUND, gap=0)
    is_won, tallest = run.outcome is Outcome.WON, min(sky.height - 8, 220)
    _cells(canvas, ground.inset(0, 6), [_STRIP.replace("M", "F") * 3 if is_won else _STRIP * 3])
    for side, has_fallen in ((-1, not is_won), (1, is_won)):
        size, first = tallest * (0.62 if has_fallen else 1), canvas.count
        place = Rect.around(area.x + side * 170, ground.top - size / 2, size, size)
        if side < 0 and run.kit:
            draw_picture(canvas, place.x, place.y, size, seat.config.kit[run.kit].picture)
        elif side > 0 and world.has(Fight):
            portrait(canvas, place, enemy_row(world, seat.config))
        canvas.rows[first:, COLOUR][:, :3] *= 0.45 if has_fallen else 1
    if is_won:
        icons.flag(canvas, area.x + 14, ground.top - 45, 90, theme.ENERGY)
    else:
        mine(canvas, area.x, ground.top - 26, 54)


def _bosses(config: Config) -> list[Kind]:
    return [row for row in config.enemy.values() if row.rank is Rank.BOSS]


def _cells(canvas: Canvas, area: Rect, lines: list[str] | tuple[str, ...]) -> None:
    for line, row in zip(lines, area.rows(len(lines), gap=2), strict=True):
        for mark, cell in zip(line, row.centred(len(line), row.height, gap=2), strict=True):
            canvas.box(cell, theme.TILE if mark in "#F" else theme.PANEL, corner=4)
            if mark.isdigit():
                canvas.text(mark, cell, theme.BODY_BOLD, NUMBERS[int(mark) - 1], MIDDLE)
            elif mark == "F":
                icons.flag(canvas, cell.x, cell.y, cell.height * 0.62, theme.ENERGY)
            elif mark == "M":
                mine(canvas, cell.x, cell.y, cell.height * 0.66)
