"""Treasure Heist: the doors, and beside them the odds and the bag."""

import math
from functools import partial

from components.dice.mini_games import ALARM, Heist, Hidden
from config.schemas.dice.modes import HeistRules, Treasure
from render.api import MIDDLE, RIGHT, Canvas, Look, Rect, Ui, key, local, percent, theme, words
from render.dice.controls import Controls
from render.dice.mini_games import frame
from render.engine.drawing.pen import Pen
from systems.dice.mini_games.heist import Finds, LeaveHeist, OpenDoor, finds_of, heist_rules
from systems.dice.mini_games.visits import mini_game_is_over

_DESK, _VAULT = frame.BODY.cut_right(262)


def door_places(count: int) -> list[Rect]:
    across = math.ceil(math.sqrt(count * 4 / 3))
    return _VAULT.inset(theme.PADDING).grid(across, math.ceil(count / across), gap=12)[:count]


def heist(ui: Ui, controls: Controls) -> str:
    """Draw it, and return the name of the hint that goes under it."""
    world, config = controls.world, controls.config
    rules, finds = heist_rules(world, config), finds_of(world, config)
    doors, over = world.single(Heist).doors, mini_game_is_over(world, config)
    ui.scene("heist", over, sudden=True)
    facts = {"size": rules.set_size, "coins": frame.worth(controls, rules.consolation)}
    frame.heading(ui, controls, words("heist.rules", count=rules.caught_at, **facts))
    ui.canvas.box(_VAULT, theme.FIELD)
    for number, (shown, place) in enumerate(zip(doors, door_places(len(doors)), strict=True)):
        if shown is None and not over:
            command = partial(controls.send, ui, OpenDoor(number))
            _closed(ui.canvas, place, ui.hotspot(place, command, why_not=controls.why_not()))
        else:
            behind = world.single(Hidden).contents[number] if shown is None else shown
            treasure = None if behind == ALARM else rules.treasures[behind]
            _opened(ui.canvas, place, controls, treasure)
            if not over:  # so that the keyboard's focus stays where it is
                ui.hotspot(place)
            if shown is None:
                ui.canvas.box(place.inset(-1), theme.faded(theme.FIELD, 0.72))
    button, area = ui.panel(_DESK).cut_bottom(52, gap=12)
    _bag(ui, _danger(ui, area, rules, finds, over), controls, rules, finds)
    if over:
        frame.collect_button(ui, button, controls)
        return "caught" if finds.is_caught(rules) else "collect"
    at_risk = finds.alarms + 1 == rules.caught_at and rules.alarms > finds.alarms
    label, tip = words("heist.leave"), words("heist.leave_tip")
    look = Look.CHOSEN if at_risk else Look.OUTLINED
    controls.button(ui, button, label, LeaveHeist(), keys=(key.L,), tip=tip, look=look)
    return "risk" if at_risk else "open"


def _closed(canvas: Canvas, place: Rect, hovered: bool) -> None:
    canvas.box(place, theme.HOVERED if hovered else theme.RAISED)
    colour = theme.ACCENT if hovered else theme.TILE
    canvas.box(place.inset(8), colour, corner=6, fill=0, stroke=1.5)
    pen = Pen(canvas, place.x, place.y, min(place.width, place.height, 150) / 100, 30 * hovered)
    colour = theme.ACCENT if hovered else theme.MUTED
    pen.shape(0, 0, 34, colour, fill=0, stroke=3)
    for degrees in (0, 60, 120):
        pen.shape(0, 0, (46, 2.6), colour, degrees=degrees)
    pen.shape(0, 0, 11, colour)


