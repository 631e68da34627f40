"""Turns the enemy table into the arrays that compiled systems read."""

import numpy as np

from components.defense.battle import Battle
from components.defense.enemies import EnemyTable, Kind, PhaseStats
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow, Phase
from config.schemas.run.parts import Element
from ecs.game import TICKS_PER_SECOND, depends_on
from ecs.records import records
from ecs.world import World
from systems.defense.plans import battle_plan, kind_numbers, whole_ticks


@depends_on(lambda world, config: world.single(Battle))
def pack_enemy_table(world: World, config: Config) -> None:
    rows, numbers = battle_plan(world, config).enemies.values(), kind_numbers(config)
    kinds: list[Kind] = []
    phases: list[PhaseStats] = []
    for row in rows:
        kinds.append(_kind(row, numbers, len(phases)))
        phases += [_phase(row, phase, numbers) for phase in row.phases]
    to_come = _kinds_to_come(world, config)
    table = EnemyTable(
        kinds=records(Kind, kinds),
        phases=records(PhaseStats, phases),
        exposure=np.array([[1 - getattr(row.resist, each) for each in Element] for row in rows]),
        largest_radius=max(row.radius_cells for row in rows),
        pulse_ticks=whole_ticks(config.defense_rules.heal_pulse_seconds),
        lane_spread=config.defense_rules.lane_spread_cells,
        brood_gap=config.defense_rules.brood_gap_cells,
        has_phases=any(row.phases for row in to_come),
        has_healers=any(row.heals for row in to_come),
    )
    world.put(table)


def _kinds_to_come(world: World, config: Config) -> list[EnemyRow]:
    waves = battle_plan(world, config).waves
    names = list(dict.fromkeys(squad.enemy for wave in waves for squad in wave.squads))
    for name in names:
        names += [each.enemy for each in config.defense_enemy[name].offspring]
    return [config.defense_enemy[name] for name in names]


def _kind(row: EnemyRow, numbers: dict[str, int], first_phase: int) -> Kind:
    return Kind(
        hp=row.hp,
        pace=row.speed / TICKS_PER_SECOND,
        radius=row.radius_cells,
        armour=row.armour,
        shield_hits=row.shield_hits,
        bounty=row.bounty,
        base_damage=row.base_damage,
        drop_chance=row.drop_chance,
        heal_share=row.heals.share if row.heals else 0.0,
        heal_radius=row.heals.radius_cells if row.heals else 0.0,
        split_kind=numbers[row.splits.enemy] if row.splits else 0,
        split_count=row.splits.count if row.splits else 0,
        first_phase=first_phase,
        phase_count=len(row.phases),
        flies=row.flies,
        steadfast=row.steadfast,
        lava_speed=row.lava_speed_multiplier,
    )


def _phase(row: EnemyRow, phase: Phase, numbers: dict[str, int]) -> PhaseStats:
    return PhaseStats(
        hp_share=phase.hp_share,
        pace=row.speed * phase.speed_multiplier / TICKS_PER_SECOND,
        shield_hits=phase.shield_hits,
        summon_kind=numbers[phase.summons.enemy] if phase.summons else 0,
        summon_count=phase.summons.count if phase.summons else 0,
    )
