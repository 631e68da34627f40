"""The end of a run: how it ended, the road that it took, and its figures."""

from collections.abc import Sequence
from typing import NamedTuple

from components.run.progress import Chronicle, Run
from config.schemas import Config
from config.schemas.run.modes import ModeRow
from ecs.game import Outcome
from ecs.world import World
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    RIGHT,
    WHOLE,
    Action,
    Canvas,
    Look,
    Rect,
    Ui,
    figure,
    key,
    local,
    theme,
    words,
)
from render.engine.dialogs import again_buttons
from render.engine.lobby import Lobby
from render.parts.wording import name_slots
from render.run import finale, frame, loadout
from render.run.chapters import card_of
from render.run.games import Card, games
from render.run.holdings import build_strip
from render.run.route import route
from render.run.seat import Seat
from systems.profile import PastRun, Profile
from systems.run.inventory import slots_lacking
from systems.setting import mode_row, nodes_played, segment_of, theme_of
from systems.unlocks import locked, top_step, unlockables

_BAND, _ROUTE, _PICTURE = 44, 116, 30
_SIZES = theme.TITLE, theme.Style(24, bold=True), theme.BODY_BOLD


class Earnings(NamedTuple):
    """What the run has brought the profile."""

    remark: str = ""
    unlocked: Sequence[Card] = ()


def summary(ui: Ui, seat: Seat, earnings: Earnings, seconds: float) -> Rect:
    """Draw the summary over the whole screen, and return the row for its buttons.

    Its bands are laid from the bottom up, and the landscape has the room that they leave.
    """
    outcome, mode = seat.world.single(Run).outcome, mode_row(seat.world, seat.config)
    foot, area = frame.UNDER_BAR.cut_bottom(40, gap=10)
    heights = {
        "earnings": _BAND * bool(earnings.remark or earnings.unlocked),
        "towers": loadout.HEIGHT * mode.has_battles,
        "figures": 60,
        "route": _ROUTE * (mode.length > 1),
    }
    bands = {}
    for name, height in heights.items():
        if height:
            bands[name], area = area.cut_bottom(height)
    scene = WHOLE._replace(height=area.bottom)
    ui.reuse("summary", (seat, seat.config, outcome, scene), lambda: _story(ui, seat, scene, bands))
    if "earnings" in bands:
        _earnings(ui, bands["earnings"], earnings)
    ui.canvas.keep()
    finale.moving(ui.canvas, scene, outcome, seconds)
    return foot


def _story(ui: Ui, seat: Seat, scene: Rect, bands: dict[str, Rect]) -> None:
    world, canvas, run = seat.world, ui.canvas, seat.world.single(Run)
    finale.still(canvas, scene, seat, _reason(world, mode_row(world, seat.config)))
    seed = words("menu.seed", seed=world.rng.master_seed)
    canvas.text(seed, Rect(theme.MARGIN, 10, 300, 20), theme.SMALL, theme.MUTED)
    if (levels := mode_row(world, seat.config).levels) > 1:  # the route is of the last one only
        land = theme_of(world, seat.config)
        name = local(land.display_name) if land else ""
        form = "summary.act" if land else "summary.level"
        level = words(form, level=run.level_index, levels=levels, land=name)
        canvas.text(level, Rect(theme.MARGIN, 30, 300, 20), theme.SMALL, theme.MUTED)
    if "route" in bands:
        route(ui, bands["route"], seat)
    tally = bands["figures"]
    if held := len(run.relics) + bool(run.kit) + bool(run.ladder):
        strip, tally = tally.cut_right(min(held * (_BAND + 4), 420), gap=theme.MARGIN)
        build_strip(ui, strip, seat, _BAND)
    _tally(canvas, tally, _figures(world, seat.config))
    if "towers" in bands:
        loadout.loadout(ui, bands["towers"], seat)


def _tally(canvas: Canvas, area: Rect, figures: dict[str, str]) -> None:
    """All in the largest type that keeps them well apart."""
    places = area.centred(len(figures), 190)
    widest = {
        style: max(canvas.width_of(each, style) for each in figures.values()) for style in _SIZES
    }
    style = next((each for each in _SIZES if widest[each] + 24 <= places[0].width), _SIZES[-1])
    for (name, value), place in zip(figures.items(), places, strict=True):
        number, caption = place.cut_top(40, gap=0)
        canvas.text(value, number, style, align=MIDDLE)
        canvas.text(words(f"summary.{name}"), caption, theme.SMALL, theme.MUTED, MIDDLE)


