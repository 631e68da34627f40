"""Towers reload, and fire when they can."""

from components.defense.towers import Armoury, Shot, Tower, Weapon
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Fired


def fire_towers(world: World, config: Config) -> None:
    towers, armoury = world.pool(Tower), world.single(Armoury)
    most = len(towers) * armoury.most_shots
    if count := _fire(
        towers, armoury.weapons, world.room(Shot, most), world.events.room(Fired, most)
    ):
        world.admit(Shot, count)
        world.events.publish(Fired, count)


@kernel
def _fire(
    towers: Records[Tower], weapons: Records[Weapon], shots: Records[Shot], fired: Records[Fired]
) -> int:
    count = 0
    for tower in towers:
        if tower.reload_ticks <= 0:
            weapon = weapons[tower.weapon]
            if tower.target == NOBODY or not (tower.lined_up or weapon.is_shell):
                # Waiting banks no more shots than its base can store.
                tower.reload_ticks = max(tower.reload_ticks - 1, 0.0 - weapon.stored_ticks)
                continue
            # The part of a tick left over is carried, which keeps any rate on average.
            for _ in range(weapon.most_shots):
                if tower.reload_ticks <= 0:
                    _launch(tower, shots[count], fired[count])
                    count += 1
                    tower.reload_ticks += weapon.reload_ticks
            if not tower.locked:
                tower.target = NOBODY
        tower.reload_ticks -= 1
    return count


@routine
def _launch(tower: Tower, shot: Shot, event: Fired) -> None:
    shot.gone, shot.tower, shot.target = 0, tower.id, tower.target
    shot.goal_x, shot.goal_y = tower.lead_x, tower.lead_y
    shot.weapon = event.weapon = tower.weapon
    shot.x, shot.y = event.x, event.y = tower.x, tower.y
    shot.dx, shot.dy = event.dx, event.dy = tower.aim_x, tower.aim_y
