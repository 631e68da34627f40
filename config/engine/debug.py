"""The `ConfigDB` of a debug run. A release run does not even import it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from config.engine.collector import Mirror
from config.engine.database import ConfigDB, State
from config.engine.diagnostics import ConfigError, Diagnostic, Severity
from config.engine.loader import T
from config.engine.overrides import Override, apply_overrides
from config.engine.reading.folder import Sources

if TYPE_CHECKING:
    from config.engine.mods.installed import InstalledMods


class DebugConfigDB(ConfigDB[T]):
    def __init__(
        self,
        model: type[T],
        mirror: Mirror | None = None,
        settings: Iterable[str] = (),
        *,
        mods: Sequence[Path] = (),
        installed: "InstalledMods | None" = None,
        says_all: bool = True,
    ) -> None:
        """`settings` are overrides, each written as for --set: `table.field=value`."""
        super().__init__(model, mirror, mods=mods, installed=installed, says_all=says_all)
        self.config_reloaded: list[Callable[[T], None]] = []
        """Listeners, each of which is called once after a reload that took effect."""
        self.overrides: list[Override] = []
        """The settings in force."""
        self._settings = tuple(settings)
        self._checked: list[Override] = []
        self._gate = self._strict = False

    def load_tables(self, root: Path | None = None, *, collect_only: bool = False) -> bool:
        """With `collect_only`, errors go to `diagnostics` alone, and it returns False."""
        try:
            super().load_tables(root)
        except ConfigError:
            if collect_only:
                return False
            raise
        self.overrides = self._checked
        return True

    def load_strictly(self, root: Path | None = None) -> T:
        """Load for a command that gives a result: a bad setting is an error, not a warning."""
        self._strict = True
        try:
            self.load_tables(root)
        finally:
            self._strict = False
        return self.config

    def has_override(self, key: str) -> bool:
        return any(each.key == key for each in self.overrides)

    def set_reload_gate(self, closed: bool) -> None:
        """While the gate is closed, a reload is refused. It is not retried when the gate opens."""
        self._gate = closed

    def reload(self, adopt: Callable[[T], None] = lambda config: None) -> bool:
        """Read the folder again. Unless that works, the old tables stay and it returns False.

        `adopt` is given the new tables first, and may refuse them with a ConfigError.
        """
        if self._gate:
            return False
        before, self.state = self.state, State.RELOADING
        try:
            sources, config = self._read()
            adopt(config)
        except ConfigError as error:
            self._collector.add_failure(*error.diagnostics)
            self.state = before
            return False
        self.sources, self._config, self.overrides = sources, config, self._checked
        self.stack, self.state = self._next_stack, State.READY
        for listener in self.config_reloaded:
            listener(config)
        return True

    def _validate(self, sources: Sources) -> tuple[T, list[Diagnostic]]:
        config, warnings = super()._validate(sources)
        config, self._checked, more = apply_overrides(config, self._settings, self._collector)
        if self._strict and (ignored := [each for each in more if each.file == "--set"]):
            raise ConfigError(replace(e, severity=Severity.ERROR, about=None) for e in ignored)
        known = {(each.file, each.message) for each in warnings}
        return config, warnings + [each for each in more if (each.file, each.message) not in known]
