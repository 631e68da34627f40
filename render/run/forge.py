"""The forge: every part owned, with the price of making it whole."""

from components.run.inventory import Part
from config.engine.player.figures import figure
from config.engine.player.words import words
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.seat import Seat
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Ui
from render.run import frame, loadout
from render.run.chooser import part_shelf
from systems.run.reworking import Repair, repair_price


def forge(ui: Ui, seat: Seat, pager: Pager) -> None:
    world, config = seat.world, seat.config

    def price(entity: int) -> str:
        gold = repair_price(config, world.get(entity, Part))
        return words("forge.price", gold=figure(gold)) if gold > 0 else ""

    area = loadout.towers_panel(ui, seat)
    ui.canvas.box(area, theme.FIELD)
    title, area = area.inset(theme.PADDING).cut_top(44)
    ui.canvas.text(words("node.forge"), title, theme.TITLE, theme.ORANGE, MIDDLE)
    places = area.grid(6, 6, gap=6)
    part_shelf(
        ui,
        seat,
        pager,
        places,
        title.inset(0, 8),
        lambda entity: seat.send(ui, Repair(entity)),
        price,
    )
    frame.way_out(ui, seat, words("forge.leave"), words("forge.hint"))
