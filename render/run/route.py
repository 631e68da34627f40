"""The level's nodes along their road: those behind, the one at hand, and those ahead."""

import math
from itertools import pairwise

from components.run.progress import Chronicle, Outcome, Run
from config.engine.player.words import local, words
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from render.dice.faces import clover
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, Canvas
from render.engine.drawing.rect import Rect
from render.engine.drawing.theme import Colour
from render.engine.seat import Seat
from render.engine.widgets.ui import Action, Ui
from systems.run.stages import chart_of
from systems.setting import is_on, mode_row

_MOST_SHOWN = 10
_SHOWN_BEHIND = 3
_SIZE = 56

COLOURS = {
    NodeKind.BATTLE: theme.SHIELD,
    NodeKind.BOSS: theme.DANGER,
    NodeKind.EVENT: theme.QUALITIES[4],
    NodeKind.SHOP: theme.GOLD,
    NodeKind.DELVE: theme.SHIELD,
    NodeKind.DELVE_ELITE: theme.GOLD,
    NodeKind.DELVE_BOSS: theme.DANGER,
    NodeKind.HARBOUR: theme.HEALTH,
    NodeKind.DEN: theme.HEALTH,
    NodeKind.ELITE: theme.EFFECTS["execute"],
    NodeKind.FORGE: theme.ELEMENTS["fire"],
    NodeKind.CAMP: theme.ENERGY,
}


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
    sway = (area.height - _SIZE - 56) / 2
    places = {
        depth: Rect.around(each.x, each.y - 20 + sway * math.cos(depth * 1.9), each.width, _SIZE)
        for depth, each in zip(depths, area.centred(len(depths), 160, gap=0), strict=True)
    }
    for (_, one), (depth, other) in pairwise(places.items()):
        road(ui.canvas, one, other, theme.ACCENT if depth <= cleared else theme.LINE)
    for depth, place in places.items():
        kind, here = nodes[depth], depth == cleared
        fell = here and run.outcome is Outcome.LOST
        colour = theme.DANGER if fell else theme.ACCENT if here else COLOURS[kind]
        disc = Rect.around(place.x, place.y, _SIZE, _SIZE)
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


def node_name(seat: Seat, kind: NodeKind) -> str:
    return words(f"node.{text_key(seat, kind)}")


def node_tip(seat: Seat, kind: NodeKind) -> str:
    return words(f"node_tip.{text_key(seat, kind)}")


def text_key(seat: Seat, kind: NodeKind) -> str:
    is_trip = kind is NodeKind.DELVE and is_on(seat.world, seat.config, Feature.DELVING)
    return "side_trip" if is_trip else kind


def road(canvas: Canvas, one: Rect, other: Rect, colour: Colour) -> None:
    dx, dy = other.x - one.x, other.y - one.y
    length = math.hypot(dx, dy)
    middle, aim = (one.x + dx / 2, one.y + dy / 2), (dx / length, dy / length)
    canvas.shape(*middle, length - one.height - 12, colour, height=one.height / 19, aim=aim)


def node_icon(canvas: Canvas, disc: Rect, kind: NodeKind, colour: Colour, glow: float) -> None:
    x, y, unit = disc.x, disc.y, disc.height / _SIZE
    canvas.shape(x, y, disc.height, colour, fill=0.1, stroke=2, glow=glow)
    match kind:
        case NodeKind.BATTLE | NodeKind.ELITE:
            for side in (-1, 1):
                canvas.shape(x, y, 32 * unit, colour, height=4 * unit, aim=(0.7071 * side, 0.7071))
                guard, aim = (x + 7 * side * unit, y + 7 * unit), (-0.7071 * side, 0.7071)
                canvas.shape(*guard, 12 * unit, colour, height=3 * unit, aim=aim)
            if kind is NodeKind.ELITE:
                icons.spark(canvas, x, y - 17 * unit, 15 * unit, colour)
        case NodeKind.DELVE:
            icons.flag(canvas, x + 2, y, 28 * unit, colour)
        case NodeKind.DELVE_ELITE:
            icons.spark(canvas, x, y, 34 * unit, colour)
        case NodeKind.DELVE_BOSS:
            icons.mine(canvas, x, y, 36 * unit)
        case NodeKind.HARBOUR | NodeKind.DEN:
            clover(canvas, (x, y), 38 * unit, colour)
        case NodeKind.BOSS:
            canvas.shape(
                x, y, 36 * unit, colour, sides=9, corner=1, aim=icons.UP, fill=0.3, stroke=4 * unit
            )
            canvas.shape(x, y, 11 * unit, colour)
        case NodeKind.EVENT:
            canvas.text("?", disc, theme.TITLE if unit == 1 else theme.BODY_BOLD, colour, MIDDLE)
        case NodeKind.SHOP:
            icons.gold(canvas, x, y, 28 * unit)
        case NodeKind.FORGE:
            for down, width, height in ((-7, 32, 9), (1, 10, 12), (9, 22, 5)):
                canvas.shape(
                    x, y + down * unit, width * unit, colour, height=height * unit, corner=1
                )
        case NodeKind.CAMP:
            canvas.shape(
                x,
                y + 2 * unit,
                36 * unit,
                colour,
                sides=3,
                corner=1,
                aim=icons.UP,
                fill=0.2,
                stroke=2,
            )
            canvas.shape(x, y + 7 * unit, 15 * unit, colour, sides=3, corner=0, aim=icons.UP)
