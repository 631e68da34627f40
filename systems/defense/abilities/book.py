"""Packs the abilities of a battle into the arrays that compiled systems read."""

from collections.abc import Callable
from itertools import accumulate, chain
from typing import Any

import numpy as np

from components.defense.abilities import NONE
from components.defense.battle import Battle
from components.defense.skills import Act, Book, Skill, Step
from components.run.inventory import Sortie
from config.schemas import Config
from ecs.game import Callees, depends_on
from ecs.records import field_names
from ecs.system import CompiledSystem
from ecs.world import World
from systems.defense.abilities.answering import CALLEES
from systems.defense.abilities.auras import aura_bit
from systems.defense.abilities.programs import Program, all_callees, program_of
from systems.defense.abilities.repertoires import Entry, repertoires_of
from systems.defense.abilities.status_kinds import kinds_of, lodge_statuses
from systems.defense.abilities.words import number_in
from systems.defense.durations import whole_ticks
from systems.defense.plans import battle_plan
from systems.defense.vocabulary.events import EVENTS, Always, DeathWith, number_of
from systems.parts import stacks_of

_BLANK: dict[str, Any] = dict.fromkeys(field_names(Skill), 0) | {"ability": NONE}
_PLAIN_HITS = Program(bytes(Skill(**_BLANK)))


@depends_on(lambda world, config: (world.single(Battle), world.single(Sortie)))
def pack_book(world: World, config: Config) -> None:
    held = repertoires_of(world, config)
    repertoires = [held.battle, *held.enemies, *held.items, *held.towers]
    sizes, entries = [*map(len, repertoires)], [*chain(*repertoires)]
    programs = [program_of(config, each.held) if each.held else _PLAIN_HITS for each in entries]
    skills, steps, terms = _joined(programs)
    owners = np.arange(len(sizes)).repeat(sizes)
    turns = _turns(entries, programs, owners.tolist())
    skills["phase"], skills["turn"] = [each.phase for each in entries], NONE
    skills["turn"][turns] = np.arange(len(turns))
    acting, owners = skills.take(turns), owners[turns]
    events, keys = acting["event"], acting["key"]
    is_aura = events == number_of(Always)
    lodging = lodge_statuses(config, [each.held for each in entries if each.held])
    kinds, replaced = kinds_of(config)
    used = np.bincount(steps["callee"], minlength=len(all_callees()))
    used[: len(CALLEES)] = 1
    book = Book(
        skills=skills,
        steps=steps,
        terms=terms,
        first_skills=np.array([0, *accumulate(sizes)], np.int64),
        turns=turns,
        first_turns=_first_turns(owners, events, len(sizes)),
        first_item=1 + len(held.enemies),
        first_tower=1 + len(held.enemies) + len(held.items),
        admitted=np.zeros(len(skills), np.int64),
        auras=_distinct(keys[is_aura]),
        fickle_auras=_distinct(keys[acting["is_fickle"] == 1]),
        aura_bits=_aura_bits(owners[is_aura], keys[is_aura], len(sizes)),
        watched=_distinct(keys[events == number_of(DeathWith)]),
        death_cells=float(acting["death_cells"].max(initial=0.0)),
        kinds=kinds,
        replaced=replaced,
        tags=_tags(world, config),
        hp_scale=battle_plan(world, config).hp_multiplier,
        pulse_ticks=whole_ticks(config.defense_rules.heal_pulse_seconds),
        used=used,
        heard=np.bincount(events, minlength=len(EVENTS)),
        has_counts=bool(skills["has_counts"].any()),
        has_phases=any(config.defense_enemy[name].phases for name in held.kinds),
        **lodging._asdict(),
    )
    world.put(book, Act())


def callees_of(world: World) -> Callees:
    used = world.single(Book).used.tolist()
    return tuple(each if uses else None for each, uses in zip(all_callees(), used, strict=True))


def calls_for(callee: CompiledSystem) -> Callable[[World, Config], bool]:
    """A test for `only_if`: whether any ability in the battle has the word of this callee."""
    return lambda world, config: bool(world.single(Book).used[all_callees().index(callee)])


def _joined(programs: list[Program]) -> tuple[Any, Any, Any]:
    """The skills, steps and terms of all the programs, with each index shifted to match."""

    def join(parts: list[bytes], kind: Any) -> tuple[Any, Any]:
        """One array, and how many of its rows each part has."""
        sizes = np.array([*map(len, parts)], np.int64) // np.dtype(kind).itemsize
        return np.frombuffer(bytearray().join(parts), kind), sizes

    skills, _ = join([each.skill for each in programs], Skill.dtype)
    steps, step_counts = join([each.steps for each in programs], Step.dtype)
    terms, term_counts = join([each.terms for each in programs], np.int64)
    first_steps, first_terms = (each.cumsum() - each for each in (step_counts, term_counts))
    for field in ("first_step", "first_deed", "end_step"):
        skills[field] += first_steps
    steps["terms"] += first_terms.repeat(step_counts)
    return skills, steps, terms


def _turns(entries: list[Entry], programs: list[Program], owners: list[int]) -> Any:
    """The numbers of the skills that act, in order. `owners` has each one's repertoire."""
    numbers = [number for number, each in enumerate(entries) if each.held and each.acts]
    return np.array(sorted(numbers, key=lambda n: (owners[n], programs[n].rank)), np.int64)


def _first_turns(owners: Any, events: Any, repertoires: int) -> Any:
    """Build `Book.first_turns` from the repertoire and the event of each turn."""
    columns = len(EVENTS) + 1
    counts = np.bincount(owners * columns + events, minlength=repertoires * columns)
    return (counts.cumsum() - counts).reshape(repertoires, columns)


def _aura_bits(owners: Any, auras: Any, repertoires: int) -> Any:
    bits = [0] * repertoires
    for owner, aura in zip(owners.tolist(), auras.tolist(), strict=True):
        bits[owner] |= aura_bit(aura)
    return np.array(bits, np.int64)


def _distinct(keys: Any) -> Any:
    return np.array(sorted(set(keys.tolist())), np.int64)


def _tags(world: World, config: Config) -> Any:
    towers = world.single(Sortie).towers
    tags = np.zeros((len(towers), len(config.tag)), np.int64)
    for slot, tower in enumerate(towers):
        for tag, stacks in stacks_of(config, tower).items():
            tags[slot, number_in(config.tag, tag)] = stacks
    return tags
