"""After a boss: the choice of the next act's land."""

from components.run.progress import Run
from config.engine.player.words import local, words
from config.schemas.run.parts import PartRow
from render.api import MIDDLE, NUMBER_KEYS, Look, Rect, Ui, theme
from render.parts.lands.vista import draw_vista
from render.parts.wording import describe_theme, heat_lines
from render.run import frame
from render.run.carried import carried_panel
from render.run.games import Card, game_at
from render.run.seat import Seat
from systems.parts import row_of
from systems.run.inventory import carried_towers
from systems.run.starting import ChooseTheme
from systems.setting import mode_row


def crossroads(ui: Ui, seat: Seat) -> None:
    config, canvas, mode = seat.config, ui.canvas, mode_row(seat.world, seat.config)
    title = words("land.title", level=seat.world.single(Run).level_index)
    canvas.box(area := carried_panel(ui, seat), theme.FIELD)
    heading, area = area.inset(theme.PADDING).cut_top(44)
    canvas.text(title, heading, theme.TITLE, theme.TEXT, MIDDLE)
    for number, place in enumerate(area.centred(len(mode.themes), 396, 12)):
        row = config.theme[mode.themes[number]]
        canvas.box(place.inset(-1), theme.faded(theme.of_hue(row.hue), 0.6))
        button, card = ui.panel(place).cut_bottom(40)
        picture, card = card.cut_top(116)
        draw_vista(canvas, picture, row)
        name, lines = local(row.display_name), [local(row.description)]
        lines += heat_lines(_parts_in_towers(seat)) if row.heat else []
        ui.paragraph("\n".join(lines), card, colour=theme.TEXT)
        ui.hotspot(card, tip=f"{name}\n{describe_theme(config, row)}")
        if (game := game_at(mode.nodes[-1])) and (boss := game.boss_of_land(seat, row.theme_id)):
            _boss(ui, picture, boss)
        command, keys = ChooseTheme(row.theme_id), NUMBER_KEYS[number]
        seat.button(ui, button, name, command, keys=keys, look=Look.OUTLINED)
    ui.hint(frame.HINT, seat.why_not() or words("land.hint"))


def _boss(ui: Ui, picture: Rect, boss: Card) -> None:
    """On a plate in the picture's corner. Its tooltip has its rule, and how to answer it."""
    canvas, name, heading = ui.canvas, boss.text.partition("\n")[0], words("land.boss")
    width = max(canvas.width_of(name, theme.SMALL_BOLD), canvas.width_of(heading, theme.SMALL)) + 62
    plate = picture.inset(4).cut_bottom(44)[0].cut_right(min(width, picture.width - 8))[0]
    canvas.box(plate, theme.faded(theme.NIGHT, 0.9))
    canvas.box(plate, theme.faded(theme.DANGER, 0.5), fill=0, stroke=1)
    portrait, text = plate.inset(4, 3).cut_left(38, gap=6)
    boss.picture(canvas, portrait)
    above, below = text.rows(2, gap=0)
    canvas.text(heading, above, theme.SMALL, theme.DANGER)
    canvas.text(name, below, theme.SMALL_BOLD)
    ui.hotspot(plate, tip=boss.text)


def _parts_in_towers(seat: Seat) -> list[PartRow]:
    """Each kind once. What a land does to every other kind is in its tooltip."""
    parts = (part for tower in carried_towers(seat.world).values() for part in tower.parts)
    return list({(each.slot, each.kind): row_of(seat.config, each) for each in parts}.values())
