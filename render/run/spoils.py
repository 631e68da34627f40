"""What a won battle or an event has brought, and any choice of one part more."""

from collections.abc import Iterator
from functools import partial

from components.run.progress import Chronicle, Run
from components.run.visits import Event, Spoils
from config.figures import figure
from config.words import words
from render import theme
from render.canvas import MIDDLE
from render.parts.tiles import TILE_HEIGHT, part_card, part_tile
from render.rect import Rect
from render.run.summary import verdict
from render.seat import Seat
from render.theme import Colour
from render.ui import ENTER_KEYS, NUMBER_KEYS, Look, Ui
from systems.parts import row_of
from systems.run.events import options_of
from systems.run.levels import rest_healing
from systems.run.nodes import LeaveNode, why_not_leave
from systems.run.spoils import TakePart

_LINE = 24
_CHOICE_HEIGHT = 260


def spoils(ui: Ui, seat: Seat) -> None:
    world, config, canvas = seat.world, seat.config, ui.canvas
    gains, (heading, text) = world.single(Spoils), _story(seat)
    lines = list(_ledger(seat, gains))
    found = [(part, words("spoils.new")) for part in gains.parts] + [
        (p, words("spoils.drop")) for p in gains.drops
    ]
    shelves = [each for each in (found[: len(gains.parts)], found[len(gains.parts) :]) if each]
    shelves = [found] if 0 < len(found) <= 4 else shelves
    width = 1100 if gains.choices or len(found) > 3 else 760
    story = canvas.wrap(text, theme.BODY, width - 4 * theme.PADDING)
    height = 168 + _LINE * (len(story) + len(lines)) + (TILE_HEIGHT + 6) * len(shelves)
    height += _CHOICE_HEIGHT + 40 if gains.choices else 10
    title, area = ui.dialog(width, min(height, theme.HEIGHT - 8)).inset(0, -8).cut_top(46, gap=2)
    canvas.text(heading, title, theme.TITLE, theme.ACCENT, MIDDLE)
    area = ui.paragraph(text, area, theme.BODY, theme.TEXT, MIDDLE).cut_top(0)[1]
    for line, colour in lines:
        row, area = area.cut_top(_LINE, gap=0)
        canvas.text(line, row, theme.SMALL_BOLD, colour, MIDDLE)
    area = area.cut_top(0)[1]
    for shelf in shelves:
        row, area = area.cut_top(0, gap=6)[1].cut_top(TILE_HEIGHT, gap=0)
        for (part, note), place in zip(shelf, row.centred(len(shelf), 220, 6), strict=True):
            part_tile(ui, place, config, part, note=note)
    foot, area = area.cut_bottom(40, gap=12)
    if gains.choices:
        _choice(ui, area, seat, gains)
    ui.button(
        foot.centred(1, 240)[0],
        words("spoils.go_on"),
        partial(seat.send, ui, LeaveNode()),
        keys=ENTER_KEYS,
        why_not=seat.why_not(why_not_leave(world)),
        look=Look.MAIN,
    )


def _story(seat: Seat) -> tuple[str, str]:
    world = seat.world
    note = world.single(Chronicle).notes[-1]
    if not world.has(Event):
        return words("spoils.victory" if note else "outcome.won", grade=note), verdict(world)
    event = world.single(Event)
    return note, options_of(world, seat.config)[event.option or 0].outcomes[event.outcome].text


def _ledger(seat: Seat, gains: Spoils) -> Iterator[tuple[str, Colour]]:
    world, config, run = seat.world, seat.config, seat.world.single(Run)
    if gains.gold:
        line = (
            "spoils.bonus"
            if gains.bonus_gold
            else "spoils.gold"
            if gains.gold > 0
            else "spoils.fine"
        )
        yield words(line, gold=figure(abs(gains.gold)), bonus=figure(gains.bonus_gold)), theme.GOLD
    if gains.energy:
        yield words("spoils.energy", energy=figure(gains.energy)), theme.ENERGY
    if gains.wear:
        text = words("spoils.event_wear" if world.has(Event) else "spoils.wear", wear=gains.wear)
        names = ", ".join(row_of(config, part).display_name for part in gains.worn_out)
        lost = f" {words('spoils.worn_out', names=names)}" if names else ""
        yield text + lost, theme.DANGER if lost else theme.MUTED
    mode = config.modes[run.mode]
    if mode.has_delves and run.node_depth + 1 == len(mode.nodes) and run.level_index < mode.levels:
        yield (
            words("spoils.rest", level=run.level_index, hp=rest_healing(world, config)),
            theme.HEALTH,
        )


def _choice(ui: Ui, area: Rect, seat: Seat, gains: Spoils) -> None:
    prompt, area = area.cut_top(0, gap=10)[1].cut_top(36, gap=0)
    ui.canvas.text(words("spoils.choose"), prompt, theme.BODY_BOLD, align=MIDDLE)
    for number, place in enumerate(area.centred(len(gains.choices), 300)):
        button, taken = part_card(ui, place, seat.config, gains.choices[number]), gains.taken
        if taken is None:
            take = partial(seat.send, ui, TakePart(number))
            keys, why_not = NUMBER_KEYS[number], seat.why_not()
            ui.button(
                button, words("spoils.take"), take, keys=keys, why_not=why_not, look=Look.MAIN
            )
        elif taken == number:
            ui.canvas.text(words("spoils.taken"), button, theme.BODY_BOLD, theme.ACCENT, MIDDLE)
        else:
            ui.canvas.box(place.inset(-1), theme.faded(theme.PANEL, 0.7))
