"""The baseline's processors for enemies. They share one query, which esper caches."""

import esper

from headless.bench.baseline.parts import (
    Arena,
    Body,
    Burning,
    Foe,
    Healer,
    Health,
    Slowed,
    Walker,
    luck,
)
from systems.defense.luck import Draw
from systems.defense.plans import whole_ticks


def foes() -> list[Foe]:
    return esper.get_components(Body, Walker, Health)


def create_enemy(body: Body, walker: Walker, health: Health) -> int:
    if body.kind.heal_share:
        return esper.create_entity(body, walker, health, Healer())
    return esper.create_entity(body, walker, health)


class Move(esper.Processor):
    def process(self, arena: Arena) -> None:
        for _, (body, walker, _) in foes():
            stride = walker.stride
            while stride >= walker.leg:
                stride -= walker.leg
                body.x += walker.dx * walker.leg
                body.y += walker.dy * walker.leg
                ways = arena.ways[walker.cell]
                if not ways:
                    stride = walker.leg = 0.0
                    break
                fork = len(ways) > 1 and luck(arena.seed ^ walker.cell, body.serial, Draw.FORK)
                dx, dy = ways[int(fork * len(ways))]
                walker.cell += dy * arena.width + dx
                walker.dx, walker.dy, walker.leg = float(dx), float(dy), 1.0
            body.x += walker.dx * stride
            body.y += walker.dy * stride
            walker.leg -= stride


class Index(esper.Processor):
    def process(self, arena: Arena) -> None:
        grid, width = arena.grid, arena.width
        grid.clear()
        for foe in foes():
            body = foe[1][0]
            grid[int(body.y) * width + int(body.x)].append(foe)


class TickStatuses(esper.Processor):
    def process(self, arena: Arena) -> None:
        slowed, burning = esper.get_component(Slowed), esper.get_components(Burning, Health)
        for entity, slow in slowed:
            slow.ticks -= 1
            if not slow.ticks:
                pace = esper.component_for_entity(entity, Body).kind.pace
                esper.component_for_entity(entity, Walker).stride = pace
                esper.remove_component(entity, Slowed)
        for entity, (burn, health) in burning:
            dealt = burn.per_tick
            if dealt >= health.hp:
                dealt = health.hp
                burn.turret.kills += 1
            health.hp -= dealt
            burn.turret.burn_damage += dealt
            burn.ticks -= 1
            if not burn.ticks:
                esper.remove_component(entity, Burning)


class Heal(esper.Processor):
    def process(self, arena: Arena) -> None:
        if arena.tick % whole_ticks(arena.rules.heal_pulse_seconds):
            return
        healers = [parts for _, parts in esper.get_components(Healer, Body, Health)]
        for _, healer, own in sorted(healers, key=lambda parts: parts[1].serial):
            if own.hp <= 0:
                continue
            x, y, radius = healer.x, healer.y, healer.kind.heal_radius
            amount, limit = own.full_hp * healer.kind.heal_share, radius * radius
            for _, (body, _, health) in arena.near(x, y, x, y, radius):
                dx, dy = body.x - x, body.y - y
                if dx * dx + dy * dy <= limit and health.hp > 0 and body is not healer:
                    health.hp = min(health.hp + amount, health.full_hp)


class Collect(esper.Processor):
    """Reads the grid, which holds every enemy, to spare esper rebuilding its query."""

    def process(self, arena: Arena) -> None:
        leaving = [
            (body.serial, entity, body.kind, walker, health)
            for cell in arena.grid.values()
            for entity, (body, walker, health) in cell
            if health.hp <= 0 or not walker.leg
        ]
        for _, entity, kind, walker, health in sorted(leaving):
            if health.hp > 0:
                arena.base_health -= kind.base_damage
            else:
                arena.energy += kind.bounty
                if kind.split_count:
                    scale = health.full_hp / kind.hp
                    arena.broods.append((kind.split_kind, kind.split_count, scale, walker))
            health.present = False
            esper.delete_entity(entity, immediate=True)


class Spawn(esper.Processor):
    def process(self, arena: Arena) -> None:
        for squad in arena.squads:
            while squad.left and squad.wait_ticks <= 0:
                squad.wait_ticks += squad.gap_ticks
                squad.left -= 1
                arena.broods.append((squad.kind, 1, squad.hp_scale, None))
            squad.wait_ticks -= 1
        for number, count, scale, parent in arena.broods:
            for place in range(count):
                self._spawn(arena, number, scale, parent, place - (count - 1) / 2)
        arena.broods.clear()

    def _spawn(
        self, arena: Arena, number: int, scale: float, parent: Walker | None, place: float
    ) -> None:
        kind, serial, seed = arena.kinds[number], arena.next_serial, arena.seed
        arena.next_serial += 1
        if parent:
            leg = min(max(parent.leg + place * arena.rules.brood_gap_cells, 0.0), 1.0)
            walker = Walker(parent.cell, leg, parent.dx, parent.dy, kind.pace)
        else:
            gate = arena.gates[int(luck(seed, serial, Draw.GATE) * len(arena.gates))]
            walker = Walker(gate, 0.0, 0.0, 0.0, kind.pace)
        line, column = divmod(walker.cell, arena.width)
        spread = arena.rules.lane_spread_cells
        x = column + 0.5 + (2 * luck(seed, serial, Draw.LANE_X) - 1) * spread
        y = line + 0.5 + (2 * luck(seed, serial, Draw.LANE_Y) - 1) * spread
        body = Body(serial, kind, x - walker.dx * walker.leg, y - walker.dy * walker.leg)
        hp = kind.hp * scale
        create_enemy(body, walker, Health(hp, hp, kind.shield_hits, arena.exposure[number]))
