"""Data in which every value knows which file gave it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from config.engine.diagnostics import Diagnostic, KeyPath, Problem
from config.engine.mods.mod import Mod
from config.engine.schema.allowed import value_at
from config.engine.schema.table import file_of
from config.engine.versions import KEY


class Origin(NamedTuple):
    """Where a value was written: in which mod, in which table's file, and at which path."""

    mod: Mod | None
    """The mod, or None for the tables that the mods are laid over."""
    table: str
    path: KeyPath = ()
    """The path within that table's file."""

    def at(self, *steps: str | int) -> "Origin":
        return Origin(self.mod, self.table, (*self.path, *steps))

    def diagnose(self, problem: Problem) -> Diagnostic:
        """Place a problem in the mod's file. The problem's path starts from this origin."""
        assert self.mod
        if file_of(self.table) not in self.mod.files:
            fault = f"in a row of {file_of(self.table)} that was made of this mod's older fields"
            problem = replace(problem, path=(KEY,), message=f"{fault}: {problem.message}")
            return self.mod.file_for(self.table).diagnose(problem)
        return self.mod.file_for(self.table).diagnose(problem.under(self.path))

    @property
    def is_written(self) -> bool:
        """False for a field that a mod's new row leaves to its default."""
        assert self.mod
        return value_at(self.mod.changes[self.table], self.path) is not None

    @property
    def place(self) -> str:
        """Such as `mods/cheap-trees/prices.toml:3`."""
        assert self.mod
        file = self.mod.file_for(self.table)
        span = file.positions.key(self.path)
        return f"{file.path}:{span.line}" if span else str(file.path)


@dataclass(slots=True)
class Traced:
    value: Any
    """A plain value, or a dict or a list of `Traced`."""
    origin: Origin

    @classmethod
    def of(cls, data: Any, origin: Origin) -> Self:
        if isinstance(data, dict):
            return cls({key: cls.of(each, origin.at(key)) for key, each in data.items()}, origin)
        if isinstance(data, list):
            return cls([cls.of(each, origin.at(n)) for n, each in enumerate(data)], origin)
        return cls(data, origin)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: each.plain() for key, each in self.value.items()}
        if isinstance(self.value, list):
            return [each.plain() for each in self.value]
        return self.value

    def origin_at(self, path: KeyPath) -> Origin:
        """The origin of the value at a path, or where it would have been written if there is
        none."""
        here = self
        for depth, step in enumerate(path):
            try:
                inner = here.value[step]
            except (LookupError, TypeError):
                inner = None
            if not isinstance(inner, Traced):
                return here.origin.at(*path[depth:])
            here = inner
        return here.origin

    def set_by_mods(self) -> list[Origin]:
        """Its own origin if a mod set it whole, or else those of the parts that mods set."""
        if self.origin.mod:
            return [self.origin]
        parts = self.value.values() if isinstance(self.value, dict) else ()
        return [origin for each in parts for origin in each.set_by_mods()]
