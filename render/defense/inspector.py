"""The panel that shows a chosen tower, or a placed one with its record and its buttons."""

from functools import partial
from typing import NamedTuple

import numpy as np

from components.defense.towers import Targeting, Tower
from components.run.inventory import Assembly, Sortie
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from render.api import MIDDLE, RIGHT, Look, Rect, Ui, key, theme
from render.defense import layout
from render.defense.controls import Controls
from render.defense.guide import guide
from render.defense.statuses import Doses
from render.defense.upgrading import fork_buttons, upgrade_button
from render.engine.widgets.note import above_note
from render.parts.abilities import ability_name, describe_all
from render.parts.art import QUALITIES
from render.parts.marks import Mark, mark_row, tower_marks
from render.parts.symbols import colour_of
from render.parts.tiles import STAT_HEIGHT, fits, stat_rows
from render.parts.wording import describe_part, kind_name, tower_name
from systems.defense.enemies.health import damage_by_ability
from systems.defense.towers import activating, building
from systems.defense.towers.armoury import form_of, tower_of
from systems.defense.towers.stats import Stats, levels_of, stats_of
from systems.parts import row_of

_ROW = 19


class _Source(NamedTuple):
    name: str
    colour: theme.Colour
    dealt: float


def panel_of(ui: Ui, controls: Controls) -> Rect:
    """It makes way for a tip, except while it has buttons. The tip then waits."""
    return layout.INSPECTOR if controls.tower else above_note(ui, layout.INSPECTOR)


def inspector(ui: Ui, controls: Controls) -> None:
    world, config = controls.world, controls.config
    carried, area = world.single(Sortie).towers, panel_of(ui, controls).inset(theme.PADDING)
    if tower := controls.tower:
        built, form = tower_of(world, tower), form_of(config, tower)
        stats, upgrades = stats_of(config, built, *form), building.upgrades_of(world, config, tower)
        place = "inspector.level" if built in carried else "inspector.on_lava"
        note = words(place, level=form.level + 1, levels=len(levels_of(config)))
        row = int(np.searchsorted(world.pool(Tower)["id"], tower.id))
        marks = [*tower_marks(config, built, *form), *Doses(world, config, Tower).marks(row)]
        area = _heading(ui, area, config, built, marks, note)
        area, better = _buttons(ui, area, controls, tower, upgrades)
        area = stat_rows(ui, area, config, ("damage", "rate", "range"), stats, better)
        damages = damage_by_ability(world, config, tower.id)
        _record(ui, area, tower, _sources(config, built, damages))
    elif controls.slot is not None:
        stats = stats_of(config, carried[controls.slot])
        marks = [*tower_marks(config, carried[controls.slot])]
        area = _heading(ui, area, config, carried[controls.slot], marks, "")
        names = ("damage", "rate", "dps", "range", "turn")[: max(int(area.height / STAT_HEIGHT), 0)]
        area = stat_rows(ui, area, config, names, stats, None)
        advice = [words(f"attack_tip.{stats.muzzle.attack}")]
        for part in carried[controls.slot].parts:
            if about := row_of(config, part).description:
                advice.append(words("guide.entry", name=kind_name(config, part), text=local(about)))
        area = area.cut_top(0)[1]
        for text in advice:
            if fits(ui.canvas, text, area):
                area = ui.paragraph(text, area)
    else:
        guide(ui, area, world, config)


def _heading(
    ui: Ui, area: Rect, config: Config, tower: Assembly, marks: list[Mark], note: str
) -> Rect:
    title, area = area.cut_top(20, gap=6)
    _, name = title.cut_right(ui.canvas.text(note, title, theme.SMALL, theme.MUTED, RIGHT))
    ui.canvas.text(tower_name(config, tower), name, theme.BODY_BOLD)
    chips, area = area.cut_top(24, gap=6)
    for part, chip in zip(tower.parts, chips.columns(len(tower.parts), 6), strict=True):
        label, colour = kind_name(config, part), QUALITIES[part.quality]
        ui.canvas.box(chip, theme.LINE, corner=12, fill=0.2, stroke=1)
        ui.canvas.text(label, chip.inset(6, 0), theme.SMALL, colour, MIDDLE)
        ui.hotspot(chip, tip=describe_part(config, part))
    line, area = area.cut_top(20, gap=4)  # even if empty, so that nothing jumps as statuses come
    mark_row(ui, line, marks, layout.INSPECTOR)
    return area


