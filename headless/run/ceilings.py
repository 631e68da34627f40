"""The most that a figure can be in one run, where the tables set such a limit."""

from collections.abc import Callable

from config.schemas import Config, Mode
from config.schemas.run.modes import NodeKind
from headless.engine.lab.record import WIN_RATE


def ceilings_of(config: Config, mode: Mode) -> dict[str, int]:
    harbours = _most_nodes(mode, lambda kind: kind is NodeKind.HARBOUR)
    buildings = len(config.dice_game[mode.dice_game].buildings) if mode.dice_game else 0
    battles = _most_nodes(mode, lambda kind: kind.is_battle)
    health = max(row.base_health for row in config.defense_battle.values())
    return {
        WIN_RATE: 1,
        "nodes_cleared": mode.length,
        "buildings": harbours * buildings,
        "base_health_lost": battles * health,
    }


def _most_nodes(mode: Mode, counts: Callable[[NodeKind], bool]) -> int:
    """Of some kinds, on any one way through the map."""
    depths = {depth for depth, kind in enumerate(mode.nodes) if counts(kind)}
    depths |= {branch.depth for branch in mode.branches if any(map(counts, branch.kinds))}
    return mode.levels * len(depths)
