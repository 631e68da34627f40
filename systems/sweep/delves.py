"""Sweep as a part of the run: a delve's rows, what the hero takes into it, and what it pays."""

from components.run.hero import Pack, Vitals
from components.run.progress import Pay, Run, Trip
from components.run.visits import Spoils
from components.sweep.fight import Fight
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.world import World
from systems.run.stages import node_kind
from systems.setting import is_on, mode_row


def open_delve(world: World, config: Config) -> None:
    """A hero with no health passes it by."""
    run = world.single(Run)
    if not world.single(Vitals).hp:
        world.put(Spoils())
        return
    place = sweep_place(world, config, (run.level_index, run.node_depth))
    world.put(Trip(node_kind(world, config), *place))
    world.enter("sweep")


def sweep_place(world: World, config: Config, place: Place) -> Place:
    """Which of Sweep's rows a delve at that place of the run has."""
    if not is_on(world, config, Feature.DELVING):
        return place
    row = config.delve.locate(*place)[0]
    return row.sweep_level, row.sweep_depth


def delve_pay(world: World, config: Config) -> Pay:
    if not is_on(world, config, Feature.DELVING):
        return Pay()
    run = world.single(Run)
    row = config.delve.resolve(run.level_index, run.node_depth)
    return Pay(
        parts=row.parts,
        quality_rolls=row.quality_rolls,
        accessories=row.accessories,
        upgrades=min(world.single(Fight).perfect_clears, row.most_upgrades),
    )


def pack_aids(world: World, config: Config) -> None:
    """Give the hero what counters any fog that the level's boards will have."""
    mode, level = mode_row(world, config), world.single(Run).level_index
    depths = [depth for depth, kind in enumerate(mode.nodes) if kind.is_delve]
    depths += [each.depth for each in mode.branches if any(kind.is_delve for kind in each.kinds)]
    places = [sweep_place(world, config, (level, depth)) for depth in depths]
    world.single(Pack).aids = {
        item: count
        for variation in config.variation.values()
        if any(variation.suits(place[0], config.board_gen.locate(*place)[0]) for place in places)
        for item in variation.counter_item_ids
        if (count := config.aux_item[item].count_per_level)
    }
