"""The benchmark's scenes: real battles, grown to a steady state."""

import itertools
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from components.defense.enemies import Enemy
from components.defense.terrain import FlowField
from components.defense.towers import Targeting, Tower
from config.engine.reading.toml import read_toml
from config.schemas import Config
from config.schemas.defense.battle import LARGEST_WAVE
from config.schemas.defense.map import Tile
from ecs.game import TICKS_PER_SECOND
from ecs.records import Record, field_names
from ecs.session import Session
from ecs.world import World
from headless.defense.bench.baseline.battle import PlainBattle
from headless.defense.bench.shipped import without_builds
from headless.defense.bots.coverage import spots
from headless.engine.bench.benchmark import Result, Rows
from headless.engine.bench.scenes import USUAL_SEED, Census, SteadyScene
from systems.defense.events import Fired, Hit, Killed, Leaked
from systems.defense.towers.building import PlaceTower, SetTargeting, tower_at
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.run.nodes import EnterNode

_WARM_UP_TICKS = 2400
_SETTLING_TICKS = 90
"""Played after a crowd is copied, so that the towers find targets and shots are in the air."""
_ROWS_AT_ONCE = 1000
"""A crowd is copied in batches, so that copying adds nothing to the peak of memory."""
_MOST_TO_A_WAVE = LARGEST_WAVE * 0.8
"""The rest of a wave's limit is left for the enemies' offspring."""
_COUNTED: dict[str, type[Record]] = {
    "shots_per_tick": Fired,
    "hits_per_tick": Hit,
    "deaths_per_tick": Killed,
    "leaks_per_tick": Leaked,
}


class BattleCensus(Census):
    """Outside Defense, every count is 0."""

    CROWD = "enemies"

    @staticmethod
    def crowd(world: World) -> int:
        return len(world.pool(Enemy))

    @staticmethod
    def counts(world: World) -> dict[str, int]:
        events = {key: len(world.events.rows(kind)) for key, kind in _COUNTED.items()}
        return {"enemies": len(world.pool(Enemy)), "towers": len(world.pool(Tower)), **events}

    @staticmethod
    def rows(results: list[Result]) -> Rows:
        if not any(each["enemies"] or each["towers"] for each in results):
            return {}
        events = {key.replace("_per_", " a "): f"{{{key}:,.2f}}" for key in _COUNTED}
        return {"enemies": "{enemies:,.0f}", "towers": "{towers:,}", **events}

    def result(self) -> Result:
        means = self.means()
        return means | {"towers": round(means["towers"])}


@dataclass(frozen=True)
class Scene(SteadyScene):
    census = BattleCensus

    enemies: int
    towers: int
    entering_per_second: float
    hp_multiplier: float
    """Chosen with `entering_per_second` so that about `enemies` are alive, and most are killed."""
    ticks_per_round: int
    """A whole number of healers' pulses."""
    usual_in: tuple[str, ...] = ("tick",)
    growth: int = 1
    """If above 1, a wave that many times smaller is won first, and an endless wave is measured."""
    copy_of: str | None = None
    """A smaller scene whose crowd is copied to fill this one, which is quicker than playing."""

    def start(self, ticks: int) -> Session[Config]:
        """A battle played until as many leave as enter, with enemies for `ticks` more."""
        warm_up = _SETTLING_TICKS if self.copy_of else _WARM_UP_TICKS
        config = _tables(self, (warm_up + ticks) / TICKS_PER_SECOND)
        session = new_run(config, "bench", USUAL_SEED)
        session.send(EnterNode())
        world, slots = session.world, len(config.modes["bench"].towers)
        cells = spots(config.defense_map["lanes"].layout)[: self.towers]
        for number, (cell, targeting) in enumerate(zip(cells, itertools.cycle(Targeting))):
            session.send(PlaceTower(number % slots, cell))
            session.send(SetTargeting(tower_at(world, cell), targeting))
        session.send(CallWave())
        while self.growth > 1 and session.send(CallWave()):
            session.step()
        if self.copy_of:
            _copy_crowd(SCENES[self.copy_of].start(1).world, world)
        session.advance(warm_up)
        return session

    def baseline(self, session: Session[Config]) -> PlainBattle | None:
        """The same battle in plain esper, or None for a scene that is too large for it."""
        return None if self.copy_of else PlainBattle(session.world, session.config)


