"""On the map, before a harbour: what is to be built, and what the dice pay."""

from components.run.progress import Chart
from config.engine.player.words import words
from config.schemas.run.modes import NodeKind
from render.api import Rect, Ui, icons, theme
from render.dice.art.buildings import harbour_scene
from render.dice.art.faces import clover, die
from render.run import frame
from render.run.seat import Seat
from systems.dice.harbour import starting_rolls
from systems.setting import mode_row


def briefing(ui: Ui, seat: Seat, kind: NodeKind) -> tuple[Rect | None, str] | None:
    if kind is not NodeKind.HARBOUR or seat.world.has(Chart):
        return None
    config, canvas, mode = seat.config, ui.canvas, mode_row(seat.world, seat.config)
    game = config.dice_game[mode.dice_game]
    area, rest = frame.BODY.cut_bottom(150) if mode.length > 1 else (frame.BODY, None)
    cards, scene = area.cut_bottom(150)
    if scene.height > 200:
        levels = {name: len(config.dice_building[name].prices) for name in game.buildings}
        harbour_scene(canvas, scene, config, levels)
    facts = {"rolls": starting_rolls(seat.world, config, game), "buildings": len(game.buildings)}
    faces = config.dice_set[game.dice_set].faces
    for name, card in zip(("roll", "build", "lucky"), cards.columns(3), strict=True):
        icon, text = ui.panel(card).inset(6).cut_left(64, gap=18)
        at = icon.x, icon.top + 34
        if name == "roll":
            die(canvas, at, 56, faces[len(faces) // 2], -10)
        elif name == "build":
            icons.coin(canvas, *at, 54)
        else:
            clover(canvas, at, 72, theme.HEALTH)
        title, text = text.cut_top(26, gap=4)
        canvas.text(words(f"briefing.{name}"), title, theme.BODY_BOLD)
        ui.paragraph(words(f"briefing.{name}_text", **facts), text, theme.BODY)
    return rest, words("map.hint_harbour")
