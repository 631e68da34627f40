"""Between nodes: the route, the fight that lies ahead, and what the player has to meet it."""

from functools import partial

from components.run.inventory import Loadout, Part
from components.run.progress import Chart, Run
from config.engine.player.words import words
from config.schemas.run.parts import Slot
from render.api import ENTER_KEYS, MIDDLE, Action, Look, Rect, Ui, theme
from render.parts.wording import in_a_line, name_parts, name_slots
from render.run import frame
from render.run.carried import hero_panel, towers_panel
from render.run.games import Card, game_at
from render.run.landscape import GROUND, landscape
from render.run.nodes import node_name, node_tip, text_key
from render.run.route import chart, route
from render.run.seat import Seat
from systems.run.inventory import carried_towers, doomed_parts, slots_lacking, spare_parts
from systems.run.nodes import EnterNode, why_not_enter
from systems.run.stages import node_kind, nodes_ahead, open_lanes
from systems.run.wounds import starting_base_health
from systems.setting import mode_row


class NodeMap:
    def __init__(self, seat: Seat, open_workshop: Action) -> None:
        self._seat, self._workshop = seat, open_workshop
        self._chosen = 0, 0
        """How many nodes had been cleared, and the lane that was then chosen."""

    @property
    def lane(self) -> int:
        world = self._seat.world
        cleared, lane = self._chosen
        lanes = open_lanes(world)
        return lane if cleared == world.single(Run).nodes_cleared and lane in lanes else lanes[0]

    def compose(self, ui: Ui) -> None:
        seat, lane = self._seat, self.lane
        world, config, branches = seat.world, seat.config, seat.world.has(Chart)
        kind, command = node_kind(world, config, lane), EnterNode(lane)
        refusal = why_not_enter(world, config, command)
        enter, why_not = partial(seat.send, ui, command), seat.why_not(refusal)
        mode, game = mode_row(world, config), game_at(kind)
        if game and (briefed := game.briefing(ui, seat, kind)):
            area, hint = briefed
        elif mode.has_battles and (branches or not kind.is_delve):
            area, hint = towers_panel(ui, seat, self._workshop), _advice(seat)
        else:
            has_choice = len(open_lanes(world)) > 1
            area = hero_panel(ui, seat)
            hint = words("map.hint_roads" if has_choice else "map.hint_delve")
        if mode.has_battles:
            frame.workshop_button(ui, frame.WORKSHOP_BUTTON, self._workshop, bool(refusal))
        if area:
            ahead, road = area.cut_bottom(108)
            if (last := game_at(mode.nodes[-1])) and (boss := last.boss(seat)):
                card, road = road.cut_right(276)
                _boss(ui, card, boss)
            landscape(ui.canvas, road, seat)
            ui.canvas.keep()
            road = road.cut_bottom(GROUND - 8, gap=0)[1]
            if branches:
                chart(ui, road.inset(12, 6), seat, lane, self._choose)
            else:
                route(ui, road.cut_bottom(16)[1].inset(12, road.height / 10), seat, enter)
            _ahead(ui, ui.panel(ahead), seat, lane)
        label = words(f"enter.{text_key(seat, kind)}")
        ready = () if refusal else ENTER_KEYS
        ui.button(frame.MAIN_BUTTON, label, enter, keys=ready, why_not=why_not, look=Look.MAIN)
        ui.hint(frame.MAP_HINT, why_not or hint)

    def _choose(self, lane: int) -> None:
        self._chosen = self._seat.world.single(Run).nodes_cleared, lane


def _boss(ui: Ui, area: Rect, boss: Card) -> None:
    name, _, rule = boss.text.partition("\n")
    ui.hotspot(area, tip=boss.text)
    ui.canvas.box(area, theme.FIELD)
    ui.canvas.box(area, theme.faded(theme.DANGER, 0.5), fill=0.05, stroke=1)
    heading, area = area.inset(theme.PADDING, 10).cut_top(20, gap=4)
    ui.canvas.text(words("map.boss"), heading, theme.SMALL, theme.DANGER, MIDDLE)
    portrait, area = area.cut_top(72, gap=2)
    boss.picture(ui.canvas, Rect.around(portrait.x, portrait.y, 64, 64))
    title, area = area.cut_top(26, gap=4)
    ui.canvas.text(name, title, theme.BODY_BOLD, align=MIDDLE)
    for number, line in enumerate(rule.splitlines()):
        area = ui.paragraph(line, area, colour=theme.MUTED if number % 2 else theme.TEXT)


def _advice(seat: Seat) -> str:
    world = seat.world
    if lacking := slots_lacking(world):
        return words("map.hint_lacking", slots=name_slots(lacking))
    if doomed := doomed_parts(world):
        parts = [world.get(entity, Part) for entity in doomed]
        return words("map.hint_doomed", names=name_parts(seat.config, parts))
    if (percent := starting_base_health(world, seat.config, 100)) < frame.WEAK_BASE_PERCENT:
        return words("map.hint_wounded", percent=percent)
    if len(open_lanes(world)) > 1:
        return words("map.hint_roads")
    has_room = len(carried_towers(world)) < len(world.single(Loadout).carried)
    has_parts = len({part.slot for _, part in spare_parts(world) if part.durability}) == len(Slot)
    return words("map.hint_build" if has_room and has_parts else "map.hint")


def _ahead(ui: Ui, area: Rect, seat: Seat, lane: int) -> None:
    world = seat.world
    title, area = area.cut_top(22, gap=12)
    for place, kind in nodes_ahead(world, seat.config, lane):
        outlook = game.outlook if (game := game_at(kind)) else None
        if outlook or world.has(Chart):
            heading = words("map.ahead", kind=node_name(seat, kind), node=place[1] + 1)
            ui.canvas.text(heading, title, theme.BODY_BOLD)
            if outlook:
                outlook(ui, title, area, seat, place, kind, lane)
            else:
                ui.paragraph(in_a_line(node_tip(seat, kind).splitlines()), area, theme.BODY)
            return
    ui.canvas.text(words("map.no_battle"), title, theme.BODY_BOLD)
