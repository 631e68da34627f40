"""Which way the expert goes, where a map branches."""

from components.run.hero import Vitals
from components.run.inventory import Purse
from components.run.progress import Chart, Run
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from ecs.world import World
from systems.run.inventory import slots_lacking
from systems.run.nodes import why_not_enter
from systems.run.stages import node_kind, open_lanes

_WORTHS = {NodeKind.BATTLE: 3, NodeKind.ELITE: 2, NodeKind.EVENT: 2, NodeKind.CAMP: 3}
_STRONG_LIKING = 20
_ROLLS_FOR_A_DEN = 8

LIKINGS = {"expert": (0, 0), "delver": (1, -1), "gambler": (-1, 1), "soldier": (-1, -1)}
"""By bot: for delves, and for dens."""


def best_lane(world: World, config: Config, liking: tuple[int, int]) -> int:
    """The first step of the way that is worth most, as the hero and the purse now stand."""
    if len(lanes := open_lanes(world)) == 1:
        return lanes[0]
    fit = world.single(Vitals).hp * 2 > config.hero.max_hp
    worths = _WORTHS | {
        NodeKind.DELVE: 4 + liking[0] * _STRONG_LIKING if fit else -_STRONG_LIKING,
        NodeKind.DEN: 2
        + 2 * (world.single(Purse).rolls >= _ROLLS_FOR_A_DEN)
        + liking[1] * _STRONG_LIKING,
    }
    totals: list[int] = []
    for stops in reversed(world.single(Chart).depths[world.single(Run).node_depth :]):
        totals = [
            worths.get(s.kind, 0) + max((totals[n] for n in s.exits), default=0) for s in stops
        ]
    return max(passable_lanes(world, config), key=totals.__getitem__)


def passable_lanes(world: World, config: Config) -> list[int]:
    """Those that can be entered, if need be after some work in the workshop."""
    can_fight = not slots_lacking(world)
    return [
        lane
        for lane in open_lanes(world)
        if (
            can_fight
            if node_kind(world, config, lane).is_battle
            else not why_not_enter(world, config, lane)
        )
    ]
