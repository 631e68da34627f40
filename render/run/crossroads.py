"""After a boss: the choice of the next act's land."""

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
        ui.paragraph(describe_theme(config, row), card, colour=theme.TEXT)
        ui.hotspot(card, tip=f"{local(row.display_name)}\n{describe_theme(config, row)}")
        label, keys = local(row.display_name), NUMBER_KEYS[number]
        seat.button(ui, button, label, ChooseTheme(row.theme_id), keys=keys, look=Look.OUTLINED)
    ui.hint(frame.HINT, seat.why_not() or words("land.hint"))


def _skyline(canvas: Canvas, area: Rect, row: ThemeRow) -> None:
    colour = theme.of_hue(row.hue)
    peaks = [(0, 100)] if row.heat else [(-66, 66), (62, 78), (0, 100)] if row.slopes else []
    for across, size in peaks:
        place, look = (
            (area.x + across, area.bottom - 4 - size / 4, size),
            {"fill": 0.15, "stroke": 2, "glow": 10},
        )
        canvas.shape(*place, theme.PANEL, sides=3, corner=2, aim=icons.UP)
        canvas.shape(*place, colour, sides=3, corner=2, aim=icons.UP, **look)
    if row.heat:
        for across, down in ((-20, 12), (16, 6), (30, 24)):
            icons.flame(canvas, area.x + across, area.top + down, 13)
    if not peaks:
        canvas.shape(area.x, area.y - 8, 44, colour, fill=0.15, stroke=2, glow=14)
        canvas.shape(area.x, area.bottom - 14, 160, theme.faded(colour, 0.5), height=2)
    canvas.shape(area.x, area.bottom - 4, 240, colour, height=2)
