"""What a run must satisfy when it is loaded or given new tables, beyond its components' types."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from components.run.hero import Pack, Vitals
from components.run.inventory import Accessory, Conditions, Fitted, Loadout, Part, Purse, Satchel
from components.run.progress import Chart, Chronicle, Crossroads, Run
from components.run.visits import Event, Shop, Spoils
from config.engine.phrases import shown
from config.engine.schema.table import file_of
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.parts import table_of
from ecs.game import Outcome
from ecs.world import World
from systems.registry import game_entries
from systems.run.events import options_of
from systems.run.nodes import is_stranded
from systems.run.stages import Stage, is_entered, stage_of
from systems.setting import mode_row, nodes_played, segment_of


def audit_run(world: World, config: Config) -> Iterator[str]:
    if world.node is None and not world.has(Run):
        return
    run, stage = world.single(Run), stage_of(world)
    if not all(map(world.has, (Purse, Loadout, Chronicle, Vitals, Pack, Satchel, Conditions))):
        yield "the run lacks one of its components"
    yield from missing_rows(config, _held_rows(world))
    for entry in game_entries().values():
        yield from entry.audit_run(world, config)
    mode = config.modes[run.mode]
    level, depth = divmod(run.nodes_cleared - (run.outcome is Outcome.WON), len(mode.nodes))
    if (level + 1, depth) != (run.level_index, run.node_depth) or level >= mode.levels:
        yield "the run is at a node that its mode does not have there"
    segment, played = segment_of(world, config), nodes_played(world) - (run.outcome is Outcome.WON)
    if level < mode.levels and not 0 <= played < segment.nodes <= mode.length - segment.skipped:
        yield "the run is outside the nodes of its scenario"
    unknown_talents = set(run.talents) - config.meta.talent.keys()
    if run.difficulty not in (None, *config.meta.difficulty) or unknown_talents:
        yield "the run's difficulty or one of its talents is not in meta.toml"
    if run.ladder > len(mode.ladder):
        yield "the run is on a step that its mode's ladder does not have"
    if len(set(run.relics)) < len(run.relics):
        yield "the run holds a relic twice"
    spoils = world.single(Spoils) if world.has(Spoils) else Spoils()
    if spoils.relic_taken not in (None, *range(len(spoils.relics))):
        yield "a relic was taken that the spoils did not offer"
    yield from _audit_chart(world, config)
    if not (run.outcome or world.single(Vitals).hp or mode.allows(Feature.DELVING)):
        yield "the hero has fallen, but the run has not ended"
    in_node = stage not in (Stage.MAP, Stage.CROSSROADS, Stage.OVER)
    if not run.outcome and len(world.single(Chronicle).notes) != run.nodes_cleared + in_node:
        yield "the chronicle is not of the nodes that the run has entered"
    if stage in (Stage.MAP, Stage.CROSSROADS) and is_stranded(world, config):
        yield "no tower could be assembled for the run's next battle"
    if stage is Stage.MAP and world.node and run.nodes_cleared == 0:
        yield "a game has been left, but the run is still before its first node"
    yield from _audit_benches(world)
    yield from _audit_event(world, config)


def missing_rows(config: Config, held: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield a complaint for each (table, key) whose row the tables do not have."""
    for table, key in held:
        if key not in getattr(config, table):
            yield f"the run holds {shown(key)}, and {file_of(table)} has no such row"


def _audit_chart(world: World, config: Config) -> Iterator[str]:
    mode, run = mode_row(world, config), world.single(Run)
    if world.has(Crossroads) and not mode.themes:
        yield "the run is to choose a theme, and its mode has none"
    if not world.has(Chart):
        return
    depths, lanes = world.single(Chart).depths, world.single(Chart).lanes
    if len(depths) != len(mode.nodes) or len(lanes) != run.node_depth + is_entered(world, config):
        yield "the run is at a node that its map does not have there"
    if any(stop.kind not in mode.kinds for stops in depths for stop in stops):
        yield "the map has a kind of node that its mode does not"
    roads = ((stop.exits, len(after)) for stops, after in pairwise(depths) for stop in stops)
    if any(not exits or max(exits) >= width for exits, width in roads) or any(
        lane >= len(stops) for lane, stops in zip(lanes, depths, strict=False)
    ):
        yield "a road leads off the map"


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
    run = world.single(Run)
    yield "modes", run.mode
    yield from [("kit", run.kit)] if run.kit else []
    offered = world.single(Spoils).relics if world.has(Spoils) else []
    yield from (("relic", name) for name in (*run.relics, *offered))
    yield from (("item", item) for item in world.single(Satchel).items)
    yield from (("accessory", each.kind) for _, each in world.query(Accessory))
    goods = [each.good for each in world.single(Shop).shelf] if world.has(Shop) else []
    goods += world.single(Spoils).goods if world.has(Spoils) else []
    yield from ((good.table, good.kind) for good in goods)
    if run.theme:
        yield "theme", run.theme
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
        yield from (*spoils.lost, *spoils.reworked)
