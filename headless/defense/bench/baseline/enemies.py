"""The baseline's processors for enemies."""

from operator import attrgetter

import esper

from headless.defense.bench.baseline.parts import Arena, Burning, Foe, Healer, Slowed, luck
from headless.defense.bench.baseline.rules import BURN
from systems.defense.waves.spawning import Draw

_BY_SERIAL = attrgetter("serial")


def create_enemy(foe: Foe) -> Foe:
    foe.entity = esper.create_entity(foe)
    if foe.kind.heal_share:
        esper.add_component(foe.entity, Healer(foe))
    return foe


class Move(esper.Processor):
    def process(self, arena: Arena) -> None:
        for _, foe in esper.get_component(Foe):
            stride = foe.stride
            while stride >= foe.leg:
                stride -= foe.leg
                foe.x += foe.dx * foe.leg
                foe.y += foe.dy * foe.leg
                ways = arena.ways[foe.cell]
                if not ways:
                    stride = foe.leg = 0.0
                    break
                fork = len(ways) > 1 and luck(arena.seed ^ foe.cell, foe.serial, Draw.FORK)
                dx, dy = ways[int(fork * len(ways))]
                foe.cell += dy * arena.width + dx
                foe.dx, foe.dy, foe.leg = float(dx), float(dy), 1.0
            foe.x += foe.dx * stride
            foe.y += foe.dy * stride
            foe.leg -= stride


class Index(esper.Processor):
    def process(self, arena: Arena) -> None:
        grid, width = arena.grid, arena.width
        grid.clear()
        for _, foe in esper.get_component(Foe):
            grid[int(foe.y) * width + int(foe.x)].append(foe)


class TickStatuses(esper.Processor):
    def process(self, arena: Arena) -> None:
        for entity, slow in esper.get_component(Slowed):
            slow.ticks -= 1
            if not slow.ticks:
                slow.foe.stride = slow.foe.kind.pace
                esper.remove_component(entity, Slowed)
        for entity, burn in esper.get_component(Burning):
            foe, dealt = burn.foe, burn.per_tick
            if dealt >= foe.hp:
                dealt = foe.hp
                burn.turret.kills += 1
            foe.hp -= dealt
            burn.turret.dealt[BURN] += dealt
            burn.ticks -= 1
            if not burn.ticks:
                esper.remove_component(entity, Burning)


class Heal(esper.Processor):
    def process(self, arena: Arena) -> None:
        if arena.tick % arena.pulse_ticks:
            return
        healers = [healer.foe for _, healer in esper.get_component(Healer)]
        for healer in sorted(healers, key=_BY_SERIAL):
            if healer.hp <= 0:
                continue
            x, y, radius = healer.x, healer.y, healer.kind.heal_radius
            amount, limit = healer.full_hp * healer.kind.heal_share, radius * radius
            for foe in arena.near(x, y, x, y, radius):
                dx, dy = foe.x - x, foe.y - y
                if dx * dx + dy * dy <= limit and foe.hp > 0 and foe is not healer:
                    foe.hp = min(foe.hp + amount, foe.full_hp)


class Collect(esper.Processor):
    """Reads the grid, which holds every enemy, to spare esper rebuilding its query."""

    def process(self, arena: Arena) -> None:
        cells = arena.grid.values()
        leaving = [foe for cell in cells for foe in cell if foe.hp <= 0 or not foe.leg]
        for foe in sorted(leaving, key=_BY_SERIAL):
            kind = foe.kind
            if foe.hp > 0:
                arena.base_health -= kind.base_damage
            else:
                arena.energy += kind.bounty
                if kind.split_count:
                    scale = foe.full_hp / kind.hp
                    arena.broods.append((kind.split_kind, kind.split_count, scale, foe))
            esper.delete_entity(foe.entity, immediate=True)
            foe.entity = 0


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
        self, arena: Arena, number: int, scale: float, parent: Foe | None, place: float
    ) -> None:
        kind, serial, seed = arena.kinds[number], arena.next_serial, arena.seed
        arena.next_serial += 1
        if parent:
            cell, dx, dy = parent.cell, parent.dx, parent.dy
            leg = min(max(parent.leg + place * arena.rules.brood_gap_cells, 0.0), 1.0)
        else:
            cell = arena.gates[int(luck(seed, serial, Draw.GATE) * len(arena.gates))]
            leg = dx = dy = 0.0
        line, column = divmod(cell, arena.width)
        spread, hp = arena.rules.lane_spread_cells, kind.hp * scale
        x = column + 0.5 + (2 * luck(seed, serial, Draw.LANE_X) - 1) * spread - dx * leg
        y = line + 0.5 + (2 * luck(seed, serial, Draw.LANE_Y) - 1) * spread - dy * leg
        walk = (x, y, cell, leg, dx, dy, kind.pace)
        create_enemy(Foe(serial, kind, arena.exposure[number], *walk, hp, hp, kind.shield_hits))
