"""A den of the Expedition, in place of the harbour: what has been won, and the way out."""

from functools import partial

from render.api import (
    MIDDLE,
    Look,
    Ui,
    figure,
    key,
    theme,
    words,
)
from render.dice import layout
from render.dice.art.faces import clover
from render.dice.controls import Controls
from render.dice.mini_games.frame import counters
from render.dice.table import Shown
from systems.dice.harbour import LeaveDen, gold_for, why_not_leave_den
from systems.dice.standing import game_row


def den(ui: Ui, controls: Controls, shown: Shown, busy: bool) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    rate = game_row(world, config).coins_per_gold
    area = layout.SCENE._replace(height=layout.CARDS.bottom - layout.SCENE.top)
    canvas.box(area, theme.FIELD)
    title, area = area.inset(theme.PADDING, 24).cut_top(48, gap=10)
    width = canvas.text(words("node.den"), title, theme.TITLE, theme.HEALTH, MIDDLE)
    for side in (-1, 1):
        clover(canvas, (title.x + side * (width / 2 + 44), title.y), 44, theme.HEALTH)
    about, area = area.cut_top(52)
    ui.paragraph(words("den.about", rate=rate), about.inset(40, 0), theme.BODY, theme.TEXT, MIDDLE)
    button, area = area.cut_bottom(40)
    gold = gold_for(world, config, shown.coins)
    won = {"gold": gold, "rerolls": shown.rerolls, "items": shown.items}
    lines = [(figure(n), words(f"den.{name}"), words(f"den.{name}_tip")) for name, n in won.items()]
    counters(ui, area.inset(140, 0), lines)
    label, tip = words("den.leave"), words("den.leave_tip")
    why_not = (
        words("dice_hint.rolling")
        if busy
        else controls.why_not(why_not_leave_den(world, controls.config, LeaveDen()))
    )
    button, leave = button.centred(1, 260)[0], partial(controls.send, ui, LeaveDen())
    ui.button(button, label, leave, keys=(key.L,), tip=tip, why_not=why_not, look=Look.OUTLINED)
