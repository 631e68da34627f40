"""The level's nodes along their road: those behind, the one at hand, and those ahead."""

import math
from itertools import pairwise

from components.run.progress import Chronicle, Outcome, Run
from config.schemas.modes import NodeKind
from config.words import words
from render import icons, theme
from render.canvas import MIDDLE, Canvas
from render.dice.faces import clover
from render.rect import Rect
from render.seat import Seat
from render.theme import Colour
from render.ui import Action, Ui

_MOST_SHOWN = 10
_SHOWN_BEHIND = 3
_SIZE = 56

_COLOURS = {
    NodeKind.BATTLE: theme.SHIELD,
    NodeKind.BOSS: theme.DANGER,
    NodeKind.EVENT: theme.QUALITIES[4],
    NodeKind.SHOP: theme.GOLD,
    NodeKind.DELVE: theme.SHIELD,
    NodeKind.DELVE_ELITE: theme.GOLD,
    NodeKind.DELVE_BOSS: theme.DANGER,
    NodeKind.HARBOUR: theme.HEALTH,
}


def route(ui: Ui, area: Rect, seat: Seat, enter: Action | None = None) -> None:
    run = seat.world.single(Run)
    nodes, cleared = (
        seat.config.modes[run.mode].nodes,
        run.node_depth + (run.outcome is Outcome.WON),
    )
    notes = seat.world.single(Chronicle).notes[(run.level_index - 1) * len(nodes) :]
    first = max(min(cleared - _SHOWN_BEHIND, len(nodes) - _MOST_SHOWN), 0)
    depths = range(first, min(first + _MOST_SHOWN, len(nodes)))
    sway = (area.height - _SIZE - 56) / 2
    places = {
        depth: Rect.around(each.x, each.y - 20 + sway * math.cos(depth * 1.9), each.width, _SIZE)
        for depth, each in zip(depths, area.centred(len(depths), 160, gap=0), strict=True)
    }
    for (_, one), (depth, other) in pairwise(places.items()):
        _road(ui.canvas, one, other, theme.ACCENT if depth <= cleared else theme.LINE)
    for depth, place in places.items():
        kind, here = nodes[depth], depth == cleared
        fell = here and run.outcome is Outcome.LOST
        colour = theme.DANGER if fell else theme.ACCENT if here else _COLOURS[kind]
        disc = Rect.around(place.x, place.y, _SIZE, _SIZE)
        tip = f"{words(f'node.{kind}')}\n{words(f'node_tip.{kind}')}"
        hovered = ui.hotspot(disc, enter if here else None, tip=tip)
        _node(ui.canvas, disc, kind, colour, glow=(26 if hovered else 16) * here)
        if depth < cleared:
            ui.canvas.shape(disc.x, disc.top - 2, 20, theme.ACCENT)
            icons.tick(ui.canvas, disc.x, disc.top - 2, 11, theme.NIGHT)
        name, note = Rect(place.left + 2, place.bottom + 8, place.width - 4, 38).rows(2, gap=0)
        label = words(f"node.{kind}")
        ui.canvas.text(label, name, theme.SMALL_BOLD, colour if here else theme.TEXT, MIDDLE)
        told = words("outcome.lost") if fell else "".join(notes[depth : depth + 1])
        ui.canvas.text(told, note, theme.SMALL, theme.MUTED, MIDDLE)


def _road(canvas: Canvas, one: Rect, other: Rect, colour: Colour) -> None:
    dx, dy = other.x - one.x, other.y - one.y
    length = math.hypot(dx, dy)
    middle, aim = (one.x + dx / 2, one.y + dy / 2), (dx / length, dy / length)
    canvas.shape(*middle, length - _SIZE - 12, colour, height=3, aim=aim)


def _node(canvas: Canvas, disc: Rect, kind: NodeKind, colour: Colour, glow: float) -> None:
    x, y = disc.x, disc.y
    canvas.shape(x, y, _SIZE, colour, fill=0.1, stroke=2, glow=glow)
    match kind:
        case NodeKind.BATTLE:
            for side in (-1, 1):
                canvas.shape(x, y, 32, colour, height=4, aim=(0.7071 * side, 0.7071))
                guard = x + 7 * side, y + 7
                canvas.shape(*guard, 12, colour, height=3, aim=(-0.7071 * side, 0.7071))
        case NodeKind.DELVE:
            icons.flag(canvas, x + 2, y, 28, colour)
        case NodeKind.DELVE_ELITE:
            icons.spark(canvas, x, y, 34, colour)
        case NodeKind.DELVE_BOSS:
            icons.mine(canvas, x, y, 36)
        case NodeKind.HARBOUR:
            clover(canvas, (x, y), 38, colour)
        case NodeKind.BOSS:
            canvas.shape(x, y, 36, colour, sides=9, corner=1, aim=icons.UP, fill=0.3, stroke=4)
            canvas.shape(x, y, 11, colour)
        case NodeKind.EVENT:
            canvas.text("?", disc, theme.TITLE, colour, MIDDLE)
        case NodeKind.SHOP:
            icons.gold(canvas, x, y, 28)
