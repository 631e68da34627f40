"""The one place where enemies are made, whether from a wave, a split or a summons."""

from components.defense.battle import Battle
from components.defense.enemies import Enemy, Kind, Roster
from components.defense.terrain import FlowField
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.world import World
from systems.defense.events import AT_A_GATE, Brood
from systems.defense.luck import Draw, luck


def spawn_enemies(world: World, config: Config) -> None:
    broods = world.events.rows(Brood)
    if len(broods):
        count, rules = _head_count(broods), config.defense_rules
        _spawn(
            broods,
            world.room(Enemy, count),
            world.single(Roster).kinds,
            world.single(FlowField),
            world.next_id,
            world.single(Battle).seed,
            rules.lane_spread_cells,
            rules.brood_gap_cells,
        )
        world.admit(Enemy, count)


@routine
def beget(brood: Brood, parent: Enemy, parent_kind: Kind, kind: int, count: int) -> None:
    """Fill in a brood that appears around its parent, with health on the same scale."""
    brood.kind, brood.count, brood.hp_scale = kind, count, parent.full_hp / parent_kind.hp
    brood.cell, brood.leg, brood.dx, brood.dy = parent.cell, parent.leg, parent.dx, parent.dy


@kernel
def _head_count(broods: Records[Brood]) -> int:
    count = 0
    for brood in broods:
        count += brood.count
    return count


@kernel
def _spawn(
    broods: Records[Brood],
    room: Records[Enemy],
    kinds: Records[Kind],
    field: FlowField,
    first_id: int,
    seed: int,
    lane_spread: float,
    gap: float,
) -> None:
    made = 0
    for brood in broods:
        for place in range(brood.count):
            enemy = room[made]
            enemy.gone, enemy.id = 0, first_id + made
            made += 1
            _equip(enemy, brood, kinds[brood.kind])
            enemy.dx, enemy.dy = brood.dx, brood.dy
            if brood.cell == AT_A_GATE:
                enemy.cell = field.gates[int(luck(seed, enemy.id, Draw.GATE) * len(field.gates))]
                enemy.leg = 0.0
            else:
                enemy.cell = brood.cell
                enemy.leg = min(max(brood.leg + (place - (brood.count - 1) / 2) * gap, 0.0), 1.0)
            lane_x = (2 * luck(seed, enemy.id, Draw.LANE_X) - 1) * lane_spread
            lane_y = (2 * luck(seed, enemy.id, Draw.LANE_Y) - 1) * lane_spread
            enemy.x = enemy.cell % field.width + 0.5 + lane_x - enemy.dx * enemy.leg
            enemy.y = enemy.cell // field.width + 0.5 + lane_y - enemy.dy * enemy.leg


@routine
def _equip(enemy: Enemy, brood: Brood, kind: Kind) -> None:
    enemy.kind, enemy.pace, enemy.shield_hits = brood.kind, kind.pace, kind.shield_hits
    enemy.hp = enemy.full_hp = kind.hp * brood.hp_scale
    enemy.slow, enemy.slow_ticks, enemy.frost, enemy.phases_begun = 1.0, 0, 0, 0
    enemy.burn_per_tick, enemy.burn_ticks, enemy.burn_tower = 0.0, 0, NOBODY
