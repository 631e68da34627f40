"""What a won battle or an event has brought, and any choice of a part or a relic."""

from collections.abc import Iterator
from functools import partial

from components.run.inventory import Conditions
from components.run.progress import Chronicle, NodeResult, Run
from components.run.visits import Event, Spoils
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.event import EventOutcome
from ecs.game import Handler, Outcome
from ecs.world import World
from render.api import (
    ENTER_KEYS,
    LEFT,
    MIDDLE,
    NUMBER_KEYS,
    RIGHT,
    Action,
    Colour,
    Look,
    Rect,
    Ui,
    key,
    theme,
)
from render.parts.tiles import TILE_HEIGHT, part_card, part_tile
from render.parts.wording import name_parts
from render.run.chooser import Deed, PartChooser
from render.run.event import event_scene
from render.run.event_wording import lasting_changes
from render.run.holdings import holding_card
from render.run.nodes import node_look, node_name
from render.run.seat import Seat
from render.run.summary import verdict
from render.run.wording import locked_note, node_note
from systems.run.events import options_of
from systems.run.goods import row_of_good
from systems.run.health import rest_healing
from systems.run.nodes import LeaveNode, why_not_leave
from systems.run.relics import TakeRelic
from systems.run.reworking import RaiseQuality, RerollTags, why_not_raise, why_not_reroll
from systems.run.spoils import TakePart, must_choose
from systems.run.stages import node_kind
from systems.run.wounds import starting_base_health

_LINE = 24
_CHOICE_HEIGHT, _SCENE_HEIGHT = 260, 190
_BOONS: dict[str, tuple[type, Handler[Config]]] = {
    "upgrades": (RaiseQuality, why_not_raise),
    "rerolls": (RerollTags, why_not_reroll),
}
_BOON_KEYS = {"upgrades": key.U, "rerolls": key.R}


class SpoilsScreen:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._chooser: PartChooser | None = None

    def compose(self, ui: Ui, open_menu: Action) -> None:
        if self._chooser:
            self._chooser.compose(ui)
            return
        seat, gains = self._seat, self._seat.world.single(Spoils)
        boons = [name for name in _BOONS if getattr(gains, name)]
        is_open = bool(boons or (gains.relics and gains.relic_taken is None))
        ui.scene("spoils", gains.taken, gains.relic_taken, *boons)
        *places, onward = _spoils(ui, seat).centred(len(boons) + 1, 240)
        for name, place in zip(boons, places, strict=True):
            label, letter = words(f"spoils.{name}", count=getattr(gains, name)), _BOON_KEYS[name]
            choose, why_not = partial(self._open, name), seat.why_not()
            ui.button(place, label, choose, keys=(letter,), why_not=why_not, look=Look.MAIN)
        may_decline = is_open and not must_choose(seat.world)  # an extra part must be taken
        label = words(f"spoils.{'forgo' if boons else 'take_none' if may_decline else 'go_on'}")
        keys, look = ((key.L,), Look.PLAIN) if is_open else (ENTER_KEYS, Look.MAIN)
        refusal = why_not_leave(seat.world, seat.config, LeaveNode())
        seat.button(ui, onward, label, LeaveNode(), refusal, keys=keys, look=look)
        ui.hotspot(None, open_menu, keys=(key.ESCAPE,))

    def _open(self, boon: str) -> None:
        seat, (command, why_not) = self._seat, _BOONS[boon]

        def deed(parts: tuple[int, ...]) -> Deed:
            refusal = why_not(seat.world, seat.config, command(parts[0]))
            return Deed(words(f"chooser.{boon}"), command(parts[0]), refusal)

        self._chooser = PartChooser(seat, f"chooser.{boon}_title", deed, self._close)

    def _close(self) -> None:
        self._chooser = None


def _spoils(ui: Ui, seat: Seat) -> Rect:
    """Returns the place for its buttons."""
    world, config, canvas = seat.world, seat.config, ui.canvas
    gains, (heading, text) = world.single(Spoils), _story(seat)
    lines = list(_ledger(seat, gains))
    new = [(part, words("spoils.new")) for part in gains.parts]
    others = [(part, words("spoils.drop")) for part in gains.drops]
    others += [(part, words("spoils.reworked")) for part in gains.reworked[-4:]]
    found = new + others
    shelves = [shelf for shelf in ([found] if len(found) <= 4 else [new, others]) if shelf]
    given = [good.kind for good in gains.goods if good.table == "relic"]
    relics = [] if must_choose(world) else gains.relics or given
    width = 1100 if gains.choices or len(found) > 3 or len(relics) > 2 else 760
    story = canvas.wrap(text, theme.BODY, width - 4 * theme.PADDING)
    height = 168 + _LINE * (len(story) + len(lines)) + (TILE_HEIGHT + 6) * len(shelves)
    height += _CHOICE_HEIGHT + 40 if gains.choices or relics else 10
    scene = (_SCENE_HEIGHT + 16) * (world.has(Event) and not relics)
    area = ui.dialog(width, min(height + scene, theme.HEIGHT - 8)).inset(0, -8)
    if scene:
        picture, area = area.cut_top(_SCENE_HEIGHT, gap=16)
        event_scene(canvas, picture, seat, config.event[world.single(Event).event_id])
    title, area = area.cut_top(46, gap=2)
    colour = theme.DANGER if _has_retreated(world) else theme.ACCENT
    canvas.text(heading, title, theme.TITLE, colour, MIDDLE)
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
    if relics:
        _relics(ui, area, seat, relics)
    elif gains.choices:
        _choice(ui, area, seat, gains)
    return foot