def _earnings(ui: Ui, area: Rect, earnings: Earnings) -> None:
    canvas, cards = ui.canvas, earnings.unlocked
    canvas.box(area, theme.GOLD, fill=0.07, stroke=1)
    area, align = area.inset(theme.PADDING, 0), RIGHT if cards else MIDDLE
    width = canvas.text(earnings.remark, area, theme.SMALL_BOLD, theme.GOLD, align)
    _, area = area.cut_right(width)
    if not cards:
        return
    width = canvas.text(words("unlocks.new"), area, theme.BODY_BOLD, theme.GOLD)
    _unlocked(ui, area.cut_left(width, gap=20)[1], cards)


def _unlocked(ui: Ui, area: Rect, cards: Sequence[Card]) -> None:
    """Their pictures, with their names only if there is room for all of those."""
    canvas, names = ui.canvas, [card.text.partition("\n")[0] for card in cards]
    widths = [canvas.width_of(name, theme.SMALL_BOLD) + _PICTURE + 6 for name in names]
    if sum(widths) + theme.GAP * len(cards) > area.width:
        names, widths = [""] * len(cards), [min(area.width / len(cards), _PICTURE)] * len(cards)
    gap = min((area.width - sum(widths)) / len(cards), 28)
    for card, name, width in zip(cards, names, widths, strict=True):
        place, area = area.cut_left(width, gap)
        icon, label = place.cut_left(size := min(width, _PICTURE), gap=6)
        card.picture(canvas, Rect.around(icon.x, icon.y, size, size))
        canvas.text(name, label, theme.SMALL_BOLD)
        ui.hotspot(place, tip=card.text)


def ways_on(ui: Ui, area: Rect, lobby: Lobby, look_back: Action | None) -> None:
    """The summary's buttons. The main one leads to the menu, or quits if there is none."""
    of_quit, of_look, same, new, main = area.centred(5, 190)
    if not look_back:
        of_quit, same, new, main = area.centred(4, 190)
    keys = (key.ESCAPE, *ENTER_KEYS)
    if lobby.has_menu:
        ui.button(of_quit, words("menu.quit"), lobby.leave, keys=(key.Q,))
        again_buttons(ui, same, new, lobby, is_main=False)
        ui.button(main, words("menu.main"), lobby.to_menu, keys=(*keys, key.M), look=Look.MAIN)
    else:
        ui.button(main, words("menu.quit"), lobby.leave, keys=(*keys, key.Q), look=Look.MAIN)
    if look_back:
        label, tip = words("summary.look_back"), words("summary.look_back_tip")
        ui.button(of_look if lobby.has_menu else new, label, look_back, keys=(key.L,), tip=tip)


def way_back(ui: Ui, close: Action) -> None:
    """In a look at the last game, draw the way back to the summary over the menu's button."""
    keys, tip = (key.L, *ENTER_KEYS), words("summary.back")
    ui.button(frame.MENU_BUTTON, words("menu.back"), close, keys=keys, tip=tip, look=Look.MAIN)


def earnings_of(config: Config, credit: PastRun, profile: Profile | None) -> Earnings:
    remark = words("summary.tokens", tokens=figure(credit.tokens), name=config.meta.token_name)
    remark *= bool(credit.tokens)
    if not profile or credit not in profile.history:
        return Earnings(remark)
    history = profile.history[: profile.history.index(credit) + 1]  # another window may add more
    terms = credit.mode, credit.difficulty
    earlier = [run.merit for run in history[:-1] if (run.mode, run.difficulty) == terms]
    if earlier and credit.merit > max(earlier):
        remark = words("summary.new_best", tokens=remark)
    return Earnings(remark, _unlocked_by_last(config, history))


def _unlocked_by_last(config: Config, history: Sequence[PastRun]) -> list[Card]:
    mode, before = history[-1].mode, history[:-1]
    opened = set(locked(config, before)) - set(locked(config, history))
    news = [card_of(config, row) for name, row, _ in unlockables(config) if name in opened]
    if (step := top_step(config, history, mode)) > top_step(config, before, mode):
        text, picture = card_of(config, config.ladder[config.modes[mode].ladder[step - 1]])
        news.insert(0, Card(f"{words('ladder.step', step=step)}\n{text}", picture))
    return news


def verdict(world: World) -> str:
    """A sentence on how the last game ended. Empty if a reload has cleared that game away."""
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
