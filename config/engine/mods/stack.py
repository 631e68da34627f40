"""Applies mods to valid tables, checks the result, and says which mod caused each fault."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic

from config.engine.checking.checks import check_tables, placed_texts, texts_in
from config.engine.checking.drafts import Draft
from config.engine.collector import Collector
from config.engine.diagnostics import ConfigError, Diagnostic, KeyPath, Problem, has_errors
from config.engine.loader import T, gc_paused, with_context
from config.engine.model import Tables
from config.engine.mods.applied import AppliedMod
from config.engine.mods.merging import Merger
from config.engine.mods.mod import Mod
from config.engine.mods.order import in_order
from config.engine.mods.text import read_text
from config.engine.mods.traced import Origin, Traced
from config.engine.player.words import ROWS, texts_of
from config.engine.schema.table import file_of

_MOST_TRIALS = 40
"""How often the tables may be checked again, in the search for the edits that broke them."""


@dataclass(frozen=True, slots=True)
class Stack(Generic[T]):
    """Tables with mods applied."""

    config: T
    mods: list[Mod]
    """The mods, in the order in which they were applied."""
    warnings: list[Diagnostic]
    traced: dict[str, Traced]
    """The tables that were edited, with the origin of every value."""

    def origin(self, table: str, path: KeyPath) -> Origin:
        """Which file gave the value at a path in a table's data."""
        traced = self.traced.get(table)
        return traced.origin_at(path) if traced else Origin(None, table, path)


@gc_paused()
def apply_mods(base: T, mods: Sequence[Mod], collector: Collector | None = None) -> Stack[T]:
    """Apply mods, whatever their dates.

    Raises one ConfigError, whose errors point into the mods.
    """
    mods, data = in_order(mods), base.to_data()
    merger = Merger(base, data)
    edits = list(merger.edits(mods))
    if has_errors(found := merger.found):
        raise ConfigError(found)
    drafts = check_tables(type(base), merger.documents(), collector or Collector())
    traced = merger.tables()
    found += _Blame(base, data, mods, edits, traced).diagnose(drafts)
    if has_errors(found):
        raise ConfigError(found)
    config = type(base)(**{name: draft.value for name, draft in drafts.items()})
    stack = Stack(config, mods, found, traced)
    in_tables = texts_in(config) if any(mod.languages for mod in mods) else {}
    applied = tuple(_applied(stack, mod, in_tables, found) for mod in mods)
    if has_errors(found):
        raise ConfigError(found)
    return replace(stack, config=config.with_mods(applied))


def _applied(
    stack: Stack[Any], mod: Mod, in_tables: dict[str, str], found: list[Diagnostic]
) -> AppliedMod:
    """What the tables keep of a mod. Its translation is dropped if a later mod changed the text."""
    english = texts_of(stack.config.folder, "en") if mod.languages else {}
    text = read_text(mod, english, in_tables, found)
    keys = [key for key in in_tables if any(ROWS + key in each for each in text.values())]
    later = stack.mods[stack.mods.index(mod) + 1 :]
    changed = _texts_set_by(stack, later) if keys else set()
    originals = {key: str(in_tables[key]) for key in keys if key not in changed}
    return AppliedMod(mod.mod_id, mod.manifest.display_name, mod.manifest.version, text, originals)


def _texts_set_by(stack: Stack[Any], mods: list[Mod]) -> set[str]:
    """The keys of the table texts that these mods set."""
    return {
        text.key
        for table in {table for mod in mods for table in mod.changes}
        for path, text in placed_texts(stack.config, table)
        if stack.origin(table, path).mod in mods
    }


class _Blame:
    """Finds the edit that caused each fault.

    A fault may show far from its cause, as when one row names another that a mod has removed. The
    cause is then found by bisection, as the first edit after which the tables have that fault.
    """

    def __init__(
        self,
        base: Tables,
        data: dict[str, Any],
        mods: list[Mod],
        edits: list[Origin],
        traced: dict[str, Traced],
    ) -> None:
        self._base, self._data, self._mods = base, data, mods
        self._edits, self._traced = edits, traced
        self._trials: dict[int, set[Hashable]] = {}

    def diagnose(self, drafts: dict[str, Draft]) -> Iterator[Diagnostic]:
        """A diagnostic for each problem, except for warnings that the tables had before any mod."""
        for table, draft in drafts.items():
            for problem in draft.problems:
                if has_errors([problem]) or _identity(table, draft, problem) not in self._after(0):
                    yield self._diagnosis(table, draft, problem)

    def _diagnosis(self, table: str, draft: Draft, problem: Problem) -> Diagnostic:
        path, row = problem.path, draft.row_at(problem.path)
        traced = self._traced.get(table)
        shows_at = traced.origin_at(path) if traced else Origin(None, table, path)
        cause = shows_at
        if shows_at.mod is not self._mods[-1]:
            cause = self._cause_of(_identity(table, draft, problem)) or shows_at
        if shows_at.mod and cause.mod is shows_at.mod:
            found = shows_at.diagnose(replace(problem, path=()))
            return with_context(found, self._base.schemas()[table], draft, path)
        where = shows_at.place if shows_at.mod else file_of(table) + f", row {row}" * bool(row)
        cause = cause if cause.mod else self._edits[-1]._replace(path=())
        message = f"after this change, in {where}: {problem.message}"
        return cause.diagnose(replace(problem, path=(), message=message))

    def _cause_of(self, fault: Hashable) -> Origin | None:
        sound, faulty = 0, len(self._edits)
        while faulty - sound > 1:
            middle = (sound + faulty) // 2
            if middle not in self._trials and len(self._trials) >= _MOST_TRIALS:
                return None
            sound, faulty = (sound, middle) if fault in self._after(middle) else (middle, faulty)
        return self._edits[faulty - 1]

    def _after(self, count: int) -> set[Hashable]:
        """The faults of the tables after so many edits."""
        if count not in self._trials:
            merger = Merger(self._base, self._data)
            list(islice(merger.edits(self._mods), count))
            drafts = check_tables(type(self._base), merger.documents(), Collector())
            self._trials[count] = {
                _identity(table, draft, problem)
                for table, draft in drafts.items()
                for problem in draft.problems
            }
        return self._trials[count]


def _identity(table: str, draft: Draft, problem: Problem) -> Hashable:
    """A key for a problem that stays the same when other rows are added or removed."""
    row = draft.row_at(problem.path)
    return table, row, problem.path[2:] if row else problem.path, problem.category
