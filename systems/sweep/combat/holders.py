"""Who holds which abilities in a fight, and how they hear of an event."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from components.sweep.fight import HERO, FightTally
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Holder
from config.schemas import Config
from config.schemas.sweep.abilities import Role, SweepAbilityRow
from ecs.world import World
from systems.sweep.abilities.events import FightEvent
from systems.sweep.combat.fighters import Cause, enemy_row, living, target

RUNNER = Runner("sweep_abilities", FightTally)


def rows_of(config: Config, names: Iterable[str]) -> list[SweepAbilityRow]:
    return [config.sweep_ability[name] for name in names]


def hero_abilities(config: Config) -> list[SweepAbilityRow]:
    return rows_of(config, dict.fromkeys(config.settlement.abilities + config.hero.abilities))


@lru_cache(maxsize=2)
def events_heard(config: Config) -> frozenset[type]:
    """By any fighter of these tables. The others cost nothing."""
    of_enemies = rows_of(config, (name for row in config.enemy.values() for name in row.abilities))
    return frozenset(type(row.when) for row in hero_abilities(config) + of_enemies)


def happen(
    world: World,
    config: Config,
    event: type[FightEvent],
    cause: Cause,
    to: int | None = None,
    foe: int | None = None,
    **details: Any,
) -> None:
    """To one fighter, or else to all. The hero's opponent is `foe`, or else their target."""
    if event not in events_heard(config):
        return
    row, foe = enemy_row(world, config), target(world) if foe is None else foe
    holders = [
        Holder(HERO, Role.HERO, hero_abilities(config), foe)
        if who == HERO
        else Holder(who, Role.ENEMY, rows_of(config, row.abilities), HERO, source=row.display_name)
        for who in ([HERO, *living(world)] if to is None else [to])
    ]
    RUNNER.happen(world, config, event, holders, cause=cause, **details)
