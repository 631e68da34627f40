"""The shop: its wares, over the towers that they might go into."""

from functools import partial

from components.run.visits import Shop
from config.figures import figure
from config.words import words
from render import theme
from render.canvas import MIDDLE
from render.parts.tiles import part_card
from render.run import frame, loadout
from render.seat import Seat
from render.ui import NUMBER_KEYS, Look, Ui
from systems.run.shop import Buy, why_not_buy


def shop(ui: Ui, seat: Seat) -> None:
    wares = seat.world.single(Shop).wares
    area = loadout.towers_panel(ui, seat)
    ui.canvas.box(area, theme.FIELD)
    title, area = area.inset(theme.PADDING).cut_top(48)
    ui.canvas.text(words("node.shop"), title, theme.TITLE, theme.GOLD, MIDDLE)
    for number, place in enumerate(area.centred(len(wares), 236)):
        ware = wares[number]
        ui.button(
            part_card(ui, place, seat.config, ware.part),
            words("shop.sold") if ware.sold else words("shop.buy", price=figure(ware.price)),
            partial(seat.send, ui, Buy(number)),
            keys=NUMBER_KEYS[number],
            why_not=seat.why_not(why_not_buy(seat.world, Buy(number))),
            look=Look.OUTLINED,
        )
        if ware.sold:
            ui.canvas.box(place.inset(-1), theme.faded(theme.FIELD, 0.55))
    frame.way_out(ui, seat, words("shop.leave"), words("shop.hint"))
