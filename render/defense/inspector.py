"""The panel that shows a chosen tower, or a placed one with its record and its buttons."""

from collections.abc import Callable
from functools import partial

from components.defense.towers import Armoury, Does, Targeting, Tower
from components.run.inventory import Assembly, Sortie
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.tags import EffectKind, Trigger
from render.api import MIDDLE, RIGHT, Look, Rect, Ui, icons, key, theme
from render.defense import layout
from render.defense.controls import Controls
from render.parts.art import QUALITIES
from render.parts.marks import EFFECTS, ice_block, tag_row
from render.parts.tiles import stat_rows
from render.parts.wording import describe_part, kind_name, tower_name
from systems.defense.enemies.health import damage_by_source
from systems.defense.towers import building
from systems.defense.towers.armoury import tower_of
from systems.defense.towers.stats import Stats, stats_of
from systems.parts import row_of, stacks_of

_ROW = 19


def inspector(ui: Ui, controls: Controls) -> None:
    world, config, area = controls.world, controls.config, layout.INSPECTOR.inset(theme.PADDING)
    carried, armoury = world.single(Sortie).towers, world.single(Armoury)
    if tower := controls.tower:
        built, level = tower_of(world, tower), tower.weapon % armoury.levels
        stats = stats_of(config, built, level)
        better = stats_of(config, built, level + 1) if level + 1 < armoury.levels else None
        form = "inspector.level" if built in carried else "inspector.on_lava"
        note = words(form, level=level + 1, levels=armoury.levels)
        area = _heading(ui, area, config, built, stats, note)
        area = stat_rows(ui, area, ("damage", "rate", "range"), stats, better)
        _record(ui, _buttons(ui, area, controls, tower), tower, _sources(config, built))
    elif controls.slot is not None:
        stats = stats_of(config, carried[controls.slot])
        area = _heading(ui, area, config, carried[controls.slot], stats, "")
        area = stat_rows(ui, area, ("damage", "rate", "dps", "range", "turn"), stats, None)
        advice = [words(f"attack_tip.{stats.muzzle.attack}")]
        for part in carried[controls.slot].parts:
            if about := row_of(config, part).description:
                advice.append(f"{kind_name(config, part)}: {local(about)}")
        ui.paragraph("\n".join(advice), area.cut_top(0)[1])
    else:
        _guide(ui, area)


def _heading(ui: Ui, area: Rect, config: Config, tower: Assembly, stats: Stats, note: str) -> Rect:
    title, area = area.cut_top(20, gap=6)
    _, name = title.cut_right(ui.canvas.text(note, title, theme.SMALL, theme.MUTED, RIGHT))
    ui.canvas.text(tower_name(config, tower), name, theme.BODY_BOLD)
    chips, area = area.cut_top(24, gap=6)
    for part, chip in zip(tower.parts, chips.columns(len(tower.parts), 6), strict=True):
        label, colour = kind_name(config, part), QUALITIES[part.quality]
        ui.canvas.box(chip, theme.LINE, corner=12, fill=0.2, stroke=1)
        ui.canvas.text(label, chip.inset(6, 0), theme.SMALL, colour, MIDDLE)
        ui.hotspot(chip, tip=describe_part(config, part))
    if stacks := stacks_of(config, tower):
        tags, area = area.cut_top(20, gap=4)
        tag_row(ui, tags, config, stacks, stats.power)
    return area


def _sources(config: Config, tower: Assembly) -> dict[Does, str]:
    """The name of each source of damage that it has. Tags with one effect share a name."""
    names = {Does.HIT: words("inspector.hits")}
    for tag in stacks_of(config, tower):
        effect, name = config.tag_config[tag].effect, local(config.tag[tag].display_name)
        if effect in (EffectKind.BURN, EffectKind.STOKE, EffectKind.SPREAD, EffectKind.BURST):
            names[Does.BURN] = words("inspector.burns")
        follows = effect.follows and effect is not EffectKind.SPREAD
        if effect.phase is Trigger.BEFORE_HIT or follows:
            does = Does[effect.name]
            names[does] = f"{names[does]}, {name}" if does in names else name
    return names


