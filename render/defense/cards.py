"""The carried towers, to choose from."""

from functools import partial

from arcade import key

from components.defense.towers import Armoury
from config.words import words
from render import icons, theme
from render.canvas import MIDDLE, RIGHT
from render.defense import layout
from render.defense.controls import Controls
from render.defense.descriptions import describe_attack
from render.defense.towers import TowerArt
from render.figures import figure
from render.ui import Look, Ui
from systems.defense.building import placing_price, why_not_afford
from systems.defense.plans import carried_towers

_KEYS = (
    (key.KEY_1, key.NUM_1),
    (key.KEY_2, key.NUM_2),
    (key.KEY_3, key.NUM_3),
    (key.KEY_4, key.NUM_4),
)


def cards(ui: Ui, controls: Controls, art: TowerArt) -> None:
    world, config, canvas = controls.session.world, controls.session.config, ui.canvas
    rise = config.defense_rules.copy_price_percent
    places = layout.CARDS.rows(len(_KEYS))
    for slot, (assembly, area) in enumerate(
        zip(carried_towers(world, config), places, strict=False)
    ):
        price = placing_price(world, config, slot)
        lacking = why_not_afford(world, price)
        look = Look.CHOSEN if slot == controls.slot else Look.PLAIN
        tip = words("cards.tip", rise=rise)
        ui.button(area, "", partial(controls.choose, slot), keys=_KEYS[slot], tip=tip, look=look)
        number, area = area.inset(theme.GAP, 5).cut_left(14, gap=6)
        canvas.text(str(slot + 1), number, theme.SMALL_BOLD, theme.MUTED, MIDDLE)
        portrait, area = area.cut_left(area.height)
        art.portrait(canvas, portrait, slot * world.single(Armoury).levels, 0.5 if lacking else 1)
        coin, area = area.cut_right(18, gap=4)
        icons.energy(canvas, coin.x, coin.y, 13, theme.DISABLED if lacking else theme.ENERGY)
        colour = theme.DISABLED if lacking else theme.ENERGY
        _, area = area.cut_right(canvas.text(figure(price), area, theme.BODY_BOLD, colour, RIGHT))
        name, attack = area.inset(0, 2).rows(2, gap=0)
        canvas.text(
            assembly.display_name, name, theme.BODY_BOLD, theme.MUTED if lacking else theme.TEXT
        )
        canvas.text(describe_attack(assembly), attack, theme.SMALL, theme.MUTED)
