"""Runs abilities whose words are written in Python: by event, then by holder, then by row."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from config.engine.abilities.grammar import Subject
from config.engine.abilities.words import Ability, Condition, Event, Holder, Occasion
from ecs.catalog import scratch
from ecs.world import ROOT, World

DEEPEST_CHAIN = 8
"""The most events in a chain where each triggers the next. A further one triggers nothing."""
LONGEST_CHAIN = 1000
"""The most events that may follow from one event, counting every branch."""


@dataclass
class Tally:
    """For `every`: how often each holder's ability has met its event since it last acted."""

    counts: dict[str, int] = field(default_factory=dict)


@scratch
@dataclass(slots=True)
class Rehearsal:
    """Marks a copy of a world used for a forecast. Nothing is drawn there: every chance fails."""

    met_chance: bool = False


class _Happening(NamedTuple):
    runner: "Runner"
    listeners: list[tuple[Holder, Ability]]
    details: Mapping[str, Any]
    depth: int


@scratch
@dataclass(slots=True)
class _Chain:
    """The queue of events that are waiting. It is in the world only while abilities are acting."""

    waiting: deque[_Happening] = field(default_factory=deque)
    depth: int = 0
    length: int = 0


@dataclass(frozen=True, slots=True)
class Runner:
    stream: str
    """The name of the stream from which `chance` is drawn."""
    tally: type[Tally]
    """A subclass of `Tally` among the game's components. One is made when it is first needed."""

    def happen(
        self,
        world: World,
        tables: Any,
        event: type[Event],
        holders: Iterable[Holder],
        **details: Any,
    ) -> None:
        """Run the holders' abilities for an event.

        An event that an action raises waits its turn.
        """
        listeners = [
            (holder, row)
            for holder in sorted(holders, key=lambda holder: holder.who)
            for row in holder.abilities
            if row.when.word == event.word
        ]
        if not listeners:
            return
        is_first = not world.has(_Chain)
        chain = _Chain() if is_first else world.single(_Chain)
        if chain.depth < DEEPEST_CHAIN and chain.length < LONGEST_CHAIN:
            chain.waiting.append(_Happening(self, listeners, details, chain.depth + 1))
            chain.length += 1
        if is_first:
            _work_through(world, tables, chain)

    def ask(self, world: World, tables: Any, holder: Holder, row: Ability, **details: Any) -> None:
        """Try one ability at once, even within a chain. Its actions may change only `details`."""
        _try(Occasion(world, tables, self, holder, row.with_numbers(stacks=holder.stacks), details))

    def comes_up(self, world: World, chance: float) -> bool:
        """Whether a chance succeeds. A chance of 0 or 1 draws nothing."""
        if chance in (0, 1):
            return bool(chance)
        if world.has(Rehearsal):
            world.single(Rehearsal).met_chance = True
            return False
        with world.rng.open_stream(self.stream) as draws:
            return draws.fraction() < chance


def _work_through(world: World, tables: Any, chain: _Chain) -> None:
    world.put(chain)
    while chain.waiting:
        runner, listeners, details, chain.depth = chain.waiting.popleft()
        for holder, row in listeners:
            ability = row.with_numbers(stacks=holder.stacks)
            _try(Occasion(world, tables, runner, holder, ability, details))
    world.remove(ROOT, _Chain)


def _try(now: Occasion[Any]) -> None:
    """Run an ability if it is due. Its targets are found once, before the first action."""
    holder, ability = now.holder, now.ability
    if not (ability.when.suits(now) and _is_due(now)):
        return
    setting, of_each = ability.setting(holder.role, now.tables), []
    for condition in ability.only_if:
        subject = condition.subject(setting)
        if subject is Subject.EACH:
            of_each.append(condition)
        elif not _holds(condition, now, holder.who if subject is Subject.SELF else holder.target):
            return
    found = ability.to.find(now) if ability.to else [holder.who]
    reached = [who for who in found if all(_holds(each, now, who) for each in of_each)]
    for action in ability.do:
        for who in reached if action.acts_on else reached[:1]:
            action.act(now, who)


def _holds(condition: Condition, now: Occasion[Any], who: int | None) -> bool:
    return who is not None and bool(condition.holds(now, who)) != condition.unless


def _is_due(now: Occasion[Any]) -> bool:
    """Count an occasion for `every`, whether or not the conditions hold, and say if it is due."""
    if (every := now.ability.when.every) == 1:
        return True
    if not now.world.has(now.runner.tally):
        now.world.put(now.runner.tally())
    counts, holder = now.world.single(now.runner.tally).counts, now.holder
    key = f"{holder.who}/{holder.source}/{now.ability.key}"
    if count := (counts.pop(key, 0) + 1) % every:
        counts[key] = count
    return not count
