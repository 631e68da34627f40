"""Everything in the games, described from the tables that are in force."""

from config.engine.player.words import words
from config.schemas import Config
from render.api import Action, Pager, Ui, key, theme
from render.engine.widgets.page import page
from render.run.games import games
from render.run.widgets import tabs


class Reference:
    def __init__(self) -> None:
        self._chapters = {
            name: cards for game in games().values() for name, cards in game.chapters.items()
        }
        self._chapter, self._pager = next(iter(self._chapters)), Pager()

    def compose(self, ui: Ui, config: Config, close: Action) -> None:
        foot, area = page(ui, words("reference.title"), words("reference.about"), close)
        row, area = area.cut_top(32)
        captions = {name: (words(f"reference.{name}"), "") for name in self._chapters}
        tabs(ui, row, captions, self._chapter, self._turn_to, key.TAB)
        entries = list(self._chapters[self._chapter](config))
        places = area.grid(3, 2 if len(entries) > 3 else 1)
        for entry, place in self._pager.lay_out(ui, entries, places, foot):
            ui.canvas.box(place, theme.RAISED)
            ui.hotspot(place, tip=entry.text)
            icon, card = place.inset(10, 8).cut_left(36)
            entry.picture(ui.canvas, icon._replace(height=icon.width))
            name, _, text = entry.text.partition("\n")
            title, card = card.cut_top(24, gap=0)
            ui.canvas.text(name, title, theme.BODY_BOLD)
            ui.paragraph(text, card)

    def _turn_to(self, chapter: str) -> None:
        self._chapter, self._pager = chapter, Pager()
