"""Counts what becomes of the enemies, by kind and by wave. No rule reads these counts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.defense.enemies import Cohort, Enemy
from config.schemas import Config
from ecs.kernel import routine
from ecs.records import Records
from ecs.system import Spawn
from ecs.world import World
from systems.defense.events import SpawnOrder


@routine
def count_in(
    order: SpawnOrder,
    first_enemy: int,
    wave: int,
    tick: int,
    cohorts: Records[Cohort],
    opened: Spawn[Cohort],
) -> None:
    count, row = order.count, len(cohorts) - 1
    while row >= 0 and cohorts[row].wave == wave:
        if cohorts[row].kind == order.kind:
            cohorts[row].entered += count
            cohorts[row].entry_ticks += count * tick
            return
        row -= 1
    cohort = Cohort(
        wave=wave, kind=order.kind, first_enemy=first_enemy, entered=count, entry_ticks=count * tick
    )
    opened.add(cohort)


@routine
def count_out(enemy: Enemy, base_damage: int, tick: int, cohorts: Records[Cohort]) -> None:
    """Count an enemy's death or leak. One that a benchmark spawned directly is in no cohort."""
    for row in range(len(cohorts) - 1, -1, -1):
        cohort = cohorts[row]
        if cohort.kind == enemy.kind and cohort.first_enemy <= enemy.id:
            cohort.killed += enemy.hp <= 0
            cohort.leaked += enemy.hp > 0
            cohort.base_damage += base_damage
            cohort.damage_taken += max(enemy.full_hp - enemy.hp, 0.0)
            cohort.exit_ticks += tick
            return


class Fates(NamedTuple):
    """What has become of a group of enemies so far."""

    entered: int = 0
    killed: int = 0
    leaked: int = 0
    base_damage: int = 0
    damage_taken: int = 0
    """The health that they lost, and did not get back."""
    ticks_alive: int = 0


def fates_of(world: World, config: Config) -> Iterator[tuple[int, str, Fates]]:
    """Each cohort's wave, kind and fates. Enemies that are still alive count up to this tick."""
    names, alive = list(config.defense_enemy), world.pool(Enemy)
    hurt, is_uncounted = np.maximum(alive["full_hp"] - alive["hp"], 0), np.ones(len(alive), bool)
    for cohort in reversed(list(world.pool(Cohort))):
        is_member = is_uncounted & (alive["kind"] == cohort.kind)
        is_member &= alive["id"] >= cohort.first_enemy
        is_uncounted &= ~is_member
        living = cohort.entered - cohort.killed - cohort.leaked
        fates = Fates(
            entered=cohort.entered,
            killed=cohort.killed,
            leaked=cohort.leaked,
            base_damage=cohort.base_damage,
            damage_taken=round(cohort.damage_taken) + sum(map(round, hurt[is_member].tolist())),
            ticks_alive=cohort.exit_ticks + living * (world.tick - 1) - cohort.entry_ticks,
        )
        yield cohort.wave, names[cohort.kind], fates
