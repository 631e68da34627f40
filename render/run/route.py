"""The level's nodes along their road: those behind, the one at hand, and those ahead."""

import math
from itertools import pairwise

from components.run.progress import Chronicle, Outcome, Run
from config.engine.player.words import local, words
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, Canvas
from render.engine.drawing.rect import Rect
from render.engine.drawing.theme import Colour
from render.engine.seat import Seat
from render.engine.widgets.ui import Action, Ui
from render.run.nodes import NODE_SIZE, node_icon, node_look, node_name, node_tip
from systems.run.stages import chart_of
from systems.setting import mode_row

_MOST_SHOWN = 10
_SHOWN_BEHIND = 3


def route(ui: Ui, area: Rect, seat: Seat, enter: Action | None = None) -> None:
    run = seat.world.single(Run)
    chart, cleared = (
        chart_of(seat.world, seat.config),
        run.node_depth + (run.outcome is Outcome.WON),
    )
    taken = [stops[lane].kind for stops, lane in zip(chart.depths, chart.lanes, strict=False)]
    nodes = [*taken, *mode_row(seat.world, seat.config).nodes[len(taken) :]]
    notes = seat.world.single(Chronicle).notes[(run.level_index - 1) * len(nodes) :]
    depths = depths_shown(cleared, len(nodes))
    sway = (area.height - NODE_SIZE - 56) / 2
    places = {
        depth: Rect.around(
            each.x, each.y - 20 + sway * math.cos(depth * 1.9), each.width, NODE_SIZE
        )
        for depth, each in zip(depths, area.centred(len(depths), 160, gap=0), strict=True)
    }
    for (_, one), (depth, other) in pairwise(places.items()):
        road(ui.canvas, one, other, theme.ACCENT if depth <= cleared else theme.LINE)
    for depth, place in places.items():
        kind, here = nodes[depth], depth == cleared
        fell = here and run.outcome is Outcome.LOST
        colour = theme.DANGER if fell else theme.ACCENT if here else node_look(kind).colour
        disc = Rect.around(place.x, place.y, NODE_SIZE, NODE_SIZE)
        tip = f"{node_name(seat, kind)}\n{node_tip(seat, kind)}"
        hovered = ui.hotspot(disc, enter if here else None, tip=tip)
        node_icon(ui.canvas, disc, kind, colour, glow=(26 if hovered else 16) * here)
        if depth < cleared:
            ui.canvas.shape(disc.x, disc.top - 2, 20, theme.ACCENT)
            icons.tick(ui.canvas, disc.x, disc.top - 2, 11, theme.NIGHT)
        name, note = Rect(place.left + 2, place.bottom + 8, place.width - 4, 38).rows(2, gap=0)
        label = node_name(seat, kind)
        ui.canvas.text(label, name, theme.SMALL_BOLD, colour if here else theme.TEXT, MIDDLE)
        told = words("outcome.lost") if fell else local("".join(notes[depth : depth + 1]))
        ui.canvas.text(told, note, theme.SMALL, theme.MUTED, MIDDLE)


def depths_shown(at: int, count: int) -> range:
    first = max(min(at - _SHOWN_BEHIND, count - _MOST_SHOWN), 0)
    return range(first, min(first + _MOST_SHOWN, count))


def road(canvas: Canvas, one: Rect, other: Rect, colour: Colour) -> None:
    dx, dy = other.x - one.x, other.y - one.y
    length = math.hypot(dx, dy)
    middle, aim = (one.x + dx / 2, one.y + dy / 2), (dx / length, dy / length)
    canvas.shape(*middle, length - one.height - 12, colour, height=one.height / 19, aim=aim)
