"""The benchmark's scenes: real battles, grown to a steady state."""

import itertools
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from components.defense.towers import Targeting
from config.loader import load_config, shipped_with
from config.reading import read_toml
from config.schemas import Config
from config.schemas.defense_map import Tile
from ecs.game import TICKS_PER_SECOND
from ecs.session import Session
from headless.bots.coverage import spots
from systems.defense.building import PlaceTower, SetTargeting, tower_at
from systems.defense.waves import CallWave
from systems.games import new_run
from systems.run.nodes import EnterNode

_SEED = 1
_WARM_UP_TICKS = 2400


@dataclass(frozen=True, slots=True)
class Scene:
    enemies: int
    towers: int
    entering_per_second: float
    hp_multiplier: float
    """With the flow, it is chosen so that about `enemies` are alive, and most are killed."""
    ticks_per_round: int
    """A whole number of healers' pulses."""
    growth: int = 1
    """Above 1, a wave so much smaller is won first, and the scene is the endless wave after it."""


SCENES = {
    "small": Scene(30, 8, 1.72, 2.55, ticks_per_round=3000),
    "medium": Scene(1_000, 100, 46, 3.2, ticks_per_round=300),
    "large": Scene(10_000, 500, 470, 2.8, ticks_per_round=60),
    "huge": Scene(100_000, 2_000, 4650, 2.58, ticks_per_round=30),
    "endless": Scene(10_000, 500, 470, 2.8, ticks_per_round=60, growth=10),
}


def steady_battle(scene: Scene, ticks: int) -> Session[Config]:
    """A battle played until as many leave as enter, with enemies for `ticks` more."""
    config = _tables(scene, (_WARM_UP_TICKS + ticks) / TICKS_PER_SECOND)
    session = new_run(config, "bench", _SEED)
    session.send(EnterNode())
    world, slots = session.world, len(config.modes["bench"].towers)
    cells = spots(config.defense_map["lanes"].layout)[: scene.towers]
    for number, (cell, targeting) in enumerate(zip(cells, itertools.cycle(Targeting))):
        session.send(PlaceTower(number % slots, cell))
        session.send(SetTargeting(tower_at(world, cell), targeting))
    session.send(CallWave())
    while scene.growth > 1 and session.send(CallWave()):
        session.step()
    session.advance(_WARM_UP_TICKS)
    return session


def _tables(scene: Scene, seconds: float) -> Config:
    source = read_toml(Path(__file__).parent / "scene.toml")
    flow = scene.entering_per_second / scene.growth
    squads = [
        {
            "enemy": enemy,
            "count": math.ceil(flow * seconds * percent / 100) + 1,
            "gap_seconds": 100 / (flow * percent),
        }
        for enemy, percent in source["mix"].items()
    ]
    battle = {
        "level_index": 1,
        "node_depth": 0,
        "maps": ["lanes"],
        "starting_energy": 10**9,
        "base_health": 10**12,
        "rest_seconds": 0,
        "waves": [{"hp_multiplier": scene.hp_multiplier, "squads": squads}],
    }
    lanes = {"map_id": "lanes", "display_name": "Lanes", "layout": _tiled(source["lane"], scene)}
    tables: dict[str, Any] = source["tables"]
    tables |= {"defense_map": {"rows": [lanes]}, "defense_battle": {"rows": [battle]}}
    if scene.growth > 1:
        tables["modes"]["rows"][0] |= {"features": ["endless"], "levels": 2}
        tables["feature_rules"] = load_config().feature_rules.model_dump()
        tables["feature_rules"]["endless"] |= {"count_growth": scene.growth, "hp_growth": 1}
    return shipped_with(tables)


def _tiled(lane: list[str], scene: Scene) -> list[str]:
    """Enough lanes for the scene's towers, in as square a block as divides them."""
    count = math.ceil(scene.towers / "".join(lane).count(Tile.SPOT))
    across = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
    return [Tile.BLOCKED.join([line] * across) for line in lane] * (count // across)
