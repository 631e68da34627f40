"""A level's branching map, whole: the way taken, the roads that are open, and those now closed."""

from collections.abc import Callable
from functools import partial

from components.run.chart import Chart
from components.run.progress import Run
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.drawing.rect import Rect
from render.engine.seat import Seat
from render.engine.widgets.ui import NUMBER_KEYS, Ui
from render.run.nodes import node_icon, node_look, node_name, node_tip
from render.run.route import depths_shown, road
from systems.run.stages import open_lanes

_SIZE = 40


def chart(ui: Ui, area: Rect, seat: Seat, chosen: int, choose: Callable[[int], None]) -> None:
    world, canvas = seat.world, ui.canvas
    drawn, at, lanes = world.single(Chart), world.single(Run).node_depth, list(open_lanes(world))
    depths, ahead = depths_shown(at, len(drawn.depths)), _reachable(drawn, at, lanes)
    planned, taken = _reachable(drawn, at, [chosen]), set(enumerate(drawn.lanes))
    step = min(area.height / max(map(len, drawn.depths)), 88)
    places = {
        (depth, lane): Rect.around(
            column.x, area.y - 8 + (lane + 0.5 - len(stops) / 2) * step, _SIZE, _SIZE
        )
        for depth, column in zip(depths, area.centred(len(depths), 160, gap=0), strict=True)
        for stops in [drawn.depths[depth]]
        for lane in range(len(stops))
    }
    for here, place in places.items():
        for there in ((here[0] + 1, lane) for lane in drawn.depths[here[0]][here[1]].exits):
            walked = here in taken and (there in taken or there == (at, chosen))
            colour = theme.ACCENT if walked else theme.MUTED if here in planned else theme.LINE
            if there in places:
                road(
                    canvas,
                    place,
                    places[there],
                    theme.faded(colour, 1 if here in ahead or there in ahead or walked else 0.4),
                )
    for (depth, lane), disc in places.items():
        kind, is_open = drawn.depths[depth][lane].kind, depth == at and lane in lanes
        hovered = ui.hotspot(
            disc,
            partial(choose, lane) if is_open else None,
            keys=NUMBER_KEYS[lanes.index(lane)] if is_open else (),
            tip=f"{node_name(seat, kind)}\n{node_tip(seat, kind)}",
        )
        is_chosen, lit = (depth, lane) == (at, chosen), (depth, lane) in ahead | taken
        colour = (
            theme.ACCENT if is_chosen else theme.faded(node_look(kind).colour, 1 if lit else 0.25)
        )
        node_icon(canvas, disc, kind, colour, glow=22 if hovered else 14 * is_open)
        if (depth, lane) in taken:
            canvas.shape(disc.right - 4, disc.top + 4, 16, theme.ACCENT)
            icons.tick(canvas, disc.right - 4, disc.top + 4, 9, theme.NIGHT)
        number = f"{lanes.index(lane) + 1}  " if is_open and len(lanes) > 1 else ""
        label = number + node_name(seat, kind)
        ink = (
            theme.ACCENT
            if is_chosen
            else theme.TEXT
            if is_open
            else theme.faded(theme.MUTED, 1 if lit else 0.4)
        )
        canvas.text(
            label,
            Rect.around(disc.x, disc.bottom + 12, 110, 16),
            theme.SMALL_BOLD if is_open else theme.SMALL,
            ink,
            MIDDLE,
        )


def _reachable(drawn: Chart, start: int, lanes: list[int]) -> set[tuple[int, int]]:
    found: set[tuple[int, int]] = set()
    for depth in range(start, len(drawn.depths)):
        found.update((depth, lane) for lane in lanes)
        lanes = list({each for lane in lanes for each in drawn.depths[depth][lane].exits})
    return found