def _record(ui: Ui, area: Rect, tower: Tower, sources: dict[Does, str]) -> None:
    """Its damage by source."""
    canvas, (rule, area) = ui.canvas, area.cut_top(7, gap=0)
    canvas.box(rule.inset(0, 3), theme.RAISED, corner=0)
    title, area = area.cut_top(22, gap=0)
    canvas.text(words("inspector.dealt"), title, theme.SMALL_BOLD)
    kills = words("inspector.kills", kills=figure(tower.kills))
    canvas.text(kills, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title, tip=words("inspector.dealt_tip"))
    damages = damage_by_source(tower)
    most = sorted(sources, key=lambda does: -damages[does])[: max(int((area.height + 6) / _ROW), 0)]
    for does in sorted(most):
        row, area = area.cut_top(_ROW, gap=0)
        label, row = row.cut_left(72)
        amount, meter = row.cut_right(56)
        canvas.text(sources[does], label, theme.SMALL, theme.MUTED)
        share = damages[does] and damages[does] / sum(damages.values())
        ui.meter(meter.inset(0, 7), share, EFFECTS.get(does.name.lower(), theme.MUTED))
        canvas.text(figure(round(damages[does])), amount, theme.SMALL_BOLD, align=RIGHT)


def _buttons(ui: Ui, area: Rect, controls: Controls, tower: Tower) -> Rect:
    world, config = controls.world, controls.config
    trade, area = area.cut_bottom(32, gap=6)
    aim, area = area.cut_bottom(32, gap=6)
    (sell, upgrade), (lock, targeting) = trade.cut_right(112), aim.cut_right(112)
    mode, better = Targeting(tower.targeting).name.lower(), building.next_weapon(world, tower)
    why_not = controls.why_not()
    label = words("inspector.targeting", mode=words(f"targeting.{mode}"))
    tip = words("inspector.targeting_tip", meaning=words(f"targeting_tip.{mode}"))
    cycle = partial(controls.cycle_targeting, ui, tower)
    ui.button(targeting, label, cycle, keys=(key.T,), tip=tip, why_not=why_not)
    label = words("inspector.lock_on" if tower.locked else "inspector.lock_off")
    tip, look = words("inspector.lock_tip"), Look.CHOSEN if tower.locked else Look.PLAIN
    toggle = partial(controls.toggle_lock, ui, tower)
    ui.button(lock, label, toggle, keys=(key.L,), tip=tip, why_not=why_not, look=look)
    price = "" if better is None else figure(better.price)
    label = words("inspector.upgrade" if price else "inspector.last_level", price=price)
    command, tip = building.UpgradeTower(tower.id), words("inspector.upgrade_tip")
    refusal = building.why_not_upgrade(world, config, command)
    controls.button(ui, upgrade, label, command, refusal, keys=(key.U,), tip=tip)
    label = words("inspector.sell", refund=figure(building.refund(config, tower)))
    tip = words("inspector.sell_tip", percent=config.defense_rules.refund_percent)
    controls.button(ui, sell, label, building.SellTower(tower.id), keys=(key.S,), tip=tip)
    return area


def _guide(ui: Ui, area: Rect) -> None:
    canvas = ui.canvas
    title, area = area.cut_top(22)
    canvas.text(words("guide.title"), title, theme.BODY_BOLD)
    area = ui.paragraph(words("guide.text"), area).cut_top(theme.GAP)[1]
    marks: dict[str, Callable[[float, float], None]] = {
        "base": lambda x, y: icons.hexagon(canvas, x, y, 20),
        "gate": lambda x, y: canvas.shape(x, y, 18, theme.DANGER, fill=0.1, stroke=2),
        "burning": lambda x, y: icons.flame(canvas, x, y, 16),
        "slowed": lambda x, y: icons.snowflake(canvas, x, y, 15),
        "frozen": lambda x, y: ice_block(canvas, x, y, 19),
        "shielded": lambda x, y: canvas.shape(x, y, 18, theme.SHIELD, fill=0.08, stroke=1.5),
        "healer": lambda x, y: icons.cross(canvas, x, y, 13, theme.WHITE),
        "drop": lambda x, y: icons.crate(canvas, x, y, 15),
    }
    for name, mark in marks.items():
        row, area = area.cut_top(27, gap=0)
        icon, label = row.cut_left(24)
        mark(icon.x, icon.y)
        canvas.text(words(f"guide.{name}"), label, theme.SMALL)
