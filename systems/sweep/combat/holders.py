"""Who holds which abilities in a fight, and how they hear of an event."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from components.sweep.fight import HERO, FightTally, Foe
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Holder
from config.schemas import Config
from config.schemas.sweep.abilities import Role, SweepAbilityRow
from config.schemas.sweep.enemy import Beat, Kind
from ecs.world import World
from systems.holdings import abilities_held
from systems.sweep.abilities.events import FightEvent
from systems.sweep.combat.fighters import Cause, foes, kind_of, target

RUNNER = Runner("sweep_abilities", FightTally)


def rows_of(config: Config, names: Iterable[str]) -> list[SweepAbilityRow]:
    return [config.sweep_ability[name] for name in names]


@lru_cache(maxsize=2)
def hero_abilities(config: Config) -> list[SweepAbilityRow]:
    """The abilities that the hero has in every run, before any relic, kit or ladder step."""
    return rows_of(config, dict.fromkeys(config.settlement.abilities + config.hero.abilities))


def kind_abilities(config: Config, row: Kind) -> list[SweepAbilityRow]:
    """An enemy's abilities: first its tricks, as abilities made from its fields, then those it
    lists."""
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
    world: World,
    config: Config,
    hears: Callable[[SweepAbilityRow], bool],
    to: int | None = None,
    foe: int | None = None,
) -> list[Holder]:
    """The holders of the abilities that `hears` picks out, for the fighter `to`, or else for all.

    Each relic is a holder of its own, so that it keeps its own counts.
    """
    found, fighters = [], foes(world)
    for who in [HERO, *(n for n, each in enumerate(fighters) if each.hp)] if to is None else [to]:
        for source, rows in _sources(world, config, None if who == HERO else fighters[who]):
            if not (heard := [*filter(hears, rows)]):
                continue
            if who == HERO:
                foe = target(world) if foe is None else foe
            role, opponent = (Role.HERO, foe) if who == HERO else (Role.ENEMY, HERO)
            found.append(Holder(who, role, heard, opponent, source=source))
    return found


def _sources(
    world: World, config: Config, foe: Foe | None
) -> list[tuple[str, Sequence[SweepAbilityRow]]]:
    """Each thing that gives abilities to an enemy, or to the hero if `foe` is None, with its
    name."""
    row = kind_of(world, config, foe) if foe else None
    own = (row.display_name, kind_abilities(config, row)) if row else ("", hero_abilities(config))
    lent = abilities_held(world, config, "sweep_enemy_abilities" if foe else "sweep_abilities")
    return [own, *((holding.display_name, rows) for holding, rows in lent)]


def happen(
    world: World,
    config: Config,
    event: type[FightEvent],
    cause: Cause,
    to: int | None = None,
    foe: int | None = None,
    **details: Any,
) -> None:
    """Set off an event for the fighter `to`, or else for all.

    The hero's opponent in it is `foe`, or else their target.
    """
    if listeners := holders(world, config, lambda row: type(row.when) is event, to, foe):
        RUNNER.happen(world, config, event, listeners, cause=cause, **details)
