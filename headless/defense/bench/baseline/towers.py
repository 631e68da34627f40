"""The baseline's processors for towers and their shots."""

from math import sqrt

import esper

from components.defense.towers import Targeting
from headless.defense.bench.baseline.parts import Arena, Foe, Projectile, Turret
from systems.defense.geometry import LONGEST_LEAD_TICKS


class PickTargets(esper.Processor):
    def process(self, arena: Arena) -> None:
        for _, turret in esper.get_component(Turret):
            target, weapon = turret.target, turret.weapon
            if target:
                dx, dy = target.x - turret.x, target.y - turret.y
                reach = weapon.reach
                if not target.entity or target.hp <= 0 or dx * dx + dy * dy > reach * reach:
                    target = None
            target = turret.target = target or self._best(arena, turret)
            if target:
                turret.lead_x, turret.lead_y = _lead(turret.x, turret.y, weapon.shot_pace, target)

    def _best(self, arena: Arena, turret: Turret) -> Foe | None:
        x, y, reach, distances = turret.x, turret.y, turret.weapon.reach, arena.distances
        mode, limit = turret.targeting, reach * reach
        by_gap = mode == Targeting.NEAREST
        by_health = mode in (Targeting.STRONGEST, Targeting.WEAKEST)
        sign = -1.0 if mode in (Targeting.LAST, Targeting.STRONGEST) else 1.0
        best, best_rank, best_serial = None, float("inf"), 0
        for foe in arena.near(x, y, x, y, reach):
            dx, dy = foe.x - x, foe.y - y
            rank = dx * dx + dy * dy
            if rank <= limit:
                if not by_gap:
                    rank = sign * (foe.hp if by_health else distances[foe.cell] + foe.leg)
                if (
                    rank < best_rank or (rank == best_rank and foe.serial < best_serial)
                ) and foe.hp > 0:
                    best, best_rank, best_serial = foe, rank, foe.serial
        return best


class Turn(esper.Processor):
    def process(self, arena: Arena) -> None:
        for _, turret in esper.get_component(Turret):
            if not turret.target:
                continue
            weapon, aim_x, aim_y = turret.weapon, turret.aim_x, turret.aim_y
            x, y = turret.lead_x - turret.x, turret.lead_y - turret.y
            distance = sqrt(x * x + y * y)
            turret.lined_up = aim_x * x + aim_y * y >= weapon.turn_cos * distance
            if not turret.lined_up:
                sine = weapon.turn_sin if aim_x * y >= aim_y * x else -weapon.turn_sin
                turret.aim_x = aim_x * weapon.turn_cos - aim_y * sine
                turret.aim_y = aim_y * weapon.turn_cos + aim_x * sine
            elif distance:
                turret.aim_x, turret.aim_y = x / distance, y / distance


class Fire(esper.Processor):
    def process(self, arena: Arena) -> None:
        for _, turret in sorted(esper.get_component(Turret)):
            if turret.reload_ticks <= 0:
                if not turret.target or not (turret.lined_up or turret.weapon.is_shell):
                    turret.reload_ticks = 0.0
                    continue
                course = (turret.aim_x, turret.aim_y, turret.lead_x, turret.lead_y)
                while turret.reload_ticks <= 0:
                    shot = Projectile(turret, turret.target, turret.x, turret.y, *course)
                    esper.create_entity(shot)
                    turret.reload_ticks += turret.weapon.reload_ticks
                turret.target = None
            turret.reload_ticks -= 1


class Fly(esper.Processor):
    def process(self, arena: Arena) -> None:
        for entity, shot in sorted(esper.get_component(Projectile)):
            weapon, struck = shot.turret.weapon, None
            if not weapon.is_beam:
                if shot.target and shot.target.entity:
                    shot.goal_x, shot.goal_y = _lead(shot.x, shot.y, weapon.shot_pace, shot.target)
                x, y = shot.goal_x - shot.x, shot.goal_y - shot.y
                distance = sqrt(x * x + y * y)
                if distance:
                    shot.dx, shot.dy = x / distance, y / distance
                step = min(distance, weapon.shot_pace)
                if not weapon.is_shell and (in_the_way := touched(arena, shot, step)):
                    struck = min(in_the_way)[2]
                shot.x += shot.dx * step
                shot.y += shot.dy * step
                if not struck and step < distance:
                    continue
            if struck or weapon.is_beam or weapon.is_shell:
                arena.impacts.append((shot, struck))
            esper.delete_entity(entity, immediate=True)


def _lead(x: float, y: float, pace: float, foe: Foe) -> tuple[float, float]:
    slack = pace * pace - foe.stride * foe.stride
    if slack <= 0:
        return foe.x, foe.y
    vx, vy = foe.dx * foe.stride, foe.dy * foe.stride
    gap_x, gap_y = foe.x - vx - x, foe.y - vy - y
    flight = gap_x * vx + gap_y * vy
    ahead = (flight + sqrt(flight * flight + slack * (gap_x * gap_x + gap_y * gap_y))) / slack - 1
    ahead = 0.0 if ahead < 0 else LONGEST_LEAD_TICKS if ahead > LONGEST_LEAD_TICKS else ahead
    return foe.x + vx * ahead, foe.y + vy * ahead


def touched(arena: Arena, shot: Projectile, length: float) -> list[tuple[float, int, Foe]]:
    """The enemies on a line ahead of a shot, as (distance along the line, serial, enemy)."""
    x, y, dx, dy, radius = shot.x, shot.y, shot.dx, shot.dy, shot.turret.weapon.radius
    found = []
    for foe in arena.near(x, y, x + dx * length, y + dy * length, radius + arena.largest_radius):
        along = (foe.x - x) * dx + (foe.y - y) * dy
        nearest = 0.0 if along < 0 else length if along > length else along
        off_x, off_y = foe.x - (x + dx * nearest), foe.y - (y + dy * nearest)
        reach = radius + foe.kind.radius
        if off_x * off_x + off_y * off_y <= reach * reach:
            found.append((along, foe.serial, foe))
    return found
