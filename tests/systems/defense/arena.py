"""A battle on tables of round numbers, in which a test puts enemies where it wants them."""

import math
from collections import Counter
from functools import cache

from components.defense.abilities import Credit
from components.defense.battle import Base, Energy
from components.defense.enemies import Enemy, EnemyTable
from components.defense.towers import Tower
from components.run.progress import Run
from config.schemas import Config
from headless.defense.bench.shipped import without_builds
from systems.defense.abilities import auras, shots, statuses, timers
from systems.defense.enemies import pushing
from systems.defense.enemies.health import damage_by_ability
from systems.defense.map import blocking, ground, lava
from systems.defense.plans import kind_numbers
from systems.defense.towers.building import PlaceTower, tower_at
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.run.nodes import EnterNode

ROAD_Y = 1.5
STRAIGHT = ["o" * 20, "S" + "#" * 18 + "B", "o" * 20]
STILL = 1e-12
"""A pace at which an enemy stays where it is put."""
_shipped = cache(Config.load)
_plain = cache(lambda: without_builds(_shipped()))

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
    "most_drops": 2,
    "wear": 25,
    "tiers": [{"display_name": "Held", "health_percent": 0}],
}
QUALITIES = [
    {
        "quality": quality,
        "display_name": f"Q{quality}",
        "damage_multiplier": quality,
        "range_multiplier": (3 + quality) / 4,
        "turn_rate_multiplier": (1 + quality) / 2,
        "fire_rate_multiplier": (9 + quality) / 10,
        "energy_percent": 100 * quality,
        "gold": 10 * quality,
    }
    for quality in range(1, 6)
]
# Each tag's effect, its parameters with one stack, and what a further stack adds.
TAGS = {
    "crit": ("critical", {"chance": 0.25, "bonus": 2}, {"chance": 0.5}),
    "execution": ("execute", {"below_share": 0.25, "bonus": 1}, {"below_share": 0.25}),
    "shatter": ("shatter", {"bonus": 0.5}, {"bonus": 1}),
    "fire": ("burn", {"burn_per_second": 15, "seconds": 1}, {"burn_per_second": 15}),
    "inferno": (
        "stoke",
        {"bonus": 0.5, "extra_seconds": 1, "burn_per_second": 7.5, "seconds": 0.2},
        {"bonus": 0.5, "burn_per_second": 7.5},
    ),
    "ice": ("slow", {"slow_share": 0.5, "seconds": 1}, {"slow_share": 0.125}),
    "absolute_zero": (
        "freeze",
        {
            "frost_percent": 34,
            "freeze_seconds": 0.2,
            "immune_seconds": 0.5,
            "slow_share": 0.125,
            "seconds": 0.5,
        },
        {"frost_percent": 16, "freeze_seconds": 0.2},
    ),
}
# Tags that act after the hit. The tables have them only where a test asks for them.
LATER_TAGS = {
    "venom": ("venom", {"share": 1.5, "seconds": 2}, {"share": 1.5}),
    "pierce": ("pierce", {"share": 0.5, "cells": 2}, {"cells": 1}),
    "chain": ("chain", {"share": 0.5, "cells": 1.5, "jumps": 2}, {"jumps": 1}),
    "spread": ("spread", {"cells": 1.5, "burn_per_second": 3, "seconds": 2}, {}),
    "burst": ("burst", {"share": 0.25, "cells": 1.5, "burn_per_second": 3, "seconds": 1}, {}),
    "knock": ("knock", {"chance": 1, "cells": 0.25, "immune_seconds": 2}, {}),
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


def tagged(*tags):
    """The fields of a tower with these tags. A tag that is named again goes on the next part."""
    slots = [[tag for tag in dict.fromkeys(tags) if tags.count(tag) > n] for n in range(3)]
    slots[2] += slots[0][3:]
    return {"muzzle_tags": slots[0][:3], "bearing_tags": slots[1], "base_tags": slots[2]}


def tables(layout=STRAIGHT, waves=None, nodes=1, tags=TAGS, others=None, **changes):
    """Tables in which one mode, tower, enemy and map are all named "plain".

    Each of `changes` gives fields for one row, as in `enemy={"hp": 5}` or `fire={"weight": 2}`.
    `nodes` is a list of kinds, or a number of battles. `others` are whole tables, and may have,
    under "unheld", an ability that no row lists.
    """

    def row(kind, fields, name="plain"):
        return {f"{kind}_id": name, "display_name": name, **fields, **changes.get(kind, {})}

    minion = {"enemy_id": "minion", "display_name": "minion", **ENEMY, "hp": 8, "bounty": 1}
    battle = {"level_index": 1, "node_depth": 0, "maps": ["plain"], "waves": waves or [wave()]}
    nodes = ["battle"] * nodes if isinstance(nodes, int) else nodes
    tower = dict.fromkeys(["tower_id", "muzzle", "bearing", "base"], "plain")
    anywhere = {"slots": ["muzzle", "bearing", "base"], "least_quality": 1, "weight": 1}
    rows = {
        "modes": [row("mode", {"nodes": nodes, "towers": ["plain"]})],
        "event": _events(),
        "quality": QUALITIES,
        "loot": [{"level_index": 1, "node_depth": 0, "white": 1}],
        "tag": [row("tag", anywhere, name) | changes.get(name, {}) for name in tags],
        "tag_config": [
            {"tag_id": name, "effect": effect, "first": first, "per_stack": step}
            for name, (effect, first, step) in tags.items()
        ],
        "defense_muzzle": [row("muzzle", MUZZLE)],
        "defense_bearing": [row("bearing", BEARING)],
        "defense_base": [row("base", BASE)],
        "defense_tower": [tower | changes.get("tower", {})],
        "defense_enemy": [row("enemy", ENEMY), minion],
        "defense_formation": [],
        "defense_affix": [],
        "defense_map": [row("map", {"layout": layout})],
        "defense_battle": [battle | BATTLE | changes.get("battle", {})],
    }
    data = {name: {"rows": each} for name, each in rows.items()}
    data["defense_rules"] = RULES | changes.get("rules", {})
    abilities = {row["ability_id"]: row for row in _plain()["ability"]["rows"]}
    data = _without_abilities(data | (others or {}), abilities)
    data.pop("unheld", None)
    return _shipped().replacing(_plain() | {"ability": {"rows": [*abilities.values()]}} | data)


@cache
def _events():
    """A few shipped events. They name no tag, so they suit any tags that a test chooses."""
    names = "horse_race", "exchange", "wreck", "campfire"
    rows = _shipped().to_data()["event"]["rows"]
    return [row | {"picture": []} for row in rows if row["event_id"] in names]


def _without_abilities(data, found):
    """Replace each ability that a test wrote out in full by its id, and add it to `found`."""
    if isinstance(data, dict) and "when" in data:
        found[data["ability_id"]] = data
        return data["ability_id"]
    if isinstance(data, dict):
        return {k: v if k == "ability" else _without_abilities(v, found) for k, v in data.items()}
    return [_without_abilities(each, found) for each in data] if isinstance(data, list) else data


def named_rows(key, **by_id):
    """A table with a row for each id, which goes in the field `key` and is also its name."""
    return {"rows": [{key: name, "display_name": name} | row for name, row in by_id.items()]}


def statuses_with(*rows):
    """The shipped table of statuses with these rows added, to give as `others`."""
    return {"status": {"rows": [*_shipped().to_data()["status"]["rows"], *rows]}}


def ability(name, when, *do, **more):
    event = {"event": when} if isinstance(when, str) else when
    return {"ability_id": name, "when": event, "do": list(do), **more}


def summons(when, enemy, count):
    return ability(
        f"{when}_{enemy}_{count}", when, {"action": "summon", "enemy": enemy, "count": count}
    )


def splitting(enemy, count):
    """The fields of an enemy that leaves so many of another kind when it dies."""
    return {"abilities": [summons("death", enemy, count)]}


def healing(share, radius):
    """The fields of an enemy that heals the wounded near it, by a share of its own health."""
    heal = {"action": "heal", "share": share, "of": "own_full_health"}
    return {
        "abilities": [
            ability("heals", "pulse", heal, to={"who": "wounded", "within_cells": radius})
        ]
    }


class Arena:
    def __init__(self, seed=1, config=None, kit=None, **changes):
        self.session = new_run(config or tables(**changes), "plain", seed, kit=kit)
        self.world, self.send = self.session.world, self.session.send
        self.send(EnterNode())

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
        """Put an enemy on the straight road, heading east."""
        number, column = kind_numbers(self.session.config)[kind], math.floor(x + 0.5)
        row = self.world.single(EnemyTable).kinds[number]
        place = {"x": x, "y": ROAD_Y, "cell": 20 + column, "leg": column + 0.5 - x}
        body = {"kind": number, "hp": row.hp, "full_hp": row.hp, "shield_hits": row.shield_hits}
        entity = self.world.spawn(Enemy(dx=1, dy=0, pace=pace, **place | body | state))
        return self.world.get(entity, Enemy)

    def dealt(self, tower):
        """The damage that a tower has dealt, by ability. Its plain hits are under "hit"."""
        damage = damage_by_ability(self.world, self.session.config, tower.id)
        return Counter({ability or "hit": amount for ability, amount in damage.items() if amount})

    def burn_of(self, tower):
        """The `burn_credit` to give an enemy, so that its burn counts as this tower's."""
        self.world.append(
            Credit(tower=tower.id, ability=[*self.session.config.ability].index("burn"))
        )
        return len(self.world.pool(Credit)) - 1

    def run(self, ticks, watching=None):
        """Play so many ticks. Return the tick, counted from 1, of each event of a kind."""
        seen = []
        for tick in range(1, ticks + 1):
            self.session.step()
            seen += [tick] * len(self.world.events.of(watching))
        return seen

    def ticks_stood(self, enemy, ticks):
        """Play so many ticks. Return those, counted from 1, in which this enemy did not move."""
        stood = []
        for tick in range(1, ticks + 1):
            before = enemy.x
            self.session.step()
            if enemy.x == before:
                stood.append(tick)
        return stood

    def finish(self):
        """Call a wave, play until the battle is over, and return the `Run`."""
        self.send(CallWave())
        while self.world.in_node:
            self.session.step()
        return self.world.single(Run)


def armed(*tags, muzzle=LASER, **changes):
    """An arena whose tower has these tags, from either `TAGS` or `LATER_TAGS`."""
    return Arena(tags=TAGS | LATER_TAGS, tower=tagged(*tags), muzzle=muzzle, **changes)


FEATURE_MODULES = (auras, blocking, ground, lava, pushing, shots, statuses, timers)
"""Their systems run only in the battles that need them."""
