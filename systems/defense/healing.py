"""Healers mend the living enemies around them, all on the same beat."""

from components.defense.enemies import Enemy, Kind, Roster
from components.defense.terrain import Grid
from config.schemas import Config
from ecs.game import only_if
from ecs.kernel import kernel
from ecs.records import Records
from ecs.world import World
from systems.defense.events import HealPulse
from systems.defense.grid import gather_within


@only_if(lambda world, config: world.single(Roster).has_healers)
def heal_enemies(world: World, config: Config) -> None:
    roster = world.single(Roster)
    if world.tick % roster.pulse_ticks == 0:
        enemies = world.pool(Enemy)
        pulses = world.events.room(HealPulse, len(enemies))
        count = _heal(enemies, roster.kinds, world.single(Grid), pulses)
        world.events.publish(HealPulse, count)


@kernel
def _heal(
    enemies: Records[Enemy], kinds: Records[Kind], grid: Grid, pulses: Records[HealPulse]
) -> int:
    count = 0
    for healer in enemies:
        kind = kinds[healer.kind]
        if kind.heal_share == 0 or healer.hp <= 0:
            continue
        x, y, radius = healer.x, healer.y, kind.heal_radius
        for index in range(gather_within(grid, enemies, x, y, radius)):
            patient = enemies[grid.found[index]]
            if patient.id != healer.id and patient.hp > 0:
                patient.hp = min(patient.hp + healer.full_hp * kind.heal_share, patient.full_hp)
        pulses[count].x, pulses[count].y, pulses[count].radius = x, y, radius
        count += 1
    return count
