"""The end of a run: how it ended, the road that it took, and its figures."""

from collections.abc import Sequence

from components.run.progress import Chronicle, Run
from config.engine.player.words import words
from config.schemas import Config
from config.schemas.run.modes import ModeRow
from ecs.game import Outcome
from ecs.world import World
from render.api import ENTER_KEYS, MIDDLE, Action, Look, Rect, Ui, key, theme
from render.parts.wording import name_slots
from render.run import loadout
from render.run.chapters import card_of
from render.run.games import Card, games
from render.run.holdings import build_strip
from render.run.route import route
from render.run.seat import Seat
from systems.profile import PastRun
from systems.run.inventory import slots_lacking
from systems.setting import mode_row, nodes_played, segment_of
from systems.unlocks import locked, top_step, unlockables

_BAND = 44


def summary(
    ui: Ui,
    seat: Seat,
    look_back: Action | None,
    to_menu: Action | None,
    leave: Action,
    remark: str = "",
    news: Sequence[Card] = (),
) -> None:
    """`news` is what the run has unlocked."""
    world, canvas = seat.world, ui.canvas
    run = world.single(Run)
    mode = seat.config.modes[run.mode]
    game = games().get(world.node or "")
    souvenir = game.souvenir(seat) if game and mode.length == 1 else None
    has_build = bool(run.kit or run.relics or run.ladder)
    height = 564 if mode.has_battles or souvenir else 434
    height += (_BAND + theme.GAP) * (has_build + bool(news))
    title, area = ui.dialog(1200, height).cut_top(44, gap=4)
    colour = theme.ACCENT if run.outcome is Outcome.WON else theme.DANGER
    canvas.text(words(f"outcome.{run.outcome}"), title, theme.TITLE, colour, MIDDLE)
    line, area = area.cut_top(24, gap=theme.MARGIN)
    canvas.text(_reason(world, mode), line, theme.BODY, align=MIDDLE)
    road, area = area.cut_top(270 if souvenir else 140)
    if souvenir:
        souvenir(canvas, road)
    else:
        route(ui, road, seat)
    figures = _figures(world, seat.config)
    band, area = area.cut_top(70, gap=theme.MARGIN)
    for (name, value), place in zip(figures.items(), band.centred(len(figures), 190), strict=True):
        number, caption = place.cut_top(44, gap=0)
        canvas.text(value, number, theme.TITLE, align=MIDDLE)
        canvas.text(words(f"summary.{name}"), caption, theme.SMALL, theme.MUTED, MIDDLE)
    if mode.has_battles:
        loadout.loadout(ui, area.cut_top(loadout.HEIGHT)[0], seat)
    foot, area = area.cut_bottom(40, gap=12)
    if news:
        band, area = area.cut_bottom(_BAND)
        _news(ui, band, news)
    if has_build:
        count = len(run.relics) + bool(run.kit) + bool(run.ladder)
        [strip] = area.cut_bottom(_BAND)[0].centred(1, count * (_BAND + 4))
        build_strip(ui, strip, seat, _BAND)
    main, foot = foot.cut_right(200)
    notes = foot.cut_right(330)[1].rows(2 if remark else 1, gap=0)
    canvas.text(remark, notes[0], theme.SMALL_BOLD, theme.GOLD)
    seed = words("summary.seed", seed=world.rng.master_seed)
    canvas.text(seed, notes[-1], theme.SMALL, theme.MUTED)
    if look_back:
        place, foot = foot.cut_right(170)
        label, tip = words("summary.look_back"), words("summary.look_back_tip")
        ui.button(place, label, look_back, keys=(key.L,), tip=tip)
    keys = (key.ESCAPE, *ENTER_KEYS)
    if to_menu:
        ui.button(foot.cut_right(140)[0], words("menu.quit"), leave, keys=(key.Q,))
        ui.button(main, words("menu.main"), to_menu, keys=(*keys, key.M), look=Look.MAIN)
    else:
        ui.button(main, words("menu.quit"), leave, keys=(*keys, key.Q), look=Look.MAIN)


def _news(ui: Ui, area: Rect, news: Sequence[Card]) -> None:
    ui.canvas.box(area, theme.GOLD, fill=0.07, stroke=1)
    title, area = area.inset(theme.PADDING, 0).cut_left(110)
    ui.canvas.text(words("unlocks.new"), title, theme.BODY_BOLD, theme.GOLD)
    for card, place in zip(news, area.columns(max(len(news), 5)), strict=False):
        icon, name = place.cut_left(30)
        card.picture(ui.canvas, Rect.around(icon.x, icon.y, icon.width, icon.width))
        ui.canvas.text(card.text.partition("\n")[0], name, theme.SMALL_BOLD)
        ui.hotspot(place, tip=card.text)


def unlocked_by_last(config: Config, history: Sequence[PastRun]) -> list[Card]:
    mode, before = history[-1].mode, history[:-1]
    opened = set(locked(config, before)) - set(locked(config, history))
    news = [card_of(config, row) for name, row, _ in unlockables(config) if name in opened]
    if (step := top_step(config, history, mode)) > top_step(config, before, mode):
        text, picture = card_of(config, config.ladder[config.modes[mode].ladder[step - 1]])
        news.insert(0, Card(f"{words('ladder.step', step=step)}\n{text}", picture))
    return news


def verdict(world: World) -> str:
    """Of the last game. Empty if a reload has cleared it away."""
    return games()[world.node].verdict(world) if world.node else ""


def _figures(world: World, config: Config) -> dict[str, str]:
    mode, chronicle = mode_row(world, config), world.single(Chronicle)
    nodes = f"{nodes_played(world)} / {segment_of(world, config).nodes}"
    figures = {"nodes": nodes} if mode.length > 1 else {}
    for name, game in games().items():
        if name in mode.games:
            figures |= game.figures(chronicle, len(mode.games))
    return figures


def _reason(world: World, mode: ModeRow) -> str:
    run = world.single(Run)
    if run.stranded:
        return words("summary.stranded", slots=name_slots(slots_lacking(world)))
    cleared = run.outcome is Outcome.WON and mode.length > 1
    return words("summary.cleared") if cleared else verdict(world)
