"""The top of the Dice screen: the level, the rolls, the coins and the speed."""

from components.dice.table import Wallet
from config.engine.player.figures import figure
from config.engine.player.words import words
from render.dice import layout
from render.dice.controls import Controls
from render.dice.faces import die
from render.engine.drawing import icons, theme
from render.engine.widgets.speeds import speed_buttons
from render.engine.widgets.ui import Action, Ui
from render.run.frame import top_bar
from systems.dice.harbour import is_den
from systems.dice.standing import level_of


def status_bar(ui: Ui, controls: Controls, coins: int, open_menu: Action) -> None:
    world, canvas = controls.world, ui.canvas
    top_bar(ui, controls, open_menu, None, with_purse=False)
    section = "den" if is_den(world) else "table"
    level = words("table.level", level=level_of(world, controls.config))
    canvas.text(level, layout.LEVEL, theme.BODY_BOLD)
    ui.hotspot(layout.LEVEL, tip=words(f"{section}.level_tip"))
    icon, amount = layout.ROLLS.cut_left(20)
    die(canvas, (icon.x, icon.y), 19, "5")
    rolls = words("table.rolls", rolls=figure(world.single(Wallet).rolls))
    canvas.text(rolls, amount, theme.BODY_BOLD)
    ui.hotspot(layout.ROLLS, tip=words(f"{section}.rolls_tip"))
    icon, amount = layout.COINS.cut_left(20)
    icons.coin(canvas, icon.x, icon.y, icon.width)
    canvas.text(figure(coins), amount, theme.BODY_BOLD, theme.GOLD)
    ui.hotspot(layout.COINS, tip=words(f"{section}.coins_tip"))
    speed_buttons(ui, layout.SPEEDS, controls.clock, words("table.speed_tip"))
