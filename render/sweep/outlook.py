"""On the map: the fight that lies ahead."""

from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.engine.schema.progress import Place
from config.schemas.run.modes import NodeKind
from render.api import RIGHT, Rect, Ui, theme
from render.run.seat import Seat
from render.sweep.fighters import armour_badge, beat_chip, portrait
from systems.setting import difficulty_of
from systems.sweep.combat.damage import beat_damage
from systems.sweep.delves import head_count, new_foe, sweep_place


def fight_ahead(
    ui: Ui, title: Rect, area: Rect, seat: Seat, place: Place, kind: NodeKind, lane: int
) -> None:
    config, canvas = seat.config, ui.canvas
    place = sweep_place(seat.world, config, place)
    row, board = config.enemy.locate(*place)[0], config.board_gen.locate(*place)[0]
    hp_percent = difficulty_of(seat.world, config).hp_percent
    foe = new_foe(row, config.difficulty.locate(*place)[0], kind, hp_percent)
    size = words("map.board", width=board.board_width, height=board.board_height, mines=board.mines)
    variations = config.variation.values()
    fogs = [local(each.display_name) for each in variations if each.suits(place[0], board)]
    canvas.text("  ·  ".join([size, *fogs]), title, theme.SMALL, theme.MUTED, RIGHT)
    face, area = area.cut_left(area.height, gap=12)
    portrait(canvas, face, row)
    text, area = area.cut_left(320)
    name, facts = text.rows(2, gap=0)
    counts = " – ".join(map(str, dict.fromkeys(head_count(seat.world, row))))
    canvas.text(f"{counts} × {local(row.display_name)}", name, theme.BODY_BOLD)
    width = canvas.text(words("map.foe_health", hp=figure(foe.hp)), facts, theme.SMALL, theme.MUTED)
    armour_badge(ui, facts.cut_left(width, gap=16)[1], config, row)
    label, area = area.inset(0, 6).cut_left(70)
    canvas.text(words("map.beats"), label, theme.SMALL, theme.MUTED)
    for beat in row.pattern:
        chip, area = area.cut_left(64, gap=6)
        beat_chip(ui, chip, beat, beat_damage(row, foe.atk, beat), words(f"beat_tip.{beat}"))