def _story(seat: Seat) -> tuple[str, str]:
    world = seat.world
    note = node_note(seat.config, world.single(Chronicle).notes[-1])
    if not (world.has(Event) or world.has(NodeResult)):
        return words("node.side_trip"), words("spoils.passed_by")
    if _has_retreated(world):
        return words("spoils.retreat"), words("spoils.retreat_text")
    if not node_look(kind := node_kind(world, seat.config)).is_contest:
        return node_name(seat, kind), verdict(world)
    if not world.has(Event):
        return words("spoils.victory" if note else "outcome.won", grade=note), verdict(world)
    return note, local(_outcome(seat).text)


def _has_retreated(world: World) -> bool:
    return world.has(NodeResult) and world.single(NodeResult).outcome is Outcome.LOST


def _outcome(seat: Seat) -> EventOutcome:
    event = seat.world.single(Event)
    return options_of(seat.world, seat.config)[event.option or 0].outcomes[event.outcome]


def _ledger(seat: Seat, gains: Spoils) -> Iterator[tuple[str, Colour]]:
    world, config, run = seat.world, seat.config, seat.world.single(Run)
    gold = "bonus" if gains.bonus_gold else "gold" if gains.gold > 0 else "fine"
    amounts = {"gold": figure(abs(gains.gold)), "bonus": figure(gains.bonus_gold)}
    goods = listed(local(row_of_good(config, good).display_name) for good in gains.goods)
    gifts = [
        gains.gold and words(f"spoils.{gold}", **amounts),
        gains.rolls and words("spoils.rolls", rolls=figure(gains.rolls)),
        goods and words("spoils.goods", names=goods),
        gains.items_left and words("spoils.no_room"),
        gains.healed and words("spoils.healed", hp=figure(gains.healed)),
        gains.repair and words("spoils.repair", amount=figure(gains.repair)),
    ]
    if any(gifts):
        yield "   ·   ".join(str(gift) for gift in gifts if gift), theme.GOLD
    if gains.hurt:
        cause = "hurt" if world.has(Event) else "wounded"
        yield words(f"spoils.{cause}", hp=figure(gains.hurt)), theme.DANGER
    for harmful, colour in ((False, theme.GOLD), (True, theme.DANGER)) * world.has(Event):
        yield from ((text, colour) for text in lasting_changes(_outcome(seat), harmful=harmful))
    if gains.lost:
        yield words("spoils.lost", names=name_parts(config, gains.lost)), theme.DANGER
    if _has_retreated(world) and (percent := starting_base_health(world, config, 100)) < 100:
        yield words("spoils.weakened", percent=percent), theme.DANGER
    if gains.energy:
        yield words("spoils.energy", energy=figure(gains.energy)), theme.ENERGY
    if gains.wear:
        text = words("spoils.event_wear" if world.has(Event) else "spoils.wear", wear=gains.wear)
        names = name_parts(config, gains.worn_out)
        if names:
            fate = "spoils.doomed" if world.single(Conditions).wear else "spoils.worn_out"
            text += " " + words(fate, names=names)
        yield text, theme.DANGER if names else theme.MUTED
    mode = config.modes[run.mode]
    if mode.has_hero and run.node_depth + 1 == len(mode.nodes) and run.level_index < mode.levels:
        healing = rest_healing(world, config)
        yield words("spoils.rest", level=run.level_index, hp=healing), theme.HEALTH


def _choice(ui: Ui, area: Rect, seat: Seat, gains: Spoils) -> None:
    prompt, area = area.cut_top(0, gap=10)[1].cut_top(36, gap=0)
    ui.canvas.text(words("spoils.choose"), prompt, theme.BODY_BOLD, align=MIDDLE)
    for number, place in enumerate(area.centred(len(gains.choices), 300)):
        button = part_card(ui, place, seat.config, gains.choices[number])
        _taking(ui, place, button, seat, TakePart(number), gains.taken)


def _relics(ui: Ui, area: Rect, seat: Seat, names: list[str]) -> None:
    """Those on offer, or else those that were simply given."""
    gains = seat.world.single(Spoils)
    prompt, area = area.cut_top(0, gap=10)[1].cut_top(36, gap=0)
    text = words("spoils.choose_relic" if gains.relics else "spoils.relics")
    note = locked_note(seat.world, seat.config, "relic", beside=gains.relics)
    ui.canvas.text(text, prompt, theme.BODY_BOLD, align=LEFT if note else MIDDLE)
    ui.canvas.text(note, prompt, theme.SMALL, theme.MUTED, RIGHT)
    for number, place in enumerate(area.centred(len(names), 340)):
        button = holding_card(ui, place, seat.config, seat.config.relic[names[number]])
        taken = gains.relic_taken if gains.relics else number
        _taking(ui, place, button, seat, TakeRelic(number), taken)


def _taking(
    ui: Ui, card: Rect, button: Rect, seat: Seat, command: TakePart | TakeRelic, taken: int | None
) -> None:
    if taken is None:
        label, keys = words("spoils.take"), NUMBER_KEYS[command.choice]
        seat.button(ui, button, label, command, keys=keys, look=Look.MAIN)
    elif taken == command.choice:
        ui.canvas.text(words("spoils.taken"), button, theme.BODY_BOLD, theme.ACCENT, MIDDLE)
    else:
        ui.canvas.box(card.inset(-1), theme.faded(theme.PANEL, 0.7))
