"""What a loaded battle must satisfy to be played, beyond what its types can say."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.defense.abilities import NONE, Credit, Holding, Roll, Shove, Status
from components.defense.battle import Base, BattleStats, Energy, Overtime, Seeds, Waves
from components.defense.enemies import Cohort, Enemy, EnemyTable, Squad
from components.defense.skills import Book
from components.defense.terrain import NO_WAY, FlowField, GeneratedMap, Obstacles, Volcano
from components.defense.towers import Armoury, Shot, Tower
from components.run.progress import NodeResult, Run
from config.schemas import Config
from config.schemas.defense.map import is_open
from ecs.game import Outcome
from ecs.world import World
from systems.defense.map.layouts import as_drawn, battle_map, map_row
from systems.defense.plans import battle_plan
from systems.defense.waves.overtime import MOST_WAVES


def audit_battle(world: World, config: Config) -> Iterator[str]:
    if not all(map(world.has, (Base, Energy, BattleStats, Seeds, Roll))):
        yield "the battle lacks its base, its energy, its stats, its seeds or its roll"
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
    yield from _audit_map(world, config)
    field, enemies = world.single(FlowField), world.pool(Enemy)
    kinds, weapons = world.single(EnemyTable).kinds, world.single(Armoury).weapons
    for label, indexes, count in (
        ("an enemy's kind", enemies["kind"], len(kinds)),
        ("a squad's kind", world.pool(Squad)["kind"], len(kinds)),
        ("a cohort's kind", world.pool(Cohort)["kind"], len(kinds)),
        ("a tower's weapon", world.pool(Tower)["weapon"], len(weapons)),
        ("a shot's weapon", world.pool(Shot)["weapon"], len(weapons)),
    ):
        if not _within(indexes, count):
            yield f"{label} is not in its tables"
            return
    yield from _audit_abilities(world, config)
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


def _audit_map(world: World, config: Config) -> Iterator[str]:
    if world.has(Obstacles) and not is_open(battle_map(world, config).layout):
        yield "it has obstacles, but no open ground"
    if world.has(GeneratedMap):
        try:
            as_drawn(config, map_row(world, config), world.single(GeneratedMap))
        except ValueError:
            yield "its map cannot be played"


def _audit_abilities(world: World, config: Config) -> Iterator[str]:
    book, roll, ledger = world.single(Book), world.single(Roll), world.pool(Credit)
    towers, doses, holdings = world.pool(Tower), world.pool(Status), world.pool(Holding)
    ranks = book.first_tower + world.single(Armoury).weapons["rank"][towers["weapon"]]
    sizes = dict(
        zip(towers["id"].tolist(), np.diff(book.first_skills)[ranks].tolist(), strict=True)
    )
    enlisted = towers[towers["id"] <= roll.enlisted]
    firsts = [(tower.first_credit, sizes[tower.id]) for tower in enlisted]
    firsts += [(roll.first_credit, len(book.skills))] * (roll.first_credit != NONE)
    burns = world.pool(Enemy)["burn_credit"][world.pool(Enemy)["burn_ticks"] > 0]
    credits = np.concatenate([burns, doses["credit"], world.pool(Shove)["credit"]])
    if not (
        _within(credits, len(ledger)) and all(0 <= n <= len(ledger) - size for n, size in firsts)
    ):
        yield "something is credited to a row that the ledger does not have"
    if not (
        _within(ledger["ability"] - NONE, len(config.ability) - NONE)
        and _within(ledger["slot"] - NONE, world.single(Armoury).slots - NONE)
        and _within(doses["status"] - NONE, len(config.status) - NONE)
    ):
        yield "an ability or a status is not in its tables"
    if len(doses) and not book.has_doses:
        yield "it has statuses that none of its abilities gives"
    places = (sizes.get(each.holder, 0) if each.on_tower else len(book.skills) for each in holdings)
    if any(0 < size <= each.place for each, size in zip(holdings, places, strict=True)):
        yield "it counts for an ability that nobody has"


def _within(values: NDArray[Any], count: int) -> bool:
    return bool(np.all((values >= 0) & (values < count)))
