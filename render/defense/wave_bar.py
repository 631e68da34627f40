"""The bottom of the battle screen: what comes next, and the button that calls it."""

import math
from collections import Counter

from arcade import key

from components.defense.battle import Waves
from components.defense.enemies import Squad
from components.defense.towers import Tower
from config.words import words
from ecs.game import TICKS_PER_SECOND
from render import theme
from render.defense import layout
from render.defense.controls import Controls
from render.defense.descriptions import describe_enemy
from render.defense.enemies import EnemyArt
from render.figures import figure
from render.rect import Rect
from render.ui import Look, Ui
from systems.defense.plans import battle_plan, kind_numbers
from systems.defense.waves import CallWave, SetAutoStart, early_bonus, why_not_call

_WIDEST_ENTRY = 150
_MOST_ENTRIES = 7


def wave_bar(ui: Ui, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.session.world, controls.session.config
    waves, bonus = world.single(Waves), early_bonus(world, config)
    ui.panel(layout.WAVE_BAR)
    call, area = layout.WAVE_BAR.inset(10).cut_right(176)
    auto, area = area.cut_right(112)
    refusal = why_not_call(world)
    early = bonus and not refusal
    ui.button(
        call,
        words("waves.call_early", bonus=figure(bonus)) if early else words("waves.call"),
        lambda: controls.send(ui, CallWave()),
        keys=(key.N,),
        tip=words("waves.call_tip"),
        why_not=controls.why_not(refusal),
        look=Look.MAIN if len(world.pool(Tower)) else Look.PLAIN,
    )
    ui.button(
        auto,
        words("waves.auto_on" if waves.auto_start else "waves.auto_off"),
        lambda: controls.send(ui, SetAutoStart(not waves.auto_start)),
        keys=(key.A,),
        tip=words("waves.auto_tip"),
        why_not=controls.why_not(),
    )
    area = area.inset(6, 0)
    if waves.called == waves.total:
        ui.canvas.text(words("waves.last"), area, theme.SMALL, theme.MUTED)
        return
    label, area = area.cut_left(84)
    counting = waves.called and waves.auto_start and not len(world.pool(Squad))
    seconds = math.ceil(waves.rest_ticks / TICKS_PER_SECOND)
    text = words("waves.next_in", seconds=seconds) if counting else words("waves.next")
    ui.canvas.text(text, label, theme.SMALL, theme.MUTED)
    _preview(ui, area, controls, art)


def _preview(ui: Ui, area: Rect, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.session.world, controls.session.config
    plan, numbers = battle_plan(world, config), kind_numbers(config)
    wave, counts = plan.waves[world.single(Waves).called], Counter[str]()
    for squad in wave.squads:
        counts[squad.enemy] += squad.count
    entries = list(counts.items())
    area = area._replace(width=min(area.width, _WIDEST_ENTRY * len(entries)))
    places = area.columns(min(len(entries), _MOST_ENTRIES), gap=0)
    if len(entries) > _MOST_ENTRIES:
        entries, others = entries[: _MOST_ENTRIES - 1], entries[_MOST_ENTRIES - 1 :]
        more = places.pop()
        ui.canvas.text(words("waves.more", count=len(others)), more, theme.SMALL, theme.MUTED)
        names = (f"{figure(n)} {config.defense_enemy[enemy].display_name}" for enemy, n in others)
        ui.hotspot(more, tip=", ".join(names))
    for (enemy, count), place in zip(entries, places, strict=True):
        row = config.defense_enemy[enemy]
        portrait, label = place.inset(0, 2).cut_left(32, gap=6)
        art.portrait(ui.canvas, portrait, numbers[enemy])
        _, label = label.cut_left(ui.canvas.text(figure(count), label, theme.SMALL_BOLD), gap=5)
        if label.width > 40:
            ui.canvas.text(row.display_name, label, theme.SMALL, theme.MUTED)
        ui.hotspot(place, tip=describe_enemy(config, row, plan.hp_multiplier * wave.hp_multiplier))
