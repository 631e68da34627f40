"""The enemies' cards, in a fight and ahead on the map, and any fighter's statuses."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from components.sweep.fight import Status
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.settlement import EffectPool
from render.api import MIDDLE, RIGHT, Canvas, Rect, Ui, figure, icons, key, local, theme, words
from render.run.seat import Seat
from render.sweep import layout
from render.sweep.board_badges import board_badges
from render.sweep.portraits import armour_badge, beat_chip, portrait_with_tip
from render.sweep.standing import Standing
from render.sweep.wording import (
    describe_beat,
    describe_blow,
    describe_enemy,
    describe_status,
    foe_name,
    rule_names,
)
from systems.sweep.combat.damage import beats_ahead
from systems.sweep.sights import delve_at

_COLOURS = {
    EffectPool.HERO_OFFENSE: theme.ORANGE,
    EffectPool.HERO_DEFENSE: theme.SHIELD,
    EffectPool.ENEMY_OUTPUT: theme.ACCENT,
    EffectPool.FLAT_ATTACH: theme.DANGER,
    None: theme.MUTED,
}


def foe_places(standing: Standing) -> dict[int, Rect]:
    """The area of each enemy's card, by the enemy's number."""
    numbers = standing.on_cards
    width = layout.FOES.width if len(numbers) == 1 else 380
    return dict(zip(numbers, layout.FOES.centred(len(numbers), width), strict=True))


def foe_cards(ui: Ui, config: Config, standing: Standing, aim: Callable[[int], object]) -> None:
    alive = [number for number, foe in enumerate(standing.foes) if foe.hp]
    later = [number for number in alive if number > standing.forecast.target]
    following = min(later or alive, default=0)
    for number, area in foe_places(standing).items():
        keys = (key.T, key.TAB) if number == following else ()
        hovered = number in alive and ui.hotspot(area, partial(aim, number), keys=keys)
        ui.canvas.box(area, theme.RAISED if hovered and len(alive) > 1 else theme.PANEL)
        _card(ui, area.inset(10, 8), config, standing, number)
        if number not in alive:
            ui.canvas.box(area, theme.faded(theme.NIGHT, 0.6))
        elif number == standing.forecast.target:
            ui.canvas.box(area, theme.ACCENT, fill=0, stroke=1.5)


def _card(ui: Ui, area: Rect, config: Config, standing: Standing, number: int) -> None:
    """Draw an enemy's card. A lone enemy's has a large portrait, and the names of its rules."""
    canvas, row, foe = ui.canvas, standing.kinds[number], standing.foes[number]
    if is_alone := len(standing.foes) == 1:
        face, area = area.cut_left(area.height, gap=12)
        head, area = area.cut_top(46, gap=6)
    else:
        head, area = area.cut_top(46, gap=6)
        face, head = head.cut_left(head.height, gap=4)
    portrait_with_tip(ui, face.inset(8 if is_alone else 2), config, row)
    name, armour = head.inset(0, 3).rows(2, gap=0)
    title = foe_name(standing.kinds[: len(standing.foes)], number)
    fits = canvas.width_of(title, theme.BODY_BOLD) <= name.width
    width = canvas.text(title, name, theme.BODY_BOLD if fits else theme.SMALL_BOLD)
    if is_alone and (rules := rule_names(config, row)):
        place = name.cut_left(width, gap=16)[1]
        canvas.text(rules, place, theme.SMALL_BOLD, theme.GOLD, RIGHT)
        ui.hotspot(place, tip=describe_enemy(config, row))
    armour_badge(ui, armour, config, foe.armour or row.armor_type)
    bar, area = area.cut_top(20, gap=6)
    _health(ui, bar, standing, number)
    statuses, area = area.cut_top(20, gap=6)
    if not foe.hp:
        canvas.text(words("fight.fallen"), area, theme.BODY_BOLD, theme.MUTED, MIDDLE)
        return
    statuses = shield_badge(ui, statuses, foe.shield, words("fight.foe_shield_tip"))
    status_row(ui, statuses, config, standing.statuses[number])
    _beats(ui, area, config, standing, number)


def _health(ui: Ui, bar: Rect, standing: Standing, number: int) -> None:
    canvas, foe = ui.canvas, standing.foes[number]
    text = f"{figure(foe.hp)} / {figure(foe.full_hp)}"
    meter = bar.cut_right(canvas.text(text, bar, theme.SMALL_BOLD, align=RIGHT))[1].inset(0, 6)
    dealt = standing.forecast.dealt * (number == standing.forecast.target and not standing.settled)
    ui.meter(meter, foe.hp / foe.full_hp, theme.ENERGY)
    if foe.hp > dealt:
        left = max(meter.width * (foe.hp - dealt) / foe.full_hp, 8)
        canvas.box(meter._replace(width=left), theme.HEALTH)
        if dealt:
            canvas.shape(meter.left + left, meter.y, 3, theme.WHITE, height=meter.height + 8)
    ui.hotspot(bar, tip=words("fight.foe_health_tip"))


def _beats(ui: Ui, area: Rect, config: Config, standing: Standing, number: int) -> None:
    row = standing.kinds[number]
    beats = beats_ahead(row, standing.foes[number], standing.round.number)
    for ahead, place in enumerate(area.columns(len(beats), gap=4)):
        label, chip = place.cut_top(18, gap=2)
        ui.canvas.text(words(f"fight.beat_{ahead}"), label, theme.SMALL, theme.MUTED, MIDDLE)
        beat, damage = beats[ahead]
        sums = words("fight.raw_beat", damage=figure(damage))
        if not ahead and (blow := standing.forecast.beats.get(number)):
            damage, sums = blow.damage, describe_blow(blow.deed, blow.terms, blow.damage)
        lines = [describe_beat(config, row, beat), *[sums] * bool(damage or not beat.is_trick)]
        beat_chip(ui, chip, beat, damage, "\n".join(lines), now=not ahead)


def shield_badge(ui: Ui, area: Rect, shield: int, tip: str) -> Rect:
    """Draw the amount of a shield, if there is one, and return the room beside it."""
    if not shield:
        return area
    label = figure(shield)
    chip, area = area.cut_left(ui.canvas.width_of(label, theme.SMALL_BOLD) + 21)
    icons.shield(ui.canvas, chip.left + 8, chip.y, 17, theme.WHITE)
    ui.canvas.text(label, chip.cut_left(19, gap=0)[1], theme.SMALL_BOLD, theme.WHITE)
    ui.hotspot(chip, tip=tip)
    return area


def fight_ahead(
    ui: Ui, title: Rect, area: Rect, seat: Seat, place: Place, kind: NodeKind, lane: int
) -> None:
    config, canvas = seat.config, ui.canvas
    delve = delve_at(seat.world, config, place, kind, lane)
    row, board = delve.enemy, delve.board
    size = words("map.board", width=board.board_width, height=board.board_height, mines=board.mines)
    rest = title.cut_right(canvas.text(size, title, theme.SMALL, theme.MUTED, RIGHT), gap=16)[1]
    badges = rest.cut_right(min(rest.width / 2, 320))[0]
    board_badges(ui, badges, config, delve.plan.biome, delve.plan.variations, RIGHT)
    face, area = area.cut_left(area.height, gap=12)
    portrait_with_tip(ui, face, config, row)
    text, area = area.cut_left(420)
    name, facts = text.rows(2, gap=0)
    band = [f"{' – '.join(map(str, dict.fromkeys(delve.head_count)))} × {local(row.display_name)}"]
    band += (
        f"{n} × {local(config.bestiary[e].display_name)}" for e, n in Counter(row.escort).items()
    )
    canvas.text("  +  ".join(band), name, theme.BODY_BOLD)
    ui.hotspot(name, tip=describe_enemy(config, row))
    health = words("map.foe_health", hp=figure(delve.hp))
    width = canvas.text(health, facts, theme.SMALL, theme.MUTED)
    armour_badge(ui, facts.cut_left(width, gap=16)[1], config, row.armor_type)
    label, area = area.inset(0, 6).cut_left(70)
    canvas.text(words("map.beats"), label, theme.SMALL, theme.MUTED)
    chips = area.columns(max(len(delve.beats), 6), gap=6)
    for (beat, damage), chip in zip(delve.beats, chips, strict=False):
        beat_chip(ui, chip, beat, damage, describe_beat(config, row, beat))


def status_row(ui: Ui, area: Rect, config: Config, statuses: list[Status]) -> None:
    """Draw a fighter's statuses, with their names if there is room."""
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
            status_icon(ui.canvas, chip.left + 7, chip.y, pool)
            ui.canvas.text(label, chip.cut_left(18, gap=0)[1], theme.SMALL, _COLOURS[pool])
            copies = [status for status in statuses if status.effect_id == name]
            ui.hotspot(chip, tip=describe_status(config, copies))


def status_icon(canvas: Canvas, x: float, y: float, pool: EffectPool | None) -> None:
    colour = _COLOURS[pool]
    if pool is EffectPool.HERO_DEFENSE:
        icons.shield(canvas, x, y, 15, colour)
    elif pool is EffectPool.FLAT_ATTACH:
        icons.spark(canvas, x, y, 15, colour)
    else:
        up = -1 if pool is EffectPool.HERO_OFFENSE else 1
        canvas.shape(x, y - 2 * up, 15, colour, sides=3, corner=1, aim=(0, up))
