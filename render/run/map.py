"""Between nodes: the route, the battle that lies ahead, and the towers that will meet it."""

from functools import partial

from arcade import key

from components.run.inventory import Loadout
from components.run.progress import Run
from config.figures import figure
from config.schemas.defense_tower import Slot
from config.words import words
from render import theme
from render.canvas import RIGHT
from render.defense.descriptions import describe_tiers
from render.defense.enemies import EnemyArt
from render.defense.preview import preview
from render.rect import Rect
from render.run import frame, loadout
from render.run.route import route
from render.seat import Seat
from render.ui import ENTER_KEYS, Action, Look, Ui
from systems.run.inventory import carried_towers, spare_parts
from systems.run.nodes import EnterNode, why_not_enter
from systems.run.stages import next_battle, node_kind


def node_map(ui: Ui, seat: Seat, open_workshop: Action) -> None:
    world, config = seat.world, seat.config
    kind, refusal = node_kind(world, config), why_not_enter(world, config)
    enter = partial(seat.send, ui, EnterNode())
    ahead, road = loadout.towers_panel(ui, seat, open_workshop).cut_bottom(104)
    ui.canvas.box(road, theme.FIELD)
    route(ui, road.inset(24, 36), seat, enter)
    _ahead(ui, ui.panel(ahead), seat)
    ui.button(
        frame.WORKSHOP_BUTTON,
        words("workshop.title"),
        open_workshop,
        keys=(key.W, *ENTER_KEYS),
        tip=words("map.workshop_tip"),
        look=Look.MAIN if refusal else Look.PLAIN,
    )
    label, why_not = words(f"enter.{kind}"), seat.why_not(refusal)
    ui.button(
        frame.MAIN_BUTTON,
        label,
        enter,
        keys=() if refusal else ENTER_KEYS,
        why_not=why_not,
        look=Look.MAIN,
    )
    has_room = len(carried_towers(world)) < len(world.single(Loadout).carried)
    could_build = has_room and len(
        {part.slot for _, part in spare_parts(world) if part.durability}
    ) == len(Slot)
    ui.hint(frame.MAP_HINT, why_not or words("map.hint_build" if could_build else "map.hint"))


def _ahead(ui: Ui, area: Rect, seat: Seat) -> None:
    config, run = seat.config, seat.world.single(Run)
    title, area = area.cut_top(22, gap=12)
    if (depth := next_battle(seat.world, config)) is None:
        ui.canvas.text(words("map.no_battle"), title, theme.BODY_BOLD)
        return
    plan, nodes = (
        config.defense_battle.locate(run.level_index, depth)[0],
        config.modes[run.mode].nodes,
    )
    heading = words("map.ahead", kind=words(f"node.{nodes[depth]}"), node=depth + 1)
    ui.canvas.text(heading, title, theme.BODY_BOLD)
    stakes = words(
        "map.last_stakes" if depth + 1 == len(nodes) else "map.stakes",
        waves=len(plan.waves),
        gold=figure(plan.gold),
        parts=plan.parts,
        wear=config.defense_rules.wear,
    )
    width = ui.canvas.text(stakes, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title.cut_right(width)[0], tip=f"{words('tier.title')}\n{describe_tiers(config)}")
    preview(ui, area, config, EnemyArt(config), plan, plan.waves)
