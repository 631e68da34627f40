"""An event: its options with their terms and odds, and the picking of parts that one costs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from components.run.visits import Event
from config.engine.player.figures import percent
from config.engine.player.words import local, words
from config.schemas.run.event import EventRow, Option
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    NUMBER_KEYS,
    RIGHT,
    Canvas,
    Colour,
    Look,
    Pager,
    Rect,
    Ui,
    theme,
)
from render.parts.pictures import draw_picture, picture_colour
from render.parts.wording import name_slots
from render.run import frame
from render.run.carried import carried_panel
from render.run.chooser import emptied_benches, owned_parts, part_shelf, picking_dialog
from render.run.event_wording import Told, describe_outcome, describe_terms
from render.run.landscape import GROUND, landscape
from render.run.seat import Seat
from systems.run import events
from systems.run.events import ChooseOption
from systems.run.inventory import slots_lacking

_OPTIONS = frame.BODY.cut_left(360)[1]
_BUTTON_WIDTH, _ODDS_WIDTH, _TEXT_WIDTH = 270, 44, 470


class _Line(NamedTuple):
    text: str
    colour: Colour
    way: int
    """Where the arrow before it points: 1 is down, for a harm, -1 is up, and 0 is no arrow."""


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
        area = carried_panel(ui, seat)
        scene, area = area.cut_left(_OPTIONS.left - area.left - theme.GAP)
        event_scene(ui.canvas, scene, seat, row)
        ui.canvas.box(area, theme.FIELD)
        ui.canvas.keep()
        title, area = area.inset(theme.PADDING, 10).cut_top(42, gap=0)
        ui.canvas.text(local(row.display_name), title, theme.TITLE, picture_colour(row.picture))
        text, area = area.cut_top(50)
        ui.paragraph(local(row.text), text, theme.BODY, theme.TEXT)
        places = area.rows(max(len(row.options), 2), gap=6)
        style = _style_for(ui.canvas, seat, row.options, places[0].height - 8)
        for number, (option, place) in enumerate(zip(row.options, places, strict=False)):
            self._option(ui, place, number, option, style)
        frame.way_out(ui, seat, words("event.leave"), words("event.hint"))
        if self._paying:
            self._picker(ui, self._paying)

    def _option(self, ui: Ui, area: Rect, number: int, option: Option, style: theme.Style) -> None:
        seat = self._seat
        why_not = seat.why_not(events.why_not_offered(seat.world, seat.config, option))
        ui.canvas.box(area, theme.PANEL)
        left, area = area.inset(10, 4).cut_left(_BUTTON_WIDTH)
        described = describe_terms(seat.config, option)
        height = 19 * min(len(ui.canvas.wrap(described, theme.SMALL, left.width)), 2)
        left = Rect.around(left.x, left.y, left.width, theme.BUTTON_HEIGHT + 4 + height)
        button, terms = left.cut_top(theme.BUTTON_HEIGHT, gap=4)
        colour = theme.DANGER if why_not and not seat.watching else theme.GOLD
        ui.paragraph(described, terms, theme.SMALL, colour, MIDDLE)
        ui.hotspot(terms, tip=described, spares=_OPTIONS)
        _outcomes(ui, area, seat, option, style)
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
        is_refitted = all(each.prize and each.prize.in_place for each in option.outcomes)
        lost = command.parts[1:] if is_refitted else command.parts
        lacking, warning = slots_lacking(world, lost), emptied_benches(world, lost)
        if lacking != slots_lacking(world):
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


def event_scene(canvas: Canvas, area: Rect, seat: Seat, row: EventRow) -> None:
    """Its picture, standing in the act's landscape."""
    landscape(canvas, area, seat)
    size, ground = min(area.width - 50, area.height - GROUND - 16), area.bottom - GROUND
    light = theme.faded(picture_colour(row.picture), 0.2)
    canvas.shape(area.x, ground + 7, size * 0.9, light, height=7, glow=12)
    draw_picture(canvas, area.x, ground + 4 - size / 2, size, row.picture)


def _style_for(canvas: Canvas, seat: Seat, options: Sequence[Option], height: float) -> theme.Style:
    """The larger type, if every option's outcomes fit a row of that height in it."""
    for option in options:
        told = (describe_outcome(seat, outcome) for outcome in option.outcomes)
        lines = sum(len([*_lines(canvas, each, theme.BODY)]) for each in told)
        if lines * _line_height(theme.BODY) > height:
            return theme.SMALL
    return theme.BODY


def _line_height(style: theme.Style) -> float:
    return style.height + 5


def _outcomes(ui: Ui, area: Rect, seat: Seat, option: Option, style: theme.Style) -> None:
    """Each with its odds, and with its harms apart from its gains."""
    canvas, step = ui.canvas, _line_height(style)
    told = [describe_outcome(seat, outcome) for outcome in option.outcomes]
    lines = [list(_lines(canvas, each, style)) for each in told]
    while sum(map(len, lines)) > max(area.height // step, len(lines)):  # the tooltip has the rest
        longest = max(lines, key=len)
        longest[-2:] = [longest[-2]._replace(text=f"{longest[-2].text}…")]
    height = step * sum(map(len, lines))
    gap = min((area.height - height) / len(lines), 8)
    area = Rect.around(area.x, area.y, area.width, height + gap * (len(lines) - 1))
    for whole, shown, share in zip(told, lines, events.odds_of(option), strict=True):
        place, area = area.cut_top(step * len(shown), gap)
        tip = [words("event.odds_tip", share=percent(share)), *filter(None, whole)]
        ui.hotspot(place, tip="\n".join(tip), spares=_OPTIONS)
        odds, place = place.cut_left(_ODDS_WIDTH)
        canvas.text(percent(share), odds._replace(height=step), theme.SMALL_BOLD, align=RIGHT)
        for line, row in zip(shown, place.rows(len(shown), gap=0), strict=True):
            mark, row = row.cut_left(14, gap=6)
            if line.way:
                canvas.shape(mark.x, mark.y, 13, line.colour, sides=3, corner=0, aim=(0, line.way))
            canvas.text(line.text, row, style, line.colour)


def _lines(canvas: Canvas, told: Told, style: theme.Style) -> Iterator[_Line]:
    for text, colour, way in ((told.harms, theme.DANGER, 1), (told.gains, theme.TEXT, -1)):
        for number, line in enumerate(canvas.wrap(text, style, _TEXT_WIDTH) if text else ()):
            yield _Line(line, colour, way * (not number))
    if not any(told):
        yield _Line(words("event.nothing"), theme.MUTED, 0)
