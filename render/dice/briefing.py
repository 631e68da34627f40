"""What the map shows before a harbour: the rival, the buildings, and how the game is played."""

from components.run.progress import Chart
from config.schemas import Config
from config.schemas.dice.rival import RivalRow
from config.schemas.run.modes import NodeKind
from render.api import MIDDLE, Rect, Ui, icons, listed, local, theme, words
from render.dice.art.buildings import glints, harbour, night_sky
from render.dice.art.faces import clover, die
from render.dice.wording import describe_activity, describe_gifts, describe_rival
from render.parts.pictures import draw_picture
from render.run import frame
from render.run.seat import Seat
from systems.dice.deal import Deal, deal_of
from systems.dice.harbour import (
    starting_rolls,
)
from systems.setting import mode_row


def briefing(ui: Ui, seat: Seat, kind: NodeKind) -> tuple[Rect | None, str] | None:
    if kind is not NodeKind.HARBOUR or seat.world.has(Chart):
        return None
    world, config, canvas = seat.world, seat.config, ui.canvas
    mode = mode_row(world, config)
    game, deal = config.dice_game[mode.dice_game], deal_of(world, config)
    area, rest = frame.BODY.cut_bottom(150) if mode.length > 1 else (frame.BODY, None)
    cards, scene = area.cut_bottom(140)
    if scene.height > 200:
        _show_deal(ui, scene, config, deal)
    facts = {"rolls": starting_rolls(world, config, game), "buildings": game.plots}
    faces = config.dice_set[game.dice_set].faces
    names = ("roll", "build", *["charms"] * bool(game.charm_slots), "lucky")
    for name, card in zip(names, cards.columns(len(names)), strict=True):
        icon, text = ui.panel(card).inset(2).cut_left(48, gap=14)
        at = icon.x, icon.top + 28
        if name == "roll":
            die(canvas, at, 44, faces[len(faces) // 2], -10)
        elif name == "build":
            icons.chip(canvas, *at, 44)
        elif name == "charms":
            draw_picture(canvas, *at, 50, ())
        else:
            clover(canvas, at, 58, theme.HEALTH)
        title, text = text.cut_top(24, gap=4)
        canvas.text(words(f"briefing.{name}"), title, theme.BODY_BOLD)
        ui.paragraph(words(f"briefing.{name}_text", **facts), text)
    return rest, words("map.hint_harbour")


def _show_rival(ui: Ui, area: Rect, row: RivalRow) -> None:
    face, text = ui.panel(area).inset(0, -4).cut_left(72, gap=12)
    draw_picture(ui.canvas, face.x, face.y, 68, row.picture)
    names, text = text.cut_left(140)
    title, name = Rect.around(names.x, names.y, names.width, 44).rows(2, gap=0)
    ui.canvas.text(words("rival.title"), title, theme.SMALL, theme.MUTED)
    ui.canvas.text(local(row.display_name), name, theme.BODY_BOLD, theme.of_hue(row.hue))
    ui.paragraph(describe_rival(row), text.inset(0, 6))


def _show_deal(ui: Ui, area: Rect, config: Config, deal: Deal) -> None:
    if deal.rival or deal.activity:
        top, area = area.cut_top(92)
        activity, rival = top.cut_right(380) if deal.activity else (top, top)
        if deal.rival:
            _show_rival(ui, rival, config.dice_rival[deal.rival])
        if deal.activity:
            title, text = ui.panel(activity).cut_top(22, gap=2)
            told = describe_activity(config, deal.activity)
            ui.canvas.text(told, title, theme.BODY_BOLD, theme.ENERGY)
            ui.paragraph(words("side.activity_tip"), text)
    captions, scene = area.cut_bottom(46, gap=4)
    rows = [config.dice_building[name] for name in deal.buildings]
    night_sky(ui.canvas, scene)
    harbour(ui.canvas, scene, config, {row.key: len(row.prices) for row in rows})
    glints(ui.canvas, scene)
    for row, place in zip(rows, captions.centred(len(rows), area.width / 5, gap=6), strict=True):
        name, gifts = place.rows(2, gap=0)
        ui.canvas.text(
            local(row.display_name), name, theme.BODY_BOLD, theme.of_hue(row.hue), MIDDLE
        )
        ui.canvas.text(listed(describe_gifts(row)), gifts, theme.SMALL, theme.MUTED, MIDDLE)
        ui.hotspot(
            place, tip="\n".join([local(row.display_name), *describe_gifts(row, "perk_tip")])
        )
