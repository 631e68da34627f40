"""An event: its options with their terms and odds, and the picking of parts that one costs."""

from collections.abc import Iterator
from functools import partial

from components.run.visits import Event
from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.event import EventOutcome, Option, Prize
from config.schemas.run.quality import BEST, WORST
from config.schemas.run.stats import Stat
from render.api import ENTER_KEYS, MIDDLE, NUMBER_KEYS, Look, Pager, Rect, Ui, theme
from render.parts.wording import name_slots
from render.run import frame, loadout
from render.run.chooser import owned_parts, part_shelf, picking_dialog
from render.run.holdings import medallion
from render.run.seat import Seat
from render.run.wording import change_line, named_line
from systems.holdings import stat
from systems.run import events
from systems.run.events import ChooseOption
from systems.run.inventory import slots_lacking


class EventScreen:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._pager = seat, Pager()
        self._paying: ChooseOption | None = None
        """The option that is waiting for its parts, with those picked so far."""
        self._event: Event | None = None

    def compose(self, ui: Ui) -> None:
        seat = self._seat
        if (event := seat.world.single(Event)) is not self._event:  # the next one, or a reload
            self._event, self._paying = event, None
        row = seat.config.event[event.event_id]
        name = local(row.display_name)
        title, area = loadout.visit_panel(ui, seat, name, theme.VIOLET, 48, gap=2)
        text, area = area.cut_top(52)
        if row.picture:
            medallion(ui.canvas, title.left + 110, title.top + 48, 96, row.picture)
        ui.paragraph(local(row.text), text.inset(180, 0), theme.BODY, theme.TEXT, MIDDLE)
        for number, place in enumerate(area.centred(len(row.options), 390, theme.MARGIN)):
            self._option(ui, place, number, row.options[number])
        frame.way_out(ui, seat, words("event.leave"), words("event.hint"))
        if self._paying:
            self._picker(ui, self._paying)

    def _option(self, ui: Ui, area: Rect, number: int, option: Option) -> None:
        seat, canvas = self._seat, ui.canvas
        why_not = seat.why_not(events.why_not_offered(seat.world, seat.config, option))
        canvas.box(area.inset(-1), theme.LINE)
        button, area = ui.panel(area).cut_bottom(40)
        terms, area = area.cut_top(40, gap=0)
        colour = theme.DANGER if why_not and not seat.watching else theme.GOLD
        described = _describe_terms(seat.config, option)
        ui.paragraph(described, terms, theme.SMALL_BOLD, colour)
        ui.hotspot(terms, tip=described)
        _odds(ui, area, seat, option)
        choose = self._pick_for if option.cost.parts else partial(seat.send, ui)
        label, action = local(option.label), partial(choose, ChooseOption(number))
        keys = NUMBER_KEYS[number]
        ui.button(button, label, action, keys=keys, why_not=why_not, look=Look.OUTLINED)

    def _picker(self, ui: Ui, command: ChooseOption) -> None:
        seat, world = self._seat, self._seat.world
        option = events.options_of(world, seat.config)[command.option]
        title = words("event.picked", picked=len(command.parts), count=option.cost.parts)
        header, area, foot, pay = picking_dialog(ui, title, partial(self._pick_for, None))

        def toggle(entity: int) -> None:
            parts = [each for each in command.parts if each != entity]
            parts += [entity] * (entity not in command.parts)
            self._pick_for(ChooseOption(command.option, tuple(parts[-option.cost.parts :])))

        parts, places = owned_parts(world, spares_first=True), area.grid(5, 6, gap=6)
        part_shelf(ui, seat, self._pager.lay_out(ui, parts, places, header), toggle, command.parts)
        if lacking := slots_lacking(world, command.parts):
            warning = words("event.would_strand", slots=name_slots(lacking))
            ui.canvas.text(warning, foot, theme.SMALL_BOLD, theme.DANGER)
        label, action = local(option.label), partial(self._pay, ui, command)
        why_not = seat.why_not(events.why_not_choose(world, seat.config, command))
        ui.button(pay, label, action, keys=ENTER_KEYS, why_not=why_not, look=Look.MAIN)

    def _pick_for(self, command: ChooseOption | None) -> None:
        self._paying = command

    def _pay(self, ui: Ui, command: ChooseOption) -> None:
        self._paying = None
        self._seat.send(ui, command)


