"""`ConfigDB`: the tables of one run, and what is known to be wrong with them."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from config.engine.collector import Collector, Mirror
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Severity
from config.engine.loader import T, build
from config.engine.reading.folder import Sources, read_folder
from config.engine.reading.toml import read_toml
from config.engine.schema.progress import Miss, P, ProgressTable

if TYPE_CHECKING:
    from config.engine.mods.installed import InstalledMods
    from config.engine.mods.stack import Stack


class State(Enum):
    UNLOADED = auto()
    LOADING = auto()
    VALIDATING = auto()
    READY = auto()
    FAILED = auto()
    RELOADING = auto()


class ConfigDB(Generic[T]):
    """The tables as a release run has them: every error is fatal, and there are no overrides."""

    def __init__(
        self,
        model: type[T],
        mirror: Mirror | None = None,
        *,
        mods: Sequence[Path] = (),
        installed: "InstalledMods | None" = None,
        says_all: bool = False,
    ) -> None:
        """Warnings that only a designer needs are mirrored only if `says_all` is true."""
        self.model = model
        self.state = State.UNLOADED
        self.root = model.shipped()
        self.sources = Sources({})
        """The files that the current tables were made from."""
        self.mod_paths, self.installed = tuple(mods), installed
        self.stack: Stack[T] | None = None
        """The result of applying mods, or None if no mods were looked for."""
        self._next_stack: Stack[T] | None = None
        self._config: T | None = None
        self._says_all = says_all
        self._collector = Collector(mirror, self._is_spoken)

    @property
    def config(self) -> T:
        if self._config is None:
            raise LookupError(f"there are no tables to read: the state is {self.state.name}")
        return self._config

    @property
    def ready(self) -> bool:
        return self.state is State.READY

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """The errors and warnings since the last load or reset."""
        return self._collector.diagnostics

    def reset_diagnostics(self) -> None:
        """Clear them, and forget which warnings have already been given."""
        self._collector.reset()

    def load_tables(self, root: Path | None = None) -> bool:
        """Raises one ConfigError that lists everything wrong."""
        self.root, self._config = root or self.model.shipped(), None
        try:
            self.sources, self._config = self._read()
        except ConfigError as error:
            self.state = State.FAILED
            self._collector.add_failure(*error.diagnostics)
            raise
        self.stack, self.state = self._next_stack, State.READY
        return True

    def refresh(self) -> bool:
        """Reload before a new run if an installed mod has changed, started or ended.

        Returns whether one has. A run that is under way keeps its own tables.
        """
        if not (self.ready and self.installed and self.installed.has_changed()):
            return False
        try:
            self.sources, self._config = self._read()
            self.stack = self._next_stack
        except ConfigError as error:  # the last valid tables stay in force
            self._collector.add_failure(*error.diagnostics)
        self.state = State.READY
        return True

    def resolve(
        self, table: ProgressTable[P], level_index: int, node_depth: int, name: str | None = None
    ) -> P:
        return table.resolve(level_index, node_depth, name)

    def has_override(self, key: str) -> bool:
        return False

    def warn_of_seed(self, message: str) -> None:
        """Take a warning from `RngService`, such as that of a negative seed."""
        self._collector.add(Diagnostic(Category.OUT_OF_RANGE, "--seed", message, Severity.WARNING))

    def _is_spoken(self, warning: Diagnostic) -> bool:
        """Whether to mirror a warning.

        An inexact row is not news where the shipped rows have one.
        """
        if warning.category is not Category.INEXACT_ROW:
            return True
        return self._says_all and not (
            warning.value == Miss.DEPTH_FLOOR and self._has_shipped_places(warning.file)
        )

    def _has_shipped_places(self, file: str) -> bool:
        rows = read_toml(self.model.shipped() / file)["rows"]
        shipped = {(row["level_index"], row["node_depth"]) for row in rows}
        return shipped == set(getattr(self.config, Path(file).stem))

    def _read(self) -> tuple[Sources, T]:
        self.reset_diagnostics()
        self.state = State.LOADING
        sources = read_folder(self.model, self.root)
        self.state = State.VALIDATING
        config, warnings = self._validate(sources)
        self._collector.add(*warnings)
        return sources, config

    def _validate(self, sources: Sources) -> tuple[T, list[Diagnostic]]:
        config, warnings = build(self.model, sources, self._collector)
        if not (self.mod_paths or self.installed):
            return config, warnings
        from config.engine.mods.mod import read_mods  # imported late: most runs have no mods
        from config.engine.mods.stack import apply_mods

        apply = self.installed.apply if self.installed else apply_mods
        stack = apply(config, read_mods(self.model, self.mod_paths), self._collector)
        self._next_stack = stack
        return stack.config, warnings + stack.warnings
