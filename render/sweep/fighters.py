"""The enemies' cards, in a fight and ahead on the map, and any fighter's statuses."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from components.sweep.fight import Status
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.enemy import Armor, Beat, SweepEnemyRow
from config.schemas.sweep.settlement import EffectPool
from render.api import MIDDLE, RIGHT, ROUND, Canvas, Rect, Ui, icons, key, theme
from render.run.seat import Seat
from render.sweep import layout
from render.sweep.standing import Standing
from render.sweep.wording import (
    describe_armour,
    describe_blow,
    describe_status,
    enemy_abilities,
    foe_name,
)
from systems.sweep.combat.damage import beats_ahead
from systems.sweep.sights import delve_at

CHARGES = {"base": theme.TEXT, "damage_a": theme.CYAN, "damage_b": theme.ENERGY}
"""The colour of each of the hero's three kinds of damage."""

_BEAT_COLOURS = {Beat.ATTACK: theme.TEXT, Beat.CHARGE: theme.MUTED, Beat.HEAVY: theme.DANGER}
_COLOURS = {
    EffectPool.HERO_OFFENSE: theme.ORANGE,
    EffectPool.HERO_DEFENSE: theme.SHIELD,
    EffectPool.ENEMY_OUTPUT: theme.ACCENT,
    EffectPool.FLAT_ATTACH: theme.DANGER,
    None: theme.MUTED,
}


def foe_places(count: int) -> list[Rect]:
    return layout.FOES.centred(count, 380)


def foe_cards(ui: Ui, config: Config, standing: Standing, aim: Callable[[int], object]) -> None:
    alive = [number for number, foe in enumerate(standing.foes) if foe.hp]
    later = [number for number in alive if number > standing.forecast.target]
    following = min(later or alive, default=0)
    for number, area in enumerate(foe_places(len(standing.foes))):
        keys = (key.T, key.TAB) if number == following else ()
        hovered = number in alive and ui.hotspot(area, partial(aim, number), keys=keys)
        ui.canvas.box(area, theme.RAISED if hovered and len(alive) > 1 else theme.PANEL)
        _card(ui, area.inset(10, 8), config, standing, number)
        if number not in alive:
            ui.canvas.box(area, theme.faded(theme.NIGHT, 0.6))
        elif number == standing.forecast.target:
            ui.canvas.box(area, theme.ACCENT, fill=0, stroke=1.5)


def portrait(canvas: Canvas, area: Rect, row: SweepEnemyRow) -> None:
    x, y, size, colour = area.x, area.y, area.height, theme.of_hue(row.hue)
    look = {"sides": row.sides, "corner": 2 if row.sides > 2 else ROUND, "fill": 0.25, "glow": 10}
    stroke = 2 if row.armor_type is Armor.NONE else size / 11
    body = x, y + size / 10 * (row.sides == 3)
    canvas.shape(*body, size, colour, aim=icons.UP, stroke=stroke, **look)
    for side in (-1, 1):
        eye = x + side * size / 8, y + size / 9 * (row.sides == 3)
        canvas.shape(*eye, size / 6, theme.WHITE, height=size / 14, aim=(0.9, -0.44 * side))


def armour_badge(ui: Ui, area: Rect, config: Config, row: SweepEnemyRow) -> None:
    colour = CHARGES.get(f"damage_{row.armor_type}", theme.MUTED)
    if row.armor_type is not Armor.NONE:
        icon, area = area.cut_left(14, gap=5)
        icons.shield(ui.canvas, icon.x, icon.y, 15, colour)
    width = ui.canvas.text(words(f"armour.{row.armor_type}"), area, theme.SMALL, colour)
    ui.hotspot(area._replace(width=width), tip=describe_armour(config, row))


def ability_badge(ui: Ui, area: Rect, config: Config, row: SweepEnemyRow) -> None:
    """A mark on a portrait's corner. The whole portrait has the tooltip."""
    if lines := enemy_abilities(config, row):
        ui.canvas.shape(area.right - 4, area.top + 8, 20, theme.NIGHT)
        icons.spark(ui.canvas, area.right - 4, area.top + 8, 17, theme.GOLD)
        ui.hotspot(area, tip="\n".join([local(row.display_name), *lines]))


def beat_chip(ui: Ui, area: Rect, beat: Beat, damage: int, tip: str, now: bool = False) -> None:
    canvas, colour = ui.canvas, _BEAT_COLOURS[beat]
    canvas.box(area, colour if now else theme.LINE, corner=8, fill=0.1, stroke=1.5 if now else 1)
    label = figure(damage) if damage or beat is not Beat.CHARGE else ""
    width = 16 + (canvas.width_of(label, theme.SMALL_BOLD) + 3 if label else 0)
    content = Rect.around(area.x, area.y, min(width, area.width), area.height)
    icon, text = content.cut_left(16, gap=3)
    if beat is Beat.CHARGE:
        canvas.shape(icon.x, icon.y, 14, colour, fill=0.1, stroke=1.5)
        canvas.shape(icon.x, icon.y, 5, colour)
    for offset in {Beat.ATTACK: (0,), Beat.HEAVY: (-3.5, 3.5)}.get(beat, ()):
        canvas.shape(icon.x + offset, icon.y, 16, colour, height=3, aim=(0.5, -0.866))
    canvas.text(label, text, theme.SMALL_BOLD, colour)
    ui.hotspot(area, tip=tip)


