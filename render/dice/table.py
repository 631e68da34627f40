"""Around the dice: the status bar, the last throw, the meter, the bets and the Roll button."""

from dataclasses import dataclass, replace
from functools import partial

from components.dice.table import Bonus, Die, Meter, Sitting, Wallet
from components.dice.trace import Trace
from ecs.world import World
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    RIGHT,
    Action,
    Look,
    Rect,
    Ui,
    figure,
    icons,
    key,
    local,
    theme,
    words,
)
from render.dice import layout
from render.dice.art.faces import clover, die
from render.dice.charms import charm_slots, sides_of_dice
from render.dice.controls import Controls
from render.dice.wording import popups_of, times
from render.engine.widgets.speeds import speed_buttons
from render.run.frame import top_bar
from render.run.widgets import gauge
from systems.dice.roll.lucky import mean_bet_percent, throws_to_fill
from systems.dice.roll.throwing import Roll, open_bets, why_not_roll
from systems.dice.standing import game_row, is_den, level_of, multiplier_of, standing_of

_FELT = theme.of_hex("0b2029")


@dataclass(frozen=True, slots=True)
class Shown:
    """The table at one moment. The last one goes on showing until the dice have landed."""

    coins: int
    meter: Meter
    bonus: tuple[int, ...]
    faces: tuple[str, ...]
    trace: Trace | None
    rerolls: int
    items: int


def shown_of(world: World) -> Shown:
    return Shown(
        world.single(Wallet).coins,
        replace(world.single(Meter)),
        tuple(world.single(Bonus).bets),
        tuple(die.face for _, die in world.query(Die)),
        world.single(Trace) if world.has(Trace) else None,
        world.single(Sitting).rerolls,
        world.single(Sitting).items,
    )


def status_bar(ui: Ui, controls: Controls, coins: int, open_menu: Action) -> None:
    world, canvas = controls.world, ui.canvas
    top_bar(ui, controls, open_menu, None, with_purse=False)
    section = "den" if is_den(world) else "table"
    level = words("table.level", level=level_of(world, controls.config))
    canvas.text(level, layout.LEVEL, theme.BODY_BOLD)
    ui.hotspot(layout.LEVEL, tip=words(f"{section}.level_tip"))
    rolls = words("table.rolls", rolls=figure(world.single(Wallet).rolls))
    die(canvas, gauge(ui, layout.ROLLS, rolls, words(f"{section}.rolls_tip")), 19, "5")
    at = gauge(ui, layout.COINS, figure(coins), words(f"{section}.coins_tip"))
    icons.chip(canvas, *at, 20)
    if not controls.watching:  # a watcher has them in the bar below
        speed_buttons(ui, layout.SPEEDS, controls.clock, words("table.speed_tip"))


def felt(ui: Ui, controls: Controls, shown: Shown, landed: bool) -> None:
    area = layout.TRAY._replace(height=layout.TABLE.height)
    ui.canvas.box(area, _FELT)
    ui.canvas.box(area, theme.faded(theme.ACCENT, 0.25), fill=0, stroke=1.5)
    if (trace := shown.trace) and landed:
        rule = controls.config.dice_rule.get(trace.rule_id)
        name = local(rule.display_name) if rule else words("table.no_match")
        line, colour = layout.TRAY.inset(16, 6).cut_bottom(30)[0], theme.TEXT
        if trace.popups:
            name, colour = popups_of(controls.config, trace), theme.ENERGY
            ui.hotspot(line, tip=name)
        ui.canvas.text(name, line, theme.BODY_BOLD, colour, MIDDLE)
    charm_slots(ui, controls, shown.trace if landed else None)
    sides_of_dice(ui, controls)
    if length := standing_of(controls.world, controls.config).meter_throws:
        _meter(ui, shown, length)


def bets_and_buttons(ui: Ui, controls: Controls, shown: Shown, hurry: Action | None) -> None:
    """Draw the bets and the buttons. While the dice tumble, Roll calls `hurry` instead."""
    world, config, bet = controls.world, controls.config, controls.bet
    title, area = ui.panel(layout.CONTROLS).cut_top(20, gap=6)
    ui.canvas.text(words("table.bet"), title, theme.SMALL_BOLD)
    multiplier = multiplier_of(bet, shown.bonus)
    counts = words("table.boosted" if multiplier > bet else "table.counts", times=multiplier)
    colour = theme.HEALTH if multiplier > bet else theme.MUTED
    ui.canvas.text(counts, title, theme.SMALL_BOLD, colour, RIGHT)
    ui.hotspot(title, tip=words("table.counts_tip", cap=standing_of(world, config).bonus_cap))
    row, area = area.cut_top(40, gap=12)
    _bets(ui, row, controls)
    ui.hotspot(layout.TRAY if hurry else None, hurry)
    auto, main = area.cut_bottom(theme.BUTTON_HEIGHT)
    why_not = None if hurry else controls.why_not(why_not_roll(world, config, Roll(bet)))
    label, tip = words("table.roll"), words("table.roll_tip")
    roll, keys = hurry or partial(controls.roll, ui), (key.SPACE, *ENTER_KEYS)
    ui.button(main, label, roll, keys=keys, tip=tip, why_not=why_not, look=Look.MAIN)
    label = words("table.auto_on" if controls.auto else "table.auto_off")
    tip, why_not = words("table.auto_tip"), controls.why_not() or why_not
    look = Look.CHOSEN if controls.auto else Look.PLAIN
    ui.button(auto, label, controls.toggle_auto, keys=(key.A,), tip=tip, why_not=why_not, look=look)


def _bets(ui: Ui, area: Rect, controls: Controls) -> None:
    bets = sorted(game_row(controls.world, controls.config).bets)
    covered = open_bets(controls.world, controls.config)
    following = next((bet for bet in covered if bet > controls.bet), bets[0])
    for bet, place in zip(bets, area.columns(len(bets), gap=6), strict=True):
        refusal = (
            None if bet in covered else why_not_roll(controls.world, controls.config, Roll(bet))
        )
        choose, keys = partial(controls.choose, bet), (key.B,) if bet == following else ()
        tip, why_not = words("table.bet_tip", bet=bet), controls.why_not(refusal)
        look = Look.CHOSEN if bet == controls.bet else Look.PLAIN
        ui.button(place, str(bet), choose, keys=keys, tip=tip, why_not=why_not, look=look)


def _meter(ui: Ui, shown: Shown, length: int) -> None:
    meter, area = shown.meter, layout.METER.inset(theme.PADDING, 0)._replace(height=26)
    mean = times(mean_bet_percent(meter) / 100)
    ui.hotspot(area, tip=words("table.meter_tip", throws=length, times=mean))
    icon, area = area.cut_left(24)
    clover(ui.canvas, (icon.x, icon.y), 26, theme.HEALTH)
    label, bar = area.cut_right(176)
    text = words("table.meter", throws=throws_to_fill(meter, length))
    ui.canvas.text(text, label, theme.SMALL, theme.TEXT, RIGHT)
    for number, cell in enumerate(bar.inset(0, 8).columns(length, gap=min(4, 60 / length))):
        colour = theme.HEALTH if number < meter.throws else theme.faded(theme.LINE, 0.7)
        ui.canvas.box(cell, colour, corner=3)
