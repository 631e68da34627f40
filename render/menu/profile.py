"""The profile's two pages: the talents to buy, and the runs gone by."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from config.engine.player.words import explain, tell
from config.schemas import Config
from config.schemas.run.meta import Talent
from ecs.errors import FileError
from ecs.game import Outcome
from ecs.storage.home import Home
from render.api import (
    MIDDLE,
    Action,
    Look,
    Pager,
    Rect,
    Ui,
    figure,
    icons,
    listed,
    local,
    theme,
    words,
)
from render.engine.widgets.page import page
from render.run.holdings import step_badge
from systems.profile import PastRun, learn, why_not_learn


def talents(ui: Ui, config: Config, home: Home, pager: Pager, close: Action) -> None:
    profile, meta = home.profile, config.meta
    about = words("talents.about", name=meta.token_name, tokens=figure(profile.tokens))
    foot, area = page(ui, words("talents.title"), about, close, tell(home.trouble))
    for talent, place in pager.lay_out(ui, meta.talents, area.grid(5, 2, gap=10), foot):
        owned = talent.talent_id in profile.talents
        ui.canvas.box(place, theme.RAISED)
        button, card = place.inset(12).cut_bottom(theme.BUTTON_HEIGHT)
        title, card = card.cut_top(28)
        colour = theme.ACCENT if owned else theme.TEXT
        ui.canvas.text(local(talent.display_name), title, theme.BODY_BOLD, colour, MIDDLE)
        ui.paragraph(local(talent.description), card, theme.BODY, align=MIDDLE)
        if owned:
            ui.canvas.box(place, theme.ACCENT, fill=0.05, stroke=1.5)
            icons.tick(ui.canvas, button.x, button.y, 22, theme.ACCENT)
        else:
            label = words("talents.buy", price=figure(talent.price))
            why_not = explain(refusal) if (refusal := why_not_learn(profile, talent)) else None
            buy = partial(_buy, home, talent)
            ui.button(button, label, buy, why_not=why_not, look=Look.OUTLINED)


def _buy(home: Home, talent: Talent) -> None:
    with suppress(FileError), home.changing() as profile:  # the page shows the home's trouble
        learn(profile, talent)


def history(
    ui: Ui,
    config: Config,
    home: Home,
    pager: Pager,
    close: Action,
    watch: Callable[[Path], None],
    again: Callable[[PastRun], None],
) -> None:
    runs = home.profile.history
    about = words("history.about" if runs else "history.empty", name=config.meta.token_name)
    foot, area = page(ui, words("history.title"), about, close, tell(home.trouble))
    latest_first = range(len(runs))[::-1]  # unlike a list, it is free to reverse and slice
    for number, place in pager.lay_out(ui, latest_first, area.rows(8, gap=6), foot):
        run = runs[number]
        ui.canvas.box(place, theme.RAISED)
        buttons, row = place.inset(12, 7).cut_right(264)
        mode, difficulty = config.modes.get(run.mode), config.meta.difficulty.get(run.difficulty)
        for text, width, colour in (
            (run.day, 90, theme.MUTED),
            (local(mode.display_name) if mode else run.mode, 154, theme.TEXT),
            (local(difficulty.display_name) if difficulty else run.difficulty, 80, theme.MUTED),
            (result_of(run), 126, theme.ACCENT if run.outcome is Outcome.WON else theme.TEXT),
            (words("history.best") * home.profile.is_best(run), 50, theme.GOLD),
            (f"+{figure(run.tokens)}", 50, theme.MUTED),
            (words("history.seed", seed=run.seed), 206, theme.MUTED),
        ):
            cell, row = row.cut_left(width, gap=2)
            ui.canvas.text(text, cell, theme.SMALL, colour)
        if terms := _build_of(config, run):
            ui.hotspot(place.cut_left(320)[0], tip=terms)
        if run.ladder:
            step_badge(ui.canvas, Rect.around(place.left + 240, place.y, 28, 28), 28, run.ladder)
        if run.mods:
            ui.canvas.text(words("history.modded"), row, theme.SMALL_BOLD, theme.ENERGY)
            ui.hotspot(row, tip="\n".join(run.mods))
        (left, right), replay = buttons.columns(2), run.replay and home.replay_named(run.replay)
        why_not = None if replay else words("history.no_replay")
        show = partial(watch, replay or Path())
        ui.button(left, words("history.watch"), show, why_not=why_not, look=Look.OUTLINED)
        ui.button(right, words("history.again"), partial(again, run), look=Look.OUTLINED)


def _build_of(config: Config, run: PastRun) -> str:
    kit = [local(config.kit[run.kit].display_name)] if run.kit in config.kit else []
    return listed(kit + [words("ladder.step", step=run.ladder)] * bool(run.ladder))


def result_of(run: PastRun) -> str:
    if run.outcome is Outcome.WON or not run.nodes_cleared:
        return words(f"outcome.{run.outcome}")
    return words("history.fell", node=run.nodes_cleared + 1)
