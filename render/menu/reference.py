"""Everything in the games, described from the tables that are in force."""

from config.schemas import Config
from render.api import Action, Canvas, Pager, Rect, Ui, key, theme, words
from render.engine.widgets.page import page
from render.run.chapters import CHAPTERS
from render.run.games import Card, games
from render.run.widgets import tabs

_LEAST_HEIGHT = 108
_Page = list[tuple[int, Rect]]
"""The number of each card on a page, with its place."""


class Reference:
    def __init__(self) -> None:
        self._chapters = {
            name: cards for game in games().values() for name, cards in game.chapters.items()
        } | CHAPTERS
        self._chapter, self._pager = next(iter(self._chapters)), Pager()
        self._pages: list[_Page] = []
        self._laid_out_for: object = None
        """The texts and the canvas's edition. The pages are kept until either changes."""

    def compose(self, ui: Ui, config: Config, close: Action) -> None:
        foot, area = page(ui, words("reference.title"), words("reference.about"), close)
        row, area = area.cut_top(60)
        names = [name for name in self._chapters if name not in CHAPTERS or getattr(config, name)]
        self._chapter = self._chapter if self._chapter in names else names[0]
        captions = {name: (words(f"reference.{name}"), "") for name in names}
        tabs(ui, row, captions, self._chapter, self._turn_to, key.TAB, lines=2)
        entries = list(self._chapters[self._chapter](config))
        texts = [each.text for each in entries]
        if (wanted := (texts, ui.canvas.edition)) != self._laid_out_for:
            self._pages, self._laid_out_for = _paginate(ui.canvas, area, texts), wanted
        for cards, _ in self._pager.lay_out(ui, self._pages, [area], foot):
            for number, place in cards:
                _card(ui, place, entries[number])

    def _turn_to(self, chapter: str) -> None:
        self._chapter, self._pager = chapter, Pager()


def _card(ui: Ui, place: Rect, entry: Card) -> None:
    ui.canvas.box(place, theme.RAISED)
    ui.hotspot(place, tip=entry.text)
    icon, title, body = _parts_of(place)
    entry.picture(ui.canvas, icon._replace(height=icon.width))
    name, _, text = entry.text.partition("\n")
    fits = ui.canvas.width_of(name, theme.BODY_BOLD) <= title.width
    ui.canvas.text(name, title, theme.BODY_BOLD if fits else theme.SMALL_BOLD)
    ui.paragraph(text, body)


def _parts_of(card: Rect) -> tuple[Rect, Rect, Rect]:
    """The areas of a card's icon, title and text."""
    icon, rest = card.inset(10, 8).cut_left(44)
    return icon, *rest.cut_top(24, gap=0)


def _paginate(canvas: Canvas, area: Rect, texts: list[str]) -> list[_Page]:
    """Fill pages with rows of three cards, or of two if any would then be taller than a page."""
    for across in (3, 2):
        heights = [_height_of(canvas, area.columns(across)[0], text) for text in texts]
        if max(heights, default=0) <= area.height:
            break
    pages: list[_Page] = []
    room = area._replace(height=0)
    for first in range(0, len(texts), across):
        height = min(max(heights[first : first + across]), area.height)
        if height > room.height:
            pages.append([])
            room = area
        row, room = room.cut_top(height)
        pages[-1] += zip(range(first, len(texts)), row.columns(across), strict=False)
    return pages


def _height_of(canvas: Canvas, card: Rect, text: str) -> float:
    """The height that a card of this width needs for its text."""
    body = _parts_of(card)[-1]
    lines = canvas.wrap(text.partition("\n")[2], theme.SMALL, body.width)
    needed = card.height - body.height + len(lines) * theme.SMALL.height * theme.LINE_SPACING
    return max(needed, _LEAST_HEIGHT)
