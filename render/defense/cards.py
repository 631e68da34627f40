"""The carried towers, to choose from."""

from functools import partial

from components.run.inventory import Sortie
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.run.modes import MOST_BENCHES
from render.defense import layout
from render.defense.controls import Controls
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, RIGHT
from render.engine.widgets.ui import NUMBER_KEYS, Look, Ui
from render.parts.tiles import tower_heading
from systems.defense.plans import why_not_afford
from systems.defense.towers.building import placing_price


def cards(ui: Ui, controls: Controls) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    tip = words("cards.tip", rise=config.defense_rules.copy_price_percent)
    places = zip(world.single(Sortie).towers, layout.CARDS.rows(MOST_BENCHES), strict=False)
    for slot, (tower, area) in enumerate(places):
        price = placing_price(world, config, slot)
        lacking = why_not_afford(world, price) is not None
        look = Look.CHOSEN if slot == controls.slot else Look.PLAIN
        choose = partial(controls.choose, slot)
        ui.button(area, "", choose, keys=NUMBER_KEYS[slot], tip=tip, look=look)
        number, area = area.inset(theme.GAP, 5).cut_left(12, gap=4)
        canvas.text(str(slot + 1), number, theme.SMALL_BOLD, theme.MUTED, MIDDLE)
        coin, area = area.cut_right(16, gap=2)
        colour = theme.DISABLED if lacking else theme.ENERGY
        icons.energy(canvas, coin.x, coin.y, 13, colour)
        _, area = area.cut_right(
            canvas.text(figure(price), area, theme.BODY_BOLD, colour, RIGHT), 4
        )
        tower_heading(ui, area, config, tower, dim=lacking)
