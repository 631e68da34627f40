"""What `--trace` tells of a battle: its waves, its leaks, and each enemy's and ability's totals."""

from collections.abc import Iterator

from components.defense.battle import Base, Battle
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.world import World
from headless.defense.breakdowns import deeds_by_ability, fates_by_wave
from headless.engine.trace import Line, Tracer
from systems.defense.events import Leaked, WaveStarted
from systems.parts import stacks_of


class DefenseTracer(Tracer):
    def __init__(self, world: World, config: Config) -> None:
        self._is_on = world.game == "defense"

    def lines(self, world: World, config: Config) -> Iterator[Line]:
        was_on, self._is_on = self._is_on, world.game == "defense"
        if self._is_on and not was_on:
            yield _opening(world, config)
        if was_on:
            yield from _happenings(world, config)
        if was_on and not self._is_on:
            yield from _results(world, config)


def _opening(world: World, config: Config) -> Line:
    towers = [
        {part.slot: part.kind for part in tower.parts}
        | {"tags": [*stacks_of(config, tower).elements()], "accessories": tower.accessories}
        for tower in world.single(Sortie).towers
    ]
    return {"event": "battle_started", "map": world.single(Battle).map_id, "towers": towers}


def _happenings(world: World, config: Config) -> Iterator[Line]:
    for leak in world.events.of(Leaked):
        enemy, health = list(config.defense_enemy)[leak.kind], world.single(Base).health
        yield {"event": "enemy_leaked", "enemy": enemy, "base_health": health}
    for wave in world.events.of(WaveStarted):
        yield {"event": "wave_started", "wave": wave.number}


def _results(world: World, config: Config) -> Iterator[Line]:
    place = {"map": world.single(Battle).map_id}
    for (wave, enemy), fates in fates_by_wave(world, config).items():
        yield {"event": "enemy_result", **place, "wave": wave, "enemy": enemy, **fates._asdict()}
    for ability, deeds in deeds_by_ability(world, config).items():
        yield {"event": "ability_result", **place, "ability": ability, **deeds._asdict()}
