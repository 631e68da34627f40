"""The end of a run: how it ended, the road that it took, and its figures."""

from arcade import key

from components.defense.battle import Base, Waves
from components.dice.table import Harbour, Wallet
from components.run.hero import Vitals
from components.run.progress import Chronicle, NodeResult, Outcome, Run
from components.sweep.fight import Fight, Round
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.run.modes import ModeRow
from ecs.game import TICKS_PER_SECOND
from ecs.world import World
from render.dice.scenery import harbour_scene
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.seat import Seat
from render.engine.widgets.ui import ENTER_KEYS, Action, Look, Ui
from render.parts.wording import name_slots
from render.run import loadout
from render.run.route import route
from systems.dice.harbour import is_den
from systems.run.inventory import slots_lacking

_OF_DELVES = ("rounds", "clears", "perfect_clears", "mistakes")
_OF_DICE = ("buildings", "coins", "throws", "lucky_dice")


def summary(
    ui: Ui,
    seat: Seat,
    look_back: Action | None,
    to_menu: Action | None,
    leave: Action,
    remark: str = "",
) -> None:
    world, canvas = seat.world, ui.canvas
    run = world.single(Run)
    mode = seat.config.modes[run.mode]
    harbour_only = (
        "dice" in mode.games and mode.length == 1 and world.has(Harbour) and not is_den(world)
    )
    height = 564 if mode.has_battles or harbour_only else 434
    title, area = ui.dialog(1200, height).cut_top(44, gap=4)
    colour = theme.ACCENT if run.outcome is Outcome.WON else theme.DANGER
    canvas.text(words(f"outcome.{run.outcome}"), title, theme.TITLE, colour, MIDDLE)
    line, area = area.cut_top(24, gap=theme.MARGIN)
    canvas.text(_reason(world, mode), line, theme.BODY, align=MIDDLE)
    road, area = area.cut_top(270 if harbour_only else 140)
    if harbour_only:
        harbour_scene(canvas, road, seat.config, world.single(Harbour).levels)
    else:
        route(ui, road, seat)
    figures = _figures(run, world.single(Chronicle), mode)
    band, area = area.cut_top(70, gap=theme.MARGIN)
    for (name, value), place in zip(figures.items(), band.centred(len(figures), 190), strict=True):
        number, label = place.cut_top(44, gap=0)
        canvas.text(value, number, theme.TITLE, align=MIDDLE)
        canvas.text(words(f"summary.{name}"), label, theme.SMALL, theme.MUTED, MIDDLE)
    if mode.has_battles:
        loadout.loadout(ui, area.cut_top(loadout.HEIGHT)[0], seat)
    main, foot = area.cut_bottom(40)[0].cut_right(200)
    notes = foot.cut_right(330)[1].rows(2 if remark else 1, gap=0)
    canvas.text(remark, notes[0], theme.SMALL_BOLD, theme.GOLD)
    canvas.text(
        words("summary.seed", seed=world.rng.master_seed), notes[-1], theme.SMALL, theme.MUTED
    )
    if look_back:
        place, foot = foot.cut_right(170)
        ui.button(
            place,
            words("summary.look_back"),
            look_back,
            keys=(key.L,),
            tip=words("summary.look_back_tip"),
        )
    keys = (key.ESCAPE, *ENTER_KEYS)
    if to_menu:
        ui.button(foot.cut_right(140)[0], words("menu.quit"), leave, keys=(key.Q,))
        ui.button(main, words("menu.main"), to_menu, keys=(*keys, key.M), look=Look.MAIN)
    else:
        ui.button(main, words("menu.quit"), leave, keys=(*keys, key.Q), look=Look.MAIN)


def verdict(world: World) -> str:
    """Of the last game. Empty if a reload has cleared it away."""
    if world.has(Fight):
        facts = {"rounds": world.single(Round).number, "level": world.single(Run).level_index}
        hp = world.single(Vitals).hp
        return words("fight.won" if hp else "fight.lost", hp=hp, **facts)
    if world.has(Harbour) and world.has(NodeResult):
        ending = "spoils.den" if is_den(world) else f"harbour.{world.single(NodeResult).outcome}"
        return words(ending, rolls=world.single(Wallet).rolls)
    if not world.has(Base):
        return ""
    base, waves = world.single(Base), world.single(Waves)
    if waves.called > waves.total:
        return words(
            "battle.banked" if base.health else "battle.forfeit", count=waves.called - waves.total
        )
    if not base.health:
        return words("battle.fell", called=waves.called, total=waves.total)
    return words("battle.held", health=figure(base.health), full=figure(base.full_health))


def _figures(run: Run, chronicle: Chronicle, mode: ModeRow) -> dict[str, str]:
    """Where a mode mixes games, each gets fewer."""
    most = None if len(mode.games) < 2 else 2
    counted = {"nodes": f"{run.nodes_cleared} / {mode.length}"} if mode.length > 1 else {}
    if mode.has_battles or mode.has_delves:
        counted["kills"] = figure(chronicle.kills)
    if mode.has_battles:
        minutes, seconds = divmod(chronicle.figures.get("battle_ticks", 0) // TICKS_PER_SECOND, 60)
        counted["time"] = f"{minutes}:{seconds:02}"
        counted |= {"gold": figure(chronicle.gold_won), "parts": figure(chronicle.parts_gained)}
    names = _OF_DELVES[:most] * mode.has_delves + _OF_DICE[:most] * ("dice" in mode.games)
    if mode.has_battles and mode.has_delves and "dice" in mode.games:
        names = ("perfect_clears", "lucky_dice")
    return counted | {name: figure(chronicle.figures.get(name, 0)) for name in names}


def _reason(world: World, mode: ModeRow) -> str:
    run = world.single(Run)
    if run.stranded:
        return words("summary.stranded", slots=name_slots(slots_lacking(world)))
    cleared = run.outcome is Outcome.WON and mode.length > 1
    return words("summary.cleared") if cleared else verdict(world)
