"""The top of the battle screen: the map, the base, energy, the wave and the speed."""

from arcade import key

from components.defense.battle import Base, BattleStats, Energy, Overtime, Waves
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from ecs.world import World
from render.defense import layout
from render.defense.descriptions import describe_tiers
from render.engine.clock import Clock
from render.engine.drawing import icons, theme
from render.engine.widgets.speeds import speed_buttons
from render.engine.widgets.ui import Action, Look, Ui
from systems.defense.battle import tier_of
from systems.defense.plans import battle_map


def status_bar(ui: Ui, world: World, config: Config, clock: Clock, open_menu: Action) -> None:
    canvas, waves = ui.canvas, world.single(Waves)
    ui.button(layout.MENU, words("battle.menu"), open_menu, tip=words("battle.menu_tip"))
    canvas.text(local(battle_map(world, config).display_name), layout.PLACE, theme.BODY_BOLD)
    ui.hotspot(layout.PLACE, tip=words("battle.seed_tip", seed=world.rng.master_seed))
    _health(
        ui,
        config,
        world.single(Base),
        world.single(Overtime).won.grade if world.has(Overtime) else "",
    )
    icon, amount = layout.ENERGY.cut_left(20)
    icons.energy(canvas, icon.x, icon.y, icon.width)
    canvas.text(figure(world.single(Energy).amount), amount, theme.BODY_BOLD, theme.ENERGY)
    ui.hotspot(layout.ENERGY, tip=words("battle.energy_tip"))
    if (stats := world.single(BattleStats)).most_drops:
        icon, amount = layout.DROPS.cut_left(18)
        icons.crate(canvas, icon.x, icon.y, 16)
        canvas.text(str(stats.drops), amount, theme.BODY_BOLD, theme.SHIELD)
        ui.hotspot(layout.DROPS, tip=words("battle.drops_tip", most=stats.most_drops))
    stage = "battle.wave" if waves.called else "battle.no_wave_yet"
    stage = "battle.extra_wave" if waves.called > waves.total else stage
    wave = words(stage, called=waves.called, total=waves.total, extra=waves.called - waves.total)
    canvas.text(wave, layout.WAVE, theme.BODY_BOLD)
    ui.hotspot(layout.WAVE, tip=words("battle.wave_tip"))
    _speeds(ui, clock)


def _health(ui: Ui, config: Config, base: Base, settled_grade: str) -> None:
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
        ui.canvas.text(
            local(settled_grade) or local(tier_of(config, base).display_name),
            grade,
            theme.SMALL,
            theme.MUTED,
        )
    ui.hotspot(layout.HEALTH, tip=f"{words('battle.health_tip')}\n{describe_tiers(config)}")


def _speeds(ui: Ui, clock: Clock) -> None:
    def toggle_pause() -> None:
        clock.paused = not clock.paused

    pause, rest = layout.SPEEDS.cut_left(84, gap=6)
    ui.button(
        pause,
        words("battle.paused" if clock.paused else "battle.pause"),
        toggle_pause,
        keys=(key.SPACE,),
        tip=words("battle.pause_tip"),
        look=Look.CHOSEN if clock.paused else Look.PLAIN,
    )
    speed_buttons(ui, rest, clock, words("battle.speed_tip"))
