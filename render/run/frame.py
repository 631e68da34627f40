"""What every screen between battles has: a bar with the purse, and a foot for hint and buttons."""

from components.run.inventory import Purse, Satchel
from components.run.progress import Crossroads, Run
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas.run.features import Feature
from config.schemas.run.modes import ModeRow
from config.schemas.run.run_abilities import RUN
from config.schemas.run.stats import Stat
from config.schemas.sweep.abilities import Role
from render.api import ENTER_KEYS, WHOLE, Action, Look, Rect, Ui, icons, key, theme
from render.parts.goods import good_icon, good_tip
from render.parts.wording import describe_theme
from render.run.games import games
from render.run.holdings import build_strip
from render.run.nodes import node_look
from render.run.seat import Seat
from render.run.widgets import gauge
from render.run.wording import ability_lines, ladder_lines, wounds_line
from systems.holdings import hero_full_health, stat
from systems.run.goods import item_slots
from systems.run.nodes import LeaveNode
from systems.run.triggers import held_by_mode
from systems.run.wounds import starting_base_health
from systems.setting import is_on, mode_row, theme_of

BAR, UNDER_BAR = WHOLE.inset(theme.MARGIN, 12).cut_top(48)
_foot, BODY = UNDER_BAR.cut_bottom(40)
LEAVE_BUTTON, _foot = _foot.cut_left(200)
MAIN_BUTTON, HINT = _foot.cut_right(200)
WORKSHOP_BUTTON, _foot = HINT.cut_right(170)
MAP_HINT = _foot._replace(left=BODY.left, width=_foot.right - BODY.left)

MENU_BUTTON, _rest = BAR.inset(6).cut_left(68, gap=theme.MARGIN)
_PLACE, _rest = _rest.cut_left(320)
_GOLD, _beside_gold = _rest.cut_right(100)
_ENERGY, BAR_MIDDLE = _beside_gold.cut_right(80)
HEALTH = Rect(724, _rest.top, 320, _rest.height)
WEAK_BASE_PERCENT = 70
"""Below this, the player is warned that the hero's wounds have weakened the base."""


def top_bar(ui: Ui, seat: Seat, open_menu: Action, hp: int | None, with_purse: bool = True) -> None:
    """`hp` is the hero's health as it should show, or None to leave the bar's middle free."""
    mode = mode_row(seat.world, seat.config)
    ui.panel(BAR)
    ui.button(MENU_BUTTON, words("battle.menu"), open_menu, tip=words("battle.menu_tip"))
    _place(ui, seat, mode)
    if hp is not None:
        _supplies(ui, seat)
    if mode.has_hero and hp is not None:
        _health(ui, hp, seat)
    if with_purse and any(node_look(kind).has_gold for kind in set(mode.kinds)):
        _purse(ui, seat.world.single(Purse))


def _place(ui: Ui, seat: Seat, mode: ModeRow) -> None:
    world, config, run = seat.world, seat.config, seat.world.single(Run)
    form = "place_in_act" if mode.themes else "place_in_level" if mode.levels > 1 else "place"
    counts = {"levels": mode.levels, "nodes": len(mode.nodes)}
    place = words(f"map.{form}", level=run.level_index, node=run.node_depth + 1, **counts)
    land = None if world.has(Crossroads) else theme_of(world, config)
    name = _PLACE.cut_right(ui.canvas.width_of(place, theme.SMALL), gap=14)[1]
    width = ui.canvas.text(local((land or mode).display_name), name, theme.BODY_BOLD)
    rest = _PLACE.cut_left(width, gap=14)[1]
    step = words("ladder.step", step=run.ladder) * bool(run.ladder)
    ui.canvas.text(place if mode.length > 1 else step, rest, theme.SMALL, theme.MUTED)
    about = f"{local(land.display_name)}\n{describe_theme(config, land)}\n" if land else ""
    lines = ability_lines(config, held_by_mode(world, config), RUN)
    if lines := lines + ladder_lines(config, mode, run.ladder):
        about = about or f"{local(mode.display_name)}\n"
    seed = words("battle.seed_tip", seed=world.rng.master_seed)
    ui.hotspot(_PLACE, tip=about + "\n".join([*lines, seed]))


