"""Slap Down: the rival's waterfront, and the dial."""

import math
from functools import partial

import numpy as np

from components.dice.mini_games import Slap, SlapDown
from components.dice.table import Rival
from config.schemas.dice.game import Outline
from ecs.game import TICKS_PER_SECOND
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    NUMBER_KEYS,
    SETTINGS,
    Canvas,
    Look,
    Rect,
    Ui,
    icons,
    key,
    theme,
    words,
)
from render.dice.art.buildings import building, glints, night_sky, rubble, waterfront
from render.dice.controls import Controls
from render.dice.mini_games import frame
from render.dice.rival import owner
from render.engine.drawing.pen import Pen
from render.engine.settings import change
from systems.dice.mini_games.slap_down import (
    Aim,
    StopNeedle,
    centre_ticks,
    mark_of,
    needle_at,
    shields_left,
    slap_rules,
    why_not_aim,
)
from systems.dice.rival import rival_row

_DESK, _rest = frame.BODY.cut_bottom(186)
_CARDS, _SCENE = _rest.cut_bottom(92, gap=6)
_OWNER = _SCENE.inset(12, 7).cut_top(38)[0]
_COUNTERS, _rest = _DESK.inset(theme.PADDING).cut_left(250)
_BUTTONS, _DIAL = _rest.cut_right(234)
_SLOW, _MAIN = _BUTTONS.cut_bottom(theme.BUTTON_HEIGHT)
_SWEEP, _RADIUS = math.radians(68), 138
_OUTLINES = list(Outline)


def card_places(raid: SlapDown) -> list[Rect]:
    return _CARDS.centred(len(raid.marks), _CARDS.width / 5, gap=6)


def slap_down(ui: Ui, controls: Controls, seconds: float, last: int | None) -> str:
    """Draw the raid, and return the name of its hint. `last` is the building last slapped."""
    world, config, raid = controls.world, controls.config, controls.world.single(SlapDown)
    rules = slap_rules(world, config)
    ui.scene("slap down", raid.slaps_left > 0, sudden=True)
    ui.scene("needle", raid.aimed_at)
    shares = {"double": rules.double_percent, "share": rules.shielded_percent}
    frame.heading(ui, controls, words("slap.rules", **shares))
    night_sky(ui.canvas, _SCENE)
    pens = waterfront(ui.canvas, _SCENE, len(raid.marks), _OWNER.height * world.has(Rival))
    for number, (pen, card) in enumerate(zip(pens, card_places(raid), strict=True)):
        _target(ui, controls, number, pen, card)
    if world.has(Rival):
        ui.canvas.box(_OWNER._replace(width=312).inset(-8, -3), theme.PANEL)
        owner(ui, _OWNER, rival_row(world, config), world.single(Rival).levels)
    ui.panel(_DESK)
    counts = {"slaps": raid.slaps_left, "shields": shields_left(world, config)}
    lines = [(str(n), words(f"slap.{of}"), words(f"slap.{of}_tip")) for of, n in counts.items()]
    frame.counters(ui, _COUNTERS, lines)
    _buttons(ui, controls)
    ui.canvas.keep()
    glints(ui.canvas, _SCENE, seconds)
    _dial(ui.canvas, controls, last)
    if not raid.slaps_left:
        return "collect"
    return "choose" if raid.aimed_at is None else "stop"


