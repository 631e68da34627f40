"""Widgets that the menu, the run's screens and the games' have in common."""

from collections.abc import Callable, Mapping
from functools import partial

from render.api import Colour, Look, Point, Rect, Ui, theme


def tabs(
    ui: Ui,
    area: Rect,
    captions: Mapping[str, tuple[str, str]],
    chosen: str,
    choose: Callable[[str], object],
    shortcut: int,
    lines: int = 1,
) -> None:
    """`captions` gives each name's label and tip. The shortcut chooses the next in turn."""
    names = list(captions)
    labels = [label for label, _ in captions.values()]
    following = names[(names.index(chosen) + 1) % len(names)]
    across, rows = -(-len(labels) // lines), area.rows(lines, gap=4)
    parts = ((row, labels[n * across : (n + 1) * across]) for n, row in enumerate(rows))
    places = [place for row, some in parts if some for place in _tab_places(ui, row, some)]
    for name, place in zip(names, places, strict=True):
        (label, tip), look = captions[name], Look.CHOSEN if name == chosen else Look.PLAIN
        keys = (shortcut,) if name == following else ()
        ui.button(place, label, partial(choose, name), keys=keys, tip=tip, look=look)


def _tab_places(ui: Ui, area: Rect, labels: list[str]) -> list[Rect]:
    """Of one width if every label fits in that, and otherwise each as wide as its own needs."""
    even = area.columns(len(labels), gap=6)
    widths = [ui.canvas.width_of(label, theme.SMALL_BOLD) for label in labels]
    if max(widths) + 2 * theme.GAP <= even[0].width:
        return even
    places, padding = [], (area.width + 4 - sum(widths)) / len(labels) - 4
    for width in widths:
        place, area = area.cut_left(width + padding, gap=4)
        places.append(place)
    return places


def gauge(
    ui: Ui,
    area: Rect,
    amount: str,
    tip: str,
    colour: Colour = theme.TEXT,
    width: float = 20,
    gap: float = theme.GAP,
) -> Point:
    """An amount in a status bar. Returns the place for its icon, which is `width` wide."""
    icon, text = area.cut_left(width, gap)
    ui.canvas.text(amount, text, theme.BODY_BOLD, colour)
    ui.hotspot(area, tip=tip)
    return icon.x, icon.y
