"""The one place where enemies are made, whether from a wave, a split or a summons."""

from components.defense.battle import Seeds
from components.defense.enemies import Enemy, Kind, Roster
from components.defense.terrain import FlowField
from ecs.kernel import routine
from ecs.system import Read, Spawn, system
from systems.defense.enemies.chance import Draw, luck
from systems.defense.events import AT_A_GATE, Brood


@system
def spawn_enemies(
    broods: Read[Brood], roster: Roster, field: FlowField, seeds: Seeds, enemies: Spawn[Enemy]
) -> None:
    for brood in broods:
        kind, seed = roster.kinds[brood.kind], seeds.enemy_seed
        for place in range(brood.count):
            entity, cell, leg = enemies.next_id, brood.cell, 0.0
            if cell == AT_A_GATE:
                cell = field.gates[int(luck(seed, entity, Draw.GATE) * len(field.gates))]
            else:
                offset = (place - (brood.count - 1) / 2) * roster.brood_gap
                leg = min(max(brood.leg + offset, 0.0), 1.0)
            lane_x = (2 * luck(seed, entity, Draw.LANE_X) - 1) * roster.lane_spread
            lane_y = (2 * luck(seed, entity, Draw.LANE_Y) - 1) * roster.lane_spread
            enemy = Enemy(
                kind=brood.kind,
                x=cell % field.width + 0.5 + lane_x - brood.dx * leg,
                y=cell // field.width + 0.5 + lane_y - brood.dy * leg,
                cell=cell,
                leg=leg,
                dx=brood.dx,
                dy=brood.dy,
                pace=kind.pace,
                hp=kind.hp * brood.hp_scale,
                full_hp=kind.hp * brood.hp_scale,
                shield_hits=kind.shield_hits,
            )
            enemies.add(enemy)


@routine
def brood_of(parent: Enemy, parent_kind: Kind, kind: int, count: int) -> Brood:
    """A brood that appears around its parent, with health on the same scale."""
    return Brood(
        kind=kind,
        count=count,
        hp_scale=parent.full_hp / parent_kind.hp,
        cell=parent.cell,
        leg=parent.leg,
        dx=parent.dx,
        dy=parent.dy,
    )
