"""`ConfigDB`: the tables of one run, and what is known to be wrong with them."""

from enum import Enum, auto
from pathlib import Path
from typing import Generic

from config.engine.collector import Collector, Mirror
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Severity
from config.engine.loader import T, build
from config.engine.reading.folder import Sources, read_folder
from config.engine.schema.progress import P, ProgressTable


class State(Enum):
    UNLOADED = auto()
    LOADING = auto()
    VALIDATING = auto()
    READY = auto()
    FAILED = auto()
    RELOADING = auto()


class ConfigDB(Generic[T]):
    """As a release run has it: every error is fatal, and nothing can change the tables."""

    def __init__(
        self, model: type[T], mirror: Mirror | None = None, *, says_all: bool = False
    ) -> None:
        """Unless it `says_all`, it leaves out the warnings that only a designer has a use for."""
        self.model = model
        self.state = State.UNLOADED
        self.root = model.shipped()
        self.sources = Sources({})
        """What the tables in force were made from."""
        self._config: T | None = None
        self._collector = Collector(mirror, () if says_all else (Category.INEXACT_ROW,))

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
        """Since the last load or reset."""
        return self._collector.diagnostics

    def reset_diagnostics(self) -> None:
        """Also forgets which warnings have been given."""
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
        self.state = State.READY
        return True

    def resolve(
        self, table: ProgressTable[P], level_index: int, node_depth: int, name: str | None = None
    ) -> P:
        return table.resolve(level_index, node_depth, name)

    def has_override(self, key: str) -> bool:
        return False

    def warn_of_seed(self, message: str) -> None:
        """The sink for `RngService`'s warnings."""
        self._collector.add(Diagnostic(Category.OUT_OF_RANGE, "--seed", message, Severity.WARNING))

    def _read(self) -> tuple[Sources, T]:
        self.reset_diagnostics()
        self.state = State.LOADING
        sources = read_folder(self.model, self.root)
        self.state = State.VALIDATING
        config, warnings = self._validate(sources)
        self._collector.add(*warnings)
        return sources, config

    def _validate(self, sources: Sources) -> tuple[T, list[Diagnostic]]:
        return build(self.model, sources, self._collector)
