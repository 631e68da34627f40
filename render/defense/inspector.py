"""The panel that shows a chosen design, or a placed tower with its record and its buttons."""

from collections.abc import Callable

from arcade import key

from components.defense.towers import Armoury, Targeting, Tower, Weapon
from config.words import words
from render import icons, theme
from render.canvas import MIDDLE, RIGHT
from render.defense import layout
from render.defense.controls import Controls
from render.defense.descriptions import stat_tip, weapon_stats
from render.figures import figure
from render.rect import Rect
from render.ui import Look, Ui
from systems.defense.building import (
    SellTower,
    UpgradeTower,
    first_weapon,
    next_weapon,
    refund,
    why_not_upgrade,
)
from systems.defense.plans import Assembly, carried_towers

_ROW = 20


def inspector(ui: Ui, controls: Controls) -> None:
    world, area = controls.session.world, ui.panel(layout.INSPECTOR)
    carried = carried_towers(world, controls.session.config)
    if tower := controls.tower:
        armoury = world.single(Armoury)
        weapon = armoury.weapons[tower.weapon]
        level = words("inspector.level", level=weapon.level + 1, levels=armoury.levels)
        area = _heading(ui, area, carried[weapon.slot], level)
        area = _stats(ui, area, weapon, next_weapon(world, tower))
        _record(ui, _buttons(ui, area, controls, tower), tower, weapon)
    elif controls.slot is not None:
        assembly = carried[controls.slot]
        area = _heading(ui, area, assembly, "")
        area = _stats(ui, area, first_weapon(world, controls.slot), None)
        ui.paragraph(words(f"attack_tip.{assembly.muzzle.attack}"), area)
    else:
        _guide(ui, area)


def _heading(ui: Ui, area: Rect, assembly: Assembly, note: str) -> Rect:
    title, area = area.cut_top(22, gap=theme.GAP)
    _, name = title.cut_right(ui.canvas.text(note, title, theme.SMALL, theme.MUTED, RIGHT))
    ui.canvas.text(assembly.display_name, name, theme.BODY_BOLD)
    chips, area = area.cut_top(24, gap=10)
    tips = (
        words("parts.muzzle", attack=words(f"attack_tip.{assembly.muzzle.attack}")),
        words("parts.bearing", turn=figure(assembly.bearing.turn_rate)),
        words("parts.base", element=words(f"element.{assembly.base.element}")),
    )
    colours = theme.TEXT, theme.MUTED, theme.ELEMENTS[assembly.base.element]
    parts = assembly.muzzle, assembly.bearing, assembly.base
    for part, chip, tip, colour in zip(parts, chips.columns(3, 6), tips, colours, strict=True):
        ui.canvas.box(chip, theme.LINE, corner=12, fill=0.2, stroke=1)
        ui.canvas.text(part.display_name, chip.inset(6, 0), theme.SMALL, colour, MIDDLE)
        ui.hotspot(chip, tip=f"{part.display_name}\n{tip}")
    return area


def _stats(ui: Ui, area: Rect, weapon: Weapon, better: Weapon | None) -> Rect:
    upgraded = {} if better is None else weapon_stats(better)
    for name, value in weapon_stats(weapon).items():
        row, area = area.cut_top(_ROW, gap=0)
        ui.hotspot(row, tip=stat_tip(name, weapon))
        ui.canvas.text(words(f"stat.{name}"), row, theme.SMALL, theme.MUTED)
        if upgraded:
            after, row = row.cut_right(62)
            if upgraded[name] != value:
                ui.canvas.text(f"→ {upgraded[name]}", after, theme.SMALL, theme.ACCENT)
        ui.canvas.text(value, row, theme.SMALL_BOLD, align=RIGHT)
    return area.cut_top(4)[1]


