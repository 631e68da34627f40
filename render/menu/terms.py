"""The terms of the next run: its difficulty, and a new, daily or typed seed."""

from functools import partial

from config.schemas import Config
from ecs.rng import MAX_SEED
from ecs.runs import daily_seed, today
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
from render.engine.menu import Menu
from render.run.widgets import tabs

_DIGIT_KEYS = [(key.KEY_0, key.NUM_0), *NUMBER_KEYS]


class Terms:
    def __init__(self, menu: Menu, difficulty: str | None) -> None:
        self._menu, self._difficulty = menu, difficulty
        self._typing: str | None = None

    def difficulty_in(self, config: Config) -> str | None:
        is_usual = self._difficulty == config.meta.usual_difficulty
        is_known = self._difficulty in config.meta.difficulty
        return self._difficulty if is_known and not is_usual else None

    def compose(self, ui: Ui, area: Rect, config: Config) -> None:
        left, right = area.centred(2, 400, gap=40)
        captions = {}
        for name, row in config.meta.difficulty.items():
            terms = {"hp": row.hp_percent, "rolls": row.rolls_percent, "tokens": row.tokens_percent}
            captions[name] = local(row.display_name), words("main.difficulty_tip", **terms)
        chosen = self.difficulty_in(config) or config.meta.usual_difficulty
        tabs(ui, left, captions, chosen, self._choose, key.D)
        seed, daily = self._menu.seed, daily_seed(today())
        kind = "fresh" if seed is None else "daily" if seed == daily else "typed"
        choices: list[tuple[str, int, Action]] = [
            ("fresh", key.N, partial(self._use, None)),
            ("daily", key.Y, partial(self._use, daily)),
            ("typed", key.S, partial(self._type, "")),
        ]
        for (name, letter, action), place in zip(choices, right.columns(3, 6), strict=True):
            label = str(seed) if name == kind == "typed" else words(f"seed.{name}")
            tip, look = words(f"seed.{name}_tip"), Look.CHOSEN if name == kind else Look.PLAIN
            ui.button(place, label, action, keys=(letter,), tip=tip, look=look)

    def compose_keypad(self, ui: Ui) -> None:
        if (typed := self._typing) is None:
            return
        title, area = ui.dialog(580, 304).cut_top(44, gap=0)
        ui.canvas.text(words("seed.typed"), title, theme.TITLE, align=MIDDLE)
        about, area = area.cut_top(24)
        ui.canvas.text(words("seed.about"), about, theme.SMALL, theme.MUTED, MIDDLE)
        field, area = area.cut_top(56, gap=12)
        ui.canvas.box(field, theme.NIGHT)
        ui.canvas.text(f"{typed}_", field.inset(12), theme.TITLE, theme.ACCENT, MIDDLE)
        *places, rub_out = area.cut_top(40)[0].columns(len(_DIGIT_KEYS) + 1, gap=4)
        for digit, (keys, place) in enumerate(zip(_DIGIT_KEYS, places, strict=True)):
            longer = f"{typed}{digit}".lstrip("0") or "0"
            why_not = words("seed.too_long") if int(longer) > MAX_SEED else None
            ui.button(place, str(digit), partial(self._type, longer), keys=keys, why_not=why_not)
        shorten = partial(self._type, typed[:-1])
        ui.button(rub_out, "←", shorten, keys=(key.BACKSPACE,), tip=words("seed.rub_out"))
        back, use = area.cut_bottom(40)[0].columns(2)
        ui.button(back, words("menu.back"), partial(self._use, self._menu.seed), keys=(key.ESCAPE,))
        why_not = None if typed else words("seed.empty")
        accept = partial(self._use, int(typed or 0))
        ui.button(use, words("seed.use"), accept, keys=ENTER_KEYS, why_not=why_not, look=Look.MAIN)

    def _choose(self, difficulty: str) -> None:
        self._difficulty = difficulty

    def _type(self, digits: str) -> None:
        self._typing = digits

    def _use(self, seed: int | None) -> None:
        self._menu.seed, self._typing = seed, None
