"""Reloads a debug run's tables from their folder, when that is safe."""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import Category, ConfigError, Diagnostic
from config.engine.loader import T
from ecs.errors import SessionError
from ecs.session import Session


class Reload(StrEnum):
    DONE = auto()
    REFUSED = auto()
    """A node is under way, so the tables cannot change now."""
    FAILED = auto()
    """The database's diagnostics say why. The old tables are still in force."""


def reload_into(session: Session[T], database: DebugConfigDB[T]) -> Reload:
    database.set_reload_gate(not session.can_swap_tables)
    if database.reload(partial(_adopt, session.swap_tables)):
        return Reload.DONE
    return Reload.FAILED if session.can_swap_tables else Reload.REFUSED


def reload_for(start_over: Callable[[T], None], database: DebugConfigDB[T]) -> Reload:
    """Reload, and restart the node on the new tables. Bad tables leave the run as it is."""
    database.set_reload_gate(False)
    return Reload.DONE if database.reload(partial(_adopt, start_over)) else Reload.FAILED


def _adopt(use: Callable[[T], None], config: T) -> None:
    try:
        use(config)
    except SessionError as error:
        message = f"{error}; undo that edit, or start a new run"
        raise ConfigError([Diagnostic(Category.DANGLING_REFERENCE, "this run", message)]) from None
