"""A bench of the workshop, with its tower before and after the part that is in hand."""

from functools import partial

from components.run.inventory import Assembly, Fitted, Part
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.pool import NOBODY
from render.api import MIDDLE, NUMBER_KEYS, Look, Rect, Ui, theme
from render.parts.marks import mark_row, tower_marks
from render.parts.tiles import (
    TILE_HEIGHT,
    empty_tile,
    part_tile,
    stat_rows,
    tower_heading,
)
from render.parts.wording import tag_name
from render.run.seat import Seat
from systems.defense.towers.stats import stats_of
from systems.parts import accessories_of, stacks_of
from systems.run.inventory import carried_towers, on_bench, tower_on
from systems.run.workshop import (
    FitPart,
    RemovePart,
    SetCarried,
    TakeApart,
    benches_of,
    why_not_carry,
)

_STATS = ("damage", "dps", "range", "turn", "price")


class Hand:
    """The part that the player has picked up, and where it can be put down."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.entity = NOBODY

    @property
    def part(self) -> Part | None:
        return self._seat.world.find(self.entity, Part)

    @property
    def is_fitted(self) -> bool:
        return self._seat.world.find(self.entity, Fitted) is not None

    def is_from(self, bench: int) -> bool:
        return self._seat.world.find(self.entity, Fitted) == Fitted(bench)

    def take(self, ui: Ui, entity: int) -> None:
        self.entity = entity
        if self.part and not (self.part.durability or self.is_fitted):
            ui.notify(words("run.worn_part"))
            self.let_go()

    def let_go(self) -> None:
        self.entity = NOBODY

    def fit(self, ui: Ui, bench: int) -> None:
        if self.part and not self.is_from(bench):
            self._seat.send(ui, FitPart(self.entity, bench))
        self.let_go()

    def put_away(self, ui: Ui) -> None:
        if self.is_fitted:
            self._seat.send(ui, RemovePart(self.entity))
        self.let_go()


def bench(ui: Ui, area: Rect, seat: Seat, hand: Hand, number: int, over: int | None) -> None:
    """`over` is the bench under the pointer, whose part would come back to the hand's own bench."""
    world, config = seat.world, seat.config
    fitted, tower = on_bench(world, number), tower_on(world, number)
    held = None if hand.is_from(number) else hand.part
    fit = partial(hand.fit, ui, number)
    hovered = ui.hotspot(area, fit if held else None, keys=NUMBER_KEYS[number], drop=fit)
    inside = ui.panel(area).inset(-3)
    if held:
        ui.canvas.box(area, theme.ACCENT if hovered else theme.LINE, fill=0, stroke=1.5)
    heading, inside = inside.cut_top(42, gap=6)
    if tower:
        tower_heading(
            ui, heading, config, tower, dim=number not in carried_towers(world), bench=number
        )
    else:
        name, lacking = heading.inset(4, 2).rows(2, gap=0)
        title = words("workshop.bench", number=number + 1)
        ui.canvas.text(title, name, theme.BODY_BOLD, theme.MUTED)
        slots = listed(words(f"slot.{s}").lower() for s in Slot if s not in fitted)
        ui.canvas.text(words("workshop.needs", slots=slots), lacking, theme.SMALL, theme.MUTED)
    for slot in Slot:
        place, inside = inside.cut_top(TILE_HEIGHT - 2, gap=4)
        if entity := fitted.get(slot):
            action = fit if held else partial(hand.take, ui, entity)
            part, chosen = world.get(entity, Part), entity == hand.entity
            quiet = hand.part is not None
            part_tile(ui, place, config, part, action, chosen=chosen, quiet=quiet, drags=not held)
        else:
            empty_tile(ui, place, words(f"slot.{slot}"))
        if held and held.slot is slot:
            ui.canvas.box(place, theme.ACCENT, corner=8, fill=0.05, stroke=1)
    target = number if held else over if hand.is_from(number) and over != number else None
    now = benches_of(world, config).towers.get(number)
    swap = None if target is None else FitPart(hand.entity, target)
    then = benches_of(world, config, swap).towers.get(number) if swap else None
    if now and swap and (warning := _warning(config, number, now, then)):
        line, inside = inside.cut_bottom(30, gap=4)
        ui.canvas.text(warning, line, theme.SMALL_BOLD, theme.DANGER, MIDDLE)
        ui.hotspot(line, tip=warning)
    else:
        inside = _buttons(ui, inside, seat, number)
    _before_and_after(ui, inside, seat, now, then)


def _warning(config: Config, number: int, now: Assembly, then: Assembly | None) -> str:
    """What a swap would take from the tower on a bench."""
    if not then:
        return words("chooser.empties", bench=number + 1)
    lapsed = (tag for tag in now.masteries if tag not in then.masteries)
    names = [words("mastery.name", tag=tag_name(config, tag, 1)) for tag in lapsed]
    left = stacks_of(config, then)
    for tag, stacks in (stacks_of(config, now) - left).items():
        names.append(tag_name(config, tag, 1) + f" ×{stacks}" * bool(left[tag]))
    kept = len(accessories_of(config, then))
    names += (local(row.display_name) for row in accessories_of(config, now)[kept:])
    return words("workshop.loses", names=listed(names)) if names else ""


def _before_and_after(
    ui: Ui, area: Rect, seat: Seat, now: Assembly | None, then: Assembly | None
) -> None:
    if shown := then or now:
        config = seat.config
        before, after = (stats_of(config, each) if each else None for each in (now, then))
        area = stat_rows(ui, area.inset(3, 0), config, _STATS, before, after)
        mark_row(ui, area, tower_marks(config, shown), area.inset(-theme.PADDING))


def _buttons(ui: Ui, area: Rect, seat: Seat, number: int) -> Rect:
    world = seat.world
    buttons, area = area.cut_bottom(30, gap=4)
    if not on_bench(world, number):
        return area
    carry, apart = buttons.columns(2)
    carried = number in carried_towers(world)
    command = SetCarried(number, not carried)
    label = words("workshop.carried" if carried else "workshop.not_carried")
    tip = words("workshop.carry_tip", wear=seat.config.defense_rules.wear)
    look = Look.CHOSEN if carried else Look.PLAIN
    refusal = why_not_carry(world, seat.config, command)
    seat.button(ui, carry, label, command, refusal, tip=tip, look=look)
    label, tip = words("workshop.apart"), words("workshop.apart_tip")
    seat.button(ui, apart, label, TakeApart(number), tip=tip)
    return area
