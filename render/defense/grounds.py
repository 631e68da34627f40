"""Each kind of ground in words and as a picture, for tooltips, the legend and the reference."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import partial

from components.amounts import Cell
from components.defense.terrain import Ground, Obstacles, Volcano
from config.engine.player.words import words
from config.schemas import Config
from config.schemas.defense.map import Tile
from config.schemas.run.scenery import Prop
from config.schemas.run.theme import Slopes
from ecs.pool import NOBODY
from ecs.world import World
from render.api import Canvas, Rect, Ui, icons, theme
from render.defense.board import draw_gate
from render.defense.controls import Controls
from render.defense.terrain import barricade, lava, lava_warning, rubble
from render.engine.drawing.pen import Pen
from render.parts.lands.palette import SNOW, mixed, palette_of, scenery_of
from render.parts.lands.props import draw_prop
from render.run.games import Card
from systems.defense.map.blocking import number_of
from systems.defense.map.layouts import battle_map, tile_at
from systems.defense.towers.building import tower_at
from systems.setting import theme_of


class Kind(StrEnum):
    """Each has a text under `ground`, whose first line is its name."""

    SPAWN = auto()
    BASE = auto()
    ROAD = auto()
    SPOT = auto()
    OPEN = auto()
    BARRICADE = auto()
    RUBBLE = auto()
    BLOCKED = auto()
    CLIFF = auto()
    HEIGHT = auto()
    LAVA = auto()
    ERUPTION = auto()


_OF_TILE = {
    Tile.SPAWN: Kind.SPAWN,
    Tile.BASE: Kind.BASE,
    Tile.ROAD: Kind.ROAD,
    Tile.SPOT: Kind.SPOT,
    Tile.GROUND: Kind.OPEN,
    Tile.BLOCKED: Kind.BLOCKED,
    Tile.CLIFF: Kind.CLIFF,
}
_DOT = "  \N{MIDDLE DOT}  "
_PLAIN = frozenset({Kind.ROAD, Kind.SPOT, Kind.OPEN, Kind.BLOCKED, Kind.HEIGHT})
"""The kinds that cover most of a map."""


def ground_tip(ui: Ui, controls: Controls, is_calm: bool) -> None:
    """The tooltip of the cell under the pointer. There is none while the player builds.

    Unless the battle `is_calm`, the commonest kinds of ground have none, lest it hide the fight.
    """
    world, config, cell = controls.world, controls.config, controls.board.cell_at(ui.pointer)
    if not cell or cell != controls.cell(ui) or controls.is_building:
        return
    is_wanted = is_calm or not _PLAIN.issuperset(_kinds_at(world, config, cell))
    if is_wanted and tower_at(world, cell) == NOBODY:
        names, rules = zip(*texts_at(world, config, cell), strict=True)
        ui.hotspot(controls.board.area_of(cell), tip="\n".join([_DOT.join(names), *rules]))


def with_ground_note(ui: Ui, controls: Controls, hint: str) -> str:
    """While building, or under the keyboard's cursor, a hint also names what lies on the cell."""
    cell = controls.cell(ui)
    if not cell or (cell == controls.board.cell_at(ui.pointer) and not controls.is_building):
        return hint
    names = [name for name, _ in texts_at(controls.world, controls.config, cell)]
    return _DOT.join([*names[1:], hint])


def _kinds_at(world: World, config: Config, cell: Cell) -> list[Kind]:
    """The cell's own kind, and then whatever lies on it."""
    kind, number = _OF_TILE[Tile(tile_at(world, config, cell))], number_of(world, cell)
    obstacles = world.single(Obstacles) if world.has(Obstacles) else None
    volcano = world.single(Volcano) if world.has(Volcano) else Volcano()
    if kind is Kind.OPEN and not obstacles:
        kind = Kind.ROAD
    is_high = world.single(Ground).most_steps and kind not in (Kind.BLOCKED, Kind.CLIFF)
    found = {
        Kind.BARRICADE: obstacles and number in obstacles.barricades,
        Kind.RUBBLE: obstacles and number in obstacles.rubble,
        Kind.HEIGHT: is_high,
        Kind.LAVA: number in volcano.lava,
        Kind.ERUPTION: number in volcano.coming,
    }
    return [kind, *(each for each, is_there in found.items() if is_there)]


