"""What is in sight that a tip could explain: a game's own things in its node, or the run's."""

from collections.abc import Iterator
from functools import partial

from components.run.progress import Chronicle, Run
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from render.run.chapters import card_of, land_card, wounds_card
from render.run.games import Card, Topic, games
from render.run.nodes import node_icon, node_look, node_name, node_tip, text_key
from render.run.seat import Seat
from systems.run.stages import Stage, node_kind, open_lanes, stage_of
from systems.setting import is_on, theme_of


def topics_in_sight(seat: Seat) -> Iterator[Topic]:
    world, config = seat.world, seat.config
    if world.in_node:
        yield from games()[world.game].topics(seat)
    if stage_of(world) is not Stage.MAP:
        return
    if land := theme_of(world, config):
        yield Topic(f"land.{land.key}", partial(land_card, config, land))
    if is_on(world, config, Feature.WOUNDS):
        yield Topic("rule.wounds", partial(wounds_card, config, "tip.wounds"))
    for kind in (node_kind(world, config, lane) for lane in open_lanes(world)):
        if kind is not NodeKind.HARBOUR:  # its map is a briefing already
            yield Topic(f"node.{text_key(seat, kind)}", partial(_node, seat, kind))
    chosen = {name for offer in world.single(Chronicle).offers for name in offer.taken}
    for name in world.single(Run).relics:
        if name not in chosen:  # an offer has told what it does
            yield Topic(f"relic.{name}", partial(card_of, config, config.relic[name]))


def _node(seat: Seat, kind: NodeKind) -> Card:
    icon = partial(node_icon, kind=kind, colour=node_look(kind).colour, glow=0)
    return Card(f"{node_name(seat, kind)}\n{node_tip(seat, kind)}", icon)
