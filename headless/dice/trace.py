"""What `--trace` writes of Dice: each roll once it has paid, and the events of the harbour."""

from collections.abc import Iterator
from typing import Any

from components.dice.mini_games import Entry
from components.dice.table import CharmOffer
from components.dice.trace import Trace
from config.schemas import Config
from ecs.state import codec
from ecs.world import World
from headless.engine.trace import Line, Tracer
from systems.dice.events import (
    Built,
    CharmTaken,
    Collected,
    GuardsHired,
    Raided,
    RaidSighted,
    RivalBuilt,
)
from systems.dice.roll.tracing import roll_id

_EVENTS: dict[type, str] = {
    Built: "building_raised",
    CharmTaken: "charm_taken",
    GuardsHired: "guards_hired",
    RivalBuilt: "rival_built",
    RaidSighted: "raid_sighted",
    Raided: "raid_landed",
}


def as_json(trace: Trace, seed: int) -> dict[str, Any]:
    fields = codec.encode(trace)
    del fields["roll_number"]
    return {"roll_session_id": roll_id(trace, seed), **fields}


class DiceTracer(Tracer):
    def __init__(self, world: World, config: Config) -> None:
        self._held: Line | None = None
        """The line of a roll that is kept back until its mini-game pays, or play stops."""

    def context(self, world: World, config: Config) -> Line:
        if not world.has(Trace):
            return {}
        return {"roll_session_id": roll_id(world.single(Trace), world.rng.master_seed)}

    def lines(self, world: World, config: Config) -> Iterator[Line]:
        if {Trace, Collected} & {*world.events.kinds()}:
            self._held = {"event": "roll"} | as_json(world.single(Trace), world.rng.master_seed)
            if not world.has(Entry):
                yield from self.last_lines()
        for kind, name in _EVENTS.items():
            events: list[object] = world.events.of(kind)
            yield from ({"event": name} | codec.encode(each) for each in events)
        if world.has(CharmOffer) and world.events.of(Built):
            yield {"event": "charms_offered", "charms": list(world.single(CharmOffer).charms)}

    def last_lines(self) -> Iterator[Line]:
        held, self._held = self._held, None
        return filter(None, [held])
