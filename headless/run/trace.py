"""What `--trace` tells of a run: each node's start and end, with its game's lines between."""

from collections.abc import Iterator

from components.run.inventory import Purse
from components.run.progress import Chronicle, NodeResult, Run
from components.run.visits import Event
from config.schemas import Config
from ecs.world import World
from headless.engine.trace import Line, Tracer
from headless.run.registry import of_each_game
from systems.run.stages import node_kind


class RunTracer(Tracer):
    def __init__(self, world: World, config: Config) -> None:
        self._games: dict[str, Tracer] = {
            game: tracer(world, config) for game, tracer in of_each_game("trace").items()
        }
        self._node, self._game = _node_of(world), world.game
        self._has_chosen = _has_chosen(world)

    def context(self, world: World, config: Config) -> Line:
        game = self._games.get(self._game)
        return {"node": _node_of(world)} | (game.context(world, config) if game else {})

    def lines(self, world: World, config: Config) -> Iterator[Line]:
        if _node_of(world) != self._node:
            yield _entered(world, config)
        if _has_chosen(world) and not self._has_chosen:
            yield _chosen(world.single(Event))
        if game := self._games.get(self._game) or self._games.get(world.game):
            yield from game.lines(world, config)
        if self._game in self._games and not world.in_node:
            yield _ended(world)
        self._node, self._game, self._has_chosen = _node_of(world), world.game, _has_chosen(world)

    def last_lines(self) -> Iterator[Line]:
        return (line for game in self._games.values() for line in game.last_lines())


def _node_of(world: World) -> int:
    """The number of the node that was last entered, counted from 1."""
    return len(world.single(Chronicle).notes)


def _has_chosen(world: World) -> bool:
    return world.has(Event) and world.single(Event).option is not None


def _entered(world: World, config: Config) -> Line:
    run, kind = world.single(Run), node_kind(world, config)
    place = {"level_index": run.level_index, "node_depth": run.node_depth, "theme": run.theme}
    return {"event": "node_entered", "kind": kind, **place, "gold": world.single(Purse).gold}


def _chosen(event: Event) -> Line:
    choice = {"event_id": event.event_id, "option": event.option, "result": event.outcome}
    return {"event": "event_result", **choice}


def _ended(world: World) -> Line:
    result = world.single(NodeResult)
    gains = {"kills": result.kills, "gold": world.single(Purse).gold, "figures": result.figures}
    return {"event": "node_ended", "outcome": result.outcome, "grade": result.grade, **gains}
