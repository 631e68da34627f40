"""On the felt: the charms, the sides that they have given the dice, and any die that is held."""

import math

from components.dice.table import Held, Sitting
from components.dice.trace import Trace
from config.schemas.dice.charms import CharmRow
from config.schemas.dice.faces import MOST_SHAPED_DICE
from render.api import MIDDLE, Canvas, Colour, Rect, Ui, local, theme, words
from render.dice import layout, tumble
from render.dice.art.faces import die
from render.dice.controls import Controls
from render.dice.wording import describe_charm
from render.parts.pictures import draw_picture
from systems.dice.outfit import Outfit
from systems.dice.roll.throwing import held_at
from systems.dice.sights import roll_odds
from systems.dice.standing import standing_of


def token(canvas: Canvas, area: Rect, row: CharmRow | None, rim: Colour | None = None) -> None:
    """A charm in its slot, or an empty one. A `rim` lights it."""
    canvas.box(area, theme.PANEL if row else theme.faded(theme.NIGHT, 0.35))
    canvas.box(area, rim or theme.LINE, fill=0, stroke=2 if rim else 1, glow=10 * bool(rim))
    if row:
        draw_picture(canvas, area.x, area.y, min(area.width, area.height) * 0.72, row.picture)


def charm_tip(controls: Controls, charm: str) -> str:
    config, chances = controls.config, roll_odds(controls.world, controls.config).charms
    return (
        f"{local(config.dice_charm[charm].display_name)}\n{describe_charm(config, charm, chances)}"
    )


def charm_slots(ui: Ui, controls: Controls, trace: Trace | None) -> None:
    """Draw the charms that are held, and light those that acted on the last roll."""
    world, config = controls.world, controls.config
    held, acted = world.single(Sitting).charms, {s.charm_id for s in trace.charms} if trace else ()
    count = max(standing_of(world, config).charm_slots, len(held))
    across = 2 if count <= 6 else 3
    side = min(layout.CHARMS.width / across, layout.CHARMS.height / (across + 1))
    area = layout.CHARMS._replace(width=side * across - 6, height=side * (across + 1) - 6)
    for number, place in enumerate(area.grid(across, across + 1, gap=6)[:count]):
        if number >= len(held):
            token(ui.canvas, place, None)
            if across == 2:
                ui.canvas.text(words("table.slot"), place, theme.SMALL, theme.DISABLED, MIDDLE)
            ui.hotspot(place, tip=words("table.slot_tip"))
            continue
        name = held[number]
        token(ui.canvas, place, config.dice_charm[name], theme.GOLD if name in acted else None)
        ui.hotspot(place, tip=charm_tip(controls, name))


def sides_of_dice(ui: Ui, controls: Controls) -> None:
    standing = standing_of(controls.world, controls.config)
    outfit = standing.outfit
    if (standing.charm_slots or outfit.changed_by) and len(outfit.sides) <= MOST_SHAPED_DICE:
        title, area = layout.SIDES.cut_top(20, gap=4)
        ui.canvas.text(words("table.sides"), title, theme.SMALL, theme.MUTED, MIDDLE)
        draw_sides(
            ui.canvas, area._replace(height=min(area.height, 32 * len(outfit.sides))), outfit
        )
        ui.hotspot(layout.SIDES, tip=words("table.sides_tip"))


def draw_sides(canvas: Canvas, area: Rect, outfit: Outfit) -> None:
    """Draw every side of every die, in a line or two for each die."""
    for number, block in enumerate(area.rows(len(outfit.sides), gap=6)):
        sides = outfit.sides[number]
        across = min(len(sides), 6)
        down = math.ceil(len(sides) / across)
        size = min(block.width / across, block.height / down, 30)
        cells = Rect.around(block.x, block.top + size * down / 2, size * across, size * down)
        for side, (face, cell) in enumerate(
            zip(sides, cells.grid(across, down, gap=0), strict=False)
        ):
            die(canvas, (cell.x, cell.y), size - 3, face)
            if (number, side) in outfit.changed_by:
                canvas.box(cell, theme.GOLD, corner=6, fill=0, stroke=2.5, glow=5)


def held_dice(ui: Ui, controls: Controls) -> None:
    world = controls.world
    if not world.has(Held):
        return
    points, size = tumble.places(len(standing_of(world, controls.config).outfit.sides))
    stays = held_at(world, controls.bet)
    label, colour = ("held", theme.ENERGY) if stays else ("let_go", theme.DISABLED)
    for place in world.single(Held).dice:
        area = Rect.around(*points[place], size + 12, size + 12)
        ui.canvas.box(area, colour, corner=size / 4, fill=0, stroke=3)
        caption = area._replace(top=area.top - 24, height=22)
        ui.canvas.text(words(f"table.{label}"), caption, theme.SMALL_BOLD, colour, MIDDLE)
        ui.hotspot(area, tip=words("table.held_tip", bet=world.single(Held).bet))