def rare_kinds(world: World, config: Config) -> list[Kind]:
    """Those of this battle that not every battle has."""
    land, layout = theme_of(world, config), battle_map(world, config).layout
    has_lava = world.has(Volcano) or bool(land and land.heat)
    found = {
        Kind.LAVA: has_lava,
        Kind.ERUPTION: has_lava,
        Kind.HEIGHT: world.single(Ground).most_steps,
        Kind.CLIFF: Tile.CLIFF in "".join(layout),
        Kind.OPEN: world.has(Obstacles),
    }
    return [kind for kind, is_there in found.items() if is_there]


def texts_at(world: World, config: Config, cell: Cell) -> list[tuple[str, str]]:
    """The name and the rule of each kind of ground there."""
    texts, land = [], theme_of(world, config)
    for kind in _kinds_at(world, config, cell):
        name, rule = _text(kind, land.slopes if land else None)
        if kind is Kind.HEIGHT:
            height = int(world.single(Ground).heights[number_of(world, cell)])
            name = words("ground.height_here", height=height)
        texts.append((name, rule))
    return texts


def ground_card(kind: Kind, slopes: Slopes | None) -> Card:
    return Card("\n".join(_text(kind, slopes)), partial(draw_ground_icon, kind=kind))


def describe_grounds(world: World, config: Config, kinds: Iterable[Kind]) -> Iterator[str]:
    """A line for each, with its name and its rule in this battle's land."""
    land = theme_of(world, config)
    for kind in kinds:
        name, rule = _text(kind, land.slopes if land else None)
        yield words("guide.entry", name=name, text=rule)


def ground_cards(config: Config) -> Iterator[Card]:
    """For the reference. What a step of height does is on each land's card."""
    return (ground_card(kind, None) for kind in Kind)


def _text(kind: Kind, slopes: Slopes | None) -> tuple[str, str]:
    name, rule = words(f"ground.{kind}").split("\n", 1)
    return name, words("land.slopes", **dict(slopes)) if slopes and kind is Kind.HEIGHT else rule


def draw_ground_icon(canvas: Canvas, area: Rect, kind: Kind) -> None:
    size, colours = min(area.width, area.height, 34), palette_of(scenery_of(None))
    x, y, pen = area.x, area.y, Pen(canvas, area.x, area.y, size)
    match kind:
        case Kind.SPAWN:
            draw_gate(canvas, x, y, size * 0.9)
        case Kind.BASE:
            icons.hexagon(canvas, x, y, size)
        case Kind.ROAD:
            pen.shape(0, 0, (1.1, 0.7), colours.kerb, corner=0.1, fill=0.4, stroke=1)
            pen.shape(0, 0, 0.34, theme.SHIELD, sides=3, degrees=90)
        case Kind.SPOT:
            pen.shape(0, 0, 0.9, theme.MUTED, corner=0.18, fill=0.1, stroke=1.3)
            icons.cross(canvas, x, y, size / 3, theme.MUTED)
        case Kind.OPEN:
            for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
                pen.shape(across / 4, down / 4, 0.46, colours.kerb, corner=0.06, fill=0.4, stroke=1)
        case Kind.BARRICADE:
            barricade(canvas, x, y, size, theme.MUTED)
        case Kind.RUBBLE:
            rubble(canvas, x, y, size * 1.2)
        case Kind.BLOCKED:
            draw_prop(Pen(canvas, x, y + size / 3, size * 1.3), Prop.ROCK, colours, 1)
        case Kind.CLIFF:
            pen.shape(0, 0, 0.95, theme.NIGHT, corner=0.05)
            pen.shape(0, 0, 0.95, colours.kerb, corner=0.05, fill=0, stroke=1)
            for tooth in (-0.3, 0, 0.3):
                pen.spike((tooth, -0.44), (tooth, 0.1 - abs(tooth)), 0.3, theme.DISABLED)
                pen.shape(tooth, 0.36, 0.24, theme.GOLD, sides=3)
        case Kind.HEIGHT:
            for step in range(3):
                shade = mixed(colours.stone, SNOW, 0.1 + 0.3 * step)
                pen.shape(step / 6, 0.31 - 0.31 * step, (1 - step / 3, 0.28), shade, corner=0.03)
        case Kind.LAVA:
            lava(canvas, x, y, size * 0.9, 0)
        case Kind.ERUPTION:
            lava_warning(canvas, x, y, size, 1)
