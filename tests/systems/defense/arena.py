"""A battle on tables of round numbers, in which a test puts enemies where it wants them."""

import math

from components.defense.battle import Base, Energy
from components.defense.enemies import Enemy, Roster
from components.defense.towers import Tower
from config.loader import shipped_with
from systems.defense.building import PlaceTower, tower_at
from systems.defense.plans import kind_numbers
from systems.games import new_run

ROAD_Y = 1.5
STRAIGHT = ["o" * 20, "S" + "#" * 18 + "B", "o" * 20]
STILL = 1e-12

RULES = {
    "copy_price_percent": 50,
    "refund_percent": 70,
    "early_energy_per_second": 2,
    "auto_start": False,
    "armour_floor_share": 0.25,
    "slow_floor_share": 0.25,
    "heal_pulse_seconds": 1,
    "lane_spread_cells": 0,
    "brood_gap_cells": 0.25,
    "upgrades": [{"price_percent": 200, "damage_multiplier": 2}],
}
MUZZLE = {"attack": "bullet", "damage": 10, "shot_speed": 30, "price": 10}
LASER = {"attack": "laser", "shot_speed": 0}
BEARING = {"turn_rate": 5400, "range_cells": 4, "price": 10}
BASE = {"fire_rate": 1, "element": "fire", "price": 10}
ENEMY = {
    "sides": 4,
    "hue": 0,
    "radius_cells": 0.25,
    "hp": 100,
    "speed": 3,
    "bounty": 7,
    "base_damage": 2,
}
BATTLE = {"starting_energy": 1000, "base_health": 10, "rest_seconds": 5}


def wave(count=1, gap_seconds=1, enemy="plain", **more):
    return {"squads": [{"enemy": enemy, "count": count, "gap_seconds": gap_seconds}], **more}


def tables(layout=STRAIGHT, waves=None, nodes=1, **changes):
    def row(kind, fields, name="plain"):
        return {f"{kind}_id": name, "display_name": name, **fields, **changes.get(kind, {})}

    minion = {"enemy_id": "minion", "display_name": "minion", **ENEMY, "hp": 8, "bounty": 1}
    battle = {"level_index": 1, "node_depth": 0, "maps": ["plain"], "waves": waves or [wave()]}
    rows = {
        "modes": [row("mode", {"nodes": ["battle"] * nodes, "towers": ["plain"]})],
        "defense_muzzle": [row("muzzle", MUZZLE)],
        "defense_bearing": [row("bearing", BEARING)],
        "defense_base": [row("base", BASE)],
        "defense_tower": [row("tower", dict.fromkeys(["muzzle", "bearing", "base"], "plain"))],
        "defense_enemy": [row("enemy", ENEMY), minion],
        "defense_map": [row("map", {"layout": layout})],
        "defense_battle": [battle | BATTLE | changes.get("battle", {})],
    }
    data = {name: {"rows": each} for name, each in rows.items()}
    data["defense_rules"] = RULES | changes.get("rules", {})
    return shipped_with(data)


class Arena:
    def __init__(self, seed=1, **changes):
        self.session = new_run(tables(**changes), "plain", seed)
        self.world, self.send = self.session.world, self.session.send

    @property
    def energy(self):
        return self.world.single(Energy).amount

    @property
    def health(self):
        return self.world.single(Base).health

    def tower(self, x=10, y=0, **state):
        assert self.send(PlaceTower(0, (x, y))) is None
        tower = self.world.get(tower_at(self.world, (x, y)), Tower)
        for name, value in state.items():
            setattr(tower, name, value)
        return tower

    def enemy(self, x, pace=STILL, kind="plain", **state):
        """On the straight road, heading east."""
        number, column = kind_numbers(self.session.config)[kind], math.floor(x + 0.5)
        row = self.world.single(Roster).kinds[number]
        place = {"x": x, "y": ROAD_Y, "cell": 20 + column, "leg": column + 0.5 - x}
        body = {"kind": number, "hp": row.hp, "full_hp": row.hp, "shield_hits": row.shield_hits}
        entity = self.world.spawn(Enemy(dx=1, dy=0, pace=pace, **place | body | state))
        return self.world.get(entity, Enemy)

    def run(self, ticks, watching=None):
        """Returns the tick, counted from 1, of each event of the kind watched."""
        seen = []
        for tick in range(1, ticks + 1):
            self.session.step()
            seen += [tick] * len(self.world.events.of(watching))
        return seen
