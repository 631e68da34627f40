"""A level's nodes: along the one road of a plain route, or whole on a map that branches."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from components.run.progress import Chart, Chronicle, Run
from config.engine.player.words import words
from ecs.arrays import Floats
from ecs.game import Outcome
from render.api import MIDDLE, NUMBER_KEYS, Action, Canvas, Colour, Rect, Ui, icons, theme
from render.run.nodes import (
    NODE_SIZE,
    node_icon,
    node_look,
    node_marks,
    node_name,
    node_tip,
    scouting,
)
from render.run.seat import Seat
from render.run.wording import node_note
from systems.run.stages import chart_of, open_lanes
from systems.setting import mode_row

_MOST_SHOWN = 10
_SHOWN_BEHIND = 3
_CHART_SIZE = 40
_LEAST_SWAY = 8
"""A road that could wind less than this runs straight, lest it look merely crooked."""
_DOT_STEP, _CLEARANCE = 8, 4

_Stop = tuple[int, int]
"""A depth and a lane."""


def route(ui: Ui, area: Rect, seat: Seat, enter: Action | None = None) -> None:
    run, canvas = seat.world.single(Run), ui.canvas
    chart = chart_of(seat.world, seat.config)
    cleared = run.node_depth + (run.outcome is Outcome.WON)
    taken = [stops[lane].kind for stops, lane in zip(chart.depths, chart.lanes, strict=False)]
    nodes = [*taken, *mode_row(seat.world, seat.config).nodes[len(taken) :]]
    notes = seat.world.single(Chronicle).notes[(run.level_index - 1) * len(nodes) :]
    depths = depths_shown(cleared, len(nodes))
    sway, columns = (area.height - NODE_SIZE - 56) / 2, area.centred(len(depths), 160, gap=0)
    sway *= sway >= _LEAST_SWAY
    discs, labels = {}, []
    for depth, column in zip(depths, columns, strict=True):
        y = column.y - 20 + sway * math.cos(depth * 1.9)
        disc = discs[depth] = Rect.around(column.x, y, NODE_SIZE, NODE_SIZE)
        kind, here = nodes[depth], depth == cleared
        fell = here and run.outcome is Outcome.LOST
        colour = theme.DANGER if fell else theme.ACCENT if here else node_look(kind).colour
        label, scouted = node_name(seat, kind), scouting(seat, depth, kind)
        tip = "\n".join([label, node_tip(seat, kind), *scouted.lines])
        next_node = disc._replace(left=disc.left + (cleared - depth) * column.width)
        hovered = ui.hotspot(disc, enter if here else None, tip=tip, spares=_span(disc, next_node))
        node_icon(canvas, disc, kind, colour, glow=(26 if hovered else 16) * here)
        labels += node_marks(canvas, disc, scouted.marks)
        if depth < cleared:
            labels.append(_tick(canvas, disc))
        rows = Rect(column.left + 2, disc.bottom + 6, column.width - 4, 38).rows(2, gap=0)
        told = node_note(seat.config, "".join(notes[depth : depth + 1]))
        told = words("outcome.lost") if fell else told
        lines = [(each, theme.SMALL, theme.MUTED) for each in _halves(canvas, told, rows[0].width)]
        if len(lines) < len(rows):  # or else a long name takes the place of the kind
            lines.insert(0, (label, theme.SMALL_BOLD, colour if here else theme.TEXT))
        for (text, style, ink), row in zip(lines, rows, strict=False):
            labels.append(_caption(canvas, text, row, style, ink))
    for (_, one), (depth, other) in pairwise(discs.items()):
        is_walked = depth <= cleared
        _road(canvas, one, other, labels, theme.ACCENT if is_walked else theme.DISABLED, is_walked)


def _halves(canvas: Canvas, text: str, width: float) -> list[str]:
    """The text in at most two lines."""
    first, *rest = canvas.wrap(text, theme.SMALL, width)
    return [each for each in (first, " ".join(rest)) if each]


def depths_shown(at: int, count: int) -> range:
    first = max(min(at - _SHOWN_BEHIND, count - _MOST_SHOWN), 0)
    return range(first, min(first + _MOST_SHOWN, count))


def chart(ui: Ui, area: Rect, seat: Seat, chosen: int, choose: Callable[[int], None]) -> None:
    world, canvas = seat.world, ui.canvas
    drawn, at, lanes = world.single(Chart), world.single(Run).node_depth, list(open_lanes(world))
    ahead, planned = _reachable(drawn, at, lanes), _reachable(drawn, at, [chosen])
    taken, discs, labels = set(enumerate(drawn.lanes)), _discs(area, drawn, at), []
    for (depth, lane), disc in discs.items():
        kind, is_open = drawn.depths[depth][lane].kind, depth == at and lane in lanes
        is_chosen, lit = (depth, lane) == (at, chosen), (depth, lane) in ahead | taken
        name, keys = node_name(seat, kind), NUMBER_KEYS[lanes.index(lane)] if is_open else ()
        action, scouted = partial(choose, lane) if is_open else None, scouting(seat, depth, kind)
        tip = "\n".join([name, node_tip(seat, kind), *scouted.lines])
        hovered = ui.hotspot(
            disc, action, keys=keys, tip=tip, spares=_span(disc, discs[at, chosen])
        )
        colour = node_look(kind).colour
        ink = theme.TEXT if is_open else theme.faded(theme.MUTED, 1 if lit else 0.45)
        if is_chosen:
            colour = ink = theme.ACCENT
            canvas.shape(disc.x, disc.y, _CHART_SIZE + 8, colour, fill=0, stroke=1)
        node_icon(canvas, disc, kind, colour, glow=22 if hovered else 14 * is_open)
        labels += node_marks(canvas, disc, scouted.marks if lit else ())
        if not lit:
            canvas.shape(disc.x, disc.y, _CHART_SIZE + 1, theme.faded(theme.FIELD, 0.68))
        if (depth, lane) in taken:
            labels.append(_tick(canvas, disc))
        elif is_open and len(lanes) > 1:
            labels.append(badge := _badge(canvas, disc, ink))
            canvas.text(str(lanes.index(lane) + 1), badge, theme.SMALL_BOLD, theme.NIGHT, MIDDLE)
        caption = Rect.around(disc.x, disc.bottom + 13, 110, 16)
        style = theme.SMALL_BOLD if is_open else theme.SMALL
        labels.append(_caption(canvas, name, caption, style, ink))
    for here, disc in discs.items():
        for there in ((here[0] + 1, lane) for lane in drawn.depths[here[0]][here[1]].exits):
            is_walked = here in taken and (there in taken or there == (at, chosen))
            is_possible = here in ahead or (here in taken and there in ahead)
            colour = (
                theme.MUTED if here in planned else theme.DISABLED if is_possible else theme.LINE
            )
            if there in discs:
                colour = theme.ACCENT if is_walked else colour
                _road(canvas, disc, discs[there], labels, colour, is_walked or here in planned)


def _discs(area: Rect, drawn: Chart, at: int) -> dict[_Stop, Rect]:
    depths, discs = depths_shown(at, len(drawn.depths)), {}
    step = min(area.height / max(map(len, drawn.depths)), 88)
    for depth, column in zip(depths, area.centred(len(depths), 160, gap=0), strict=True):
        for lane in range(count := len(drawn.depths[depth])):
            y = area.y - 8 + (lane + 0.5 - count / 2) * step
            discs[depth, lane] = Rect.around(column.x, y, _CHART_SIZE, _CHART_SIZE)
    return discs


def _span(one: Rect, other: Rect) -> Rect:
    """From the column of one disc to that of another. A tooltip keeps clear of it."""
    return Rect.around((one.x + other.x) / 2, one.y, abs(one.x - other.x) + 2 * one.width, 0)


def _reachable(drawn: Chart, start: int, lanes: list[int]) -> set[_Stop]:
    found: set[_Stop] = set()
    for depth in range(start, len(drawn.depths)):
        found.update((depth, lane) for lane in lanes)
        lanes = list({each for lane in lanes for each in drawn.depths[depth][lane].exits})
    return found


def _badge(canvas: Canvas, disc: Rect, colour: Colour) -> Rect:
    badge = Rect.around(disc.x - disc.width * 0.32, disc.top + disc.height * 0.05, 17, 17)
    canvas.shape(badge.x, badge.y, badge.width, colour)
    return badge


def _tick(canvas: Canvas, disc: Rect) -> Rect:
    badge = _badge(canvas, disc, theme.ACCENT)
    icons.tick(canvas, badge.x, badge.y, 10, theme.NIGHT)
    return badge


def _caption(canvas: Canvas, text: str, area: Rect, style: theme.Style, colour: Colour) -> Rect:
    """Returns the room that the text takes."""
    return Rect.around(area.x, area.y, canvas.text(text, area, style, colour, MIDDLE), style.height)


def _road(
    canvas: Canvas, one: Rect, other: Rect, labels: Sequence[Rect], colour: Colour, is_bold: bool
) -> None:
    """A dotted trail from one disc to the next, which passes behind any text or badge."""
    near = tuple(each for each in labels if one.left <= each.x <= other.right)
    canvas.shape(*_dots(one, other, near), 4 if is_bold else 2.4, colour)


@lru_cache(maxsize=256)
def _dots(one: Rect, other: Rect, labels: tuple[Rect, ...]) -> tuple[Floats, Floats]:
    """Evenly spaced on the line between the middles, so that the trails of one disc fan out."""
    dx, dy = other.x - one.x, other.y - one.y
    length, margin = math.hypot(dx, dy), one.width / 2 + 2 * _CLEARANCE
    count = max(round((length - 2 * margin) / _DOT_STEP) + 1, 0)
    shares = np.linspace(margin, length - margin, count) / length
    xs, ys = one.x + dx * shares, one.y + dy * shares
    for label in (each.inset(-_CLEARANCE) for each in labels):
        is_clear = (abs(xs - label.x) > label.width / 2) | (abs(ys - label.y) > label.height / 2)
        xs, ys = xs[is_clear], ys[is_clear]
    return xs, ys
