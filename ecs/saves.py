"""A save: a snapshot with the tables that it was played on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs import codec
from ecs.errors import FileError, StateError
from ecs.files import Format, read_document, write_document
from ecs.game import C, Rules
from ecs.session import Session
from ecs.snapshot import Snapshot

SAVE = Format("save", version=1)


@dataclass(frozen=True, slots=True)
class Save:
    tables: Any
    snapshot: Snapshot
    debug: bool = False


def write_save(path: Path, session: Session[C]) -> None:
    write_captured(path, capture_save(session))


def capture_save(session: Session[C]) -> Save:
    """All that `write_captured` needs, so that another thread can write while play goes on."""
    return Save(session.rules.dump_tables(session.config), session.snapshot(), session.debug)


def write_captured(path: Path, save: Save) -> None:
    body = {"tables": save.tables, "snapshot": codec.encode(save.snapshot), "debug": save.debug}
    write_document(path, SAVE, body)


def read_save(path: Path, rules: Rules[C]) -> Session[C]:
    with blaming(path):
        save = codec.decode(Save, read_document(path, SAVE), "save")
        session = Session(rules, stored_tables(rules, save.tables), save.snapshot)
        session.debug = save.debug
        return session


def stored_tables(rules: Rules[C], tables: Any) -> C:
    try:
        return rules.load_tables(tables)
    except ValueError as error:
        raise StateError(f"its tables are bad:\n{error}") from None


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the file in which bad state was found."""
    try:
        yield
    except StateError as error:
        raise FileError(f"cannot read {path}: {error}") from None
