"""On the map: the fight that lies ahead, and the hero who will meet it."""

from components.run.hero import Pack
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.engine.schema.progress import Place
from config.schemas.run.modes import NodeKind
from render.engine.drawing import theme
from render.engine.drawing.canvas import RIGHT
from render.engine.drawing.rect import Rect
from render.engine.seat import Seat
from render.engine.widgets.ui import Ui
from render.sweep.foes import armour_badge, beat_chip, portrait
from render.sweep.wording import pack_contents
from systems.setting import difficulty_of
from systems.sweep.combat.damage import beat_damage
from systems.sweep.combat.fight import head_count, new_foe


def fight_ahead(ui: Ui, title: Rect, area: Rect, seat: Seat, place: Place, kind: NodeKind) -> None:
    config, canvas = seat.config, ui.canvas
    row, board = config.enemy.locate(*place)[0], config.board_gen.locate(*place)[0]
    foe = new_foe(
        row, config.difficulty.locate(*place)[0], kind, difficulty_of(seat.world, config).hp_percent
    )
    size = words("map.board", width=board.board_width, height=board.board_height, mines=board.mines)
    fogs = [
        local(each.display_name)
        for each in config.variation.values()
        if each.suits(place[0], board)
    ]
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


def pack_panel(ui: Ui, area: Rect, seat: Seat) -> None:
    pack = seat.world.single(Pack)
    title, area = ui.panel(area).cut_top(22)
    ui.canvas.text(words("map.pack"), title, theme.BODY_BOLD)
    banked = words("map.banked", points=figure(pack.banked_points))
    ui.canvas.text(banked, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title, tip=words("map.pack_tip"))
    if not (contents := pack_contents(seat.config, pack)):
        ui.canvas.text(words("fight.no_items"), area, theme.SMALL, theme.DISABLED)
    for (_, _, label, tip), place in zip(
        contents, area.columns(max(len(contents), 6)), strict=False
    ):
        ui.canvas.box(place, theme.RAISED)
        ui.canvas.text(label, place.inset(12, 0), theme.SMALL_BOLD)
        ui.hotspot(place, tip=tip)