def _target(ui: Ui, controls: Controls, number: int, pen: Pen, card: Rect) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    raid, mark = world.single(SlapDown), mark_of(world, config, number)
    slap, place = raid.slaps[number], raid.marks[number]
    whole = card._replace(top=_SCENE.top, height=card.bottom - _SCENE.top)
    reach = 2 * centre_ticks(slap_rules(world, config), mark) + 1
    tip = "" if slap else words("slap.tip", key=number + 1, ms=reach * 1000 // TICKS_PER_SECOND)
    aim, keys = partial(controls.send, ui, Aim(number)), NUMBER_KEYS[number]
    why_not = controls.why_not(why_not_aim(world, config, Aim(number)))
    hovered = raid.aimed_at is None and ui.hotspot(whole, aim, keys=keys, tip=tip, why_not=why_not)
    colour = theme.of_hue((330 + 22 * place) % 360)
    if slap and (slap.centred or not slap.shielded):
        rubble(pen, theme.MUTED)
    else:
        building(pen, _OUTLINES[place % len(_OUTLINES)], colour, 1)
    if slap and slap.shielded and not slap.centred:
        pen.shape(0, -56, (108, 112), theme.SHIELD, corner=30, fill=0.14, stroke=2, glow=14)
    if raid.aimed_at == number or (hovered and raid.slaps_left and not slap):
        canvas.box(whole, theme.ACCENT, fill=0.05, stroke=2)
    top, middle, bottom = ui.panel(card.inset(2)).inset(-6).rows(3, gap=0)
    if slap:
        _outcome(canvas, controls, slap, top, middle._replace(height=middle.height * 2))
        return
    width = canvas.text(frame.worth(controls, mark.worth), top, theme.BODY_BOLD, theme.GOLD, MIDDLE)
    icons.chip(canvas, top.x - width / 2 - 14, top.y, 16)
    canvas.text(words("slap.needle"), middle, theme.SMALL, theme.MUTED, MIDDLE)
    quickest = min(each.needle_ticks for each in slap_rules(world, config).buildings)
    ui.meter(bottom.inset(22, 9), quickest / mark.needle_ticks, theme.DANGER)


def _outcome(canvas: Canvas, controls: Controls, slap: Slap, top: Rect, rest: Rect) -> None:
    canvas.text(f"+{frame.worth(controls, slap.coins)}", top, theme.BODY_BOLD, theme.GOLD, MIDDLE)
    names = ("broken", "blocked") if slap.shielded else ("doubled", "plain")
    colour = theme.HEALTH if slap.centred else theme.SHIELD if slap.shielded else theme.MUTED
    canvas.text(words(f"slap.{names[not slap.centred]}"), rest, theme.SMALL_BOLD, colour, MIDDLE)


def _dial(canvas: Canvas, controls: Controls, last: int | None) -> None:
    """Draw the dial. Its raised part covers exactly the ticks that count as the centre."""
    world, config, raid = controls.world, controls.config, controls.world.single(SlapDown)
    rules, number = slap_rules(world, config), last if raid.aimed_at is None else raid.aimed_at
    centre, position = rules.centre_percent / 100, -1.0
    if number is not None:
        mark, slap = mark_of(world, config, number), raid.slaps[number]
        centre = (centre_ticks(rules, mark) + 0.5) / mark.needle_ticks
        ticks = slap.needle_ticks if slap else raid.needle_ticks + controls.clock.into_tick - 0.5
        position = needle_at(mark, ticks)
    x, y, shares = _DIAL.x, _DIAL.bottom - 10, np.linspace(-1, 1, 161)
    middle = shares[abs(shares) <= centre]
    for marks, colour, depth in ((shares, theme.TILE, 18), (middle, theme.HEALTH, 34)):
        aim = np.sin(marks * _SWEEP), -np.cos(marks * _SWEEP)
        at = x + aim[0] * (_RADIUS - 8), y + aim[1] * (_RADIUS - 8)
        canvas.shape(*at, depth, colour, height=3.2, aim=aim, corner=0)
    pen = Pen(canvas, x, y, 1, math.degrees(position * _SWEEP))
    live = theme.DISABLED if raid.aimed_at is None and last is None else theme.WHITE
    pen.shape(0, -_RADIUS / 2, (4, _RADIUS + 12), live, glow=8)
    pen.shape(0, 0, 18, live)


def _buttons(ui: Ui, controls: Controls) -> None:
    raid = controls.world.single(SlapDown)
    if not raid.slaps_left:
        frame.collect_button(ui, _BUTTONS.inset(0, 52), controls)
        return
    stop, why_not = partial(controls.send, ui, StopNeedle()), controls.why_not()
    if raid.aimed_at is None:
        why_not = why_not or words("dice.no_needle")
    else:
        why_not = why_not or (words("slap.held") if controls.needle_is_held else None)
        ui.hotspot(frame.BODY, stop, keys=ENTER_KEYS, why_not=why_not, on_press=True)
    label = words("slap.stop")
    ui.button(_MAIN, label, stop, keys=(key.SPACE,), why_not=why_not, look=Look.MAIN, on_press=True)
    slow = SETTINGS.is_on("slow_needle")
    label, tip = words("slap.slow_on" if slow else "slap.slow_off"), words("slap.slow_tip")
    toggle, look = partial(change, ui, "slow_needle", not slow), Look.CHOSEN if slow else Look.PLAIN
    ui.button(_SLOW, label, toggle, keys=(key.S,), tip=tip, look=look)
