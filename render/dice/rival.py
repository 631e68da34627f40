"""The rival, over the harbour: how far it has built, what it plans, and the ship of its raid."""

import math

from config.schemas.dice.rival import RivalRow
from render.api import (
    MIDDLE,
    Canvas,
    Look,
    Rect,
    Ui,
    figure,
    icons,
    key,
    local,
    percent,
    theme,
    words,
)
from render.dice import layout
from render.dice.art.buildings import ship
from render.dice.controls import Controls
from render.dice.wording import describe_loss, describe_rival
from render.engine.drawing.pen import Pen
from render.parts.pictures import draw_picture
from systems.dice.events import Raided
from systems.dice.rival import HireGuards, rival_row, why_not_hire
from systems.dice.sights import RivalPlans, rival_plans

_BAR = layout.RIVAL.inset(4)._replace(height=layout.RIVAL.height - 4)
_OWNER, _rest = _BAR.inset(8, 5).cut_left(312, gap=20)
_HIRE, _PLANS = _rest.cut_right(160)
_NEWS_SECONDS = 3.0
_STOREYS = 3


class RivalPanel:
    def __init__(self) -> None:
        self._news: Raided | None = None
        self._seconds_left = 0.0

    def take_events(self, controls: Controls) -> None:
        for raid in controls.world.events.of(Raided):
            self._news, self._seconds_left = raid, _NEWS_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds

    def compose(self, ui: Ui, controls: Controls, seconds: float) -> None:
        world, config, canvas = controls.world, controls.config, ui.canvas
        row, plans = rival_row(world, config), rival_plans(world, config)
        assert plans
        canvas.box(_BAR, theme.PANEL)
        owner(ui, _OWNER, row, plans.levels)
        if plans.raid_in is None:
            form = "rival.turn" if plans.turn_in > 1 else "rival.turn_next"
            text = words(form, rolls=plans.turn_in, chance=percent(plans.raid_chance))
            canvas.text(text, _rest, theme.SMALL, theme.MUTED)
        else:
            _warning(ui, controls, plans)
            _sail(canvas, row, plans.raid_in, seconds)
        if self._news and self._seconds_left > 0:
            self._tell(ui, controls, self._news)

    def _tell(self, ui: Ui, controls: Controls, raid: Raided) -> None:
        loss, alpha = describe_loss(controls.config, raid), min(self._seconds_left * 2, 1)
        text = words("rival.repelled") if raid.repelled else words("rival.raided", loss=loss)
        colour = theme.faded(theme.HEALTH if raid.repelled else theme.DANGER, alpha)
        width = ui.canvas.width_of(text, theme.BODY_BOLD) + 56
        area = Rect.around(layout.SCENE.x, layout.SCENE.bottom - 24, width, 38)
        ui.canvas.box(area, theme.faded(theme.NIGHT, 0.92 * alpha), corner=19)
        ui.canvas.box(area, colour, corner=19, fill=0.1, stroke=2, glow=16)
        ui.canvas.text(text, area, theme.BODY_BOLD, colour, MIDDLE)


def owner(ui: Ui, area: Rect, row: RivalRow, levels: int) -> None:
    """Draw the rival's face, name and harbour, from the left of the area."""
    about, rest = area.cut_left(174)
    face, name = about.cut_left(40)
    draw_picture(ui.canvas, face.x, face.y, 38, row.picture)
    ui.canvas.text(local(row.display_name), name, theme.SMALL_BOLD, theme.of_hue(row.hue))
    ui.hotspot(about, tip=f"{local(row.display_name)}\n{describe_rival(row)}")
    _skyline(ui.canvas, skyline := rest._replace(width=130), row, levels)
    ui.hotspot(skyline, tip=words("rival.levels_tip", levels=levels, most=row.levels))


def _skyline(canvas: Canvas, area: Rect, row: RivalRow, levels: int) -> None:
    """Draw the rival's levels, stacked into towers from the left."""
    colour, towers = theme.of_hue(row.hue), math.ceil(row.levels / _STOREYS)
    for number, tower in enumerate(area.columns(towers, gap=4)):
        for storey, place in enumerate(reversed(tower.rows(_STOREYS, gap=2))):
            if (level := number * _STOREYS + storey) < row.levels:
                shade = colour if level < levels else theme.faded(theme.LINE, 0.6)
                canvas.box(place.inset(storey * place.width / 9, 0), shade, corner=2)


def _warning(ui: Ui, controls: Controls, plans: RivalPlans) -> None:
    colour = theme.SHIELD if plans.guarded else theme.DANGER
    ui.canvas.box(_BAR, colour, fill=0.06, stroke=1.5)
    top, bottom = _PLANS.rows(2, gap=0)
    when = words("rival.raid_next" if controls.raid_is_next else "rival.raid", rolls=plans.raid_in)
    ui.canvas.text(when, top, theme.SMALL_BOLD, colour)
    if plans.guarded:
        ui.canvas.text(words("rival.safe"), bottom, theme.SMALL)
        icons.shield(ui.canvas, _HIRE.right - 20, _HIRE.y, 28, colour)
        return
    loss = describe_loss(controls.config, plans.at_stake)
    ui.canvas.text(words("rival.stake", loss=loss), bottom, theme.SMALL)
    refusal = why_not_hire(controls.world, controls.config, HireGuards())
    label, tip = words("rival.hire", price=figure(plans.guard_price)), words("rival.hire_tip")
    look = Look.PLAIN if refusal else Look.CHOSEN
    controls.button(ui, _HIRE, label, HireGuards(), refusal, keys=(key.G,), tip=tip, look=look)


def _sail(canvas: Canvas, row: RivalRow, raid_in: int, seconds: float) -> None:
    """Draw the raid's ship, which comes nearer from the right with each roll."""
    left = min(raid_in / max(row.warning_rolls, 1), 1)
    x = layout.SCENE.x + 90 + left * (layout.SCENE.width / 2 - 140)
    y = layout.SCENE.bottom - 10 + 2 * math.sin(seconds * 2.2)
    ship(Pen(canvas, x, y, 0.9, 3 * math.sin(seconds * 1.7)), theme.of_hue(row.hue))
