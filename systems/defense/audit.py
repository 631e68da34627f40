"""What a loaded battle must satisfy to be played, beyond what its types can say."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.defense.battle import Base, BattleStats, Energy, Overtime, Seeds, Waves
from components.defense.enemies import Enemy, EnemyTable, Squad
from components.defense.terrain import NO_WAY, Eruption, FlowField, Obstacles, Volcano
from components.defense.towers import Armoury, Shot, Tower
from components.run.progress import NodeResult, Run
from config.schemas import Config
from ecs.game import Outcome
from ecs.world import World
from systems.defense.plans import battle_map, battle_plan
from systems.defense.waves.overtime import MOST_WAVES


def audit_battle(world: World, config: Config) -> Iterator[str]:
    if not all(map(world.has, (Base, Energy, BattleStats, Seeds))):
        yield "the battle lacks its base, its energy, its stats or its seeds"
    if world.has(Volcano) != world.has(Eruption):
        yield "it has a volcano or the time of an eruption, but not both"
    stats = world.single(BattleStats)
    if max(stats.drops, stats.most_drops) > config.defense_rules.most_drops:
        yield "more parts have dropped than its tables allow"
    if world.in_node and (world.has(NodeResult) or world.single(Run).outcome):
        yield "the battle and the run disagree on whether it has ended"
    waves = world.single(Waves)
    most = waves.total + MOST_WAVES * world.has(Overtime)
    if waves.called > most or waves.total != len(battle_plan(world, config).waves):
        yield "its waves are not those of its tables"
    if world.has(Overtime) and (
        waves.called < waves.total or world.single(Overtime).won.outcome is not Outcome.WON
    ):
        yield "it is in overtime, but was not won"
    if world.has(Obstacles) and not battle_map(world, config).is_open:
        yield "it has obstacles, but no open ground"
    field, enemies = world.single(FlowField), world.pool(Enemy)
    kinds, weapons = world.single(EnemyTable).kinds, world.single(Armoury).weapons
    for label, indexes, count in (
        ("an enemy's kind", enemies["kind"], len(kinds)),
        ("a squad's kind", world.pool(Squad)["kind"], len(kinds)),
        ("a tower's weapon", world.pool(Tower)["weapon"], len(weapons)),
        ("a shot's weapon", world.pool(Shot)["weapon"], len(weapons)),
    ):
        if not _within(indexes, count):
            yield f"{label} is not in its tables"
    cells = enemies["cell"]
    if NO_WAY in field.distances[field.gates]:
        yield "a gate is sealed off"
    if world.has(Volcano) and max(world.single(Volcano).coming, default=0) >= len(field.distances):
        yield "an eruption is off the map"
    if not _within(cells, len(field.distances)) or NO_WAY in field.distances[cells]:
        yield "an enemy is off the road"
    if np.any((enemies["slow"] == 0) & (enemies["slow_ticks"] < 1)):
        yield "an enemy is frozen for ever"
    height = len(field.distances) // field.width
    for pool in (enemies, world.pool(Tower)):
        if not (_within(pool["x"], field.width) and _within(pool["y"], height)):
            yield "an enemy or a tower is off the map"


def _within(values: NDArray[Any], count: int) -> bool:
    return bool(np.all((values >= 0) & (values < count)))
