"""A list that may be too long for its place, shown a page at a time."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from arcade import key

from config.engine.player.words import words
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Ui

T = TypeVar("T")

_WIDTH = 140


class Pager:
    def __init__(self, *, has_keys: bool = True) -> None:
        """Only one pager on a screen can have the Page Up and Page Down keys."""
        self._page, self._has_keys = 0, has_keys

    def lay_out(
        self, ui: Ui, items: Sequence[T], places: list[Rect], header: Rect
    ) -> list[tuple[T, Rect]]:
        """This page's items in their places. Any buttons go at the right of `header`."""
        pages = max(math.ceil(len(items) / len(places)), 1)
        page = min(self._page, pages - 1)
        if pages > 1:
            back, rest = header.cut_right(_WIDTH)[0].cut_left(36, gap=0)
            on, label = rest.cut_right(36, gap=0)
            for area, arrow, step, keys in (
                (back, "←", -1, (key.PAGEUP,)),
                (on, "→", 1, (key.PAGEDOWN,)),
            ):
                ui.button(
                    area,
                    arrow,
                    partial(self._turn_to, (page + step) % pages),
                    keys=keys * self._has_keys,
                )
            text = words("window.page", page=page + 1, pages=pages)
            ui.canvas.text(text, label, theme.SMALL, theme.MUTED, MIDDLE)
        return list(zip(items[page * len(places) :], places, strict=False))

    def _turn_to(self, page: int) -> None:
        self._page = page
