"""The page on which a player turns installed mods on and off."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from config.engine.mods.installed import Installed, InstalledMods, Status
from config.engine.mods.text import own_text
from config.engine.player.settings import SETTINGS
from config.engine.player.words import words
from config.engine.tools.printing import one_line
from ecs.errors import FileError
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE, RIGHT
from render.engine.drawing.rect import Rect
from render.engine.widgets.keys import NUMBER_KEYS
from render.engine.widgets.page import page
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui

_PER_PAGE = 6
_COLOURS = {Status.ON: theme.ACCENT, Status.WAITING: theme.ENERGY, Status.BROKEN: theme.DANGER}


class ModsPage:
    def __init__(self, installed: InstalledMods, changed: Callable[[], None]) -> None:
        self._installed, self._changed, self._pager = installed, changed, Pager()

    def compose(self, ui: Ui, close: Action) -> None:
        entries = self._installed.entries
        foot, area = page(ui, words("mods.title"), words("mods.about"), close)
        if not entries:
            advice = words("mods.none", folder=one_line(str(self._installed.folder)))
            ui.paragraph(advice, area.inset(160, 150), theme.BODY, theme.TEXT, MIDDLE)
        shown = self._pager.lay_out(ui, entries, area.rows(_PER_PAGE, gap=6), foot)
        for number, (entry, place) in enumerate(shown):
            ui.canvas.box(place, theme.FIELD)
            button, text = place.inset(14, 8).cut_right(130, gap=14)
            _describe(ui, entry, text)
            is_off = entry.status is Status.OFF
            ui.button(
                button.inset(0, 6),
                words("mods.turn_on" if is_off else "mods.turn_off"),
                partial(self._turn, ui, entry, on=is_off),
                keys=NUMBER_KEYS[number],
                look=Look.OUTLINED if is_off else Look.PLAIN,
            )

    def _turn(self, ui: Ui, entry: Installed, on: bool) -> None:
        try:
            self._installed.turn(entry.mod_id, on=on)
        except FileError as error:
            ui.notify(str(error))
        self._changed()


def left_out(entry: Installed) -> str:
    """The notice that a broken mod is left out, and why."""
    assert entry.fault
    return words("mods.left_out", name=_name_of(entry), reason=one_line(entry.fault.fault))


def _describe(ui: Ui, entry: Installed, area: Rect) -> None:
    mod, colour = entry.mod, _COLOURS.get(entry.status, theme.MUTED)
    width = ui.canvas.text(_status_of(entry), area, theme.SMALL_BOLD, colour, RIGHT)
    title, lower = area.cut_right(width, gap=theme.MARGIN)[1].rows(2, gap=0)
    width = ui.canvas.text(_name_of(entry), title, theme.BODY_BOLD)
    if mod:
        ui.canvas.text(mod.manifest.version, title.cut_left(width)[1], theme.SMALL, theme.MUTED)
    if entry.fault and entry.status is Status.BROKEN:
        ui.canvas.text(one_line(entry.fault.fault), lower, theme.SMALL, theme.DANGER)
        ui.hotspot(lower, tip=one_line(str(entry.fault)))
    elif mod:
        about = own_text(mod, "description", SETTINGS.language) or words("mods.no_description")
        ui.canvas.text(about, lower, theme.SMALL, theme.MUTED)
        ui.hotspot(lower, tip=about * (ui.canvas.width_of(about, theme.SMALL) > lower.width))


def _name_of(entry: Installed) -> str:
    mod = entry.mod
    return own_text(mod, "display_name", SETTINGS.language) if mod else one_line(entry.mod_id)


def _status_of(entry: Installed) -> str:
    """A date is shown in the player's own time zone."""
    if not (moment := entry.moment):
        return words(f"mods.{entry.status}")
    with suppress(OverflowError, OSError, ValueError):  # the system knows no zone for such a year
        moment = moment.astimezone()
    key = "until" if entry.status is Status.ON else entry.status
    return words(f"mods.{key}", time=f"{moment:%Y-%m-%d %H:%M}")
