"""Towers reload, and fire when they can."""

from components.defense.towers import Armoury, Shot, Tower
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import Emit, Spawn, system
from systems.defense.events import Fired


@system
def fire_towers(
    towers: Records[Tower], armoury: Armoury, shots: Spawn[Shot], fired: Emit[Fired]
) -> None:
    for tower in towers:
        if tower.reload_ticks <= 0:
            weapon = armoury.weapons[tower.weapon]
            if tower.target == NOBODY or not (tower.lined_up or weapon.is_shell):
                # Waiting banks no more shots than its base can store.
                tower.reload_ticks = max(tower.reload_ticks - 1, 0.0 - weapon.stored_ticks)
                continue
            # The part of a tick left over is carried, which keeps any rate on average.
            for _ in range(weapon.most_shots):
                if tower.reload_ticks <= 0:
                    _launch(tower, shots, fired)
                    tower.reload_ticks += weapon.reload_ticks
            if not tower.locked:
                tower.target = NOBODY
        tower.reload_ticks -= 1


@routine
def _launch(tower: Tower, shots: Spawn[Shot], fired: Emit[Fired]) -> None:
    x, y, dx, dy = tower.x, tower.y, tower.aim_x, tower.aim_y
    fired.add(Fired(weapon=tower.weapon, x=x, y=y, dx=dx, dy=dy))
    shot = Shot(
        tower=tower.id,
        weapon=tower.weapon,
        target=tower.target,
        x=x,
        y=y,
        dx=dx,
        dy=dy,
        goal_x=tower.lead_x,
        goal_y=tower.lead_y,
    )
    shots.add(shot)