def _odds(ui: Ui, area: Rect, seat: Seat, option: Option) -> None:
    count = len(option.outcomes)
    lines = area.rows(count, gap=0)
    for outcome, share, line in zip(option.outcomes, events.odds_of(option), lines, strict=False):
        described = _describe_outcome(seat, outcome)
        odds, text = line.cut_left(52, gap=14)
        ui.canvas.text(percent(share), odds._replace(height=22), theme.BODY_BOLD, align=MIDDLE)
        ui.meter(Rect(odds.left, odds.top + 25, odds.width, 4), share, theme.VIOLET)
        style = theme.BODY if count < 3 else theme.SMALL
        ui.paragraph(described[0].upper() + described[1:], text, style, theme.TEXT)
        ui.hotspot(line, tip=words("event.odds_tip", share=percent(share), outcome=described))


def _describe_terms(config: Config, option: Option) -> str:
    needs, cost = option.requires, option.cost
    terms = [
        cost.gold and words("event.costs_gold", gold=figure(cost.gold)),
        cost.parts and words("event.costs_parts", parts=_parts(cost.parts, "part")),
        cost.health and words("event.costs_health", hp=cost.health),
        needs.gold and words("event.needs_gold", gold=figure(needs.gold)),
        needs.quality
        and words("event.needs_quality", name=config.quality[needs.quality].display_name),
        needs.tag and words("event.needs_tag", name=config.tag[needs.tag].display_name),
    ]
    harms = any(each.hurt or any(gain.add < 0 for gain in each.gains) for each in option.outcomes)
    stated = " ".join(term for term in terms if isinstance(term, str))
    return stated or words("event.unpriced" if harms else "event.free")


def _describe_outcome(seat: Seat, outcome: EventOutcome) -> str:
    if outcome.heal_percent:
        percent = stat(seat.world, seat.config, Stat.HEALING, outcome.heal_percent)
        outcome = outcome.model_copy(update={"heal_percent": percent})
    return words("between.clauses").join(_clauses(seat.config, outcome)) or words("event.nothing")


def _clauses(config: Config, outcome: EventOutcome) -> Iterator[str]:
    if outcome.wear:  # the harm first, since a long line loses its end
        yield words("event.wear", wear=outcome.wear)
    if outcome.hurt:
        yield words("event.hurt", hp=outcome.hurt)
    if gold := outcome.gold:
        yield words("event.gold" if gold > 0 else "event.fine", gold=figure(abs(gold)))
    if outcome.energy:
        yield words("event.energy", energy=figure(outcome.energy))
    for name in ("repair", "heal_percent", "rolls", "items", "supplies", "random_relics"):
        if amount := getattr(outcome, name):
            yield words(f"event.{name}", amount=amount)
    if outcome.gains:
        changes = (change_line(each.stat, each.add) for each in outcome.gains)
        yield words("event.gains", gains=listed(changes))
    if outcome.offer:
        yield words(f"event.offer.{outcome.offer}")
    yield from (named_line(config, config.relic[name]) for name in outcome.relics)
    if outcome.prize:
        yield listed(_prize(config, outcome.prize))


def _prize(config: Config, prize: Prize) -> Iterator[str]:
    yield _parts(prize.count, prize.slot or "part")
    if prize.same_kind:
        yield words("event.same_kind")
    if prize.least_quality > WORST:
        least = config.quality[events.prize_quality(prize, [], WORST)]
        yield words("event.least", name=least.display_name)
    if prize.matches_payment:
        how = "event.above" if prize.quality_bonus else "event.matches"
        yield words(how, by=prize.quality_bonus, best=config.quality[BEST].display_name)
    elif prize.quality_bonus and prize.least_quality == WORST:
        yield words("event.bonus", by=prize.quality_bonus)


def _parts(count: int, noun: str) -> str:
    return words(f"one.{noun}") if count == 1 else words(f"several.{noun}", count=count)
