"""Everything in the games, described from the tables that are in force."""

from config.schemas import Config
from render.api import Action, Pager, Rect, Ui, key, theme, words
from render.engine.widgets.page import page
from render.run.chapters import CHAPTERS
from render.run.games import Card, games
from render.run.widgets import tabs

_GRIDS = (3, 2), (2, 2), (3, 1), (2, 1)


class Reference:
    def __init__(self) -> None:
        self._chapters = {
            name: cards for game in games().values() for name, cards in game.chapters.items()
        } | CHAPTERS
        self._chapter, self._pager = next(iter(self._chapters)), Pager()
        self._grid, self._measured_for = _GRIDS[0], object()

    def compose(self, ui: Ui, config: Config, close: Action) -> None:
        foot, area = page(ui, words("reference.title"), words("reference.about"), close)
        row, area = area.cut_top(60)
        names = [name for name in self._chapters if name not in CHAPTERS or getattr(config, name)]
        self._chapter = self._chapter if self._chapter in names else names[0]
        captions = {name: (words(f"reference.{name}"), "") for name in names}
        tabs(ui, row, captions, self._chapter, self._turn_to, key.TAB, lines=2)
        entries = list(self._chapters[self._chapter](config))
        places = self._places(ui, area, entries)
        for entry, place in self._pager.lay_out(ui, entries, places, foot):
            ui.canvas.box(place, theme.RAISED)
            ui.hotspot(place, tip=entry.text)
            icon, title, body = _parts_of(place)
            entry.picture(ui.canvas, icon._replace(height=icon.width))
            name, _, text = entry.text.partition("\n")
            ui.canvas.text(name, title, theme.BODY_BOLD)
            ui.paragraph(text, body)

    def _places(self, ui: Ui, area: Rect, entries: list[Card]) -> list[Rect]:
        """The places of the cards, in the fullest grid in which no text is cut short."""
        if (texts := [each.text for each in entries]) != self._measured_for:
            roomy = (each for each in _GRIDS if _all_fit(ui, area.grid(*each)[0], entries))
            self._grid, self._measured_for = next(roomy, _GRIDS[-1]), texts
        return area.grid(*self._grid)

    def _turn_to(self, chapter: str) -> None:
        self._chapter, self._pager = chapter, Pager()


def _parts_of(card: Rect) -> tuple[Rect, Rect, Rect]:
    """The areas of a card's icon, title and text."""
    icon, rest = card.inset(10, 8).cut_left(36)
    return icon, *rest.cut_top(24, gap=0)


def _all_fit(ui: Ui, card: Rect, entries: list[Card]) -> bool:
    body = _parts_of(card)[-1]
    texts = (each.text.partition("\n")[2] for each in entries)
    lines = max((len(ui.canvas.wrap(text, theme.SMALL, body.width)) for text in texts), default=0)
    return lines * theme.SMALL.height * theme.LINE_SPACING <= body.height + 4