class _Lanes(NamedTuple):
    """How a map is tiled. A lane's width includes the gap beside it."""

    total: int
    across: int
    width: int
    height: int


SCENES = {
    "small": Scene(30, 8, 1.72, 2.55, ticks_per_round=3000),
    "medium": Scene(1_000, 100, 46, 3.2, ticks_per_round=300, usual_in=("tick", "memory")),
    "large": Scene(10_000, 500, 470, 2.8, 60, usual_in=("tick", "recording", "draw")),
    "huge": Scene(100_000, 2_000, 4650, 2.58, ticks_per_round=30),
    "endless": Scene(10_000, 500, 470, 2.8, ticks_per_round=60, growth=10),
    "million": Scene(1_000_000, 20_000, 46_500, 2.58, 30, usual_in=(), copy_of="huge"),
}


def _copy_crowd(source: World, target: World) -> None:
    """Put each enemy on several of the target's lanes, keeping them in order of age."""
    lanes, new_lanes = _lanes(source), _lanes(target)
    width, new_width = source.single(FlowField).width, target.single(FlowField).width
    crowd, copies = source.pool(Enemy), new_lanes.total // lanes.total
    for first in range(0, len(crowd), _ROWS_AT_ONCE):
        rows = crowd[first : first + _ROWS_AT_ONCE]
        fields = {name: rows[name].repeat(copies) for name in field_names(Enemy) if name != "id"}
        line, column = divmod(fields["cell"], width)
        lane = line // lanes.height * lanes.across + column // lanes.width
        new_lane = lane * copies + np.tile(np.arange(copies), len(rows))
        right = (new_lane % new_lanes.across - lane % lanes.across) * lanes.width
        down = (new_lane // new_lanes.across - lane // lanes.across) * lanes.height
        fields["x"] += right
        fields["y"] += down
        fields["cell"] = (line + down) * new_width + column + right
        target.spawn_many(Enemy, **fields)


def _lanes(world: World) -> _Lanes:
    field = world.single(FlowField)
    count, height = len(field.gates), len(_source()["lane"])
    across = count * height * field.width // len(field.distances)
    return _Lanes(count, across, (field.width + 1) // across, height)


def _source() -> dict[str, Any]:
    return read_toml(Path(__file__).parent / "scene.toml")


def _tables(scene: Scene, seconds: float) -> Config:
    source = _source()
    flow = scene.entering_per_second / scene.growth
    waves = math.ceil(flow * seconds / _MOST_TO_A_WAVE)
    squads = [
        {
            "enemy": enemy,
            "count": math.ceil(flow * seconds / waves * percent / 100) + 1,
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
        "waves": [{"hp_multiplier": scene.hp_multiplier, "squads": squads}] * waves,
    }
    lanes = {"map_id": "lanes", "display_name": "Lanes", "layout": _tiled(source["lane"], scene)}
    tables: dict[str, Any] = source["tables"]
    tables |= {"defense_map": {"rows": [lanes]}, "defense_battle": {"rows": [battle]}}
    tables |= {"defense_formation": {"rows": []}, "defense_affix": {"rows": []}}
    shipped = Config.load()
    tables |= without_builds(shipped)
    tables["event"] = {"rows": shipped.to_data()["event"]["rows"][:1]}  # others name absent tags
    tables["ability"]["rows"] += source["abilities"]
    if scene.growth > 1:
        tables["modes"]["rows"][0] |= {"features": ["endless"], "levels": 2}
        tables["feature_rules"] = shipped.feature_rules.model_dump()
        tables["feature_rules"]["endless"] |= {"count_growth": scene.growth, "hp_growth": 1}
    return shipped.replacing(tables)


def _tiled(lane: list[str], scene: Scene) -> list[str]:
    """Enough lanes for the scene's towers, in as square a block as divides them."""
    copies = scene.towers // SCENES[scene.copy_of].towers if scene.copy_of else 1
    count = copies * math.ceil(scene.towers / copies / "".join(lane).count(Tile.SPOT))
    across = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
    return [Tile.BLOCKED.join([line] * across) for line in lane] * (count // across)
