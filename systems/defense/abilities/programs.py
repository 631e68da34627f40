"""Translates an ability's words into the steps that play it."""

import pkgutil
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from components.defense.abilities import NONE
from components.defense.skills import EACH, SELF, TARGET, Skill, Step
from config.engine.abilities.grammar import Setting, Subject
from config.schemas import Config
from config.schemas.run.abilities import Role
from ecs.system import CompiledSystem
from systems.defense import vocabulary
from systems.defense.abilities import answering
from systems.defense.abilities.held import Held
from systems.defense.abilities.words import Call, number_in
from systems.defense.durations import whole_ticks
from systems.defense.vocabulary import events

_SUBJECTS = {Subject.SELF: SELF, Subject.TARGET: TARGET, Subject.EACH: EACH}
_CACHED = 4096


class Program(NamedTuple):
    """The packed records of one skill, its steps and their terms. Indexes in them count from 0."""

    skill: bytes
    steps: bytes = b""
    terms: bytes = b""
    rank: tuple[int, ...] = ()
    """Sorts a holder's skills into their turns: by event, and then by row of the table."""


@cache
def all_callees() -> tuple[CompiledSystem, ...]:
    """Every callee, in order of number: those that answer an event, and then those of the words."""
    found = pkgutil.walk_packages(vocabulary.__path__, f"{vocabulary.__name__}.")
    values = (value for each in found for value in vars(import_module(each.name)).values())
    callees = (each for each in values if isinstance(each, CompiledSystem))
    return (*answering.CALLEES, *dict.fromkeys(callees))


@lru_cache(maxsize=_CACHED)
def program_of(config: Config, held: Held) -> Program:
    row: Any = held.row
    setting, steps, terms = held.setting(config), list[tuple[int, ...]](), bytearray()

    def add(call: Call, subject: int = NONE, unless: bool = False, foretells: bool = True) -> None:
        start = len(terms) // np.int64().nbytes
        steps.append((all_callees().index(call.callee), start, subject, unless, foretells))
        terms.extend(bytes(call.terms) if call.terms else b"")

    def ask(*subjects: Subject) -> None:
        for each in row.only_if:
            if (subject := each.subject(setting)) in subjects:
                add(each.call(_role_of(subject, setting), setting), _SUBJECTS[subject], each.unless)

    for question in row.when.questions():
        add(question, SELF)
    ask(Subject.SELF, Subject.TARGET)
    first_deed = len(steps)
    finding, narrowing = row.to.calls(setting) if row.to else ([], [])
    for call in finding:
        add(call)
    ask(Subject.EACH)
    for call in narrowing:
        add(call)
    for action in row.do:
        add(action.call(setting), foretells=action.foretells)
    aim = EACH if finding else TARGET if row.to and row.to.word == Subject.TARGET else SELF
    skill = _skill(config, held, aim, first_deed, len(steps))
    rank = skill.event, not isinstance(row.when, events.BeforeHit), skill.ability
    return Program(bytes(skill), np.array(steps, Step.dtype).tobytes(), bytes(terms), rank)


def _role_of(subject: Subject, setting: Setting) -> str | None:
    roles = setting.holder, setting.event.target, setting.reached
    return roles[_SUBJECTS[subject]]


def _is_steady(row: Any, role: str) -> bool:
    """Whether an ability gives the same doses for as long as the towers stay the same."""
    words = *row.only_if, *filter(None, [row.to]), *row.do
    return role != Role.ENEMY and all(each.is_steady for each in words)


def _skill(config: Config, held: Held, aim: int, first_deed: int, end_step: int) -> Skill:
    row: Any = held.row
    when, key = row.when, NONE
    if isinstance(when, events.DeathWith | events.StatusEnds):
        key = number_in(config.status, when.status)
    elif isinstance(when, events.Always):
        key = number_in(config.ability, row.key)
    elif isinstance(when, events.AfterHit) and when.first_only:
        key = answering.FIRST_VICTIM
    is_timer, is_threshold = (isinstance(when, e) for e in (events.Timer, events.HealthFallsBelow))
    is_counted = when.every > 1 or when.cooldown_seconds or when.most_times
    return Skill(
        ability=number_in(config.ability, row.key),
        event=events.number_of(type(when)),
        key=key,
        first_step=0,
        first_deed=first_deed,
        end_step=end_step,
        aim=aim,
        has_counts=bool(is_counted or is_timer or is_threshold),
        is_fickle=isinstance(when, events.Always) and not _is_steady(row, held.role),
        every=when.every,
        most_uses=when.most_times or 0,
        cooldown_ticks=whole_ticks(when.cooldown_seconds),
        ticks=whole_ticks(when.seconds) if is_timer else 0,
        warning_ticks=whole_ticks(when.warning_seconds) if is_timer else 0,
        health_share=when.share if is_threshold else 0.0,
        death_cells=when.within_cells if isinstance(when, events.DeathNearby) else 0.0,
        phase=0,
        turn=NONE,
    )