def _supplies(ui: Ui, seat: Seat) -> None:
    world, config, canvas = seat.world, seat.config, ui.canvas
    area = BAR_MIDDLE.cut_left(24)[1]
    for name, game in games().items():
        if game.gauge and name in mode_row(world, config).games:
            place, area = area.cut_left(70)
            game.gauge(ui, place, seat)
    items = world.single(Satchel).items
    for number in range(item_slots(world, config) * is_on(world, config, Feature.ITEMS)):
        slot, area = area.cut_left(30, gap=4)
        canvas.box(slot.inset(0, 3), theme.LINE, corner=6, fill=0.15, stroke=1)
        row = config.item[items[number]] if number < len(items) else None
        if row:
            good_icon(canvas, slot.x, slot.y, 19, row)
        ui.hotspot(slot, tip=good_tip(config, row) if row else words("map.satchel_tip"))
    build_strip(ui, area._replace(width=HEALTH.left - area.left - theme.GAP), seat, 30)


def _health(ui: Ui, hp: int, seat: Seat) -> None:
    config, hero, full = seat.config, seat.config.hero, hero_full_health(seat.world, seat.config)
    colour = theme.HEALTH if hp > full * 0.3 else theme.DANGER
    icon, rest = HEALTH.cut_left(24)
    icons.heart(ui.canvas, icon.x, icon.y, 21, colour)
    number, meter = rest.cut_left(80)
    wounds = [wounds_line(config)] * is_on(seat.world, config, Feature.WOUNDS)
    base, meter = meter.cut_right(72, gap=12) if wounds else (None, meter)
    ui.canvas.text(f"{figure(hp)} / {full}", number, theme.BODY_BOLD)
    ui.meter(meter.inset(0, 13), hp / full, colour)
    percent = stat(seat.world, config, Stat.HEALING, hero.level_heal_percent)
    about = words("fight.health_tip", percent=percent)
    rows = (config.sweep_ability[name] for name in config.settlement.abilities + hero.abilities)
    lines = ability_lines(config, rows, Role.HERO)
    ui.hotspot(HEALTH, tip="\n".join([words("fight.hero"), about, *wounds, *lines]))
    if base:
        share = starting_base_health(seat.world, config, 100)
        tip = "\n".join([words("wounds.base", percent=share), *wounds])
        colour = theme.DANGER if share < WEAK_BASE_PERCENT else theme.TEXT
        at = gauge(ui, base, f"{share}%", tip, colour, gap=4)
        icons.hexagon(ui.canvas, *at, 20)


def _purse(ui: Ui, purse: Purse) -> None:
    at = gauge(ui, _GOLD, figure(purse.gold), words("map.gold_tip"), theme.GOLD)
    icons.coin(ui.canvas, *at, 20)
    if purse.energy:
        amount = f"+{figure(purse.energy)}"
        at = gauge(ui, _ENERGY, amount, words("map.energy_tip"), theme.ENERGY, width=18, gap=6)
        icons.energy(ui.canvas, *at, 18)


def workshop_button(ui: Ui, area: Rect, open_workshop: Action, is_urgent: bool = False) -> None:
    label, tip = words("workshop.title"), words("map.workshop_tip")
    look, keys = (Look.MAIN, (key.W, *ENTER_KEYS)) if is_urgent else (Look.PLAIN, (key.W,))
    ui.button(area, label, open_workshop, keys=keys, tip=tip, look=look)


def way_out(ui: Ui, seat: Seat, label: str, hint: str) -> None:
    """The foot of a shop, a forge or an event."""
    seat.button(ui, LEAVE_BUTTON, label, LeaveNode(), keys=(key.L,), tip=words("map.leave_tip"))
    ui.hint(HINT, seat.why_not() or hint)
