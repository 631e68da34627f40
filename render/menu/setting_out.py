"""The page on which a kit and a step of the ladder are chosen, before a run that has a choice."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from config.schemas import Config, Mode
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    NUMBER_KEYS,
    Action,
    Look,
    Rect,
    Ui,
    key,
    local,
    theme,
    words,
)
from render.engine.widgets.page import page
from render.menu.unlocks import unlock_line, unlock_terms
from render.parts.pictures import draw_picture
from render.run.chapters import card_of
from render.run.holdings import holding_card
from render.run.wording import ladder_lines
from systems.profile import Profile
from systems.run.making import assemble_set
from systems.unlocks import locked, top_step


class SettingOut:
    """The choice of kit and step. With no profile, as in a debug run, all are unlocked."""

    def __init__(self, config: Config, mode: Mode, profile: Profile | None) -> None:
        self.config, self.mode, self._history = config, mode, profile.history if profile else []
        shut = locked(config, self._history) if profile else []
        self._kits = [name for name in mode.kits if f"kit.{name}" not in shut]
        self._top = top_step(config, self._history, mode.mode_id) if profile else len(mode.ladder)
        self._kit, self._step = next(iter(self._kits), None), 0
        if past := [run for run in self._history if run.mode == mode.mode_id]:
            self.choose(past[-1].kit, past[-1].ladder)

    @property
    def has_choice(self) -> bool:
        return len(self._kits) > 1 or self._top > 0

    def choose(self, kit: str | None, step: int) -> None:
        """Choose a kit and a step. A locked kit is ignored, and a locked step is lowered."""
        self._kit, self._step = kit if kit in self._kits else self._kit, min(step, self._top)

    def compose(self, ui: Ui, start: Callable[[dict[str, Any]], object], close: Action) -> None:
        about = words("setting_out.kits" if self.mode.kits else "setting_out.ladder")
        foot, area = page(ui, local(self.mode.display_name), about, close, back_look=Look.PLAIN)
        if self.mode.kits:
            shelf, area = area.cut_top(338 if self.mode.ladder else area.height, gap=12)
            self._kit_cards(ui, shelf)
        if self.mode.ladder:
            self._ladder(ui, area, foot.cut_right(208)[1])
        begin = partial(start, {"kit": self._kit, "ladder": self._step})
        button = foot.cut_right(200)[0]
        ui.button(button, words("setting_out.start"), begin, keys=ENTER_KEYS, look=Look.MAIN)

    def _kit_cards(self, ui: Ui, area: Rect) -> None:
        for number, place in enumerate(area.centred(len(self.mode.kits), 370, 12)):
            kit = self.config.kit[name := self.mode.kits[number]]
            sets = (self.config.defense_tower[each] for each in chain(*self.mode.sets_with(kit)))
            towers = [assemble_set(self.config, each) for each in sets]
            button, why_not = holding_card(ui, place, self.config, kit, towers), None
            label = words("setting_out.chosen" if name == self._kit else "setting_out.choose")
            if kit.unlock and name not in self._kits:
                ui.canvas.box(place.inset(-1), theme.faded(theme.PANEL, 0.6))
                label = unlock_terms(self.config, self._history, kit.unlock).capitalize()
                terms = unlock_line(self.config, self._history, kit.unlock)
                why_not = words("unlocks.locked", terms=terms)
            elif name == self._kit:
                ui.canvas.box(place, theme.ACCENT, fill=0.04, stroke=2)
            look = Look.CHOSEN if name == self._kit else Look.OUTLINED
            choose = partial(self.choose, name, self._step)
            ui.button(button, label, choose, keys=NUMBER_KEYS[number], why_not=why_not, look=look)

    def _ladder(self, ui: Ui, area: Rect, foot: Rect) -> None:
        row, area = area.cut_top(theme.BUTTON_HEIGHT)
        title, row = row.cut_left(120)
        ui.canvas.text(words("ladder.title"), title, theme.BODY_BOLD)
        lines = ladder_lines(self.config, self.mode, len(self.mode.ladder))
        following = (self._step + 1) % (self._top + 1)
        for step, place in enumerate(row.columns(len(lines) + 1, gap=6)):
            tip = lines[step - 1] if step else words("ladder.none")
            ui.button(
                place,
                str(step),
                partial(self.choose, self._kit, step),
                keys=(key.TAB,) * (step == following),
                tip=f"{words('ladder.step', step=step)}\n{tip}",
                why_not=words("ladder.shut", step=step - 1) if step > self._top else None,
                look=Look.CHOSEN if step == self._step else Look.PLAIN,
            )
        if not self.mode.kits:
            self._hardships(ui, area.cut_top(0)[1])
            return
        latest = lines[self._step - 1] if self._step else words("ladder.none")
        ui.canvas.text(latest, area, theme.SMALL_BOLD, theme.TEXT, MIDDLE)
        if self._step > 1 and not ui.notice:  # which shows in the foot too
            below = words("ladder.and_below", step=self._step - 1)
            ui.canvas.text(below, foot.cut_left(32)[1], theme.SMALL, theme.MUTED, MIDDLE)

    def _hardships(self, ui: Ui, area: Rect) -> None:
        """List every step of the ladder, and dim those above the chosen one."""
        places = area.grid(2, max((len(self.mode.ladder) + 1) // 2, 5))
        for step, (name, place) in enumerate(zip(self.mode.ladder, places, strict=False), start=1):
            ui.canvas.box(place, theme.RAISED)
            icon, text = place.inset(12, 4).cut_left(40, gap=12)
            size = min(icon.width, icon.height)
            draw_picture(ui.canvas, icon.x, icon.y, size, self.config.ladder[name].picture)
            title, _, rule = card_of(self.config, self.config.ladder[name]).text.partition("\n")
            heading, text = text.inset(0, max(text.height - 42, 0) / 2).cut_top(22, gap=0)
            ui.canvas.text(f"{step}. {title}", heading, theme.SMALL_BOLD)
            ui.paragraph(rule, text, colour=theme.TEXT)
            ui.hotspot(place, tip=f"{title}\n{rule}")
            if step > self._step:
                ui.canvas.box(place.inset(-1), theme.faded(theme.PANEL, 0.6))
