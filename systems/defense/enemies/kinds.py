"""Turns the enemy table into the arrays that compiled systems read."""

from functools import lru_cache

import numpy as np

from components.defense.battle import Battle
from components.defense.enemies import EnemyTable, Kind, PhaseStats
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow, Phase
from config.schemas.run.abilities import Element, Role
from ecs.game import TICKS_PER_SECOND, depends_on
from ecs.records import records
from ecs.world import World
from systems.defense.abilities.held import held_by, innate_statuses
from systems.defense.enemies.modifiers import flag_bits
from systems.defense.enemies.variants import enemies_under
from systems.defense.plans import battle_plan


@depends_on(lambda world, config: world.single(Battle))
def pack_enemy_table(world: World, config: Config) -> None:
    affixes = tuple(each.affix_id for each in battle_plan(world, config).affixes)
    world.put(_packed(config, world.single(Battle).land, affixes))


@lru_cache(maxsize=256)
def _packed(config: Config, land: str | None, affixes: tuple[str, ...]) -> EnemyTable:
    """Battles share its arrays, which no system writes to."""
    rows = enemies_under(config, land, affixes).values()
    kinds: list[Kind] = []
    phases: list[PhaseStats] = []
    for row in rows:
        kinds.append(_kind(config, row, len(phases)))
        phases += [_phase(row, phase) for phase in row.phases]
    return EnemyTable(
        kinds=records(Kind, kinds),
        phases=records(PhaseStats, phases),
        exposure=np.array([[1 - getattr(row.resist, each) for each in Element] for row in rows]),
        largest_radius=max(row.radius_cells for row in rows),
        lane_spread=config.defense_rules.lane_spread_cells,
        brood_gap=config.defense_rules.brood_gap_cells,
    )


def _kind(config: Config, row: EnemyRow, first_phase: int) -> Kind:
    innate = innate_statuses(config, held_by(config, Role.ENEMY, row.abilities))
    return Kind(
        hp=row.hp,
        pace=row.speed / TICKS_PER_SECOND,
        radius=row.radius_cells,
        armour=row.armour,
        shield_hits=row.shield_hits,
        bounty=row.bounty,
        base_damage=row.base_damage or 0,
        is_boss=bool(row.boss),
        drop_chance=row.drop_chance,
        first_phase=first_phase,
        phase_count=len(row.phases),
        flag_set=flag_bits(f for _, names in innate for n in names for f in config.status[n].flags),
    )


def _phase(row: EnemyRow, phase: Phase) -> PhaseStats:
    return PhaseStats(
        hp_share=phase.hp_share,
        pace=row.speed * phase.speed_multiplier / TICKS_PER_SECOND,
        shield_hits=phase.shield_hits,
    )
