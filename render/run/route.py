"""A level's nodes: along the one road of a plain route, or whole on a map that branches."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from components.run.progress import Chart, Chronicle, Run
from config.engine.player.words import words
from ecs.game import Outcome
from render.api import MIDDLE, NUMBER_KEYS, Action, Canvas, Colour, Rect, Ui, icons, theme
from render.run.nodes import NODE_SIZE, node_icon, node_look, node_name, node_tip
from render.run.seat import Seat
from render.run.wording import node_note
from systems.run.stages import chart_of, open_lanes
from systems.setting import mode_row

_MOST_SHOWN = 10
_SHOWN_BEHIND = 3
_CHART_SIZE = 40


def route(ui: Ui, area: Rect, seat: Seat, enter: Action | None = None) -> None:
    run = seat.world.single(Run)
    chart = chart_of(seat.world, seat.config)
    cleared = run.node_depth + (run.outcome is Outcome.WON)
    taken = [stops[lane].kind for stops, lane in zip(chart.depths, chart.lanes, strict=False)]
    nodes = [*taken, *mode_row(seat.world, seat.config).nodes[len(taken) :]]
    notes = seat.world.single(Chronicle).notes[(run.level_index - 1) * len(nodes) :]
    depths = depths_shown(cleared, len(nodes))
    sway = (area.height - NODE_SIZE - 56) / 2
    places = {}
    for depth, column in zip(depths, area.centred(len(depths), 160, gap=0), strict=True):
        y = column.y - 20 + sway * math.cos(depth * 1.9)
        places[depth] = Rect.around(column.x, y, column.width, NODE_SIZE)
    for (_, one), (depth, other) in pairwise(places.items()):
        road(ui.canvas, one, other, theme.ACCENT if depth <= cleared else theme.LINE)
    for depth, place in places.items():
        kind, here = nodes[depth], depth == cleared
        fell = here and run.outcome is Outcome.LOST
        colour = theme.DANGER if fell else theme.ACCENT if here else node_look(kind).colour
        disc = Rect.around(place.x, place.y, NODE_SIZE, NODE_SIZE)
        label = node_name(seat, kind)
        hovered = ui.hotspot(disc, enter if here else None, tip=f"{label}\n{node_tip(seat, kind)}")
        node_icon(ui.canvas, disc, kind, colour, glow=(26 if hovered else 16) * here)
        if depth < cleared:
            ui.canvas.shape(disc.x, disc.top - 2, 20, theme.ACCENT)
            icons.tick(ui.canvas, disc.x, disc.top - 2, 11, theme.NIGHT)
        name, note = Rect(place.left + 2, place.bottom + 8, place.width - 4, 38).rows(2, gap=0)
        ui.canvas.text(label, name, theme.SMALL_BOLD, colour if here else theme.TEXT, MIDDLE)
        told = node_note(seat.config, "".join(notes[depth : depth + 1]))
        told = words("outcome.lost") if fell else told
        ui.canvas.text(told, note, theme.SMALL, theme.MUTED, MIDDLE)


def depths_shown(at: int, count: int) -> range:
    first = max(min(at - _SHOWN_BEHIND, count - _MOST_SHOWN), 0)
    return range(first, min(first + _MOST_SHOWN, count))


def road(canvas: Canvas, one: Rect, other: Rect, colour: Colour) -> None:
    dx, dy = other.x - one.x, other.y - one.y
    length = math.hypot(dx, dy)
    middle, aim = (one.x + dx / 2, one.y + dy / 2), (dx / length, dy / length)
    canvas.shape(*middle, length - one.height - 12, colour, height=one.height / 19, aim=aim)


def chart(ui: Ui, area: Rect, seat: Seat, chosen: int, choose: Callable[[int], None]) -> None:
    world, canvas = seat.world, ui.canvas
    drawn, at, lanes = world.single(Chart), world.single(Run).node_depth, list(open_lanes(world))
    depths, ahead = depths_shown(at, len(drawn.depths)), _reachable(drawn, at, lanes)
    planned, taken = _reachable(drawn, at, [chosen]), set(enumerate(drawn.lanes))
    step = min(area.height / max(map(len, drawn.depths)), 88)
    places = {}
    for depth, column in zip(depths, area.centred(len(depths), 160, gap=0), strict=True):
        for lane in range(count := len(drawn.depths[depth])):
            y = area.y - 8 + (lane + 0.5 - count / 2) * step
            places[depth, lane] = Rect.around(column.x, y, _CHART_SIZE, _CHART_SIZE)
    for here, place in places.items():
        for there in ((here[0] + 1, lane) for lane in drawn.depths[here[0]][here[1]].exits):
            walked = here in taken and (there in taken or there == (at, chosen))
            colour = theme.ACCENT if walked else theme.MUTED if here in planned else theme.LINE
            if there in places:
                alpha = 1 if here in ahead or there in ahead or walked else 0.4
                road(canvas, place, places[there], theme.faded(colour, alpha))
    for (depth, lane), disc in places.items():
        kind, is_open = drawn.depths[depth][lane].kind, depth == at and lane in lanes
        is_chosen, lit = (depth, lane) == (at, chosen), (depth, lane) in ahead | taken
        name, keys = node_name(seat, kind), NUMBER_KEYS[lanes.index(lane)] if is_open else ()
        action = partial(choose, lane) if is_open else None
        hovered = ui.hotspot(disc, action, keys=keys, tip=f"{name}\n{node_tip(seat, kind)}")
        colour = theme.faded(node_look(kind).colour, 1 if lit else 0.25)
        ink = theme.TEXT if is_open else theme.faded(theme.MUTED, 1 if lit else 0.4)
        if is_chosen:
            colour = ink = theme.ACCENT
        node_icon(canvas, disc, kind, colour, glow=22 if hovered else 14 * is_open)
        if (depth, lane) in taken:
            canvas.shape(disc.right - 4, disc.top + 4, 16, theme.ACCENT)
            icons.tick(canvas, disc.right - 4, disc.top + 4, 9, theme.NIGHT)
        number = f"{lanes.index(lane) + 1}  " if is_open and len(lanes) > 1 else ""
        caption = Rect.around(disc.x, disc.bottom + 12, 110, 16)
        style = theme.SMALL_BOLD if is_open else theme.SMALL
        canvas.text(number + name, caption, style, ink, MIDDLE)


def _reachable(drawn: Chart, start: int, lanes: list[int]) -> set[tuple[int, int]]:
    found: set[tuple[int, int]] = set()
    for depth in range(start, len(drawn.depths)):
        found.update((depth, lane) for lane in lanes)
        lanes = list({each for lane in lanes for each in drawn.depths[depth][lane].exits})
    return found
