"""What `--trace` tells of Dice: above all each roll, once it has paid."""

from collections.abc import Iterator
from typing import Any

from components.dice.mini_games import Entry
from components.dice.trace import Trace
from config.schemas import Config
from ecs.state import codec
from ecs.world import World
from headless.engine.trace import Line, Tracer
from systems.dice.events import Built, Collected
from systems.dice.roll.tracing import roll_id


def as_json(trace: Trace, seed: int) -> dict[str, Any]:
    fields = codec.encode(trace)
    del fields["roll_number"]
    return {"roll_session_id": roll_id(trace, seed), **fields}


class DiceTracer(Tracer):
    def __init__(self, world: World, config: Config) -> None:
        self._held: Line | None = None
        """A roll, until its mini-game pays or play stops."""

    def context(self, world: World, config: Config) -> Line:
        if not world.has(Trace):
            return {}
        return {"roll_session_id": roll_id(world.single(Trace), world.rng.master_seed)}

    def lines(self, world: World, config: Config) -> Iterator[Line]:
        if {Trace, Collected} & {*world.events.kinds()}:
            self._held = {"event": "roll"} | as_json(world.single(Trace), world.rng.master_seed)
            if not world.has(Entry):
                yield from self.last_lines()
        for built in world.events.of(Built):
            yield {"event": "building_raised", "building": built.building}

    def last_lines(self) -> Iterator[Line]:
        held, self._held = self._held, None
        return filter(None, [held])
