"""Over a den's table: what has been won so far, and the way out."""

from functools import partial

from arcade import key

from config.engine.player.figures import figure
from config.engine.player.words import words
from render.dice import layout
from render.dice.controls import Controls
from render.dice.faces import clover
from render.dice.mini_game import counters
from render.dice.shown import Shown
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.widgets.ui import Look, Ui
from systems.dice.harbour import LeaveDen, why_not_leave_den
from systems.dice.standing import game_row


def den(ui: Ui, controls: Controls, shown: Shown, busy: bool) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    rate = game_row(world, config).coins_per_gold
    area = layout.SCENE._replace(height=layout.CARDS.bottom - layout.SCENE.top)
    canvas.box(area, theme.FIELD)
    title, area = area.inset(theme.PADDING, 24).cut_top(48, gap=0)
    width = canvas.text(words("node.den"), title, theme.TITLE, theme.HEALTH, MIDDLE)
    for side in (-1, 1):
        clover(canvas, (title.x + side * (width / 2 + 44), title.y), 44, theme.HEALTH)
    about, area = area.cut_top(52)
    ui.paragraph(words("den.about", rate=rate), about.inset(100, 0), theme.BODY, theme.TEXT, MIDDLE)
    button, area = area.cut_bottom(40)
    won = {"gold": shown.coins // rate, "rerolls": shown.rerolls, "items": shown.items}
    counters(
        ui,
        area.inset(140, 0),
        [(figure(n), words(f"den.{name}"), words(f"den.{name}_tip")) for name, n in won.items()],
    )
    ui.button(
        button.centred(1, 260)[0],
        words("den.leave"),
        partial(controls.send, ui, LeaveDen()),
        keys=(key.L,),
        tip=words("den.leave_tip"),
        why_not=words("dice_hint.rolling") if busy else controls.why_not(why_not_leave_den(world)),
        look=Look.OUTLINED,
    )
