"""What both mini-games have: a heading with the multiplier and the take, and the way back."""

from components.dice.mini_games import Entry
from render.api import ENTER_KEYS, MIDDLE, RIGHT, Look, Rect, Ui, figure, icons, local, theme, words
from render.dice import layout
from render.dice.art.faces import lucky_die
from render.dice.controls import Controls
from render.dice.wording import times
from systems.dice.mini_games.visits import Collect, prize_so_far
from systems.dice.standing import prize_of

_HEADING, BODY = layout.STAGE.cut_top(72)


def heading(ui: Ui, controls: Controls, rules: str) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    entry = world.single(Entry)
    mode, area = config.lucky_mode[entry.mode_key], ui.panel(_HEADING).inset(0, -6)
    if entry.result_key:
        icon, area = area.cut_left(area.height, gap=12)
        lucky_die(canvas, (icon.x, icon.y), icon.width, config.lucky_result[entry.result_key])
    take, area = area.cut_right(170)
    label, number = take.cut_top(18, gap=0)
    multiplier = times(entry.multiplier_percent / 100)
    canvas.text(words("mini.take", times=multiplier), label, theme.SMALL, theme.MUTED, RIGHT)
    width = canvas.text(figure(prize_so_far(world, config)), number, theme.TITLE, theme.GOLD, RIGHT)
    icons.chip(canvas, number.right - width - 18, number.y, 22)
    ui.hotspot(take, tip=words("mini.take_tip"))
    width = canvas.text(local(mode.display_name), area._replace(width=300), theme.TITLE)
    area = area.cut_left(width, gap=22)[1]
    text, colour = (local(mode.lesson), theme.ENERGY) if mode.lesson else (rules, theme.MUTED)
    lines = min(len(canvas.wrap(text, theme.SMALL, area.width)), 3)
    ui.paragraph(text, Rect.around(area.x, area.y, area.width, lines * 19.6), colour=colour)
    ui.hotspot(area, tip=text)


def worth(controls: Controls, coins: int) -> str:
    """An amount as it would be paid, with the multiplier and the perks."""
    world = controls.world
    return figure(prize_of(world, controls.config, coins, world.single(Entry)))


def collect_button(ui: Ui, area: Rect, controls: Controls) -> None:
    """Draw Collect. Space is not its key, so a late press for the needle skips no result."""
    label = words("mini.collect", coins=figure(prize_so_far(controls.world, controls.config)))
    tip = words("mini.collect_tip")
    controls.button(ui, area, label, Collect(), keys=ENTER_KEYS, tip=tip, look=Look.MAIN)


def counters(ui: Ui, area: Rect, lines: list[tuple[str, str, str]]) -> None:
    """Draw large figures in a row. Each line has a figure, its caption and its tooltip."""
    for (value, label, tip), place in zip(lines, area.columns(len(lines)), strict=True):
        number, caption = Rect.around(place.x, place.y, place.width, 64).cut_top(42, gap=0)
        ui.canvas.text(value, number, theme.TITLE, align=MIDDLE)
        ui.canvas.text(label, caption, theme.SMALL, theme.MUTED, MIDDLE)
        ui.hotspot(place, tip=tip)
