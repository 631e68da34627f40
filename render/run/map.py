"""Between nodes: the route, the fight that lies ahead, and what the player has to meet it."""

from functools import partial

from arcade import key

from components.run.inventory import Loadout
from components.run.progress import Run
from config.figures import figure
from config.schemas.defense_tower import Slot
from config.schemas.modes import NodeKind
from config.words import words
from render import theme
from render.canvas import RIGHT
from render.defense.descriptions import describe_tiers
from render.defense.enemies import EnemyArt
from render.defense.preview import preview
from render.dice.briefing import briefing
from render.rect import Rect
from render.run import frame, loadout
from render.run.route import route
from render.seat import Seat
from render.sweep.outlook import fight_ahead, pack_panel
from render.ui import ENTER_KEYS, Action, Look, Ui
from systems.part_words import name_slots
from systems.run.inventory import carried_towers, slots_lacking, spare_parts
from systems.run.nodes import EnterNode, why_not_enter
from systems.run.stages import node_kind, nodes_ahead


def node_map(ui: Ui, seat: Seat, open_workshop: Action) -> None:
    world, config = seat.world, seat.config
    kind, refusal = node_kind(world, config), why_not_enter(world, config)
    enter, why_not = partial(seat.send, ui, EnterNode()), seat.why_not(refusal)
    mode = config.modes[world.single(Run).mode]
    if kind is NodeKind.HARBOUR:
        scene, area = frame.BODY.cut_bottom(frame.BODY.height if mode.length == 1 else 150)
        briefing(ui, scene, seat)
        hint = words("map.hint_harbour")
    elif mode.has_battles and not kind.is_delve:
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
    if mode.length > 1 or kind is not NodeKind.HARBOUR:
        ahead, road = area.cut_bottom(108)
        ui.canvas.box(road, theme.FIELD)
        route(ui, road.inset(24, road.height / 8), seat, enter)
        _ahead(ui, ui.panel(ahead), seat)
    keys = () if refusal else ENTER_KEYS
    ui.button(
        frame.MAIN_BUTTON, words(f"enter.{kind}"), enter, keys=keys, why_not=why_not, look=Look.MAIN
    )
    ui.hint(frame.MAP_HINT, why_not or hint)


def _advice(seat: Seat) -> str:
    world = seat.world
    if lacking := slots_lacking(world):
        return words("map.hint_lacking", slots=name_slots(lacking))
    has_room = len(carried_towers(world)) < len(world.single(Loadout).carried)
    has_parts = len({part.slot for _, part in spare_parts(world) if part.durability}) == len(Slot)
    return words("map.hint_build" if has_room and has_parts else "map.hint")


def _ahead(ui: Ui, area: Rect, seat: Seat) -> None:
    config, mode = seat.config, seat.config.modes[seat.world.single(Run).mode]
    title, area = area.cut_top(22, gap=12)
    fights = (
        each for each in nodes_ahead(seat.world, config) if each[1].is_battle or each[1].is_delve
    )
    if not (fight := next(fights, None)):
        ui.canvas.text(words("map.no_battle"), title, theme.BODY_BOLD)
        return
    place, kind = fight
    ui.canvas.text(
        words("map.ahead", kind=words(f"node.{kind}"), node=place[1] + 1), title, theme.BODY_BOLD
    )
    if kind.is_delve:
        fight_ahead(ui, title, area, seat, place, kind)
        return
    plan, _ = config.defense_battle.locate(*place)
    stakes = words(
        "map.last_stakes" if place == (mode.levels, len(mode.nodes) - 1) else "map.stakes",
        waves=len(plan.waves),
        gold=figure(plan.gold),
        parts=plan.parts,
        wear=config.defense_rules.wear,
    )
    width = ui.canvas.text(stakes, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title.cut_right(width)[0], tip=f"{words('tier.title')}\n{describe_tiers(config)}")
    preview(ui, area, config, EnemyArt(config), plan, plan.waves)