def _card(ui: Ui, area: Rect, config: Config, standing: Standing, number: int) -> None:
    canvas, row, foe = ui.canvas, standing.row, standing.foes[number]
    head, area = area.cut_top(46, gap=6)
    face, head = head.cut_left(head.height)
    portrait(canvas, face.inset(1), row)
    ability_badge(ui, face, config, row)
    name, armour = head.inset(0, 3).rows(2, gap=0)
    canvas.text(foe_name(row, number, len(standing.foes)), name, theme.BODY_BOLD)
    armour_badge(ui, armour, config, row)
    bar, area = area.cut_top(20, gap=6)
    text = f"{figure(foe.hp)} / {figure(foe.full_hp)}"
    meter = bar.cut_right(canvas.text(text, bar, theme.SMALL_BOLD, align=RIGHT))[1].inset(0, 6)
    dealt = standing.forecast.dealt * (number == standing.forecast.target and not standing.settled)
    ui.meter(meter, foe.hp / foe.full_hp, theme.ENERGY)
    if foe.hp > dealt:
        left = max(meter.width * (foe.hp - dealt) / foe.full_hp, 8)
        canvas.box(meter._replace(width=left), theme.HEALTH)
    ui.hotspot(bar, tip=words("fight.foe_health_tip"))
    statuses, area = area.cut_top(20, gap=6)
    if not foe.hp:
        canvas.text(words("fight.fallen"), area, theme.BODY_BOLD, theme.MUTED, MIDDLE)
        return
    status_row(ui, statuses, config, standing.statuses[number])
    beats = beats_ahead(row, foe.atk, standing.round.number)
    for ahead, place in enumerate(area.columns(len(beats), gap=4)):
        label, chip = place.cut_top(18, gap=2)
        canvas.text(words(f"fight.beat_{ahead}"), label, theme.SMALL, theme.MUTED, MIDDLE)
        beat, damage = beats[ahead]
        about = words(f"beat_tip.{beat}")
        tip = f"{about}\n{words('fight.raw_beat', damage=figure(damage))}"
        if not ahead and (blow := standing.forecast.beats.get(number)):
            damage = blow.damage
            tip = f"{about}\n{describe_blow(blow.deed, blow.terms, damage)}"
        beat_chip(ui, chip, beat, damage, tip, now=not ahead)


def fight_ahead(
    ui: Ui, title: Rect, area: Rect, seat: Seat, place: Place, kind: NodeKind, lane: int
) -> None:
    config, canvas = seat.config, ui.canvas
    delve = delve_at(seat.world, config, place, kind)
    row, board = delve.enemy, delve.board
    size = words("map.board", width=board.board_width, height=board.board_height, mines=board.mines)
    fogs = [local(each.display_name) for each in delve.fogs]
    canvas.text("  ·  ".join([size, *fogs]), title, theme.SMALL, theme.MUTED, RIGHT)
    face, area = area.cut_left(area.height, gap=12)
    portrait(canvas, face, row)
    ability_badge(ui, face, config, row)
    text, area = area.cut_left(320)
    name, facts = text.rows(2, gap=0)
    counts = " – ".join(map(str, dict.fromkeys(delve.head_count)))
    canvas.text(f"{counts} × {local(row.display_name)}", name, theme.BODY_BOLD)
    width = canvas.text(
        words("map.foe_health", hp=figure(delve.hp)), facts, theme.SMALL, theme.MUTED
    )
    armour_badge(ui, facts.cut_left(width, gap=16)[1], config, row)
    label, area = area.inset(0, 6).cut_left(70)
    canvas.text(words("map.beats"), label, theme.SMALL, theme.MUTED)
    for beat, damage in delve.beats:
        chip, area = area.cut_left(64, gap=6)
        beat_chip(ui, chip, beat, damage, words(f"beat_tip.{beat}"))


def status_row(ui: Ui, area: Rect, config: Config, statuses: list[Status]) -> None:
    """With their names if there is room."""
    stacks = Counter[str]()
    for status in statuses:
        stacks[status.effect_id] += status.stacks
    labels = {
        name: local(config.status_effect[name].display_name) + (f" ×{count}" if count > 1 else "")
        for name, count in stacks.items()
    }
    if sum(ui.canvas.width_of(label, theme.SMALL) + 26 for label in labels.values()) > area.width:
        labels = {name: str(count) for name, count in stacks.items()}
    for name, label in labels.items():
        if (width := ui.canvas.width_of(label, theme.SMALL) + 19) <= area.width:
            chip, area = area.cut_left(width)
            pool = config.settlement.effect_pool_map.get(name)
            _icon(ui.canvas, chip.left + 7, chip.y, pool)
            ui.canvas.text(label, chip.cut_left(18, gap=0)[1], theme.SMALL, _COLOURS[pool])
            copies = [status for status in statuses if status.effect_id == name]
            ui.hotspot(chip, tip=describe_status(config, copies))


def _icon(canvas: Canvas, x: float, y: float, pool: EffectPool | None) -> None:
    colour = _COLOURS[pool]
    if pool is EffectPool.HERO_DEFENSE:
        icons.shield(canvas, x, y, 15, colour)
    elif pool is EffectPool.FLAT_ATTACH:
        icons.spark(canvas, x, y, 15, colour)
    else:
        up = -1 if pool is EffectPool.HERO_OFFENSE else 1
        canvas.shape(x, y - 2 * up, 15, colour, sides=3, corner=1, aim=(0, up))
