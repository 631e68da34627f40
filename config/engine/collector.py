"""The one place where errors and warnings about tables are gathered."""

from collections.abc import Callable, Hashable

from config.engine.diagnostics import Diagnostic

Mirror = Callable[[Diagnostic], None]
"""A callback that is told of each warning as it comes, to print it for example."""


class Collector:
    def __init__(
        self,
        mirror: Mirror | None = None,
        is_spoken: Callable[[Diagnostic], bool] = lambda warning: True,
    ) -> None:
        self.diagnostics: tuple[Diagnostic, ...] = ()
        self._mirror, self._is_spoken = mirror, is_spoken
        self._seen: set[Hashable] = set()

    def add(self, *warnings: Diagnostic) -> None:
        self.diagnostics += warnings
        for warning in warnings:
            if self._mirror and self._is_spoken(warning):
                self._mirror(warning)

    def add_failure(self, *diagnostics: Diagnostic) -> None:
        """Keep diagnostics without mirroring them, since the caller shows the whole list."""
        self.diagnostics += diagnostics

    def is_first(self, key: Hashable) -> bool:
        """True once for each key, until a reset."""
        first = key not in self._seen
        self._seen.add(key)
        return first

    def reset(self) -> None:
        self.diagnostics = ()
        self._seen.clear()
