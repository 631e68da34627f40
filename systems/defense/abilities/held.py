"""Which abilities a tower, an enemy or a battle holds, with their named numbers filled in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from config.engine.abilities.grammar import Setting, Subject
from config.engine.abilities.row import grown
from config.schemas import Config
from config.schemas.run.abilities import LENDER, BattleAbility, Role, with_brought
from systems.defense.vocabulary.actions.amplify import Amplify
from systems.defense.vocabulary.actions.apply import Apply
from systems.defense.vocabulary.actions.change import Change
from systems.defense.vocabulary.events import Always

_CACHED = 4096


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """An ability as one holder has it. These are cached, and compared by identity."""

    row: BattleAbility
    role: str
    tag: str | None = None
    """The tag that gives the ability, if any."""
    amplified: float = 1.0
    """What the holder's other abilities have multiplied its strength by."""

    def setting(self, config: Config) -> Setting:
        return self.row.setting(self.role, config)


@lru_cache(maxsize=_CACHED)
def held_by(config: Config, role: str, names: tuple[str, ...]) -> tuple[Held, ...]:
    return tuple(_held(config, role, row.key) for row in with_brought(config, names))


@lru_cache(maxsize=_CACHED)
def _held(config: Config, role: str, name: str) -> Held:
    """One shared `Held` for every list that names the ability, so that it is packed only once."""
    return Held(config.ability[name].with_numbers(), role)


def lent_to(config: Config, role: str, names: tuple[str, ...]) -> tuple[Held, ...]:
    """Those of a land's abilities that go to holders of one role."""
    suited = (name for name in names if config.ability[name].role_among(LENDER) == role)
    return held_by(config, role, tuple(suited))


@lru_cache(maxsize=_CACHED)
def held_by_tag(config: Config, tag: str, stacks: int) -> tuple[Held, ...]:
    terms, held = config.tag_config[tag], []
    for row in with_brought(config, terms.all_abilities):
        step = {name: each for name, each in row.per_stack.items() if name not in terms.first}
        numbers = grown({**row.first, **terms.first}, {**step, **terms.per_stack}, stacks)
        held.append(Held(row.with_numbers(numbers), Role.TOWER, tag))
    return tuple(held)


@dataclass(frozen=True, slots=True, eq=False)
class TowerAbilities:
    held: tuple[Held, ...]
    """All that it holds: those of its tags, and then the others as they were listed."""
    acting: tuple[Held | None, ...]
    """Each of `held` as it is played, or None if it never acts or is worked into the stats."""
    changes: tuple[Change, ...]
    """The changes to the tower's stats that hold all the time, in order."""
    tags: tuple[str, ...]
    names: tuple[str, ...]
    """`tags` and `names` are the arguments that `tower_abilities` made it from."""


@lru_cache(maxsize=_CACHED)
def tower_abilities(
    config: Config, tags: tuple[str, ...], names: tuple[str, ...]
) -> TowerAbilities:
    """A tower's abilities.

    `tags` names each tag once for each stack. `names` are the abilities of the tower's parts,
    accessories and levels.
    """
    of_tags = (held_by_tag(config, tag, tags.count(tag)) for tag in sorted(set(tags)))
    held = (*chain(*of_tags), *held_by(config, Role.TOWER, names))
    acting, boosts, changes = list[Held | None](), list[Amplify](), list[Change]()
    for each in held:
        settled = _settled(config, each, tags, held)
        if settled and (fixed := _fixed_actions(settled)):
            boosts += fixed.boosts
            changes += fixed.changes
            settled = None
        acting.append(settled)
    if boosts:
        acting = [each and _amplified(each, boosts) for each in acting]
    return TowerAbilities(held, tuple(acting), tuple(changes), tuple(sorted(tags)), names)


class _Fixed(NamedTuple):
    boosts: list[Amplify]
    changes: list[Change]


@lru_cache(maxsize=_CACHED)
def _fixed_actions(held: Held) -> _Fixed | None:
    """An ability's actions if they only change its own tower's stats all the time, or else None."""
    row = held.row
    is_own = isinstance(row.when, Always) and not (row.only_if or _reaches_out(row))
    boosts = [each for each in row.do if isinstance(each, Amplify)]
    changes = [each for each in row.do if isinstance(each, Change)]
    return _Fixed(boosts, changes) if is_own and len(boosts + changes) == len(row.do) else None


def innate_statuses(config: Config, abilities: Iterable[Held]) -> Iterator[tuple[Held, list[str]]]:
    """An enemy's abilities that do nothing but give it permanent flags, each with its statuses."""
    for held in abilities:
        row = held.row
        if isinstance(row.when, Always) and not (row.only_if or _reaches_out(row)):
            given = [config.status[each.status] for each in row.do if isinstance(each, Apply)]
            if len(given) == len(row.do) and all(each.is_only_flags for each in given):
                yield held, [each.status_id for each in given]


def _reaches_out(row: BattleAbility) -> bool:
    return row.to is not None and row.to.word != Subject.SELF


def _settled(
    config: Config, held: Held, tags: tuple[str, ...], beside: tuple[Held, ...]
) -> Held | None:
    """Remove the conditions that a tower's tags and abilities decide. None if one of them fails."""
    if not (conditions := _about_make_up(config, held)):
        return held
    keys = {each.row.key for each in beside}
    if any(each.verdict(tags, keys) == each.unless for each in conditions):
        return None
    return _without_make_up(config, held)


@lru_cache(maxsize=_CACHED)
def _about_make_up(config: Config, held: Held) -> list[Any]:
    """Those of its conditions that ask only about its own tower's tags and abilities."""
    conditions: Any = held.row.only_if
    decided = (each for each in conditions if each.verdict((), set()) is not None)
    return [each for each in decided if each.subject(held.setting(config)) is Subject.SELF]


@lru_cache(maxsize=_CACHED)
def _without_make_up(config: Config, held: Held) -> Held:
    conditions = tuple(e for e in held.row.only_if if e not in _about_make_up(config, held))
    return replace(held, row=held.row.model_copy(update={"only_if": conditions}))


def _amplified(held: Held, boosts: list[Amplify]) -> Held:
    for boost in boosts:
        held = _boosted(held, boost) if boost.ability == held.row.key else held
    return held


@lru_cache(maxsize=_CACHED)
def _boosted(held: Held, boost: Amplify) -> Held:
    row = held.row.model_copy(update={"do": tuple(map(boost.of, held.row.do))})
    return replace(held, row=row, amplified=held.amplified * (1 + boost.bonus))
