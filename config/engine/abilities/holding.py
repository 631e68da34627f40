"""Checks a row's list of abilities: each must suit its holder, and they must not form a loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from config.engine.abilities.grammar import a_or_an
from config.engine.abilities.row import AbilityRow
from config.engine.diagnostics import Category, Problem
from config.engine.phrases import either
from config.engine.schema.fields import Checked

MOST_HELD = 12
"""The most abilities in one list."""


@dataclass(frozen=True, slots=True)
class HeldAs(Checked):
    """Marks a list of abilities with the roles of their holder. Use it beside a `RefersTo`."""

    roles: tuple[str, ...]

    def problems(self, rows: Sequence[AbilityRow], tables: Any) -> Iterator[Problem]:
        for place, row in enumerate(rows):
            if any(row is each for each in rows[:place]):
                message = f"this list already has {row.key}; remove one of the two"
                yield Problem(Category.DUPLICATE_KEY, (place,), message)
            elif fault := self.why_not(row, tables):
                yield Problem(Category.CROSS_FIELD, (place,), fault)
        if loop := _loop_in(rows):
            message = (
                f"these set each other off without end: {' > '.join(loop)}; "
                "give one of them a condition, such as a chance"
            )
            yield Problem(Category.CROSS_FIELD, ([r.key for r in rows].index(loop[0]),), message)

    def why_not(self, row: AbilityRow, tables: Any) -> str | None:
        if not (role := row.role_among(self.roles)):
            return (
                f"{row.key} could never act here: the event {row.when.word} happens only to "
                f"{either(map(a_or_an, row.when.holders))}, and not to {a_or_an(self.roles[0])}; "
                "take it out of this list, or change its event"
            )
        problem = row.why_not_for(role, tables)
        # An ability that suits no holder at all is reported at its own row instead.
        if problem and not all(row.why_not_for(each, tables) for each in row.when.holders):
            return f"{row.key} could never act for {a_or_an(role)}: {problem.message}"
        return None


def _loop_in(rows: Sequence[AbilityRow]) -> list[str]:
    """The ids of abilities that would trigger each other for ever, or an empty list."""
    certain = [row for row in rows if row.is_unconditional and row.when.every == 1]
    causes = {
        row.key: [by.key for by in certain if any(row.when.word in each.causes for each in by.do)]
        for row in certain
    }
    try:
        TopologicalSorter(causes).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
