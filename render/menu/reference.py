"""Everything in the games, described from the tables that are in force."""

from functools import partial

from arcade import key

from config.engine.player.words import words
from config.schemas import Config
from render.engine.drawing import theme
from render.engine.widgets.page import page
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui
from render.run.games import games


class Reference:
    def __init__(self) -> None:
        self._chapters = {
            name: cards for game in games().values() for name, cards in game.chapters.items()
        }
        self._chapter, self._pager = next(iter(self._chapters)), Pager()

    def compose(self, ui: Ui, config: Config, close: Action) -> None:
        foot, area = page(ui, words("reference.title"), words("reference.about"), close)
        tabs, area = area.cut_top(32)
        names = list(self._chapters)
        following = names[(names.index(self._chapter) + 1) % len(names)]
        for name, place in zip(names, tabs.columns(len(names), 6), strict=True):
            look = Look.CHOSEN if name == self._chapter else Look.PLAIN
            ui.button(
                place,
                words(f"reference.{name}"),
                partial(self._turn_to, name),
                keys=(key.TAB,) * (name == following),
                look=look,
            )
        entries = list(self._chapters[self._chapter](config))
        for entry, place in self._pager.lay_out(ui, entries, area.grid(3, 2), foot):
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
