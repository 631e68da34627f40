"""What the engine lays over a game: the prompt to begin, the pause menu and the ending."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from arcade import key

from config.engine.player.words import words
from ecs.errors import SessionError
from ecs.game import Outcome
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.keys import ANY_KEY, ENTER_KEYS
from render.engine.widgets.ui import Look, Ui

if TYPE_CHECKING:
    from render.engine.lobby import Lobby
    from render.engine.screen import Screen

_MENU_BUTTON = Rect(WHOLE.right - theme.MARGIN - 80, theme.MARGIN, 80, 32)
_KEY_LINE = 32
_MOST_FIGURES = 6


def over_play(ui: Ui, screen: "Screen[Any]") -> None:
    """The way to the pause menu, any refusal, and the keys while the clock waits for the player."""
    if screen.clock.paused:
        height = 76 + _height_of_keys(screen)
        area = Rect(WHOLE.x - 250, WHOLE.bottom - 48 - height, 500, height)
        ui.canvas.box(area.inset(-1), theme.LINE, glow=24)
        prompt, area = ui.panel(area).cut_top(40)
        ui.canvas.text(words("menu.ready"), prompt, theme.BODY_BOLD, theme.ACCENT, MIDDLE)
        _keys(ui, area, screen)
        begin = partial(setattr, screen.clock, "paused", False)
        ui.hotspot(WHOLE, begin, keys=ANY_KEY, on_press=True)
        ui.hotspot(None, screen.toggle_pause, keys=(key.ESCAPE,))
    ui.button(_MENU_BUTTON, words("menu.open"), screen.toggle_pause)
    ui.hint(WHOLE.cut_bottom(44)[0], "")


def pause_menu(ui: Ui, screen: "Screen[Any]") -> None:
    title, area = ui.dialog(500, 204 + _height_of_keys(screen)).cut_top(44)
    ui.canvas.text(words("menu.title"), title, theme.TITLE, align=MIDDLE)
    foot, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.GAP)
    row, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
    menu = screen.lobby.menu
    menu.page_buttons(ui, row.columns(len(menu.pages)))
    _keys(ui, area, screen)
    *ways_out, resume = foot.columns(3 if screen.lobby.has_menu else 2)
    _ways_out(ui, ways_out, screen, words("menu.quit_tip"))
    keys = (key.ESCAPE, *ENTER_KEYS)
    ui.button(resume, words("menu.resume"), screen.toggle_pause, keys=keys, look=Look.MAIN)


def ending(ui: Ui, screen: "Screen[Any]") -> None:
    session, lobby = screen.session, screen.lobby
    figures = list(session.figures.items())[:_MOST_FIGURES]
    width = max(720 if lobby.has_menu else 520, 56 + 180 * len(figures))
    title, area = ui.dialog(width, 290 if figures else 200).cut_top(44, gap=0)
    ui.scene("ending", sudden=True)
    colour = theme.ACCENT if session.outcome is Outcome.WON else theme.DANGER
    ui.canvas.text(words(f"outcome.{session.outcome}"), title, theme.TITLE, colour, MIDDLE)
    line, area = area.cut_top(24, gap=20)
    seed = words("menu.seed", seed=session.world.rng.master_seed)
    ui.canvas.text(seed, line, theme.SMALL, theme.MUTED, MIDDLE)
    foot, area = area.cut_bottom(40, gap=30)
    for (name, value), place in zip(figures, area.centred(len(figures), 172), strict=True):
        number, label = place.cut_top(44, gap=0)
        ui.canvas.text(f"{value:,}", number, theme.TITLE, align=MIDDLE)
        ui.canvas.text(name_of("figure", name), label, theme.SMALL, theme.MUTED, MIDDLE)
    places = foot.centred(4 if lobby.has_menu else 1, 200)
    _ways_out(ui, places, screen)
    if lobby.has_menu:
        again_buttons(ui, places[2], places[3], lobby, is_main=True)


def again_buttons(ui: Ui, same: Rect, new: Rect, lobby: "Lobby", *, is_main: bool) -> None:
    """Draw the buttons that play again, on this run's seed or on a new one."""
    seed = lobby.screen.world.rng.master_seed
    repeat, tip = partial(lobby.start_again, same_seed=True), words("menu.same_seed_tip", seed=seed)
    ui.button(same, words("menu.same_seed"), repeat, keys=(key.S,), tip=tip)
    ui.button(
        new,
        words("menu.new_seed"),
        partial(lobby.start_again, same_seed=False),
        keys=(key.N, *ENTER_KEYS * is_main),
        tip=words("menu.new_seed_tip"),
        look=Look.MAIN if is_main else Look.PLAIN,
    )


def name_of(section: str, name: str) -> str:
    """The product's text for one of its figures or modes, or else that name in plain words."""
    with suppress(SessionError):
        return words(f"{section}.{name}")
    return name.replace("_", " ").capitalize()


def _ways_out(ui: Ui, places: list[Rect], screen: "Screen[Any]", quit_tip: str = "") -> None:
    ui.button(places[0], words("menu.quit"), screen.lobby.leave, keys=(key.Q,), tip=quit_tip)
    if screen.lobby.has_menu:
        ui.button(places[1], words("menu.main"), screen.lobby.to_menu, keys=(key.M,))


def _height_of_keys(screen: "Screen[Any]") -> float:
    return min(_KEY_LINE * len(screen.list_keys().splitlines()), 280)


def _keys(ui: Ui, area: Rect, screen: "Screen[Any]") -> None:
    lines = screen.list_keys().splitlines() or [""]
    for line, row in zip(lines, area.inset(24, 0).rows(len(lines), gap=0), strict=True):
        keys, _, meaning = line.partition(": ")
        left, right = row.cut_left(130 if meaning else row.width)
        ui.canvas.text(keys, left, theme.SMALL_BOLD)
        ui.canvas.text(meaning, right, theme.SMALL, theme.MUTED)
