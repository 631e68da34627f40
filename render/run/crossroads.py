"""After a boss: the choice of the next act's land."""

from functools import partial

from components.run.progress import Run
from config.engine.player.words import local, words
from config.schemas.run.features import ThemeRow
from render.api import NUMBER_KEYS, Canvas, Look, Rect, Ui, icons, theme
from render.parts.wording import describe_theme
from render.run import frame, loadout
from render.run.seat import Seat
from systems.run.starting import ChooseTheme
from systems.setting import mode_row


def crossroads(ui: Ui, seat: Seat) -> None:
    config, canvas, themes = seat.config, ui.canvas, mode_row(seat.world, seat.config).themes
    title = words("land.title", level=seat.world.single(Run).level_index)
    _, area = loadout.visit_panel(ui, seat, title, theme.TEXT, 44)
    for number, place in enumerate(area.centred(len(themes), 396, 12)):
        row = config.theme[themes[number]]
        canvas.box(place.inset(-1), theme.faded(theme.of_hue(row.hue), 0.6))
        button, card = ui.panel(place).cut_bottom(40)
        picture, card = card.cut_top(84)
        _skyline(canvas, picture, row)
        name, about = local(row.display_name), describe_theme(config, row)
        ui.paragraph(about, card, colour=theme.TEXT)
        ui.hotspot(card, tip=f"{name}\n{about}")
        command, keys = ChooseTheme(row.theme_id), NUMBER_KEYS[number]
        seat.button(ui, button, name, command, keys=keys, look=Look.OUTLINED)
    ui.hint(frame.HINT, seat.why_not() or words("land.hint"))


def _skyline(canvas: Canvas, area: Rect, row: ThemeRow) -> None:
    colour = theme.of_hue(row.hue)
    peaks = [(0, 100)] if row.heat else [(-66, 66), (62, 78), (0, 100)] if row.slopes else []
    for across, size in peaks:
        place = area.x + across, area.bottom - 4 - size / 4, size
        peak = partial(canvas.shape, *place, sides=3, corner=2, aim=icons.UP)
        peak(theme.PANEL)
        peak(colour, fill=0.15, stroke=2, glow=10)
    if row.heat:
        for across, down in ((-20, 12), (16, 6), (30, 24)):
            icons.flame(canvas, area.x + across, area.top + down, 13)
    if not peaks:
        canvas.shape(area.x, area.y - 8, 44, colour, fill=0.15, stroke=2, glow=14)
        canvas.shape(area.x, area.bottom - 14, 160, theme.faded(colour, 0.5), height=2)
    canvas.shape(area.x, area.bottom - 4, 240, colour, height=2)
