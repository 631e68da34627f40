"""Tables that were read once, and variants of them that need no second look at their folder."""

from dataclasses import dataclass, replace
from typing import Any, Self

from config.engine.collector import Collector
from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import ConfigError, Severity
from config.engine.overrides import Override, apply_overrides
from config.engine.reading.folder import Sources
from config.engine.tools.authoring import changed_tables


@dataclass(frozen=True, slots=True)
class Variant:
    """Some files, the settings laid over them, and the tables that the two make."""

    sources: Sources
    overrides: tuple[Override, ...]
    config: Any

    @classmethod
    def of(cls, database: DebugConfigDB[Any]) -> Self:
        return cls(database.sources, tuple(database.overrides), database.config)

    @property
    def settings(self) -> list[str]:
        return list(map(str, self.overrides))

    def with_setting(self, setting: str, flag: str) -> Self:
        """A bad one is a ConfigError, which blames `flag`."""
        config, applied, found = apply_overrides(self.config, [setting], Collector())
        if not applied:
            raise ConfigError(
                replace(each, file=flag, severity=Severity.ERROR, about=None)
                for each in found
                if each.file == "--set"
            )
        return replace(self, overrides=(*self.overrides, *applied), config=config)

    def files(self) -> dict[str, bytes]:
        """By table, with the settings written into them."""
        return changed_tables(type(self.config), self.sources, self.overrides)
