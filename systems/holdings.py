"""A run's holdings, which are its kit, its ladder steps and its relics, and what they change."""

from functools import lru_cache
from typing import Any, NamedTuple

from components.run.progress import Run
from config.engine.schema.allowed import marker
from config.engine.schema.fields import RefersTo
from config.schemas import Config
from config.schemas.run.holdings import Holding
from config.schemas.run.stats import Stat
from ecs.world import World


class Held(NamedTuple):
    """A holding, with the abilities that it has in one of its lists."""

    holding: Holding
    abilities: tuple[Any, ...]
    """The abilities' rows, which are all of one table."""


class _Build:
    """A run's holdings, with a cache of the abilities and the stat changes that they add up to."""

    def __init__(self, holdings: tuple[Holding, ...]) -> None:
        self.holdings = holdings
        self.abilities: dict[str, tuple[Held, ...]] = {}
        self.names: dict[str, tuple[str, ...]] = {}
        self.changes: dict[Stat, tuple[int, int]] = {}
        for change in (change for each in holdings for change in each.stats):
            add, percent = self.changes.get(change.stat, (0, 0))
            self.changes[change.stat] = add + change.add, percent + change.percent


def holdings(world: World, config: Config) -> tuple[Holding, ...]:
    """The run's holdings in the order in which they act: the kit, the ladder, then the relics."""
    return _build_of(world, config).holdings


def abilities_held(world: World, config: Config, field: str) -> tuple[Held, ...]:
    """Each holding that has any abilities in one list, such as "run_abilities", with their rows."""
    build = _build_of(world, config)
    if field not in build.abilities:
        each_held = (Held(each, abilities_in(config, each, field)) for each in build.holdings)
        build.abilities[field] = tuple(each for each in each_held if each.abilities)
    return build.abilities[field]


def names_held(world: World, config: Config, field: str) -> tuple[str, ...]:
    """The ids of all the abilities that the run's holdings have in one list, each only once."""
    build = _build_of(world, config)
    if field not in build.names:
        names = (name for each in build.holdings for name in getattr(each, field))
        build.names[field] = tuple(dict.fromkeys(names))
    return build.names[field]


def abilities_in(config: Config, holding: Holding, field: str) -> tuple[Any, ...]:
    """The rows of the abilities in one list of a holding."""
    reference: Any = marker(type(holding).model_fields[field], RefersTo)
    return tuple(getattr(config, reference.table)[name] for name in getattr(holding, field))


def stat(world: World, config: Config, which: Stat, base: int) -> int:
    """A base number after the run's holdings and gains, rounded down and never below 0."""
    add, percent = _build_of(world, config).changes.get(which, (0, 0))
    add += world.single(Run).gains.get(which, 0) if world.has(Run) else 0
    return max(base + add, 0) * max(100 + percent, 0) // 100


def hero_full_health(world: World, config: Config) -> int:
    return max(stat(world, config, Stat.MAX_HP, config.hero.max_hp), 1)


def hero_attack(world: World, config: Config) -> int:
    return max(stat(world, config, Stat.ATTACK, config.hero.atk), 1)


def _build_of(world: World, config: Config) -> _Build:
    """The cached `_Build` of the world's run. A preview's world has no run, and holds nothing."""
    run = world.single(Run) if world.has(Run) else Run("")
    return _build(config, run.mode, run.kit, run.ladder, run.relics)


@lru_cache(maxsize=16)
def _build(
    config: Config, mode: str, kit: str | None, ladder: int, relics: tuple[str, ...]
) -> _Build:
    kits = [config.kit[kit]] if kit else []
    steps = [config.ladder[name] for name in config.modes[mode].ladder[:ladder]] if ladder else []
    return _Build((*kits, *steps, *(config.relic[name] for name in relics)))