def _opened(canvas: Canvas, place: Rect, controls: Controls, treasure: Treasure | None) -> None:
    colour = theme.of_hue(treasure.hue) if treasure else theme.DANGER
    canvas.box(place, colour, fill=0.08, stroke=1.5)
    label, picture = place.inset(4, 8).cut_bottom(40, gap=0)
    _picture(Pen(canvas, picture.x, picture.y + 2, min(picture.height * 0.72, 70)), treasure)
    name, coins = label.rows(2, gap=0)
    if not treasure:
        canvas.text(words("heist.alarm"), name, theme.BODY_BOLD, colour, MIDDLE)
        return
    canvas.text(local(treasure.display_name), name, theme.SMALL_BOLD, align=MIDDLE)
    canvas.text(frame.worth(controls, treasure.coins), coins, theme.SMALL, theme.GOLD, MIDDLE)


def _picture(pen: Pen, treasure: Treasure | None, lit: bool = True) -> None:
    """Draw a treasure, or an alarm in place of None."""
    if not treasure:
        colour = theme.DANGER if lit else theme.LINE
        pen.shape(0, 0.14, 1.2, colour, sides=3, corner=0.08, glow=pen.unit / 5 * lit)
        pen.shape(0, -0.02, (0.11, 0.36), theme.NIGHT)
        pen.shape(0, 0.28, 0.13, theme.NIGHT)
        return
    sides = treasure.sides * (treasure.sides > 2)
    colour = theme.of_hue(treasure.hue) if lit else theme.LINE
    pen.shape(0, 0, 1, colour, sides=sides, fill=0.3, stroke=pen.unit / 14, glow=pen.unit / 5 * lit)
    pen.shape(0, 0, 0.5, colour, sides=sides)


def _danger(ui: Ui, area: Rect, rules: HeistRules, finds: Finds, over: bool) -> Rect:
    """Draw the odds of an alarm and the alarms so far. Return the room left."""
    left, closed = rules.alarms - finds.alarms, finds.closed(rules)
    odds, area = area.cut_top(72, gap=4)
    if over:
        caught = finds.is_caught(rules)
        text, colour = ("heist.caught", theme.DANGER) if caught else ("heist.away", theme.HEALTH)
        ui.canvas.text(words(text), odds, theme.TITLE, colour, MIDDLE)
    else:
        label = words("heist.odds", alarms=left, doors=closed)
        frame.counters(
            ui, odds, [(percent(finds.alarm_chance(rules)), label, words("heist.odds_tip"))]
        )
    lamps, area = area.cut_top(34, gap=16)
    for number, lamp in enumerate(lamps.centred(rules.caught_at, 34, gap=2)):
        _picture(Pen(ui.canvas, lamp.x, lamp.y, 24), None, number < finds.alarms)
    ui.hotspot(lamps, tip=words("heist.lamps_tip", count=rules.caught_at))
    return area


def _bag(ui: Ui, area: Rect, controls: Controls, rules: HeistRules, finds: Finds) -> None:
    rows = zip(rules.treasures, area.rows(4, gap=6), strict=False)
    for kind, (treasure, place) in enumerate(rows):
        ui.canvas.box(place, theme.RAISED)
        top, bottom = place.inset(10, 6).rows(2, gap=0)
        each, bonus = (frame.worth(controls, n) for n in (treasure.coins, treasure.set_coins))
        width = ui.canvas.text(words("heist.each", coins=each), top, theme.SMALL, theme.GOLD, RIGHT)
        ui.canvas.text(local(treasure.display_name), top.cut_right(width)[1], theme.SMALL_BOLD)
        for number in range(treasure.doors):
            pen = Pen(ui.canvas, bottom.left + 10 + 25 * number, bottom.y, 20)
            _picture(pen, treasure, number < finds.treasures[kind])
        if treasure.set_coins and treasure.doors >= rules.set_size:
            colour = theme.HEALTH if finds.treasures[kind] >= rules.set_size else theme.MUTED
            text = words("heist.set", size=rules.set_size, coins=bonus)
            ui.canvas.text(text, bottom, theme.SMALL, colour, RIGHT)
        ui.hotspot(place, tip=words("heist.bag_tip"))
