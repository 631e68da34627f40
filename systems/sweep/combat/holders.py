"""Who holds which abilities in a fight, and how they hear of an event."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from components.sweep.fight import HERO, FightTally
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Holder
from config.schemas import Config
from config.schemas.sweep.abilities import Role, SweepAbilityRow
from config.schemas.sweep.enemy import Beat, Kind
from ecs.world import World
from systems.holdings import abilities_held
from systems.sweep.abilities.events import FightEvent
from systems.sweep.combat.fighters import Cause, foe_numbered, kind_of, living, target

RUNNER = Runner("sweep_abilities", FightTally)


def rows_of(config: Config, names: Iterable[str]) -> list[SweepAbilityRow]:
    return [config.sweep_ability[name] for name in names]


@lru_cache(maxsize=2)
def hero_abilities(config: Config) -> list[SweepAbilityRow]:
    """Those of every run, whatever it holds."""
    return rows_of(config, dict.fromkeys(config.settlement.abilities + config.hero.abilities))


def kind_abilities(config: Config, row: Kind) -> list[SweepAbilityRow]:
    """What its tricks do by its own fields, and then the abilities that it lists."""
    if row.key not in (known := _known_kinds(config)):
        known[row.key] = [*_plain_tricks(row), *rows_of(config, row.abilities)]
    return known[row.key]


@lru_cache(maxsize=2)
def _known_kinds(config: Config) -> dict[object, list[SweepAbilityRow]]:
    return {}


def _plain_tricks(row: Kind) -> Iterator[SweepAbilityRow]:
    tricks: dict[Beat, tuple[str, dict[str, Any]]] = {
        Beat.GUARD: ("weakest_enemy", {"action": "shield", "amount": row.guard_shield}),
        Beat.BOOST: ("enemies", {"action": "raise_attack", "amount": row.boost_attack}),
        Beat.HINDER: (
            "hero",
            {"action": "give_points", "amount": -row.hinder_points, "next_round": True},
        ),
        Beat.SUMMON: ("self", {"action": "summon", "enemy": row.summons}),
    }
    for beat, (who, action) in tricks.items():
        if beat in row.pattern and action.get("amount") != 0:
            words = {"when": {"event": "beat", "beat": beat}, "to": {"who": who}, "do": [action]}
            yield SweepAbilityRow.model_validate({"ability_id": f"{beat}-beat", **words})


def holders(
    world: World, config: Config, to: int | None = None, foe: int | None = None
) -> Iterator[Holder]:
    """One fighter, or else all. Each relic and the like is a holder of its own."""
    for who in [HERO, *living(world)] if to is None else [to]:
        if who == HERO:
            role, opponent = Role.HERO, target(world) if foe is None else foe
            yield Holder(who, role, hero_abilities(config), opponent)
            lent = abilities_held(world, config, "sweep_abilities")
        else:
            role, opponent, row = Role.ENEMY, HERO, kind_of(world, config, foe_numbered(world, who))
            yield Holder(who, role, kind_abilities(config, row), HERO, source=row.display_name)
            lent = abilities_held(world, config, "sweep_enemy_abilities")
        for holding, rows in lent:
            yield Holder(who, role, rows, opponent, source=holding.display_name)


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
    RUNNER.happen(world, config, event, holders(world, config, to, foe), cause=cause, **details)