def _record(ui: Ui, area: Rect, tower: Tower, weapon: Weapon) -> None:
    """Its damage by source."""
    ui.canvas.box(area._replace(top=area.top - 4, height=1), theme.RAISED, corner=0)
    title, area = area.cut_top(24, gap=0)
    ui.canvas.text(words("inspector.dealt"), title, theme.SMALL_BOLD)
    kills = words("inspector.kills", kills=figure(tower.kills))
    ui.canvas.text(kills, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title, tip=words("inspector.dealt_tip"))
    sources = [("hits", tower.hit_damage, theme.MUTED)]
    if weapon.burn_ticks:
        sources.append(("burns", tower.burn_damage, theme.ELEMENTS["fire"]))
    for name, damage, colour in sources:
        row, area = area.cut_top(_ROW, gap=0)
        label, row = row.cut_left(48)
        amount, meter = row.cut_right(56)
        ui.canvas.text(words(f"inspector.{name}"), label, theme.SMALL, theme.MUTED)
        ui.meter(
            meter.inset(0, 7), damage and damage / (tower.hit_damage + tower.burn_damage), colour
        )
        ui.canvas.text(figure(round(damage)), amount, theme.SMALL_BOLD, align=RIGHT)


def _buttons(ui: Ui, area: Rect, controls: Controls, tower: Tower) -> Rect:
    world, config = controls.session.world, controls.session.config
    trade, area = area.cut_bottom(theme.BUTTON_HEIGHT)
    aim, area = area.cut_bottom(theme.BUTTON_HEIGHT)
    (sell, upgrade), (lock, targeting) = trade.cut_right(112), aim.cut_right(112)
    mode, better = Targeting(tower.targeting).name.lower(), next_weapon(world, tower)
    ui.button(
        targeting,
        words("inspector.targeting", mode=words(f"targeting.{mode}")),
        lambda: controls.cycle_targeting(ui, tower),
        keys=(key.T,),
        tip=words("inspector.targeting_tip", meaning=words(f"targeting_tip.{mode}")),
        why_not=controls.why_not(),
    )
    ui.button(
        lock,
        words("inspector.lock_on" if tower.locked else "inspector.lock_off"),
        lambda: controls.toggle_lock(ui, tower),
        keys=(key.L,),
        tip=words("inspector.lock_tip"),
        why_not=controls.why_not(),
        look=Look.CHOSEN if tower.locked else Look.PLAIN,
    )
    ui.button(
        upgrade,
        words("inspector.last_level")
        if better is None
        else words("inspector.upgrade", price=figure(better.price)),
        lambda: controls.send(ui, UpgradeTower(tower.id)),
        keys=(key.U,),
        tip=words("inspector.upgrade_tip"),
        why_not=controls.why_not(why_not_upgrade(world, UpgradeTower(tower.id))),
    )
    ui.button(
        sell,
        words("inspector.sell", refund=figure(refund(config, tower))),
        lambda: controls.send(ui, SellTower(tower.id)),
        keys=(key.S,),
        tip=words("inspector.sell_tip", percent=config.defense_rules.refund_percent),
        why_not=controls.why_not(),
    )
    return area


def _guide(ui: Ui, area: Rect) -> None:
    canvas = ui.canvas
    title, area = area.cut_top(22)
    canvas.text(words("guide.title"), title, theme.BODY_BOLD)
    area = ui.paragraph(words("guide.text"), area).cut_top(theme.GAP)[1]
    marks: dict[str, Callable[[float, float], None]] = {
        "base": lambda x, y: icons.base(canvas, x, y, 20),
        "gate": lambda x, y: canvas.shape(x, y, 18, theme.DANGER, fill=0.1, stroke=2),
        "burning": lambda x, y: icons.burning(canvas, x, y, 16),
        "slowed": lambda x, y: icons.slowed(canvas, x, y, 15),
        "shielded": lambda x, y: canvas.shape(x, y, 18, theme.SHIELD, fill=0.08, stroke=1.5),
        "healer": lambda x, y: icons.cross(canvas, x, y, 13, theme.WHITE),
    }
    for name, mark in marks.items():
        row, area = area.cut_top(28, gap=0)
        icon, label = row.cut_left(24)
        mark(icon.x, icon.y)
        canvas.text(words(f"guide.{name}"), label, theme.SMALL)
