"""The page of all that can be unlocked, with how far the player has come towards each."""

from collections.abc import Sequence

from config.schemas import Config
from config.schemas.run.unlocks import Unlock
from render.api import Action, Pager, Ui, icons, listed, local, theme, words
from render.engine.widgets.page import page
from render.run.chapters import card_of
from render.run.holdings import medallion
from systems.profile import PastRun
from systems.unlocks import locked, progress, unlockables

_SORTS = ("kit", "relic", "dice_charm")
"""Every other table that has unlocks is one of tower parts."""
_METER = 5


def unlocks(
    ui: Ui, config: Config, history: Sequence[PastRun], pager: Pager, close: Action
) -> None:
    rows, shut = list(unlockables(config)), locked(config, history)
    about = words("unlocks.about", open=len(rows) - len(shut), count=len(rows))
    foot, area = page(ui, words("unlocks.title"), about, close)
    for (name, row, unlock), place in pager.lay_out(ui, rows, area.grid(3, 5), foot):
        ui.canvas.box(place, theme.RAISED)
        icon, text = place.inset(10, 8).cut_left(56, gap=12)
        title, terms = text.cut_top(24, gap=0)
        medallion(ui.canvas, icon.x, icon.y, icon.width, row.picture)
        if name in shut:
            ui.canvas.shape(icon.x, icon.y, icon.width + 12, theme.faded(theme.RAISED, 0.65))
        else:
            icons.tick(ui.canvas, title.right - 10, title.y, 16, theme.ACCENT)
        colour = theme.MUTED if name in shut else theme.TEXT
        title, table = title.cut_right(24)[1], name.partition(".")[0]
        width = ui.canvas.text(local(row.display_name), title, theme.BODY_BOLD, colour)
        sort = words(f"unlocks.sort.{table if table in _SORTS else 'part'}")
        ui.canvas.text(sort, title.cut_left(width, gap=10)[1], theme.SMALL, theme.DISABLED)
        rest = ui.paragraph(unlock_line(config, history, unlock), terms)
        if name in shut and rest.height > _METER:
            shares = [done / needed for done, needed in progress(config, history, unlock).values()]
            ui.meter(rest.cut_bottom(2 * _METER)[0].inset(0, _METER / 2), min(shares), theme.GOLD)
        ui.hotspot(place, tip=card_of(config, row).text)


def unlock_terms(config: Config, history: Sequence[PastRun], unlock: Unlock) -> str:
    """What an unlock asks for, with how much of that has been done."""
    return listed(
        words(f"unlocks.{name}", done=min(done, needed), needed=needed)
        for name, (done, needed) in progress(config, history, unlock).items()
    )


def unlock_line(config: Config, history: Sequence[PastRun], unlock: Unlock) -> str:
    """An unlock's terms, after the name of the first mode that plays only its game."""
    terms = unlock_terms(config, history, unlock)
    modes = (mode.display_name for mode in config.modes.values() if mode.games == {unlock.game})
    game = local(next(modes, unlock.game))
    return words("unlocks.in_game", game=game, terms=terms) if game else terms
