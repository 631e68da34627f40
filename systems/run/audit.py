"""What a run must satisfy when it is loaded or given new tables, beyond its components' types."""

from collections.abc import Iterator

from components.run.hero import Pack, Vitals
from components.run.inventory import Fitted, Loadout, Part, Purse
from components.run.progress import Chronicle, Outcome, Run
from components.run.visits import Event, Shop, Spoils
from config.phrases import shown
from config.schemas import Config, file_of
from ecs.world import World
from systems.parts import table_of
from systems.run.events import options_of
from systems.run.nodes import is_stranded
from systems.run.stages import Stage, stage_of


def audit_run(world: World, config: Config) -> Iterator[str]:
    if world.node is None and not world.has(Run):
        return
    run, stage = world.single(Run), stage_of(world)
    if not all(map(world.has, (Purse, Loadout, Chronicle, Vitals, Pack))):
        yield "the run lacks one of its components"
    for table, key in _held_rows(world):
        if key not in getattr(config, table):
            yield f"the run holds {shown(key)}, and {file_of(table)} has no such row"
    mode = config.modes[run.mode]
    level, depth = divmod(run.nodes_cleared - (run.outcome is Outcome.WON), len(mode.nodes))
    if (level + 1, depth) != (run.level_index, run.node_depth) or level >= mode.levels:
        yield "the run is at a node that its mode does not have there"
    if not (run.outcome or world.single(Vitals).hp):
        yield "the hero has fallen, but the run has not ended"
    if not all(config.reward[item].is_item for item in world.single(Pack).items):
        yield "the hero carries a reward that is no item"
    in_node = stage not in (Stage.MAP, Stage.OVER)
    if not run.outcome and len(world.single(Chronicle).notes) != run.nodes_cleared + in_node:
        yield "the chronicle is not of the nodes that the run has entered"
    if stage is Stage.MAP and is_stranded(world, config):
        yield "no tower could be assembled for the run's next battle"
    yield from _audit_benches(world)
    yield from _audit_event(world, config)


def _audit_benches(world: World) -> Iterator[str]:
    places = [(fitted.bench, part.slot) for _, part, fitted in world.query(Part, Fitted)]
    benches = len(world.single(Loadout).carried)
    if len(set(places)) < len(places) or any(bench >= benches for bench, _ in places):
        yield "a part is fitted where there is no room for it"


def _audit_event(world: World, config: Config) -> Iterator[str]:
    if world.has(Event):
        event, options = world.single(Event), options_of(world, config)
        if (event.option is not None) != world.has(Spoils):
            yield "the event and its spoils disagree on whether a choice was made"
        elif event.option is not None and (
            event.option >= len(options) or event.outcome >= len(options[event.option].outcomes)
        ):
            yield f"the run is at an outcome that {shown(event.event_id)} does not have"


def _held_rows(world: World) -> Iterator[tuple[str, str]]:
    yield "modes", world.single(Run).mode
    yield from (("reward", item) for item in world.single(Pack).items)
    yield from (("aux_item", item) for item in world.single(Pack).aids)
    if world.has(Event):
        yield "event", world.single(Event).event_id
    for part in _parts_in_view(world):
        yield table_of(part.slot), part.kind
        yield from (("tag", tag) for tag in part.tags)


def _parts_in_view(world: World) -> Iterator[Part]:
    yield from (part for _, part in world.query(Part))
    if world.has(Shop):
        yield from (ware.part for ware in world.single(Shop).wares)
    if world.has(Spoils):
        spoils = world.single(Spoils)
        yield from (*spoils.parts, *spoils.drops, *spoils.worn_out, *spoils.choices)
