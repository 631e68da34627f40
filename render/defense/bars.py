"""The battle's two bars: the base, energy and speed above, and the waves to come below."""

from components.defense.battle import Base, BattleStats, Energy, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.terrain import Volcano
from components.defense.towers import Tower
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.world import World
from render.api import Action, Look, Ui, icons, key, theme
from render.defense import layout
from render.defense.controls import Controls
from render.defense.enemies import EnemyArt
from render.defense.preview import describe_tiers, preview, wave_heading
from render.defense.threats import Threats, whole_seconds
from render.engine.clock import Clock
from render.engine.widgets.speeds import speed_buttons
from render.run.widgets import gauge
from render.run.wording import node_note, wounds_line
from systems.defense.battle import tier_of
from systems.defense.map.layouts import map_row
from systems.defense.plans import battle_plan
from systems.defense.waves.calling import CallWave, SetAutoStart, early_bonus, why_not_call
from systems.defense.waves.overtime import Bank, wave_at, why_not_bank, with_extra
from systems.run.wounds import wound_from
from systems.setting import is_on


def panels_key(controls: Controls, clock: Clock, threats: Threats) -> object:
    """All that the bars, the cards and the belt show and that can change without a command."""
    world, config, waves = controls.world, controls.config, controls.world.single(Waves)
    return (
        (world.commands, world.in_node, world.has(Overtime), clock.paused, clock.speed),
        (controls.slot, controls.barricading, controls.tower is None, world.has(Volcano)),
        (world.single(Energy).amount, world.single(Base).health, world.single(BattleStats).drops),
        (waves.called, whole_seconds(waves.rest_ticks), early_bonus(world, config)),
        (config, why_not_call(world, config, CallWave())),
        (len(world.pool(Tower)), len(world.pool(Enemy)) > 0, len(world.pool(Squad)) > 0),
        [(whole_seconds(each.ticks), each.is_coming) for each in threats.battle_timers()],
    )


def status_bar(ui: Ui, controls: Controls, clock: Clock, open_menu: Action) -> None:
    world, config = controls.world, controls.config
    canvas, waves = ui.canvas, world.single(Waves)
    ui.button(layout.MENU, words("battle.menu"), open_menu, tip=words("battle.menu_tip"))
    canvas.text(local(map_row(world, config).display_name), layout.PLACE, theme.BODY_BOLD)
    ui.hotspot(layout.PLACE, tip=words("battle.seed_tip", seed=world.rng.master_seed))
    settled_grade = world.single(Overtime).won.grade if world.has(Overtime) else ""
    _health(ui, world, config, settled_grade)
    energy, tip = figure(world.single(Energy).amount), words("battle.energy_tip")
    icons.energy(canvas, *gauge(ui, layout.ENERGY, energy, tip, theme.ENERGY), 20)
    if (stats := world.single(BattleStats)).most_drops:
        tip = words("battle.drops_tip", most=stats.most_drops)
        icons.crate(canvas, *gauge(ui, layout.DROPS, str(stats.drops), tip, theme.SHIELD, 18), 16)
    stage = "battle.wave" if waves.called else "battle.no_wave_yet"
    stage = "battle.extra_wave" if waves.called > waves.total else stage
    wave = words(stage, called=waves.called, total=waves.total, extra=waves.called - waves.total)
    canvas.text(wave, layout.WAVE, theme.BODY_BOLD)
    ui.hotspot(layout.WAVE, tip=words("battle.wave_tip"))
    if not controls.watching:  # a watcher has these in the bar under the screen
        _speeds(ui, clock)


