"""What every screen between battles has: a bar with the purse, and a foot for hint and buttons."""

from functools import partial

from arcade import key

from components.run.inventory import Purse
from components.run.progress import Run
from config.figures import figure
from config.words import words
from render import icons, theme
from render.canvas import WHOLE
from render.seat import Seat
from render.ui import Action, Ui
from systems.run.nodes import LeaveNode

BAR, _under = WHOLE.inset(theme.MARGIN, 12).cut_top(48)
_foot, BODY = _under.cut_bottom(40)
# The way out of a node is far from the way in, so that a double click cannot skip it.
LEAVE_BUTTON, _foot = _foot.cut_left(200)
MAIN_BUTTON, HINT = _foot.cut_right(200)
WORKSHOP_BUTTON, _foot = HINT.cut_right(170)
MAP_HINT = _foot._replace(left=BODY.left, width=_foot.right - BODY.left)

_MENU, _rest = BAR.inset(6).cut_left(68, gap=theme.MARGIN)
_PLACE, _rest = _rest.cut_left(250)
_GOLD, _rest = _rest.cut_right(100)
_ENERGY, BAR_MIDDLE = _rest.cut_right(90)


def top_bar(ui: Ui, seat: Seat, open_menu: Action) -> None:
    canvas, run, purse = ui.canvas, seat.world.single(Run), seat.world.single(Purse)
    mode = seat.config.modes[run.mode]
    ui.panel(BAR)
    ui.button(_MENU, words("battle.menu"), open_menu, tip=words("battle.menu_tip"))
    node = min(run.nodes_cleared + 1, len(mode.nodes))
    place = words("map.place", mode=mode.display_name, node=node, nodes=len(mode.nodes))
    canvas.text(place, _PLACE, theme.BODY_BOLD)
    ui.hotspot(_PLACE, tip=words("battle.seed_tip", seed=seat.world.rng.master_seed))
    icon, amount = _GOLD.cut_left(20)
    icons.gold(canvas, icon.x, icon.y, icon.width)
    canvas.text(figure(purse.gold), amount, theme.BODY_BOLD, theme.GOLD)
    ui.hotspot(_GOLD, tip=words("map.gold_tip"))
    if purse.energy:
        icon, amount = _ENERGY.cut_left(18, gap=6)
        icons.energy(canvas, icon.x, icon.y, icon.width)
        canvas.text(f"+{figure(purse.energy)}", amount, theme.BODY_BOLD, theme.ENERGY)
        ui.hotspot(_ENERGY, tip=words("map.energy_tip"))


def way_out(ui: Ui, seat: Seat, label: str, hint: str) -> None:
    """The foot of a shop or an event."""
    leave, why_not = partial(seat.send, ui, LeaveNode()), seat.why_not()
    ui.button(
        LEAVE_BUTTON, label, leave, keys=(key.L,), tip=words("map.leave_tip"), why_not=why_not
    )
    ui.hint(HINT, why_not or hint)
