"""Each kind of node as the map shows it: its name, its colour and its icon."""

from collections.abc import Iterator, Sequence
from functools import partial

from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import listed, words
from config.schemas.run.abilities import Icon
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from render.api import MIDDLE, Canvas, Colour, Rect, icons, theme
from render.parts.abilities import describe_lent
from render.parts.symbols import colour_of, draw_icon
from render.run.games import Node, Scouting, game_at
from render.run.seat import Seat
from systems.holdings import stat
from systems.setting import is_on, mode_row

NODE_SIZE = 56
"""Of a disc whose icon is at a scale of 1."""


def node_look(kind: NodeKind) -> Node:
    game = game_at(kind)
    return (game.nodes if game else _STOPS)[kind]


def node_name(seat: Seat, kind: NodeKind) -> str:
    return words(f"node.{text_key(seat, kind)}")


def node_tip(seat: Seat, kind: NodeKind) -> str:
    lent = seat.config.feature_rules.elite.abilities if kind is NodeKind.ELITE else ()
    mode = mode_row(seat.world, seat.config)
    is_heros = {NodeKind.SHOP: not mode.sells_parts, NodeKind.CAMP: not mode.has_battles}.get(kind)
    about = words(f"node_tip.{'heros_' * bool(is_heros)}{text_key(seat, kind)}")
    crafts = {
        NodeKind.SHOP: mode.shop_crafts,
        NodeKind.FORGE: seat.config.feature_rules.forge.crafts,
    }
    about += "".join(f"\n{words(f'forge.{each}.about')}" for each in crafts.get(kind, ()))
    return "\n".join([about, *describe_lent(seat.config, lent), *_bounty(seat, kind)])


def scouting(seat: Seat, depth: int, kind: NodeKind) -> Scouting:
    run, game = seat.world.single(Run), game_at(kind)
    is_ahead = depth >= run.node_depth and not run.outcome
    return game.scout(seat, depth, kind) if game and is_ahead else Scouting()


def node_marks(canvas: Canvas, disc: Rect, marks: Sequence[Icon]) -> list[Rect]:
    """Down the disc's right side. Returns their places."""
    places = [
        Rect.around(disc.right - 3 + 4 * number, disc.top + 4 + 19 * number, 19, 19)
        for number in range(len(marks))
    ]
    for icon, place in zip(marks, places, strict=True):
        canvas.shape(place.x, place.y, place.width, theme.NIGHT)
        canvas.shape(place.x, place.y, place.width, colour_of(icon), fill=0.1, stroke=1)
        draw_icon(canvas, place.x, place.y, icon, 11)
    return places


def text_key(seat: Seat, kind: NodeKind) -> str:
    is_trip = kind is NodeKind.DELVE and is_on(seat.world, seat.config, Feature.DELVING)
    return "side_trip" if is_trip else kind


def _bounty(seat: Seat, kind: NodeKind) -> Iterator[str]:
    bounty = mode_row(seat.world, seat.config).bounty_for(kind)
    gold = bounty.gold and stat(seat.world, seat.config, Stat.GOLD_WON, bounty.gold)
    relic = "bounty.relic" if bounty.relic_percent == 100 else "bounty.chance"
    pay = [words("event.gold", gold=figure(gold))] * bool(gold)
    pay += [words(relic, percent=bounty.relic_percent)] * bool(bounty.relic_percent)
    if pay:
        yield words("bounty.pays", pay=listed(pay))


def node_icon(canvas: Canvas, disc: Rect, kind: NodeKind, colour: Colour, glow: float) -> None:
    canvas.shape(disc.x, disc.y, disc.height, theme.FIELD)
    canvas.shape(disc.x, disc.y, disc.height, colour, fill=0.1, stroke=2, glow=glow)
    node_look(kind).icon(canvas, disc.x, disc.y, disc.height / NODE_SIZE, colour)


def _question(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    style = theme.TITLE if unit == 1 else theme.BODY_BOLD
    canvas.text("?", Rect.around(x, y, NODE_SIZE, NODE_SIZE), style, colour, MIDDLE)


def _coin(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    icons.coin(canvas, x, y, 28 * unit)


def _anvil(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    for down, width, height in ((-7, 32, 9), (1, 10, 12), (9, 22, 5)):
        canvas.shape(x, y + down * unit, width * unit, colour, height=height * unit, corner=1)


def _tent(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    triangle = partial(canvas.shape, sides=3, aim=icons.UP)
    triangle(x, y + 2 * unit, 36 * unit, colour, corner=1, fill=0.2, stroke=2)
    triangle(x, y + 7 * unit, 15 * unit, colour, corner=0)


_STOPS = {
    NodeKind.EVENT: Node(theme.VIOLET, _question),
    NodeKind.SHOP: Node(theme.GOLD, _coin),
    NodeKind.FORGE: Node(theme.ORANGE, _anvil),
    NodeKind.CAMP: Node(theme.ENERGY, _tent),
}
"""The nodes at which no game is played."""