def _health(ui: Ui, world: World, config: Config, settled_grade: str) -> None:
    base = world.single(Base)
    share = base.health / base.full_health
    colour = theme.ACCENT if share > 0.3 else theme.DANGER
    icon, rest = layout.HEALTH.cut_left(24)
    icons.hexagon(ui.canvas, icon.x, icon.y, icon.width, colour)
    text = f"{figure(base.health)} / {figure(base.full_health)}"
    number, meter = rest.cut_left(ui.canvas.width_of(text, theme.BODY_BOLD) // 12 * 12 + 12)
    ui.canvas.text(text, number, theme.BODY_BOLD)
    grade, meter = meter.cut_right(68)
    ui.meter(meter.inset(0, 14), share, colour)
    if base.health:
        name = node_note(config, settled_grade or tier_of(config, base).display_name)
        ui.canvas.text(name, grade, theme.SMALL, theme.MUTED)
    lines = [words("battle.health_tip"), describe_tiers(config)]
    if is_on(world, config, Feature.WOUNDS) and not settled_grade:
        wound = wound_from(world, config, base.full_health - base.health)
        lines += [wounds_line(config), *[words("wounds.so_far", hp=wound)] * bool(wound)]
    ui.hotspot(layout.HEALTH, tip="\n".join(lines))


def _speeds(ui: Ui, clock: Clock) -> None:
    def toggle_pause() -> None:
        clock.paused = not clock.paused

    pause, rest = layout.SPEEDS.cut_left(84, gap=6)
    label = words("clock.paused" if clock.paused else "clock.pause")
    tip, look = words("battle.pause_tip"), Look.CHOSEN if clock.paused else Look.PLAIN
    ui.button(pause, label, toggle_pause, keys=(key.SPACE,), tip=tip, look=look)
    speed_buttons(ui, rest, clock, words("clock.speed_tip"))


def wave_bar(ui: Ui, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.world, controls.config
    waves, bonus = world.single(Waves), early_bonus(world, config)
    if world.has(Overtime):
        _overtime(ui, controls, art)
        return
    call, area = layout.WAVE_BAR.inset(10).cut_right(176)
    auto, area = area.cut_right(112)
    refusal = why_not_call(world, config, CallWave())
    early = bonus and not refusal
    label = words("waves.call_early", bonus=figure(bonus)) if early else words("waves.call")
    tip, look = words("waves.call_tip"), Look.MAIN if len(world.pool(Tower)) else Look.PLAIN
    controls.button(ui, call, label, CallWave(), refusal, keys=(key.N,), tip=tip, look=look)
    label = words("waves.auto_on" if waves.auto_start else "waves.auto_off")
    tip = words("waves.auto_tip")
    controls.button(ui, auto, label, SetAutoStart(not waves.auto_start), keys=(key.A,), tip=tip)
    area = area.inset(6, 0)
    if not world.in_node:
        return
    if waves.called == waves.total:
        ui.canvas.text(words("waves.last"), area, theme.SMALL, theme.MUTED)
        return
    heading, area = area.cut_left(84)
    counting = waves.called and waves.auto_start and not len(world.pool(Squad))
    seconds = whole_seconds(waves.rest_ticks)
    text = words("waves.next_in", seconds=seconds) if counting else words("waves.next")
    plan = battle_plan(world, config)
    wave_heading(ui, heading, text, plan.waves[waves.called])
    preview(ui, area, config, art, plan, [plan.waves[waves.called]])


def _overtime(ui: Ui, controls: Controls, art: EnemyArt) -> None:
    world, config = controls.world, controls.config
    refusal = why_not_bank(world, config, Bank())
    if not refusal:  # the key that hurried the last wave would now stake the victory
        ui.scene("victory", sudden=True)
    now, then = with_extra(world, config).pay, with_extra(world, config, more_waves=1).pay
    bank, area = layout.WAVE_BAR.inset(10).cut_right(176)
    call, area = area.cut_right(190)
    label = words("waves.bank", gold=figure(now.gold + now.bonus_gold))
    tip = words("waves.bank_tip", parts=now.parts)
    controls.button(ui, bank, label, Bank(), refusal, keys=(key.C,), tip=tip, look=Look.MAIN)
    gain = "waves.more_and_part" if then.parts > now.parts else "waves.more_gold"
    label, tip = words(gain, gold=figure(then.gold - now.gold)), words("waves.more_tip")
    refusal = why_not_call(world, config, CallWave())
    controls.button(ui, call, label, CallWave(), refusal, keys=(key.N,), tip=tip)
    heading, area = area.inset(6, 0).cut_left(84)
    ui.canvas.text(words("waves.next"), heading, theme.SMALL, theme.MUTED)
    plan = battle_plan(world, config)
    preview(ui, area, config, art, plan, [wave_at(config, plan, world.single(Waves).called)])
