"""What `--trace` tells of a fight: each step of its log."""

from collections.abc import Iterator

from components.sweep.log import Step
from config.schemas import Config
from ecs.state import codec
from ecs.world import World
from headless.engine.trace import Line, Tracer


class SweepTracer(Tracer):
    def lines(self, world: World, config: Config) -> Iterator[Line]:
        for step in world.events.of(Step):
            yield {"event": "combat_step"} | codec.encode(step)
