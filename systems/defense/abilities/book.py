"""Packs the abilities of a battle into the arrays that compiled systems read."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from components.defense.abilities import NONE
from components.defense.battle import Battle
from components.defense.skills import Act, Book, Skill, Step
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.game import Callees, depends_on
from ecs.system import CompiledSystem
from ecs.world import World
from systems.defense.abilities.answering import CALLEES
from systems.defense.abilities.programs import Program, all_callees, program_of
from systems.defense.abilities.repertoires import Repertoire, repertoires_of
from systems.defense.abilities.status_kinds import kinds_of, lodge_statuses
from systems.defense.abilities.words import Event, number_in
from systems.defense.durations import whole_ticks
from systems.defense.plans import battle_plan
from systems.defense.vocabulary.events import EVENTS, Always, BeforeHit, DeathWith, number_of
from systems.parts import stacks_of

_CACHED = 1024
_NO_STEPS, _NO_TERMS = np.zeros(0, Step.dtype), np.zeros(0, np.int64)
_PLAIN_HITS = Program(np.zeros(1, Skill.dtype), _NO_STEPS, _NO_TERMS)
_PLAIN_HITS.skill["ability"] = NONE


@depends_on(lambda world, config: (world.single(Battle), world.single(Sortie)))
def pack_book(world: World, config: Config) -> None:
    held = repertoires_of(world, config)
    repertoires = [held.battle, *held.enemies, *held.items, *held.towers]
    pages = [_page(config, each) for each in repertoires if each]
    skills, steps, terms = _joined([program for program, _ in pages])
    first_skills = np.array([0, *accumulate(map(len, repertoires))], np.int64)
    turns, first_turns = _turns(skills, first_skills, [order for _, order in pages])
    acting = skills.take(turns)
    lodging = lodge_statuses(
        config, [entry.held for each in repertoires for entry in each if entry.held]
    )
    kinds, replaced = kinds_of(config)
    used = np.bincount(steps["callee"], minlength=len(all_callees()))
    used[: len(CALLEES)] = 1
    book = Book(
        skills=skills,
        steps=steps,
        terms=terms,
        first_skills=first_skills,
        turns=turns,
        first_turns=first_turns,
        first_item=1 + len(held.enemies),
        first_tower=1 + len(held.enemies) + len(held.items),
        admitted=np.zeros(len(skills), np.int64),
        auras=_keys_of(acting, Always),
        watched=_keys_of(acting, DeathWith),
        death_cells=float(acting["death_cells"].max(initial=0.0)),
        kinds=kinds,
        replaced=replaced,
        tags=_tags(world, config),
        hp_scale=battle_plan(world, config).hp_multiplier,
        pulse_ticks=whole_ticks(config.defense_rules.heal_pulse_seconds),
        used=used,
        heard=np.bincount(acting["event"], minlength=len(EVENTS)),
        has_counts=bool(skills["has_counts"].any()),
        **lodging._asdict(),
    )
    world.put(book, Act())


def callees_of(world: World) -> Callees:
    used = world.single(Book).used.tolist()
    return tuple(each if uses else None for each, uses in zip(all_callees(), used, strict=True))


def calls_for(callee: CompiledSystem) -> Callable[[World, Config], bool]:
    """A test for `only_if`: whether any ability in the battle has the word of this callee."""
    return lambda world, config: bool(world.single(Book).used[all_callees().index(callee)])


@lru_cache(maxsize=_CACHED)
def _page(config: Config, repertoire: Repertoire) -> tuple[Program, list[int]]:
    """A repertoire's packed skills, and the places of those that act, by event and row."""
    page = _joined([program_of(config, e.held) if e.held else _PLAIN_HITS for e in repertoire])
    page.skill["phase"] = [each.phase for each in repertoire]
    ranks = {
        place: (skill["event"], not isinstance(each.held.row.when, BeforeHit), skill["ability"])
        for place, (each, skill) in enumerate(zip(repertoire, page.skill, strict=True))
        if each.held and each.acts
    }
    return page, sorted(ranks, key=ranks.__getitem__)


def _joined(programs: list[Program]) -> Program:
    """Concatenate programs, and shift the indexes in each to match where it now lies."""

    def join(arrays: list[Any], kind: Any) -> Any:
        return np.frombuffer(bytearray().join(each.tobytes() for each in arrays), kind)

    def starts(of: list[Any], for_each: list[Any]) -> Any:
        return np.repeat([0, *accumulate(map(len, of))][:-1], [*map(len, for_each)])

    skills, steps, terms = ([*each] for each in zip(*programs, strict=True))
    whole = Program(join(skills, Skill.dtype), join(steps, Step.dtype), join(terms, np.int64))
    moved = starts(steps, skills)
    for field in ("first_step", "first_deed", "end_step"):
        whole.skill[field] += moved
    whole.steps["terms"] += starts(terms, steps)
    return whole


def _turns(skills: Any, first_skills: Any, orders: list[list[int]]) -> tuple[Any, Any]:
    """Build `Book.turns` and `Book.first_turns` from the order within each non-empty repertoire."""
    firsts = dict.fromkeys(first_skills.tolist())
    numbers = [
        first + place for first, order in zip(firsts, orders, strict=False) for place in order
    ]
    turns = np.array(numbers, np.int64)
    skills["turn"] = NONE
    skills["turn"][turns] = np.arange(len(turns))
    columns, repertoires = len(EVENTS) + 1, np.searchsorted(first_skills, turns, "right") - 1
    cells = np.arange((len(first_skills) - 1) * columns)
    first_turns = np.searchsorted(repertoires * columns + skills["event"][turns], cells)
    return turns, first_turns.astype(np.int64).reshape(-1, columns)


def _keys_of(skills: Any, event: type[Event]) -> Any:
    keys = skills["key"][skills["event"] == number_of(event)]
    return np.array(sorted(set(keys.tolist())), np.int64)


def _tags(world: World, config: Config) -> Any:
    towers = world.single(Sortie).towers
    tags = np.zeros((len(towers), len(config.tag)), np.int64)
    for slot, tower in enumerate(towers):
        for tag, stacks in stacks_of(config, tower).items():
            tags[slot, number_in(config.tag, tag)] = stacks
    return tags
