"""The end of a run: how it ended, the road that it took, and its figures."""

from arcade import key

from components.defense.battle import Base, Waves
from components.run.hero import Vitals
from components.run.progress import Chronicle, Outcome, Run
from components.sweep.fight import Fight, Round
from config.figures import figure
from config.words import words
from ecs.game import TICKS_PER_SECOND
from ecs.world import World
from render import theme
from render.canvas import MIDDLE
from render.run import loadout
from render.run.route import route
from render.seat import Seat
from render.ui import ENTER_KEYS, Action, Look, Ui
from systems.part_words import name_slots
from systems.run.inventory import slots_lacking

_OF_DELVES = ("rounds", "clears", "perfect_clears", "mistakes")


def summary(
    ui: Ui, seat: Seat, look_back: Action | None, to_menu: Action | None, leave: Action
) -> None:
    world, canvas = seat.world, ui.canvas
    run, chronicle = world.single(Run), world.single(Chronicle)
    mode = seat.config.modes[run.mode]
    title, area = ui.dialog(1200, 564 if mode.has_battles else 434).cut_top(44, gap=4)
    colour = theme.ACCENT if run.outcome is Outcome.WON else theme.DANGER
    canvas.text(words(f"outcome.{run.outcome}"), title, theme.TITLE, colour, MIDDLE)
    line, area = area.cut_top(24, gap=theme.MARGIN)
    canvas.text(_reason(world), line, theme.BODY, align=MIDDLE)
    road, area = area.cut_top(140)
    route(ui, road, seat)
    figures = {"nodes": f"{run.nodes_cleared} / {mode.length}", "kills": figure(chronicle.kills)}
    if mode.has_battles:
        minutes, seconds = divmod(world.tick // TICKS_PER_SECOND, 60)
        figures["time"] = f"{minutes}:{seconds:02}"
        figures |= {"gold": figure(chronicle.gold_won), "parts": figure(chronicle.parts_gained)}
    if mode.has_delves:
        figures |= {name: figure(chronicle.figures.get(name, 0)) for name in _OF_DELVES}
    band, area = area.cut_top(70, gap=theme.MARGIN)
    for (name, value), place in zip(figures.items(), band.centred(len(figures), 190), strict=True):
        number, label = place.cut_top(44, gap=0)
        canvas.text(value, number, theme.TITLE, align=MIDDLE)
        canvas.text(words(f"summary.{name}"), label, theme.SMALL, theme.MUTED, MIDDLE)
    if mode.has_battles:
        loadout.loadout(ui, area.cut_top(loadout.HEIGHT)[0], seat)
    main, foot = area.cut_bottom(40)[0].cut_right(200)
    canvas.text(words("summary.seed", seed=world.rng.master_seed), foot, theme.SMALL, theme.MUTED)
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
    """Of the last battle or fight. Empty if a reload has cleared it away."""
    if world.has(Fight):
        facts = {"rounds": world.single(Round).number, "level": world.single(Run).level_index}
        hp = world.single(Vitals).hp
        return words("fight.won" if hp else "fight.lost", hp=hp, **facts)
    if not world.has(Base):
        return ""
    base, waves = world.single(Base), world.single(Waves)
    if not base.health:
        return words("battle.fell", called=waves.called, total=waves.total)
    return words("battle.held", health=figure(base.health), full=figure(base.full_health))


def _reason(world: World) -> str:
    run = world.single(Run)
    if run.stranded:
        return words("summary.stranded", slots=name_slots(slots_lacking(world)))
    return words("summary.cleared") if run.outcome is Outcome.WON else verdict(world)