def _sources(config: Config, tower: Assembly, damages: dict[str | None, float]) -> list[_Source]:
    """Its plain hits, and each ability that has dealt any. Abilities with one name share a line."""
    sources = {(name := words("inspector.hits")): _Source(name, theme.MUTED, damages.get(None, 0))}
    for ability, dealt in damages.items():
        if ability and dealt:
            name = ability_name(config, tower, ability)
            source = sources.get(name, _Source(name, colour_of(config.ability[ability].icon), 0))
            sources[name] = source._replace(dealt=source.dealt + dealt)
    return list(sources.values())


def _record(ui: Ui, area: Rect, tower: Tower, sources: list[_Source]) -> None:
    """Its damage by ability, with as many of the greatest as there is room for."""
    canvas, (rule, area) = ui.canvas, area.cut_top(7, gap=0)
    canvas.box(rule.inset(0, 3), theme.RAISED, corner=0)
    title, area = area.cut_top(22, gap=0)
    canvas.text(words("inspector.dealt"), title, theme.SMALL_BOLD)
    kills = words("inspector.kills", kills=figure(tower.kills))
    canvas.text(kills, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title, tip=words("inspector.dealt_tip"))
    total, room = sum(each.dealt for each in sources), max(int((area.height + 6) / _ROW), 0)
    greatest = sorted(sources, key=lambda each: -each.dealt)[:room]
    widest = max((canvas.width_of(each.name, theme.SMALL) for each in greatest), default=0)
    for name, colour, dealt in (each for each in sources if each in greatest):
        row, area = area.cut_top(_ROW, gap=0)
        label, row = row.cut_left(min(max(widest, 104), 180))
        amount, meter = row.cut_right(56)
        canvas.text(name, label, theme.SMALL, theme.MUTED)
        ui.meter(meter.inset(0, 7), dealt and dealt / total, colour)
        canvas.text(figure(round(dealt)), amount, theme.SMALL_BOLD, align=RIGHT)


def _buttons(
    ui: Ui, area: Rect, controls: Controls, tower: Tower, upgrades: list[Stats]
) -> tuple[Rect, Stats | None]:
    """Returns the room that is left, and the upgrade whose stats are to be shown."""
    world, config = controls.world, controls.config
    trade, area = area.cut_bottom(32, gap=6)  # it never moves, so a double click cannot sell
    forks, area = area.cut_bottom(44, gap=6) if len(upgrades) > 1 else (None, area)
    aim, area = area.cut_bottom(32, gap=6)
    (sell, upgrade), (lock, targeting) = trade.cut_right(112), aim.cut_right(112)
    mode, why_not = Targeting(tower.targeting).name.lower(), controls.why_not()
    label = words("inspector.targeting", mode=words(f"targeting.{mode}"))
    tip = words("inspector.targeting_tip", meaning=words(f"targeting_tip.{mode}"))
    cycle = partial(controls.cycle_targeting, ui, tower)
    ui.button(targeting, label, cycle, keys=(key.T,), tip=tip, why_not=why_not)
    label = words("inspector.lock_on" if tower.locked else "inspector.lock_off")
    tip, look = words("inspector.lock_tip"), Look.CHOSEN if tower.locked else Look.PLAIN
    toggle = partial(controls.toggle_lock, ui, tower)
    ui.button(lock, label, toggle, keys=(key.L,), tip=tip, why_not=why_not, look=look)
    label = words("inspector.sell", refund=figure(building.refund(world, config, tower)))
    tip = words("inspector.sell_tip", percent=building.refund_percent(world, config))
    sale = building.SellTower(tower.id)
    refusal = building.why_not_sell(world, config, sale)
    controls.button(ui, sell, label, sale, refusal, keys=(key.S,), tip=tip)
    shown = next(iter(upgrades), None)
    if forks:
        ui.canvas.text(words("inspector.choose_fork"), upgrade, theme.SMALL, theme.MUTED)
        shown = fork_buttons(ui, forks, controls, tower, upgrades)
    else:
        upgrade_button(ui, upgrade, controls, tower, shown)
    return _own_button(ui, area, controls, tower), shown


def _own_button(ui: Ui, area: Rect, controls: Controls, tower: Tower) -> Rect:
    """If the tower has abilities that the player sets off."""
    world, config, command = controls.world, controls.config, activating.ActivateTower(tower.id)
    if abilities := activating.on_button(world, config, tower).values():
        place, area = area.cut_bottom(32, gap=6)
        names = (each.row.display_name for each in abilities if each.row.display_name)
        label = next(map(local, names), words("inspector.activate"))
        lines = "\n".join(describe_all(config, abilities))
        tip = words("inspector.activate_tip", label=label, abilities=lines)
        why_not = controls.why_not(activating.why_not_activate(world, config, command))
        press = partial(controls.activate, ui, command)
        ui.button(place, label, press, keys=(key.X,), tip=tip, why_not=why_not, look=Look.MAIN)
    return area
