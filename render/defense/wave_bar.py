"""The bottom of the battle screen: what comes next, and the button that calls it."""

import math

from arcade import key

from components.defense.battle import Overtime, Waves
from components.defense.enemies import Squad
from components.defense.towers import Tower
from config.engine.player.figures import figure
from config.engine.player.words import words
from ecs.game import TICKS_PER_SECOND
from render.defense import layout
from render.defense.controls import Controls
from render.defense.enemies import EnemyArt
from render.defense.preview import preview
from render.engine.drawing import theme
from render.engine.widgets.ui import Look, Ui
from systems.defense.plans import battle_plan
from systems.defense.waves.calling import CallWave, SetAutoStart, early_bonus, why_not_call
from systems.defense.waves.overtime import Bank, wave_at, why_not_bank, with_extra


def wave_bar(ui: Ui, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.world, controls.config
    waves, bonus = world.single(Waves), early_bonus(world, config)
    if world.has(Overtime):
        _overtime(ui, controls, art)
        return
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
    plan = battle_plan(world, config)
    preview(ui, area, config, art, plan, plan.row.waves[waves.called : waves.called + 1])


def _overtime(ui: Ui, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.world, controls.config
    if not why_not_bank(world):  # the key that hurried the last wave would now stake the victory
        ui.scene("victory", sudden=True)
    now, then = with_extra(world, config), with_extra(world, config, more_waves=1)
    bank, area = layout.WAVE_BAR.inset(10).cut_right(176)
    call, area = area.cut_right(190)
    ui.button(
        bank,
        words("waves.bank", gold=figure(now.gold + now.bonus_gold)),
        lambda: controls.send(ui, Bank()),
        keys=(key.C,),
        tip=words("waves.bank_tip", parts=now.parts),
        why_not=controls.why_not(why_not_bank(world)),
        look=Look.MAIN,
    )
    gain = "waves.more_and_part" if then.parts > now.parts else "waves.more_gold"
    ui.button(
        call,
        words(gain, gold=figure(then.gold - now.gold)),
        lambda: controls.send(ui, CallWave()),
        keys=(key.N,),
        tip=words("waves.more_tip"),
        why_not=controls.why_not(why_not_call(world)),
    )
    label, area = area.inset(6, 0).cut_left(84)
    ui.canvas.text(words("waves.next"), label, theme.SMALL, theme.MUTED)
    plan = battle_plan(world, config)
    preview(ui, area, config, art, plan, [wave_at(config, plan, world.single(Waves).called)])
