"""Between nodes: the route, the fight that lies ahead, and what the player has to meet it."""

from collections.abc import Callable
from functools import partial

from arcade import key

from components.run.chart import Chart
from components.run.inventory import Loadout, Part
from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.defense.tower import Slot
from config.schemas.run.modes import NodeKind
from render.defense.descriptions import describe_tiers
from render.defense.enemies import EnemyArt
from render.defense.preview import preview
from render.dice.briefing import briefing
from render.engine.drawing import theme
from render.engine.drawing.canvas import RIGHT
from render.engine.drawing.rect import Rect
from render.engine.seat import Seat
from render.engine.widgets.ui import ENTER_KEYS, Action, Look, Ui
from render.parts.wording import name_parts, name_slots
from render.run import frame, loadout
from render.run.chart import chart
from render.run.route import node_name, node_tip, route, text_key
from render.sweep.outlook import fight_ahead, pack_panel
from systems.run.inventory import carried_towers, doomed_parts, slots_lacking, spare_parts
from systems.run.nodes import EnterNode, why_not_enter
from systems.run.stages import next_battle, node_kind, nodes_ahead, open_lanes
from systems.setting import mode_row, theme_of
from systems.sweep.delves import sweep_place


class NodeMap:
    def __init__(self, seat: Seat, open_workshop: Action) -> None:
        self._seat, self._open_workshop = seat, open_workshop
        self._chosen = 0, 0
        """How many nodes had been cleared, and the lane that was then chosen."""

    @property
    def lane(self) -> int:
        world = self._seat.world
        cleared, lane = self._chosen
        lanes = open_lanes(world)
        return lane if cleared == world.single(Run).nodes_cleared and lane in lanes else lanes[0]

    def compose(self, ui: Ui) -> None:
        _node_map(ui, self._seat, self.lane, self._choose, self._open_workshop)

    def _choose(self, lane: int) -> None:
        self._chosen = self._seat.world.single(Run).nodes_cleared, lane


def _node_map(
    ui: Ui, seat: Seat, lane: int, choose: Callable[[int], None], open_workshop: Action
) -> None:
    world, config, branches = seat.world, seat.config, seat.world.has(Chart)
    kind, refusal = node_kind(world, config, lane), why_not_enter(world, config, lane)
    enter, why_not = partial(seat.send, ui, EnterNode(lane)), seat.why_not(refusal)
    mode = mode_row(world, config)
    if kind is NodeKind.HARBOUR and not branches:
        scene, area = frame.BODY.cut_bottom(frame.BODY.height if mode.length == 1 else 150)
        briefing(ui, scene, seat)
        hint = words("map.hint_harbour")
    elif mode.has_battles and (branches or not kind.is_delve):
        area, hint = loadout.towers_panel(ui, seat, open_workshop), _advice(seat)
    else:
        (pack, area), hint = frame.BODY.cut_bottom(96), words("map.hint_delve")
        pack_panel(ui, pack, seat)
    if mode.has_battles:
        ui.button(
            frame.WORKSHOP_BUTTON,
            words("workshop.title"),
            open_workshop,
            keys=(key.W, *ENTER_KEYS),
            tip=words("map.workshop_tip"),
            look=Look.MAIN if refusal else Look.PLAIN,
        )
    if mode.length > 1 or branches or kind is not NodeKind.HARBOUR:
        ahead, road = area.cut_bottom(108)
        ui.canvas.box(road, theme.FIELD)
        if land := theme_of(world, config):
            ui.canvas.box(road, theme.of_hue(land.hue), fill=0.035)
        if branches:
            chart(ui, road.inset(12, 6), seat, lane, choose)
        else:
            route(ui, road.inset(24, road.height / 8), seat, enter)
        _ahead(ui, ui.panel(ahead), seat, lane)
    keys = () if refusal else ENTER_KEYS
    ui.button(
        frame.MAIN_BUTTON,
        words(f"enter.{text_key(seat, kind)}"),
        enter,
        keys=keys,
        why_not=why_not,
        look=Look.MAIN,
    )
    ui.hint(frame.MAP_HINT, why_not or hint)


def _advice(seat: Seat) -> str:
    world = seat.world
    if lacking := slots_lacking(world):
        return words("map.hint_lacking", slots=name_slots(lacking))
    if doomed := doomed_parts(world):
        return words(
            "map.hint_doomed", names=name_parts(seat.config, [world.get(e, Part) for e in doomed])
        )
    if len(open_lanes(world)) > 1:
        return words("map.hint_roads")
    has_room = len(carried_towers(world)) < len(world.single(Loadout).carried)
    has_parts = len({part.slot for _, part in spare_parts(world) if part.durability}) == len(Slot)
    return words("map.hint_build" if has_room and has_parts else "map.hint")


def _ahead(ui: Ui, area: Rect, seat: Seat, lane: int) -> None:
    world, config, mode = seat.world, seat.config, mode_row(seat.world, seat.config)
    title, area = area.cut_top(22, gap=12)
    nodes = nodes_ahead(world, config, lane)
    shown = (each for each in nodes if world.has(Chart) or each[1].is_battle or each[1].is_delve)
    if not (node := next(shown, None)):
        ui.canvas.text(words("map.no_battle"), title, theme.BODY_BOLD)
        return
    place, kind = node
    ui.canvas.text(
        words("map.ahead", kind=node_name(seat, kind), node=place[1] + 1), title, theme.BODY_BOLD
    )
    if kind.is_delve:
        fight_ahead(ui, title, area, seat, sweep_place(world, config, place), kind)
    elif kind.is_battle and (plan := next_battle(world, config, lane)):
        row, is_last = plan.row, place == (mode.levels, len(mode.nodes) - 1)
        facts = {"waves": len(row.waves), "parts": row.parts, "wear": config.defense_rules.wear}
        stakes = words(
            "map.last_stakes" if is_last else "map.stakes", gold=figure(row.gold), **facts
        )
        width = ui.canvas.text(stakes, title, theme.SMALL, theme.MUTED, RIGHT)
        ui.hotspot(
            title.cut_right(width)[0], tip=f"{words('tier.title')}\n{describe_tiers(config)}"
        )
        preview(ui, area, config, EnemyArt(config), plan, row.waves)
    else:
        ui.paragraph(node_tip(seat, kind), area, theme.BODY)
